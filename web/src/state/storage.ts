import { showError } from "./notice";

const PREFIX = "retort 1 ";

/** A browser may refuse storage altogether; the page then works, and keeps nothing. */
export function load<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` forgets. */
export function store(key: string, value: unknown) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    showError("This browser will not store any more, so a reload would lose your latest change. Save it as a file.");
  }
}

export function keysUnder(start: string): string[] {
  try {
    const all = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return all.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

let hasAsked = false;

/** A browser may clear a site's storage when it likes, unless it has granted this. Some ask the user, so it waits for an edit. */
export function askToPersist() {
  if (!hasAsked) navigator.storage?.persist().catch(() => {});
  hasAsked = true;
}

/** Follows what other tabs keep. */
export function onStoredElsewhere(follow: (key: string) => void) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && follow(key.slice(PREFIX.length)));
}
