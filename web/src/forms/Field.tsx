import { X } from "lucide-preact";
import { useEffect, useId, useState } from "preact/hooks";
import { pool } from "../engine/pool";
import type { Field } from "../engine/types";
import { Button, type Option, once, Select } from "../parts/controls";
import { labelOf } from "../parts/Prose";
import { showError } from "../state/notice";
import { draft, edit } from "../state/scenario";
import { Slider } from "./Slider";

export function FieldRow({ field, onExplain }: { field: Field; onExplain: () => void }) {
  const { input, path, label, help } = field;
  const control = { id: useId(), "aria-description": help };
  const set = (value: unknown) => edit(value === "" ? { do: "remove", path } : { do: "set", path, value });
  const setList = (text: string) => set(text.split(",").flatMap((word) => word.trim() || []));
  return (
    <div class={`field ${input.kind}`} onPointerEnter={onExplain} onFocusIn={onExplain}>
      <label for={control.id} title={help}>
        {label}
      </label>
      {input.kind === "number" && <Slider {...control} label={label} input={input} onDone={set} />}
      {input.kind === "flag" && (
        <input {...control} type="checkbox" checked={input.value} onChange={(it) => set(it.currentTarget.checked)} />
      )}
      {input.kind === "word" && <Word {...control} path={path} text={input.value} onDone={set} />}
      {input.kind === "words" && <Typed {...control} text={input.values.join(", ")} onDone={setList} />}
      {field.is_own && <Button icon={X} class="icon remove" title={`Remove ${label}`} onClick={once(() => set(""))} />}
    </div>
  );
}

type TextProps = { id: string; text: string; onDone: (text: string) => void };

/** Holds what is being typed, which a redraw must not replace. */
function Typed({ text, onDone, ...control }: TextProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      {...control}
      value={typed ?? text}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => onDone(event.currentTarget.value)}
      onBlur={() => setTyped(null)}
    />
  );
}

/** A choice among the words that the engine would accept, if it has a list. That stays while the text is broken. */
function Word({ path, text, onDone, ...control }: TextProps & { path: string[] }) {
  const [choices, setChoices] = useState<string[]>([]);
  const refresh = async () => {
    const now = draft.peek();
    const found = now && (await pool.editing.call("choices", { draft: now, path }).catch(showError));
    if (found?.length) setChoices(found);
  };
  useEffect(() => void refresh(), []);
  if (choices.length === 0) return <Typed {...control} text={text} onDone={onDone} />;
  const options = [...new Set([...choices, text])].map((it): Option => [it, labelOf(it) || "(the usual)"]);
  return (
    <Select {...control} options={options} onFocus={refresh} onPointerEnter={refresh} value={text} onChoose={onDone} />
  );
}
