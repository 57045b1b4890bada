// A contest at the table is its log. The engine replays it for every view, so undo and reload need nothing more.
import { batch, effect, signal } from "@preact/signals";
import { pool } from "../engine/pool";
import { onEveryCore } from "../engine/team";
import type { Draft, Entry, Grant, Logged, Offer, Outlook, Strength, Takes, View } from "../engine/types";
import { coalesce } from "../state/coalesce";
import { showError } from "../state/notice";
import { openId } from "../state/scenario";
import { load, onStoredElsewhere, store } from "../state/storage";
import { dialog } from "../state/view";

/** Its `policy` is a script in place of the table's strength, or "". */
export type Seat = Takes<"table">["seats"][number] & { name: string; machineRolls: boolean };

export interface Seating {
  seats: Seat[];
  strength?: Strength;
}

/** Its draft is as it was at the start: work on the workbench does not disturb a contest in hand. */
export type Session = Seating & Pick<Takes<"table">, "version" | "draft" | "seed" | "settings"> & { log: Logged[] };

export interface Shown {
  of: Session;
  view: View;
}

const VERSION = 2;
/** Between the machine's steps; and before its first, while a person may still reroll. */
const PAUSE_MS = 250;
const PAUSE_FOR_REROLL_MS = 1500;

export const session = signal<Session | undefined>(undefined);
export const shown = signal<Shown | undefined>(undefined);
export const outlook = signal<{ of: Session; outlook: Outlook } | undefined>(undefined);
export const isSeating = signal(false);

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
const sitting = (of: Session) => ({ ...of, fresh: freshSeed() });
const key = () => `table ${openId.value}`;

/** By key, this tab's contest and what storage held when they last met. They differ if storage is full. */
const held = new Map<string, { session?: Session; stored?: string }>();
const stored = (where: string) => JSON.stringify(load(where));

/** Nothing is kept that the engine has not accepted. */
async function become(next: Session | undefined) {
  const [before, where] = [session.peek(), key()];
  const view = next && (await pool.editing.call("table", sitting(next)).catch(showError));
  if ((next && !view) || before !== session.peek() || where !== key()) return;
  if (next !== before) store(where, next);
  held.set(where, { session: next, stored: stored(where) });
  batch(() => {
    session.value = next;
    shown.value = next && view ? { of: next, view } : undefined;
    if (!next?.log.length) outlook.value = undefined;
  });
}

/** Seats the sides of a contest, which is a new one unless it is given. */
export async function seat(draft: Draft, { seats, strength = "fair" }: Seating, isNew = true) {
  const where = key();
  isSeating.value = true;
  const isAsked = seats.some(({ machineMoves, policy }) => machineMoves && !policy);
  const settings = isAsked ? await onEveryCore("strength", { draft, seats, strength }).catch(showError) : [];
  const contest = isNew ? { version: VERSION, draft, seed: freshSeed(), log: [] } : session.peek();
  learnt = undefined;
  if (settings && contest && where === key()) await become({ ...contest, seats, strength, settings });
  isSeating.value = false;
}

export const discard = () => become(undefined);

const logged = (entry: Entry, byMachine = false): Logged => ({ entry, byMachine, version: VERSION });

/** An edit is made to the turn that it was chosen on, or not at all. */
function edit({ of, view }: Shown, change: (log: Logged[]) => Logged[]) {
  const log = [...of.log, ...view.assumed.map((name) => logged({ is: "move", name }, true))];
  if (of === session.peek()) void become({ ...of, log: change(log) });
}

export const enter = (at: Shown, entry: Entry, byMachine = false) =>
  edit(at, (log) => [...log, logged(entry, byMachine)]);

export const take = (at: Shown, { entry, name }: Offer) =>
  edit(at, (log) => [...log.slice(0, entry), logged({ is: "move", name })]);

export const grant = (at: Shown, { by, from, to }: Grant) =>
  edit(at, (log) => log.slice(0, to).toSpliced(from, 0, logged({ is: "bonus", by })));

/** Back to before the last thing that a person did: the machine would only take its own turn again. */
export const lastByHand = (of: Session) => of.log.findLastIndex(({ byMachine }) => !byMachine);
export const takeBack = (at: Shown) => edit(at, (log) => log.slice(0, lastByHand(at.of)));

export function isMachines({ of, view: { waiting } }: Shown) {
  const seat = waiting.for === "nothing" ? undefined : of.seats[waiting.side];
  return !!(waiting.for === "dice" ? seat?.machineRolls : seat?.machineMoves);
}

/** Takes up what is stored only if another tab has changed it. */
function reopen() {
  const mine = held.get(key());
  const next = mine && mine.stored === stored(key()) ? mine.session : load<Session>(key());
  if (next === session.peek() && shown.peek()) return;
  batch(() => {
    [session.value, shown.value, outlook.value] = [next, undefined, undefined];
  });
  if (next) void become(next);
}

/** The contest that the strong player has learnt. Until it has, a rougher one answers. */
let learnt: Draft | undefined;

async function lookAhead(is_rough: boolean) {
  const at = shown.peek();
  if (!at || (learnt === at.of.draft && (is_rough || isMachines(at)))) return;
  const [{ of }, worker] = [at, is_rough ? pool.preview : pool.table];
  const found = await worker.call("outlook", { ...sitting(of), is_rough }).catch(showError);
  if (!found || (is_rough && learnt === of.draft) || of.draft !== session.peek()?.draft) return;
  if (!is_rough) learnt = of.draft;
  outlook.value = { of, outlook: found };
}

/** A learnt chance is good to a point or so, and is never a certainty. */
export function percent(chance: number | null | undefined) {
  if (typeof chance !== "number") return "";
  return chance < 0.005 ? "<1%" : chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

async function playMachine(at: Shown) {
  const { waiting } = at.view;
  if (waiting.for === "dice") return enter(at, { is: "dice", faces: waiting.rolled }, true);
  const worker = waiting.for === "move" && waiting.is_learnt ? pool.table : pool.editing;
  const name = await worker.call("machine", sitting(at.of)).catch(showError);
  if (name && !dialog.peek()) enter(at, { is: "move", name }, true);
}

const isVisible = signal(!document.hidden);
onStoredElsewhere((changed) => changed === key() && reopen());

/** Runs the table until the function that it gives back is called. */
export function runTable() {
  const wake = () => {
    if (!document.hidden) reopen();
    isVisible.value = !document.hidden;
  };
  isVisible.value = !document.hidden;
  const stops = [
    openId.subscribe(reopen),
    ...[true, false].map((is_rough) => shown.subscribe(coalesce(() => lookAhead(is_rough)))),
    // The machine waits while a dialog is open.
    effect(() => {
      const at = shown.value;
      if (!at || !isMachines(at) || dialog.value || !isVisible.value) return;
      const mayReroll = at.view.offers.length > 0 && at.view.assumed.length > 0;
      const pause = setTimeout(() => playMachine(at), mayReroll ? PAUSE_FOR_REROLL_MS : PAUSE_MS);
      return () => clearTimeout(pause);
    }),
  ];
  document.addEventListener("visibilitychange", wake);
  return () => {
    for (const stop of stops) stop();
    document.removeEventListener("visibilitychange", wake);
  };
}
