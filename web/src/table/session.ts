// A contest at the table is its log. The engine replays it for every view, so undo and reload need nothing more.
import { batch, effect, signal } from "@preact/signals";
import { pool } from "../engine/pool";
import type { Draft, Entry, Outlook, View } from "../engine/types";
import { openId } from "../state/bench";
import { complain } from "../state/notice";
import { keep, onKeptElsewhere, recall } from "../state/storage";

export interface Seat {
  key: string;
  name: string;
  policy: string;
  machineMoves: boolean;
  machineRolls: boolean;
}

export interface Session {
  /** As it was at the start: work on the bench does not disturb a contest in hand. */
  draft: Draft;
  seed: number;
  seats: Seat[];
  log: { entry: Entry; byMachine: boolean }[];
}

/** Long enough to follow the machine's turn. */
const PAUSE_MS = 450;

export const session = signal<Session | undefined>(undefined);
export const shown = signal<{ of: Session; view: View } | undefined>(undefined);
export const outlook = signal<{ of: Session; outlook: Outlook } | undefined>(undefined);

export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
const key = () => `table ${openId.value}`;

const sitting = ({ draft, seed, seats, log }: Session) => ({
  draft,
  seed,
  fresh: freshSeed(),
  seats: seats.map(({ key, policy }) => ({ key, policy })),
  log: log.map(({ entry }) => entry),
});

/** Nothing is kept that the engine has not accepted. */
export async function become(next: Session | undefined) {
  const [before, where] = [session.peek(), key()];
  const view = next && (await pool.quick.call("table", sitting(next)).catch(complain));
  if ((next && !view) || before !== session.peek() || where !== key()) return;
  keep(where, next);
  batch(() => {
    session.value = next;
    shown.value = next && view ? { of: next, view } : undefined;
    if (!next) outlook.value = undefined;
  });
}

export async function enter(entry: Entry, byMachine = false) {
  const now = session.peek();
  if (now) await become({ ...now, log: [...now.log, { entry, byMachine }] });
}

/** Back to before the last thing that a person did: the machine would only take its own turn again. */
export const lastByHand = (now: Session) => now.log.findLastIndex(({ byMachine }) => !byMachine);

export function takeBack() {
  const now = session.peek();
  if (now && lastByHand(now) >= 0) void become({ ...now, log: now.log.slice(0, lastByHand(now)) });
}

function reopen() {
  const kept = recall<Session>(key());
  batch(() => {
    [session.value, shown.value, outlook.value] = [kept, undefined, undefined];
  });
  if (kept) void become(kept);
}

let isLooking = false;

async function lookAhead() {
  if (isLooking) return;
  isLooking = true;
  for (let seen: Session | undefined, of = shown.peek()?.of; of && of !== seen; of = shown.peek()?.of) {
    seen = of;
    const found = await pool.table.call("outlook", sitting(of)).catch(complain);
    if (found && session.peek()) outlook.value = { of, outlook: found };
  }
  isLooking = false;
}

function machinesEntry(): Entry | undefined {
  if (!shown.value) return;
  const { of, view } = shown.value;
  const seat = view.waiting.for === "nothing" ? undefined : of.seats[view.waiting.side];
  if (view.waiting.for === "die" && seat?.machineRolls) return { is: "dice", faces: view.waiting.rolled };
  const name = seat?.machineMoves && outlook.value?.of === of && outlook.value.outlook.suggested;
  return name ? { is: "move", name } : undefined;
}

let followsOtherTabs = false;

/** Runs the table until the function that it gives back is called. */
export function runTable() {
  if (!followsOtherTabs) onKeptElsewhere((changed) => changed === key() && reopen());
  followsOtherTabs = true;
  const stops = [
    openId.subscribe(reopen),
    shown.subscribe(() => void lookAhead()),
    effect(() => {
      const entry = machinesEntry();
      const pause = entry && setTimeout(() => document.hidden || enter(entry, true), PAUSE_MS);
      return () => clearTimeout(pause);
    }),
  ];
  const wake = () => document.hidden || reopen();
  document.addEventListener("visibilitychange", wake);
  return () => {
    for (const stop of stops) stop();
    document.removeEventListener("visibilitychange", wake);
  };
}
