// The answer that follows the scenario: rough at once, and refined while nothing moves.
import { batch, computed, effect, signal } from "@preact/signals";
import { asProblem, messageOf, pool, Refusal, wasCancelled } from "../engine/pool";
import { onEveryCore } from "../engine/team";
import type { Difference, Draft, Options, Problem, Reply, Score } from "../engine/types";
import { coalesce } from "./coalesce";
import { hasLearner } from "./players";
import { fingerprintOf } from "./saved";
import { draft, fingerprint, isEditing, openId, options, pinned, setup } from "./scenario";
import { store } from "./storage";
import { screen } from "./view";

const PREVIEW_DUELS = 10_000;
const SECOND_DUELS = 100_000;
/** A preview slower than this is not worth finishing for a scenario that has moved on. */
const SLOW_MS = 300;
/** The same for learners, since stopping a worker loses what it has learnt. */
const SLOW_LEARNING_MS = 4000;
const REST_MS = 120;

export const liveScore = signal<Score | null>(null);
const scoreFingerprint = signal("");
export const isStale = computed(() => scoreFingerprint.value !== fingerprint.value);
/** The rest of the run. With learners it lags behind the score. */
export const overview = signal<{ reply: Reply; fingerprint: string } | null>(null);
/** From the pinned version, or why there is none. */
export const differences = signal<Difference[] | string | null>(null);
/** Why there is no answer. A fault in the text is better shown at its line. */
export const failure = signal<Problem | null>(null);
const reached = signal<"stale" | "rough" | "done" | "broken">("stale");
/** An answer is out of date as soon as a control moves, though the engine has yet to rewrite the text. */
export const stage = computed(() => (isEditing.value ? "stale" : reached.value));

let moved = new AbortController();

type Call = typeof onEveryCore;
type Asked = { draft: Draft; options: Options };

function show(reply: Reply, asked: Asked) {
  batch(() => {
    [liveScore.value, scoreFingerprint.value, failure.value] = [reply.score, fingerprintOf(asked), null];
    if (reply.sections.length > 0) overview.value = { reply, fingerprint: fingerprintOf(asked) };
    else differences.value = null;
  });
}

/** Says whether it was scripts that played. */
async function play(call: Call, now: Asked, duels: number, signal: AbortSignal) {
  const [id, asked] = [openId.peek(), { ...now, options: { ...now.options, duels } }];
  const found = await call("preview", asked, { signal });
  if (id !== openId.peek()) return false;
  show(found, now);
  if (found.sections.length > 0) await compare(call, asked, signal);
  return found.sections.length > 0;
}

async function compare(call: Call, asked: Asked, signal: AbortSignal) {
  const base = pinned.peek();
  const why = (cause: unknown) => (cause instanceof Refusal ? messageOf(cause) : Promise.reject(cause));
  const found = base && (await call("against_pinned", { ...asked, pinned: base }, { signal }).catch(why));
  differences.value = (base === pinned.peek() && found) || null;
}

const preview = coalesce(async () => {
  const [now, { signal }, began] = [draft.peek(), moved, performance.now()];
  if (!now) return;
  const [asked, slow] = [{ draft: now, options: options.peek() }, new AbortController()];
  signal.addEventListener("abort", () => {
    const patience = hasLearner(setup.peek(), options.peek()) ? SLOW_LEARNING_MS : SLOW_MS;
    setTimeout(() => slow.abort(), began + patience - performance.now());
  });
  const duels = Math.min(PREVIEW_DUELS, asked.options.duels ?? PREVIEW_DUELS);
  const isScripted = await play(pool.preview.call.bind(pool.preview), asked, duels, slow.signal).catch(fail);
  if (signal.aborted || isScripted === undefined) return;
  reached.value = "rough";
  refine(asked, isScripted && performance.now() - began < SLOW_MS, signal).catch(fail);
});

async function refine(asked: Asked, isQuick: boolean, signal: AbortSignal) {
  await new Promise((rested) => setTimeout(rested, REST_MS));
  if (isQuick && (asked.options.duels ?? Infinity) > SECOND_DUELS) await play(onEveryCore, asked, SECOND_DUELS, signal);
  show(await onEveryCore("ask", { ...asked, question: { ask: "run" } }, { signal }), asked);
  // The list of scenarios shows it, to tell them apart.
  const rates = liveScore.peek()?.sides.map(({ name, rate }) => `${name} ${rate}`);
  store(`score ${openId.peek()}`, rates?.join(", "));
  await compare(onEveryCore, asked, signal);
  reached.value = "done";
}

function fail(cause: unknown): undefined {
  if (!wasCancelled(cause)) [failure.value, reached.value] = [asProblem(cause), "broken"];
}

export function startLive() {
  openId.subscribe(() => {
    [liveScore.value, overview.value, differences.value] = [null, null, null];
  });
  effect(() => {
    void [draft.value, pinned.value, options.value];
    moved.abort();
    moved = new AbortController();
    [reached.value, failure.value] = ["stale", null];
    // At the table, the cores are wanted for its odds.
    if (screen.value === "workbench") void preview();
  });
}
