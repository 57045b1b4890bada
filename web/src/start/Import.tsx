import { batch, signal } from "@preact/signals";
import { FolderOpen, type LucideIcon } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { asProblem, pool } from "../engine/pool";
import type { Imported, Problem, Takes, Upload } from "../engine/types";
import { Button, Entry } from "../parts/controls";
import { Fault } from "../parts/Fault";
import { Prose } from "../parts/Prose";
import { isBackup, restoreBackup } from "../state/backup";
import { notify } from "../state/notice";
import { addScenario, change, draft, setup } from "../state/scenario";
import { closeDialog, dialog } from "../state/view";

/** The engine has its own, narrower limits. This one only keeps the page from reading a film into memory. */
const LARGEST = 32 << 20;

const uploads = signal<Upload[]>([]);
const characters = signal<(Imported["characters"][number] & { side: string; isSeated?: boolean })[]>([]);
const refusal = signal<Problem | null>(null);
const isBusy = signal(false);

function refuse(cause: unknown) {
  refusal.value = asProblem(cause);
  dialog.value = "import";
}

function reset() {
  [uploads.value, characters.value, refusal.value] = [[], [], null];
}

/** Says whether the files were understood. */
export async function importFiles(files: File[]) {
  try {
    const large = files.find(({ size }) => size > LARGEST);
    if (large) throw new Error(`${large.name} is too large: the limit is 32 MB`);
    const [first] = files;
    if (first && files.length === 1 && (await isBackup(first))) {
      const count = await restoreBackup(first);
      notify(count > 0 ? `Restored ${count} from the backup.` : "Everything in that backup is here already.");
      dialog.value = "scenarios";
      return true;
    }
    const read = async (file: File) => ({ name: file.name, base64: await inBase64(file) });
    const all = await Promise.all(files.map(read));
    take(all, await pool.files.call("import", all));
    return true;
  } catch (cause) {
    refuse(cause);
    return false;
  }
}

function inBase64(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

function take(all: Upload[], { scenarios, parts, characters: found }: Imported) {
  for (const scenario of scenarios) addScenario({ draft: { files: [scenario, ...parts] } });
  const [main, ...others] = draft.peek()?.files ?? [];
  if (scenarios.length === 0 && parts.length > 0 && main) {
    const kept = others.filter(({ name }) => !parts.some((part) => part.name === name));
    change({ draft: { files: [main, ...kept, ...parts] } });
    notify(
      `${parts.map(({ name }) => name).join(", ")} names no \`system\`, so it is now one of this scenario's files.`,
    );
  }
  if (found.length === 0) return closeDialog();
  batch(() => {
    uploads.value = [...uploads.value, ...all];
    characters.value = [...characters.value, ...found.map((it) => ({ ...it, side: it.name }))];
    [refusal.value, dialog.value] = [null, "import"];
  });
}

export function FileButton({ icon: Icon, label }: { icon: LucideIcon; label: string }) {
  const choose = (input: HTMLInputElement) => {
    void importFiles([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class="button">
      <Icon /> {label}
      <input type="file" multiple class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

/** The engine may take a moment to load, and a second click must not do the work twice. */
async function alone(work: () => Promise<unknown>) {
  if (isBusy.peek()) return;
  isBusy.value = true;
  await work().catch(refuse);
  isBusy.value = false;
}

const seat = (into: Takes<"seat">["into"]) =>
  alone(async () => {
    const draft = await pool.files.call("seat", { uploads: uploads.value, into });
    (into.in === "new" ? addScenario : change)({ draft });
    const isSeated = (place: number) => into.in === "new" || into.character === place;
    characters.value = characters.value.map((it, place) => (isSeated(place) ? { ...it, isSeated: true } : it));
    if (characters.value.every(({ isSeated }) => isSeated)) closeDialog();
  });

export function Import() {
  const [pasted, setPasted] = useState("");
  useEffect(() => reset, []);
  const read = () => alone(async () => (await importFiles([new File([pasted], "pasted")])) && setPasted(""));
  const startNew = () => seat({ in: "new", sides: characters.value.map(({ side }) => side) });
  return (
    <>
      <label class="labelled">
        <span>Paste a Pathfinder 1e or D&D 4e stat block. Hero Lab and Character Builder files open as they are.</span>
        <textarea
          rows={characters.value.length ? 2 : 8}
          value={pasted}
          onInput={(event) => setPasted(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <Button label="Read it" disabled={isBusy.value || !pasted.trim()} onClick={read} />
        <FileButton icon={FolderOpen} label="Open files" />
      </div>
      {refusal.value && <Fault fault={refusal.value} />}
      {characters.value.map((_, place) => (
        <Character key={place} place={place} />
      ))}
      {characters.value.length > 0 && <Button label="Start a new scenario" class="primary big" onClick={startNew} />}
    </>
  );
}

function Character({ place }: { place: number }) {
  const [it, now] = [characters.value[place], draft.value];
  if (!it) return null;
  const sides = setup.value?.system === it.system && !it.isSeated ? setup.value.sides : [];
  const rename = (side: string) => {
    characters.value = characters.value.with(place, { ...it, side });
  };
  return (
    <section class="seat card" aria-label={it.name}>
      <h3>{it.name}</h3>
      <p class="faint">{it.about}</p>
      {it.warnings.map((warning) => (
        <Prose as="p" key={warning} class="warning" text={warning} />
      ))}
      <details>
        <summary>How the numbers were worked out</summary>
        <pre>{it.working.join("\n")}</pre>
      </details>
      {characters.value.length > 1 && (
        <Entry label="Side. Those who share one are a team" value={it.side} onText={rename} />
      )}
      <div class="chips">
        {it.isSeated && <b>Seated in this scenario.</b>}
        {sides.map(({ key, name, is_team }) => (
          <Button
            label={is_team ? `Join ${name}` : `Take the place of ${name}`}
            key={key}
            onClick={() => now && seat({ in: "draft", draft: now, character: place, side: key })}
          />
        ))}
      </div>
    </section>
  );
}
