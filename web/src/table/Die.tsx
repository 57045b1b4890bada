import { useState } from "preact/hooks";
import type { Waiting } from "../engine/types";
import { Button } from "../parts/controls";
import { enter, type Shown } from "./session";

/** With more values than this, the number is only typed. */
const MAX_BUTTONS = 30;

export function Die({ at, of }: { at: Shown; of: Extract<Waiting, { for: "dice" }> }) {
  const [isOneByOne, setOneByOne] = useState(false);
  const isTotal = of.totals.length > 0 && !isOneByOne;
  const values = isTotal ? of.totals : of.faces;
  const needs = isTotal === of.totals.length > 0 ? of.needs : null;
  const label = isTotal ? `${of.reading} on the dice` : "The die shows";
  const show = (value: number) => enter(at, isTotal ? { is: "total", total: value } : { is: "dice", faces: [value] });
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    show(Number(new FormData(event.currentTarget as HTMLFormElement).get("shows")));
  };
  return (
    <>
      {of.so_far.length > 0 && <p>So far: {of.so_far.join(", ")}. The next die:</p>}
      {(of.totals.length > 0 || values.length > MAX_BUTTONS) && (
        <form class="typed" onSubmit={submit}>
          <label>
            {label}
            <input name="shows" type="number" required min={values[0]} max={values.at(-1)} enterKeyHint="done" />
          </label>
          <button type="submit">OK</button>
          {of.totals.length > 0 && (
            <Button label={isTotal ? "Each die" : "All at once"} class="quiet" onClick={() => setOneByOne(isTotal)} />
          )}
        </form>
      )}
      {values.length <= MAX_BUTTONS && (
        <fieldset class={values.length > 20 ? "faces is-many" : "faces"} aria-label={label}>
          {values.map((value) => (
            <Button
              label={value}
              key={value}
              class={value < (needs ?? -Infinity) ? "is-short" : ""}
              onClick={() => show(value)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}
