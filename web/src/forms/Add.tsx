import { useEffect, useRef, useState } from "preact/hooks";
import { pool } from "../engine/pool";
import type { Group } from "../engine/types";
import { AddButton, Button } from "../parts/controls";
import { labelOf } from "../parts/Prose";
import { showError } from "../state/notice";
import { draft, edit, problem } from "../state/scenario";

export function Add({ group }: { group: Group }) {
  const [[isAdding, setAdding], holder] = [useState(false), useRef<HTMLDivElement>(null)];
  // The schema does not know the keys of a side in a rule file, but the checker does.
  if (!group.takes_any && group.spare.length === 0 && group.side === null) return null;
  const add = (key: string) => {
    edit({ do: "add", path: [...group.path, key] });
    setAdding(false);
    holder.current?.querySelector("button")?.focus();
  };
  const state = { disabled: !!problem.value, "aria-expanded": isAdding, onClick: () => setAdding(!isAdding) };
  return (
    <div ref={holder}>
      <AddButton label={`Add to ${group.label}`} {...state} />
      {isAdding && <Additions group={group} add={add} />}
    </div>
  );
}

function Additions({ group: { path, takes_any, spare }, add }: { group: Group; add: (key: string) => void }) {
  // Undefined until the engine has tried each key, and null where she names the new one herself.
  const [keys, setKeys] = useState<string[] | null>();
  const [now, name] = [draft.value, useRef<HTMLInputElement>(null)];
  useEffect(() => {
    if (now)
      pool.editing.call("additions", { draft: now, path, keys: takes_any ? [] : spare }).then(setKeys, showError);
  }, [now]);
  useEffect(() => name.current?.focus(), [keys === null]);
  if (keys === undefined) return null;
  if (keys?.length === 0) return <p class="meaning">Nothing more can be added here, except in the text.</p>;
  if (keys) {
    return (
      <div class="chips">
        {keys.map((key) => (
          <Button label={labelOf(key)} key={key} onClick={() => add(key)} />
        ))}
      </div>
    );
  }
  const submit = (event: Event) => {
    event.preventDefault();
    add(name.current?.value.trim() ?? "");
  };
  return (
    <form class="adding" onSubmit={submit}>
      <input ref={name} required aria-label="Its name" placeholder="Its name" />
      <button type="submit">Add</button>
    </form>
  );
}
