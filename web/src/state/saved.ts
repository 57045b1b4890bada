// The scenarios kept in this browser. Each has a key of its own, so that two tabs cannot lose each other's.
import { signal } from "@preact/signals";
import type { Draft, Options } from "../engine/types";
import { keysUnder, load, onStoredElsewhere, store } from "./storage";

/** All that decides a scenario's figures. */
export interface Version {
  draft: Draft;
  options?: Options;
}

export interface Saved extends Version {
  id: string;
  title: string;
  changed: number;
  pinned?: Draft;
  /** It is in the bin, from which it can be restored. */
  isDeleted?: boolean;
}

export const SCENARIO = "scenario ";

const latestFirst = (all: Saved[]) => all.toSorted((one, other) => other.changed - one.changed);
const stored = keysUnder(SCENARIO).flatMap((key) => load<Saved>(key) ?? []);

/** The latest first, with those in the bin. */
export const scenarios = signal(latestFirst(stored.filter((saved) => saved.draft?.files?.length)));

// Only the one that changed is read: what this tab could not store, for want of room, is still held here.
onStoredElsewhere((key) => {
  if (key.startsWith(SCENARIO)) hold(key.slice(SCENARIO.length), load<Saved>(key));
});

function hold(id: string, saved: Saved | undefined) {
  scenarios.value = latestFirst([...(saved ? [saved] : []), ...scenarios.peek().filter((other) => other.id !== id)]);
}

export function save(saved: Saved) {
  hold(saved.id, saved);
  store(SCENARIO + saved.id, saved);
}

export const freshId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Whatever is stored about a scenario, such as its contest at the table, has a key that ends in its id. */
export const isAbout = (id: string) => (key: string) => key.endsWith(` ${id}`);

export function emptyBin() {
  for (const { id } of scenarios.peek().filter(({ isDeleted }) => isDeleted)) {
    hold(id, undefined);
    for (const key of keysUnder("").filter(isAbout(id))) store(key, undefined);
  }
}

/** Two versions give the same figures if they have the same fingerprint. */
export const fingerprintOf = ({ draft, options }: Version) =>
  JSON.stringify([draft.files, options?.play ?? null, options?.duels ?? null, options?.seed ?? null]);

/** Checks a version that came from outside, and keeps only what belongs in one. */
export function checked(files: unknown, options: unknown): Version | undefined {
  const isFile = (file: { name?: unknown; text?: unknown } | null) =>
    typeof file?.name === "string" && typeof file.text === "string";
  const { play = null, duels = null, seed = null }: Options = Object(options);
  const isCount = (count: number | null) => count === null || (Number.isSafeInteger(count) && count >= 0);
  if (!Array.isArray(files) || files.length === 0 || !files.every(isFile)) return;
  if (!(play === null || typeof play === "string") || !isCount(duels) || !isCount(seed)) return;
  return { draft: { files: files.map(({ name, text }) => ({ name, text })) }, options: { play, duels, seed } };
}
