import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Group } from "../engine/types";
import { spoken } from "../parts/Prose";
import { edit } from "../state/bench";
import { useChoices } from "./choices";

export function Add({ group }: { group: Group }) {
  const isAdding = useSignal(false);
  const button = useRef<HTMLButtonElement>(null);
  if (!group.takes_any && group.spare.length === 0) return null;
  const done = () => {
    isAdding.value = false;
    button.current?.focus();
  };
  const toggle = () => {
    isAdding.value = !isAdding.value;
  };
  return (
    <>
      <button ref={button} type="button" class="quiet add" aria-expanded={isAdding.value} onClick={toggle}>
        <Plus /> Add to {group.label}
      </button>
      {isAdding.value && <Adding group={group} onDone={done} />}
    </>
  );
}

function Adding({ group, onDone }: { group: Group; onDone: () => void }) {
  const [known] = useChoices(group.path, "key", group.takes_any);
  const keys = group.takes_any ? known : group.spare;
  const name = useRef<HTMLInputElement>(null);
  useEffect(() => name.current?.focus(), []);
  const add = (key: string) => {
    void edit({ do: "add", path: [...group.path, key] });
    onDone();
  };
  if (keys.length > 0) {
    return (
      <div class="chips">
        {keys.map((key) => (
          <button type="button" key={key} onClick={() => add(key)}>
            {spoken(key)}
          </button>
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
