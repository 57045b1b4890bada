import core from "../../generated/core_bg.wasm?url";
import whole from "../../generated/whole_bg.wasm?url";
import type { Build, CallName, FromWorker, Gives, Membership, Problem, Takes } from "./types";

const modules = new Map<Build, Promise<WebAssembly.Module>>();

/** Each build is compiled once, and shared by its workers. */
function compiled(build: Build) {
  const compile = async () => {
    const response = await fetch({ core, whole }[build]);
    const canStream = response.headers.get("content-type") === "application/wasm";
    return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
  };
  const fail = (cause: unknown) => {
    modules.delete(build);
    throw new Error(`The engine could not be loaded. Check the connection, or try a newer browser. (${cause})`);
  };
  const module = modules.get(build) ?? compile().catch(fail);
  modules.set(build, module);
  return module;
}

/** The engine would not do it, and says why. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.help ? `${problem.message} (${problem.help})` : problem.message);
  }
}

export const wasCancelled = (cause: unknown) => cause instanceof DOMException && cause.name === "AbortError";
export const messageOf = (cause: unknown) => (cause instanceof Error ? cause.message : String(cause));

/** Any failure, in the shape of the engine's own. */
export const asProblem = (cause: unknown): Problem =>
  cause instanceof Refusal ? cause.problem : { message: messageOf(cause), help: null, choices: [], place: null };

const BUG =
  "retort has met a bug of its own; your work is safe. Please report it, with a link to the scenario and this:";

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
  onLetter?: (letter: string) => void;
  member?: Membership;
}

const ALONE: Membership = { team: "", place: 0, size: 1 };

/** One worker, which takes its calls in turn. Without shared memory, the only way to stop one is to replace it. */
export class EngineWorker {
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly build: Build) {}

  call<K extends CallName>(name: K, takes: Takes<K>, watch: Watch = {}): Promise<Gives<K>> {
    const turn = this.#queue.then(() => this.#run(name, takes, watch));
    this.#queue = turn.catch(() => {});
    return turn as Promise<Gives<K>>;
  }

  async #run(name: CallName, takes: unknown, { signal, onProgress, onLetter, member = ALONE }: Watch) {
    signal?.throwIfAborted();
    const worker = this.#worker ?? (await this.#start());
    signal?.throwIfAborted();
    const over = new AbortController();
    return new Promise((resolve, reject) => {
      const dismiss = (cause: unknown) => {
        worker.onmessage = null;
        worker.terminate();
        this.#worker = undefined;
        reject(cause);
      };
      const crash = (cause: string) => dismiss(new Error(`The engine stopped, perhaps for want of memory: ${cause}`));
      signal?.addEventListener("abort", () => dismiss(signal.reason), { signal: over.signal });
      worker.onerror = (event) => crash(event.message);
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("done" in data) onProgress?.(data.done);
        else if ("letter" in data) onLetter?.(data.letter);
        else if ("gives" in data) resolve(data.gives);
        else if ("problem" in data) reject(new Refusal(data.problem));
        else if ("panic" in data) dismiss(new Error(`${BUG} ${data.panic}`));
        else crash(data.crash);
      };
      worker.postMessage({ name, takes, ...member });
    }).finally(() => over.abort());
  }

  async #start() {
    const module = await compiled(this.build);
    this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.#worker.postMessage({ build: this.build, module });
    return this.#worker;
  }
}

/** Each kind of work has its own worker, so that typing never waits for a figure, nor a figure for a question. */
export const pool = {
  editing: new EngineWorker("core"),
  preview: new EngineWorker("core"),
  table: new EngineWorker("core"),
  files: new EngineWorker("whole"),
};
