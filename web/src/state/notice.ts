import { signal } from "@preact/signals";
import { inWords, wasCancelled } from "../engine/pool";

export const notice = signal<{ text: string; isBad: boolean } | null>(null);

/** Good news goes by itself. */
export function tell(text: string) {
  const told = { text, isBad: false };
  notice.value = told;
  setTimeout(() => notice.value === told && dismiss(), 5000);
}

export function complain(cause: unknown) {
  if (!wasCancelled(cause)) notice.value = { text: inWords(cause), isBad: true };
}

export function dismiss() {
  notice.value = null;
}
