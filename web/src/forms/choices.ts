import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { pool } from "../engine/pool";
import { draft } from "../state/bench";
import { complain } from "../state/notice";

/** What the engine would accept at `path`, and a way to ask again. It stays as it was while the text is broken. */
export function useChoices(path: string[], of: "key" | "value", isWanted = true) {
  const choices = useSignal<string[]>([]);
  const refresh = async () => {
    const now = draft.peek();
    const found = now && isWanted && (await pool.quick.call("choices", { draft: now, path, of }).catch(complain));
    if (found && found.length > 0) choices.value = found;
  };
  useEffect(() => void refresh(), [isWanted]);
  return [choices.value, refresh] as const;
}
