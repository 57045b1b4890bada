import { useSignal } from "@preact/signals";
import { Pin, PinOff, Settings2 } from "lucide-preact";
import type { Score as Figures, Problem } from "../engine/types";
import { coloured } from "../parts/colour";
import { capital, Prose, spoken } from "../parts/Prose";
import { change, draft, pin, pinned, problem, setup } from "../state/bench";
import { differences, failure, options, reply, stage } from "../state/live";
import { pane, showFault } from "../state/view";

export function Score() {
  const [score, fault, against] = [reply.value?.score, problem.value, differences.value];
  const hasDice = useSignal(false);
  const toggleDice = () => {
    hasDice.value = !hasDice.value;
  };
  return (
    <div class={`score card ${fault || stage.value === "broken" ? "is-broken" : ""}`} data-stage={stage.value}>
      <h2 class="unseen">Who wins</h2>
      {fault && <Fault fault={fault} />}
      {!fault && stage.value !== "stale" && failure.value && (
        <Fault fault={{ message: failure.value, help: null, place: null }} />
      )}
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
      {score && <Tug score={score} />}
      {typeof against === "string" && (
        <p class="warning">
          No difference from the pinned version: <Prose text={against} />
        </p>
      )}
      <div class="row">
        <p>
          {score?.sentence} <Stage />
        </p>
        <Play />
        <Pinning />
        <button type="button" class="icon" title="Count and seed" aria-expanded={hasDice.value} onClick={toggleDice}>
          <Settings2 />
        </button>
      </div>
      {hasDice.value && (
        <div class="row">
          <Count option="duels" label={`${capital(setup.value?.contest ?? "duel")}s for each answer`} least={1} />
          <Count option="seed" label="Seed of the dice" least={0} />
        </div>
      )}
      <p class="unseen" role="status">
        {stage.value === "done" && score?.sides.map(({ name, rate }) => `${name} wins ${rate}.`).join(" ")}
      </p>
    </div>
  );
}

const STAGES = { stale: "Playing", rough: "Sharpening", sharp: "Asking skilled players", done: "", broken: "" };

function Stage() {
  return STAGES[stage.value] ? <span class="is-busy">{STAGES[stage.value]}</span> : null;
}

function Fault({ fault }: { fault: Problem }) {
  const show = () => {
    pane.value = "text";
    showFault.value++;
  };
  return (
    <div class="fault" role="alert">
      <p>
        <b>
          <Prose text={capital(fault.message)} />.
        </b>{" "}
        {fault.help && <Prose text={capital(fault.help)} />}
      </p>
      {fault.place && (
        <button type="button" onClick={show}>
          Show line {fault.place.line}
        </button>
      )}
    </div>
  );
}

function Tug({ score }: { score: Figures }) {
  const parts = score.sides.map(({ share }, place) => (
    <i key={place} style={{ ...coloured(place), flexGrow: share * 1000 }} />
  ));
  if (score.nobody > 0) parts.splice(1, 0, <i key="nobody" class="nobody" style={{ flexGrow: score.nobody * 1000 }} />);
  return <div class="tug">{parts}</div>;
}

function Play() {
  const choose = (play: string) => {
    options.value = { ...options.value, play: play || null };
  };
  return (
    <select aria-label="Play" value={options.value.play ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
      <option value="">Played as set up</option>
      {setup.value?.policies.map((name) => (
        <option key={name} value={name}>
          All play {spoken(name).toLowerCase()}
        </option>
      ))}
    </select>
  );
}

function Pinning() {
  const version = pinned.value;
  if (!version) {
    const why = "Keep this version, and see what each change does to it on the same dice";
    return (
      <button type="button" title={why} disabled={!!problem.value} onClick={() => pin(draft.value)}>
        <Pin /> Pin to compare
      </button>
    );
  }
  return (
    <>
      <button type="button" onClick={() => change(version)}>
        Back to pinned
      </button>
      <button type="button" onClick={() => pin(undefined)}>
        <PinOff /> Unpin
      </button>
    </>
  );
}

function Count({ option, label, least }: { option: "duels" | "seed"; label: string; least: number }) {
  const set = (input: HTMLInputElement) => {
    if (input.reportValidity()) options.value = { ...options.value, [option]: input.value ? +input.value : null };
  };
  return (
    <label class="labelled long">
      <span>{label}</span>
      <input
        type="number"
        min={least}
        max={Number.MAX_SAFE_INTEGER}
        placeholder="The usual"
        defaultValue={String(options.peek()[option] ?? "")}
        onChange={(event) => set(event.currentTarget)}
      />
    </label>
  );
}

/** On a phone, it stays above the sliders. */
export function MiniScore() {
  const [score, fault] = [reply.value?.score, problem.value];
  return (
    <div class="mini-score">
      {fault && <Fault fault={fault} />}
      <p>
        {!fault &&
          score?.sides.map(({ name, rate }, place) => (
            <span key={place}>
              {name} <b>{rate}</b>
            </span>
          ))}
      </p>
      {!fault && score && <Tug score={score} />}
    </div>
  );
}
