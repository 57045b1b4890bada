import { useSignal } from "@preact/signals";
import { Search, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Setup } from "../engine/types";
import { AddButton, Button, Entry } from "../parts/controls";
import { Dialog } from "../parts/Dialog";
import { showError } from "../state/notice";
import { draft, form } from "../state/scenario";
import { setting } from "../state/view";
import { firstAmong, levelAmong, nameOf, parameter, usualValues, type Variable, variables } from "./parameters";

const MAX_RANGES = 3;
const MAX_LISTED = 60;

/** What to vary, and the controls that choose it. With `findsOwn`, a lone number needs no values. */
export function useRanges(setup: Setup, findsOwn: boolean) {
  const ranges = useSignal<{ variable: Variable; values: string }[]>([]);
  const [picking, pick] = useState<number | null>(null);
  const [all, count] = [variables(form.value), ranges.value.length];
  const isFree = (it: Variable) => !ranges.value.some(({ variable }) => nameOf(variable) === nameOf(it));
  const set = (place: number, variable: Variable, values: string) => {
    ranges.value = ranges.value.toSpliced(place, 1, { variable, values });
  };
  const choose = async (place: number, variable: Variable | undefined) => {
    pick(null);
    const now = draft.peek();
    if (!variable || !now) return;
    const isLeft = findsOwn && place === 0 && variable.input.kind === "number";
    set(place, variable, isLeft ? "" : ((await usualValues(now, variable).catch(showError)) ?? ""));
  };
  const level = levelAmong(all);
  useEffect(() => void choose(0, firstAmong(all, setup)), []);
  const controls = (
    <div class="ranges stack">
      {ranges.value.map(({ variable, values }, place) => (
        <div class="row" key={place}>
          <label class="labelled long">
            <span>{place === 0 ? "What to vary" : "And"}</span>
            <button type="button" class="picked" aria-haspopup="dialog" onClick={() => pick(place)}>
              <Search /> <span>{nameOf(variable)}</span>
            </button>
          </label>
          <Entry
            label="Values, such as “0 to 8 by 2” or “1, 3, 6”"
            value={values}
            required={!findsOwn || variable.input.kind !== "number"}
            placeholder={findsOwn ? "Found for you" : ""}
            onText={(text) => set(place, variable, text)}
          />
          {place > 0 && (
            <Button icon={X} title="Leave this one out" onClick={setting(ranges, ranges.value.toSpliced(place, 1))} />
          )}
        </div>
      ))}
      {count > 0 && count < MAX_RANGES && (
        <div class="row">
          <AddButton label="Vary another too" onClick={() => pick(count)} />
          {level && isFree(level) && !findsOwn && (
            <AddButton label="Across everyone's level" onClick={() => choose(count, level)} />
          )}
        </div>
      )}
      {picking !== null && <Picker among={all.filter(isFree)} onPick={(it) => choose(picking, it)} />}
    </div>
  );
  return [ranges.value.map(({ variable, values }) => parameter(variable, values)), controls] as const;
}

function Picker({ among, onPick }: { among: Variable[]; onPick: (variable?: Variable) => void }) {
  const [words, setWords] = useState<string[]>([]);
  const found = among.filter((it) => words.every((word) => nameOf(it).toLowerCase().includes(word)));
  const takeFirst = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (found[0]) onPick(found[0]);
  };
  return (
    <Dialog title="What to vary" onClose={() => onPick()}>
      <input
        type="search"
        aria-label="Search"
        placeholder="Search: a side, a tactic, a rule"
        autofocus
        onKeyDown={takeFirst}
        onInput={(event) => setWords(event.currentTarget.value.toLowerCase().split(/\s+/))}
      />
      <div class="found">
        {found.slice(0, MAX_LISTED).map((it) => (
          <button type="button" class="quiet" key={it.paths.join()} onClick={() => onPick(it)}>
            <span class="faint">{it.owner} ›</span> {it.label}
          </button>
        ))}
        {found.length === 0 && <p class="faint">Nothing has that name. Add it under Set up first.</p>}
        {found.length > MAX_LISTED && <p class="faint">Search to see the other {found.length - MAX_LISTED}.</p>}
      </div>
    </Dialog>
  );
}
