// Each tab of each scenario keeps its last good answer, whatever is asked elsewhere or refused.
import { type Signal, signal } from "@preact/signals";
import type { Change } from "../answers/Answer";
import { asProblem, wasCancelled } from "../engine/pool";
import { onEveryCore, onWorkers } from "../engine/team";
import type { Problem, Reply, Takes } from "../engine/types";
import { draft, fingerprint, openId, options } from "../state/scenario";

export type Query = Pick<Takes<"ask">, "question" | "parameters">;

/** These have no duels to share out, and more workers would only repeat the search. */
const ON_ONE_CORE = ["solve", "replay"];

export interface Asked {
  /** `form` is the question as it was put. */
  answer?: { reply: Reply; fingerprint: string; form: string };
  /** A change of the answer's that has been made, and the fingerprint that it gave. */
  made?: { change: Change; fingerprint: string };
  refusal?: Problem;
  running?: AbortController;
  progress?: number;
}

const tabs = new Map<string, Signal<Asked>>();

export function askedOn(tab: string): Signal<Asked> {
  const key = `${openId.value} ${tab}`;
  const asked = tabs.get(key) ?? signal<Asked>({});
  tabs.set(key, asked);
  return asked;
}

export async function ask(asked: Signal<Asked>, query: Query, form: string) {
  const [now, running] = [draft.peek(), new AbortController()];
  if (!now) return;
  asked.peek().running?.abort();
  asked.value = { ...asked.peek(), running, progress: undefined, refusal: undefined };
  const note = (news: Asked) => {
    if (asked.peek().running === running) asked.value = { ...asked.peek(), ...news };
  };
  const of = { fingerprint: fingerprint.peek(), form };
  try {
    const watch = { signal: running.signal, onProgress: (progress: number) => note({ progress }) };
    const request = { draft: now, options: options.peek(), ...query };
    const isAlone = ON_ONE_CORE.includes(query.question.ask);
    const reply = await (isAlone ? onWorkers(1, "ask", request, watch) : onEveryCore("ask", request, watch));
    note({ answer: { reply, ...of }, made: undefined, running: undefined });
  } catch (cause) {
    note({ refusal: wasCancelled(cause) ? undefined : asProblem(cause), running: undefined });
  }
}
