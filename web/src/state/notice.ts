import { signal } from "@preact/signals";
import { messageOf, wasCancelled } from "../engine/pool";

export const notice = signal<{ text: string; isBad: boolean } | null>(null);

/** Good news goes by itself. */
export function notify(text: string) {
  const shown = { text, isBad: false };
  notice.value = shown;
  setTimeout(() => notice.value === shown && dismiss(), 5000);
}

export function showError(cause: unknown) {
  if (!wasCancelled(cause)) notice.value = { text: messageOf(cause), isBad: true };
}

export function dismiss() {
  notice.value = null;
}
