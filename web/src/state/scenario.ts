// The open scenario: its text, what the engine makes of it, and the way back.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import firstExample from "../../../scenarios/nobles.toml?raw";
import { pool } from "../engine/pool";
import type { Draft, Edit, Group, Options, Problem, Setup } from "../engine/types";
import { coalesce } from "./coalesce";
import { isLink, readLink } from "./link";
import { notify, showError } from "./notice";
import { fingerprintOf, freshId, type Saved, save, scenarios, type Version } from "./saved";
import { askToPersist, load, store } from "./storage";

export const openId = signal("");
export const current = computed(() => scenarios.value.find(({ id, isDeleted }) => id === openId.value && !isDeleted));

/** A part of the open scenario, which changes only with its contents or with the scenario. */
function part<T>(of: (saved: Saved) => T | undefined) {
  const text = computed(() => JSON.stringify({ id: openId.value, part: current.value && of(current.value) }));
  return computed((): T | undefined => JSON.parse(text.value).part);
}

export const draft = part((saved) => saved.draft);
export const pinned = part((saved) => saved.pinned);
const keptOptions = part((saved) => saved.options);
export const options = computed((): Options => ({ play: null, duels: null, seed: null, ...keptOptions.value }));
/** An answer is stale if it was asked under another fingerprint. */
export const fingerprint = computed(() => (current.value ? fingerprintOf(current.value) : ""));

/** These two keep their last good values while the text is broken. */
export const setup = signal<Setup | null>(null);
export const form = signal<Group[]>([]);
export const problem = signal<Problem | null>(null);

export const past = signal<Version[]>([]);
export const future = signal<Version[]>([]);
let lastChange = { by: "", at: 0 };
/** Of the version that this tab last made or opened. Any other is another tab's. */
let ownFingerprint = "";

function update(changes: Partial<Saved>) {
  const saved = current.peek();
  if (!saved) return;
  ownFingerprint = fingerprintOf({ ...saved, ...changes });
  save({ ...saved, ...changes, changed: Date.now() });
}

function versionNow(): Version | undefined {
  const saved = current.peek();
  return saved && { draft: saved.draft, options: saved.options };
}

/** A run of changes `by` one thing, such as a slider, is undone as one. */
export function change(changes: Partial<Version>, by = "") {
  const before = versionNow();
  if (!before || fingerprintOf(before) === fingerprintOf({ ...before, ...changes })) return;
  askToPersist();
  batch(() => {
    const isRun = by !== "" && by === lastChange.by && Date.now() - lastChange.at < 1000;
    if (!isRun) past.value = [...past.value.slice(-199), before];
    lastChange = { by, at: Date.now() };
    future.value = [];
    update(changes);
  });
}

function step(from: typeof past, to: typeof past) {
  const [now, then] = [versionNow(), from.value.at(-1)];
  if (!now || !then) return;
  lastChange = { by: "", at: 0 };
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, now];
    update(then);
  });
}

export const undo = () => step(past, future);
export const redo = () => step(future, past);
export const pin = (version: Draft | undefined) => update({ pinned: version });
export const setOptions = (changes: Options) => change({ options: { ...options.peek(), ...changes } });

/** The versions in this tab's history lack another tab's edits, and going back to one would wipe those. */
function followOtherTabs(now: string) {
  if (now === "" || now === ownFingerprint || past.peek().length + future.peek().length === 0) return;
  [past.value, future.value] = [[], []];
  notify("This scenario was changed in another tab, so Undo starts again from here.");
}

const waiting = new Map<string, Edit>();
export const isEditing = signal(false);

/** Has the engine rewrite the text. Of a slider's waiting values, only the last is written. */
export function edit(next: Edit) {
  waiting.set(next.path.join("\n"), next);
  isEditing.value = true;
  void writeWaiting();
}

const writeWaiting = coalesce(async () => {
  for (const [by, edit] of waiting) {
    waiting.delete(by);
    const [id, before] = [openId.peek(), draft.peek()];
    const after = before && (await pool.editing.call("edit", { draft: before, edits: [edit] }).catch(showError));
    if (id !== openId.peek()) waiting.clear();
    else if (draft.peek() !== before) waiting.set(by, waiting.get(by) ?? edit);
    else if (after) change({ draft: after }, edit.do === "set" ? by : "");
  }
  isEditing.value = false;
});

export function open(id: string) {
  if (id === openId.peek()) return;
  batch(() => {
    [past.value, future.value, form.value, setup.value, problem.value] = [[], [], [], null, null];
    openId.value = id;
    ownFingerprint = fingerprint.peek();
  });
  store("open", id);
}

/** Nothing that is kept is ever overwritten: this adds a scenario, or opens one that is the very same. */
export function addScenario({ draft, options }: Version) {
  const same = scenarios
    .peek()
    .find((saved) => !saved.isDeleted && fingerprintOf(saved) === fingerprintOf({ draft, options }));
  const id = same?.id ?? freshId();
  batch(() => {
    if (!same) save({ id, title: draft.files[0]?.name ?? "", changed: Date.now(), draft, options });
    open(id);
  });
}

/** The name is the `title` in its text, so that links and files carry it. With a new `id`, this makes a copy. */
export async function saveAs(saved: Saved, title: string, id = saved.id) {
  const edits: Edit[] = [{ do: "set", path: ["title"], value: title }];
  const draft = await pool.editing.call("edit", { draft: saved.draft, edits });
  if (id === openId.peek()) change({ draft });
  else save({ ...saved, id, title, draft, changed: Date.now() });
}

const inspect = coalesce(async () => {
  const [id, now] = [openId.peek(), draft.peek()];
  const found = now && (await pool.editing.call("inspect", now).catch(showError));
  if (!found || id !== openId.peek()) return;
  batch(() => {
    problem.value = found.problem;
    form.value = found.form ?? form.value;
    setup.value = found.setup ?? setup.value;
    // Storing another tab's version again could overwrite its next.
    const [saved, title, isOwn] = [current.peek(), found.setup?.title, fingerprint.peek() === ownFingerprint];
    if (saved && title !== undefined && title !== saved.title && isOwn) save({ ...saved, title });
  });
});

async function followLink() {
  const { hash } = location;
  if (!isLink(hash)) return;
  history.replaceState(null, "", location.pathname + location.search);
  await readLink(hash).then(addScenario, showError);
}

/** With no scenario open, opens what was there last, or else the example. */
function openAny() {
  const all = scenarios.peek().filter(({ isDeleted }) => !isDeleted);
  const saved = all.find(({ id }) => id === load("open")) ?? all[0];
  if (saved) open(saved.id);
  else addScenario({ draft: { files: [{ name: "nobles.toml", text: firstExample }] } });
}

export async function startScenario() {
  addEventListener("hashchange", followLink);
  await followLink();
  fingerprint.subscribe(followOtherTabs);
  effect(() => void (draft.value ? inspect() : untracked(openAny)));
}
