// Everything kept in this browser, in one file.
import { download } from "../parts/download";
import { checked, fingerprintOf, freshId, isAbout, type Saved, SCENARIO, save, scenarios } from "./saved";
import { keysUnder, load, store } from "./storage";

const FORMAT = 1;

interface Backup {
  retort_backup: number;
  /** `beside` holds what else is stored about a scenario, by its key without the id. */
  scenarios: (Saved & { beside?: Record<string, unknown> })[];
}

export function saveBackup() {
  const beside = (id: string) => {
    const keys = keysUnder("").filter((key) => isAbout(id)(key) && !key.startsWith(SCENARIO));
    return Object.fromEntries(keys.map((key) => [key.slice(0, -id.length), load(key)]));
  };
  const all = scenarios.peek().map((saved) => ({ ...saved, beside: beside(saved.id) }));
  const backup: Backup = { retort_backup: FORMAT, scenarios: all };
  download(`retort-backup-${new Date().toISOString().slice(0, 10)}.json`, JSON.stringify(backup));
}

export const isBackup = async (file: File) => (await file.slice(0, 64).text()).includes('"retort_backup"');

/** Adds what is not here already, and overwrites nothing. Gives how many scenarios that was. */
export async function restoreBackup(file: File): Promise<number> {
  const backup: Partial<Backup> = await new Response(file).json().catch(() => ({}));
  if ((backup.retort_backup ?? 0) > FORMAT) throw new Error(`${file.name} is from a newer release of retort`);
  const isWhole = (saved: Saved | null) =>
    typeof saved?.title === "string" && Number.isFinite(saved.changed) && checked(saved.draft?.files, saved.options);
  if (!Array.isArray(backup.scenarios) || !backup.scenarios.every(isWhole))
    throw new Error(`${file.name} is a damaged backup, so nothing was restored from it`);
  const identity = (saved: Saved) => `${!saved.isDeleted} ${saved.changed} ${fingerprintOf(saved)}`;
  const here = new Set(scenarios.peek().map(identity));
  const missing = backup.scenarios.filter((saved) => !here.has(identity(saved)));
  for (const { beside, ...saved } of missing) {
    const id = scenarios.peek().some((own) => own.id === saved.id) ? freshId() : String(saved.id);
    for (const [key, value] of Object.entries(beside ?? {})) store(key + id, value);
    save({ ...saved, id });
  }
  return missing.length;
}
