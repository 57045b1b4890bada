// The scenario on the bench: its text, what the engine makes of it, and the way back.
import { batch, computed, effect, signal } from "@preact/signals";
import { pool } from "../engine/pool";
import type { Draft, Edit, Group, Problem, Setup } from "../engine/types";
import { isLink, readLink } from "./link";
import { complain } from "./notice";
import { areAlike, type Kept, shelf, shelve } from "./shelf";
import { keep, recall } from "./storage";

export const openId = signal("");
export const current = computed(() => shelf.value.find(({ id }) => id === openId.value));
export const draft = computed(() => current.value?.draft);
export const pinned = computed(() => current.value?.pinned);

/** These two keep their last good values while the text is broken. */
export const setup = signal<Setup | null>(null);
export const form = signal<Group[]>([]);
export const problem = signal<Problem | null>(null);

export const past = signal<Draft[]>([]);
export const future = signal<Draft[]>([]);
let lastChange = { by: "", at: 0 };

function update(changes: Partial<Kept>) {
  const kept = current.peek();
  if (kept) shelve({ ...kept, ...changes, changed: Date.now() });
}

/** A run of changes `by` one thing, such as a slider, is undone as one. */
export function change(next: Draft, by = "") {
  const before = draft.peek();
  if (!before || areAlike(before, next)) return;
  batch(() => {
    const isRun = by !== "" && by === lastChange.by && Date.now() - lastChange.at < 1000;
    if (!isRun) past.value = [...past.value.slice(-199), before];
    lastChange = { by, at: Date.now() };
    future.value = [];
    update({ draft: next });
  });
}

function travel(from: typeof past, to: typeof past) {
  const [now, then] = [draft.peek(), from.value.at(-1)];
  if (!now || !then) return;
  lastChange = { by: "", at: 0 };
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, now];
    update({ draft: then });
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const pin = (version: Draft | undefined) => update({ pinned: version });

const waiting = new Map<string, Edit>();
export const isEditing = signal(false);

/** Has the engine rewrite the text. Of a slider's waiting values, only the last is written. */
export async function edit(next: Edit) {
  waiting.set(next.path.join("\n"), next);
  if (isEditing.peek()) return;
  isEditing.value = true;
  for (const [by, edit] of waiting) {
    waiting.delete(by);
    const [id, before] = [openId.peek(), draft.peek()];
    const after = before && (await pool.quick.call("edit", { draft: before, edit }).catch(complain));
    if (id !== openId.peek()) waiting.clear();
    else if (draft.peek() !== before) waiting.set(by, waiting.get(by) ?? edit);
    else if (after) change(after, edit.do === "set" ? by : "");
  }
  isEditing.value = false;
}

export function open(id: string) {
  if (id === openId.peek()) return;
  batch(() => {
    [past.value, future.value, form.value, setup.value, problem.value] = [[], [], [], null, null];
    openId.value = id;
  });
  keep("open", id);
}

/** Nothing that is kept is ever overwritten: this adds a scenario, or opens one that is the very same. */
export function adopt(next: Draft, { asCopy = false } = {}) {
  const same = asCopy ? undefined : shelf.peek().find((kept) => areAlike(kept.draft, next));
  const id = same?.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  batch(() => {
    if (!same) shelve({ id, title: next.files[0]?.name ?? "", changed: Date.now(), draft: next });
    open(id);
  });
}

let isInspecting = false;

async function inspect() {
  if (isInspecting) return;
  isInspecting = true;
  for (let seen: Draft | undefined, now = draft.peek(); now && now !== seen; now = draft.peek()) {
    seen = now;
    const id = openId.peek();
    const found = await pool.quick.call("inspect", now).catch(complain);
    if (!found || id !== openId.peek()) continue;
    batch(() => {
      problem.value = found.problem;
      form.value = found.form ?? form.value;
      setup.value = found.setup ?? setup.value;
      if (found.setup && found.setup.title !== current.value?.title) update({ title: found.setup.title });
    });
  }
  isInspecting = false;
}

async function followLink() {
  const { hash } = location;
  if (!isLink(hash)) return;
  history.replaceState(null, "", location.pathname + location.search);
  await readLink(hash).then(adopt, complain);
}

/** With nothing on the bench, opens what was there last, or else the example. */
async function fill() {
  const kept = shelf.peek().find(({ id }) => id === recall("open")) ?? shelf.peek()[0];
  if (kept) open(kept.id);
  else adopt(await pool.quick.call("first_example", null));
}

export async function startBench() {
  addEventListener("hashchange", followLink);
  await followLink();
  effect(() => void (draft.value ? inspect() : fill().catch(complain)));
}
