// The scenarios kept in this browser. Each has a key of its own, so that two tabs cannot lose each other's.
import { signal } from "@preact/signals";
import type { Draft } from "../engine/types";
import { keep, keysUnder, onKeptElsewhere, recall } from "./storage";

export interface Kept {
  id: string;
  title: string;
  changed: number;
  draft: Draft;
  pinned?: Draft;
}

const SCENARIO = "scenario ";

function everything(): Kept[] {
  const all = keysUnder(SCENARIO).flatMap((key) => recall<Kept>(key) ?? []);
  return all.filter((kept) => kept.draft?.files?.length).sort((one, other) => other.changed - one.changed);
}

/** The latest first. */
export const shelf = signal(everything());

onKeptElsewhere((key) => {
  if (key.startsWith(SCENARIO)) shelf.value = everything();
});

export function shelve(kept: Kept) {
  shelf.value = [kept, ...shelf.peek().filter(({ id }) => id !== kept.id)];
  keep(SCENARIO + kept.id, kept);
}

export function discard(id: string) {
  shelf.value = shelf.peek().filter((kept) => kept.id !== id);
  keep(SCENARIO + id, undefined);
  keep(`table ${id}`, undefined);
}

export const areAlike = (one: Draft, other: Draft) => JSON.stringify(one.files) === JSON.stringify(other.files);
