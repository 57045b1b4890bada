import { type Signal, signal, useSignal } from "@preact/signals";
import { Plus, X } from "lucide-preact";
import { pool } from "../engine/pool";
import type { Varied } from "../engine/types";
import type { NumberInput } from "../forms/Slider";
import { Entry } from "../parts/Labelled";
import { form } from "../state/bench";

interface Dial {
  path: string[];
  owner: string;
  label: string;
  input: NumberInput;
}

/** Every number that has a slider. */
function dials(groups = form.value, trail: string[] = []): Dial[] {
  return groups.flatMap((group) => {
    const owners = [...trail, group.label].filter((label) => label !== "Sides" && label !== "Members");
    const own = group.fields.flatMap(({ path, label, input }) =>
      input.kind === "number" ? [{ path, label, input, owner: owners.join(" › ") }] : [],
    );
    return [...own, ...dials(group.groups, owners)];
  });
}

const idOf = ({ path }: { path: string[] }) => JSON.stringify(path);

function around(dial: Dial) {
  const { value, least, most, step } = dial.input;
  const by = step < 1 ? (most <= 1 ? 0.1 : 0.25) : Math.max(1, Math.round(Math.abs(value) / 10));
  const end = (steps: number) => signal(String(+Math.min(most, Math.max(least, value + steps * by)).toFixed(4)));
  return { path: dial.path, from: end(-4), to: end(4), step: signal(String(by)) };
}

type Range = ReturnType<typeof around>;

/** The numbers to vary, and the same as the engine takes them. */
export function useRanges() {
  const ranges = useSignal<Range[]>(dials().slice(0, 1).map(around));
  const varied = () =>
    Promise.all(
      ranges.value.map(async ({ path, from, to, step }): Promise<Varied> => {
        return { path, values: await pool.quick.call("values", `${from.value}..${to.value}:${step.value}`) };
      }),
    );
  return [ranges, varied] as const;
}

export function Ranges({ ranges }: { ranges: Signal<Range[]> }) {
  const all = dials();
  const set = (next: Range[]) => {
    ranges.value = next;
  };
  const choose = (place: number, id: string) => {
    const dial = all.find((it) => idOf(it) === id);
    if (dial) set(ranges.value.with(place, around(dial)));
  };
  const spare = all.find((dial) => !ranges.value.some((range) => idOf(range) === idOf(dial)));
  return (
    <>
      {ranges.value.map((range, place) => (
        <div class="row" key={place}>
          <label class="labelled long">
            <span>{place === 0 ? "Number to vary" : "And"}</span>
            <select value={idOf(range)} onChange={(event) => choose(place, event.currentTarget.value)}>
              {all.map((dial) => (
                <option key={idOf(dial)} value={idOf(dial)}>
                  {dial.owner} › {dial.label}
                </option>
              ))}
            </select>
          </label>
          <Entry label="From" value={range.from} />
          <Entry label="To" value={range.to} />
          <Entry label="Step" value={range.step} />
          {place > 0 && (
            <button
              type="button"
              class="icon"
              title="Leave this one out"
              onClick={() => set(ranges.value.toSpliced(place, 1))}
            >
              <X />
            </button>
          )}
        </div>
      ))}
      {spare && ranges.value.length < 3 && (
        <div>
          <button type="button" class="quiet add" onClick={() => set([...ranges.value, around(spare)])}>
            <Plus /> Vary another number too
          </button>
        </div>
      )}
    </>
  );
}
