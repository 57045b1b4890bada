// What a question's form is made of.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Setup } from "../engine/types";
import { Entry, type Option, Select } from "../parts/controls";
import type { Query } from "./asking";

/** What each tab's hook gives. */
export interface Form extends Query {
  about: string;
  verb: string;
  controls: ComponentChildren;
  isReady?: boolean;
  /** What she chose, if the question also depends on something else. */
  chosen?: unknown;
}

/** A value, and the control that chooses it. It is the first option until she chooses, or if hers is taken away. */
export function useChoice(label: string, options: Option[], isLong = false) {
  const [chosen, choose] = useState("");
  const value = (options.find(([value]) => value === chosen) ?? options[0])?.[0] ?? "";
  const control = (
    <label class={isLong ? "labelled long" : "labelled"}>
      <span>{label}</span>
      <Select options={options} value={value} onChoose={choose} />
    </label>
  );
  return [value, control] as const;
}

export function useNumber(label: string, first: number) {
  const [text, setText] = useState(String(first));
  const control = <Entry label={label} isShort type="number" step="any" required value={text} onText={setText} />;
  return [+text, control] as const;
}

export const sideOptions = (sides: Setup["sides"]) => sides.map(({ key, name }): Option => [key, name]);
/** The players' come first. */
export const useSide = ({ sides, players }: Setup, label = "Side") =>
  useChoice(label, sideOptions(sides.toSorted((a, b) => +players.includes(b.key) - +players.includes(a.key))));
