import { Pin, PinOff, Settings2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Score as Figures, Problem } from "../engine/types";
import { coloured } from "../parts/colour";
import { Button, Entry, type Option, Select } from "../parts/controls";
import { Fault } from "../parts/Fault";
import { capital, Prose, spoken } from "../parts/Prose";
import { differences, failure, isStale, liveScore, stage } from "../state/live";
import { hasLearner, whoPlays } from "../state/players";
import { change, draft, options, pin, pinned, problem, setOptions, setup } from "../state/scenario";
import { pane, showFault } from "../state/view";

export function Score() {
  const [score, fault, against] = [liveScore.value, problem.value ?? failure.value, differences.value];
  const { duels, seed } = options.value;
  const [hasDice, showDice] = useState(duels !== null || seed !== null);
  const learning = hasLearner(setup.value, options.value) && "Learning to play it";
  const doing = { stale: learning || "Playing", rough: learning || "Refining", done: "", broken: "" }[stage.value];
  return (
    <div class={isStale.value ? "score card is-stale" : "score card"} data-stage={stage.value}>
      <h2 class="unseen">Who wins</h2>
      {fault && <Broken fault={fault} />}
      <ul class="rates">
        {score?.sides.map((side, place) => (
          <li key={place} style={coloured(place)}>
            <span class="who">
              <i class="swatch" /> {side.name} wins
            </span>
            <span class="rate">{side.rate}</span>
            <span class="faint" title="The 95% interval">
              {side.interval}
            </span>
            {Array.isArray(against) && against[place] && (
              <span class="difference">
                <b>{against[place].points}</b> points from pinned ({against[place].interval})
              </span>
            )}
          </li>
        ))}
      </ul>
      {score && <WinBar score={score} />}
      {typeof against === "string" && (
        <p class="warning">
          No difference from the pinned version: <Prose text={against} />
        </p>
      )}
      <p class="faint">
        {score?.sentence} {whoPlays(setup.value, options.value)} {seed !== null && `Seed ${seed}.`}{" "}
        {doing && <b class="is-busy">{doing}</b>}
      </p>
      <div class="row">
        <Play />
        <Pinning />
        <Button icon={Settings2} title="Count and seed" aria-expanded={hasDice} onClick={() => showDice(!hasDice)} />
      </div>
      {hasDice && (
        <div class="row">
          <Count option="duels" label={`${capital(setup.value?.contests ?? "duels")} for each answer`} min={1} />
          <Count option="seed" label="Seed of the dice" min={0} />
        </div>
      )}
      <p class="unseen" role="status">
        {stage.value === "done" && score?.sides.map(({ name, rate }) => `${name} wins ${rate}.`).join(" ")}
      </p>
    </div>
  );
}

function Broken({ fault }: { fault: Problem }) {
  const show = () => {
    pane.value = "text";
    showFault.value++;
  };
  return (
    <Fault fault={fault}>{fault.place && <Button label={`Show line ${fault.place.line}`} onClick={show} />}</Fault>
  );
}

function WinBar({ score }: { score: Figures }) {
  const parts = score.sides.map(({ share }, place) => (
    <i key={place} style={{ ...coloured(place), flexGrow: share * 1000 }} />
  ));
  const nobody = 1 - score.sides.reduce((sum, { share }) => sum + share, 0);
  if (nobody > 1e-6) parts.splice(1, 0, <i key="nobody" class="nobody" style={{ flexGrow: nobody * 1000 }} />);
  return <div class="win-bar">{parts}</div>;
}

function Play() {
  const { play } = options.value;
  const names = new Set(["", setup.value?.policies ?? [], play ?? []].flat());
  const all = [...names].map((it): Option => [it, it ? `All play ${spoken(it)}` : "Played as set up"]);
  return (
    <Select aria-label="Play" options={all} value={play ?? ""} onChoose={(it) => setOptions({ play: it || null })} />
  );
}

function Pinning() {
  const version = pinned.value;
  if (!version) {
    const why = "Keep this version, and see what each change does to it on the same dice";
    const keep = () => pin(draft.value);
    return <Button icon={Pin} label="Pin to compare" title={why} disabled={!!problem.value} onClick={keep} />;
  }
  return (
    <>
      <Button label="Back to pinned" onClick={() => change({ draft: version })} />
      <Button icon={PinOff} label="Unpin" onClick={() => pin(undefined)} />
    </>
  );
}

function Count({ option, label, min }: { option: "duels" | "seed"; label: string; min: number }) {
  const set = (input: HTMLInputElement) => {
    if (input.reportValidity()) setOptions({ [option]: input.value ? +input.value : null });
  };
  return (
    <Entry
      label={label}
      type="number"
      min={min}
      max={Number.MAX_SAFE_INTEGER}
      placeholder="The usual"
      key={options.value[option]}
      defaultValue={String(options.value[option] ?? "")}
      onChange={(event) => set(event.currentTarget)}
    />
  );
}

/** On a phone, it stays above the sliders and the text. The text shows its own faults, in a space that never grows. */
export function MiniScore() {
  const [score, fault] = [liveScore.value, pane.value === "form" && problem.value];
  return (
    <div class={isStale.value ? "mini-score is-stale" : "mini-score"}>
      {fault && <Broken fault={fault} />}
      <p class="sides">
        {score?.sides.map(({ name, rate }, place) => (
          <span key={place}>
            {name} <b>{rate}</b>
          </span>
        ))}
      </p>
      {score && <WinBar score={score} />}
    </div>
  );
}
