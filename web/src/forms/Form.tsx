import { signal } from "@preact/signals";
import { ChevronRight, Trash2, UserPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Group } from "../engine/types";
import { coloured } from "../parts/colour";
import { AddButton, Button, once, Tabs } from "../parts/controls";
import { Prose } from "../parts/Prose";
import { meaningOf } from "../start/Terms";
import { edit, form } from "../state/scenario";
import { setting, show } from "../state/view";
import { Add } from "./Add";
import { FieldRow } from "./Field";

const hint = signal("");

export function Form() {
  const [chosen, choose] = useState("");
  const page = form.value.find(({ label }) => label === chosen) ?? form.value[0];
  return (
    <>
      <Tabs label="Forms" names={form.value.map(({ label }) => label)} value={page?.label} onChoose={choose} />
      <div class="fields" key={page?.label}>
        {page && <Contents group={page} depth={0} />}
        {page?.path[0] === "sides" && (
          <AddButton icon={UserPlus} label="Bring a character from a stat block" onClick={show("import")} />
        )}
      </div>
      <Hint />
    </>
  );
}

function Hint() {
  return (
    <p class="hint" aria-hidden="true">
      <Prose text={hint.value || "Move any slider, and the answer follows."} />
    </p>
  );
}

function Contents({ group, depth }: { group: Group; depth: number }) {
  return (
    <>
      {depth > 0 && meaningOf(group.label) && <p class="meaning">{meaningOf(group.label)}</p>}
      {group.fields.map((field) => (
        <FieldRow
          key={field.path.join("\n")}
          field={field}
          onExplain={setting(hint, field.help || meaningOf(field.label) || group.help)}
        />
      ))}
      {group.groups.map((inner) => (
        <Fold key={inner.path.join("\n")} group={inner} depth={depth} />
      ))}
      <Add group={group} />
    </>
  );
}

/** What is folded away is not drawn: the rules alone are hundreds of sliders. */
function Fold({ group, depth }: { group: Group; depth: number }) {
  const [isOpen, setOpen] = useState(!group.is_folded);
  const remove = once(() => edit({ do: "remove", path: group.path }));
  return (
    <fieldset
      class={depth === 0 ? "fold card" : "fold"}
      aria-label={group.label}
      style={group.side === null ? undefined : coloured(group.side)}
    >
      <div class="fold-head">
        <button type="button" class="quiet" aria-expanded={isOpen} title={group.help} onClick={() => setOpen(!isOpen)}>
          <ChevronRight />
          {group.side !== null && <i class="swatch" />}
          <span>{group.label}</span>
        </button>
        {group.is_own && <Button icon={Trash2} class="icon remove" title={`Remove ${group.label}`} onClick={remove} />}
      </div>
      {isOpen && <Contents group={group} depth={depth + 1} />}
    </fieldset>
  );
}
