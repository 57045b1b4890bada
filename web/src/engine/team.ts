// Sharing one call among the cores. The engine's `peers` splits the work, and this carries the workers' letters.
import { EngineWorker, Refusal, type Watch } from "./pool";
import type { CallName, Gives, Takes } from "./types";

const idle: EngineWorker[] = [];

/** Past four, half of what a browser counts are second threads or slow cores, and every worker waits for the slowest. */
const teamSize = (cores: number) => Math.min(cores, Math.max(4, cores >> 1), 8);

/** Each call has workers to itself, so that no question waits for another. */
export async function onEveryCore<K extends CallName>(name: K, takes: Takes<K>, watch: Watch = {}) {
  const size = navigator.serviceWorker?.controller ? teamSize(navigator.hardwareConcurrency) : 1;
  // One worker may still have the memory that several had not.
  return onWorkers(size, name, takes, watch).catch((cause) =>
    size === 1 || cause instanceof Refusal ? Promise.reject(cause) : onWorkers(1, name, takes, watch),
  );
}

export async function onWorkers<K extends CallName>(size: number, name: K, takes: Takes<K>, watch: Watch) {
  const [team, over] = [String(Math.random()), new AbortController()];
  const signal = AbortSignal.any([over.signal, watch.signal ?? over.signal]);
  const post = relay(team, signal);
  const workers = Array.from({ length: size }, () => idle.pop() ?? new EngineWorker("whole"));
  const calls = workers.map((worker, place) => {
    const [onProgress, onLetter] = [place === 0 ? watch.onProgress : undefined, (it: string) => post(place, it)];
    return worker.call(name, takes, { signal, onProgress, onLetter, member: { team, place, size } });
  });
  try {
    return (await Promise.all(calls))[0] as Gives<K>;
  } finally {
    over.abort();
    idle.push(...workers.toReversed());
  }
}

/** Keeps what each worker sends, and answers the service worker's requests for it as soon as there is any. */
function relay(team: string, signal: AbortSignal) {
  const letters: string[][] = [];
  let requests: MessageEvent<{ from: number; after: number }>[] = [];
  const answer = () => {
    requests = requests.filter(({ data: { from, after }, ports }) => {
      const unread = letters[from]?.slice(after) ?? [];
      if (unread.length > 0) ports[0]?.postMessage(unread);
      return unread.length === 0;
    });
  };
  const take = (request: MessageEvent) => request.data.team === team && requests.push(request) && answer();
  navigator.serviceWorker?.addEventListener("message", take, { signal });
  return (from: number, letter: string) => {
    letters[from] = [...(letters[from] ?? []), letter];
    answer();
  };
}
