import { useState } from "preact/hooks";
import type { Setup, Strength } from "../engine/types";
import { coloured } from "../parts/colour";
import { Button, type Option, Select, Tick } from "../parts/controls";
import { capital, labelOf } from "../parts/Prose";
import { setup } from "../state/scenario";
import { closeDialog } from "../state/view";
import { isSeating, type Seat, type Seating } from "./session";

const STRENGTHS: Record<Strength, string> = {
  gentle: "It gives the players better odds than the scenario was written for.",
  fair: "It keeps near the odds that the scenario was written for.",
  tough: "It plays to win.",
};

/** A side keeps its seat from one contest to the next. */
export function seatingFor({ sides, policies }: Setup, before?: Seating): Seating {
  const seats = sides.map(({ key, name }) => {
    const old = before?.seats.find((seat) => seat.key === key);
    const policy = old && policies.includes(old.policy) ? old.policy : "";
    return { machineMoves: false, machineRolls: false, ...old, key, name, policy };
  });
  return { seats, strength: before?.strength };
}

interface Props {
  first: Seating;
  verb: string;
  /** There is none while the scenario has a fault. */
  onDone?: (seating: Seating) => Promise<void>;
}

export function Seats({ first, verb, onDone }: Props) {
  const [[seats, setSeats], [strength, setStrength]] = [useState(first.seats), useState(first.strength ?? "fair")];
  const policies = ["", ...(setup.value?.policies ?? [])].map((it): Option => [it, labelOf(it) || "At that strength"]);
  const set = (seat: Seat, changes: Partial<Seat>) =>
    setSeats(seats.with(seats.indexOf(seat), { ...seat, ...changes }));
  const machines = seats.filter(({ machineMoves }) => machineMoves);
  return (
    <>
      {seats.map((seat, place) => (
        <fieldset key={seat.key} class="seat card" aria-label={seat.name} style={coloured(place)}>
          <h3>
            <i class="swatch" /> {capital(seat.name)}
          </h3>
          <div class="row">
            <Tick
              label="Machine plays"
              isOn={seat.machineMoves}
              onChange={(on) => set(seat, { machineMoves: on, machineRolls: on })}
            />
            <Tick label="Machine rolls" isOn={seat.machineRolls} onChange={(on) => set(seat, { machineRolls: on })} />
          </div>
        </fieldset>
      ))}
      {machines.length > 0 && (
        <fieldset class="seat card" aria-label="The machine's strength">
          <div class="segments">
            {(Object.keys(STRENGTHS) as Strength[]).map((it) => (
              <Button label={capital(it)} key={it} aria-pressed={it === strength} onClick={() => setStrength(it)} />
            ))}
          </div>
          <p class="faint">{STRENGTHS[strength]} Working out how can take a minute, at the start.</p>
          <details open={machines.some(({ policy }) => policy) || undefined}>
            <summary>More</summary>
            {machines.map((seat) => (
              <label key={seat.key} class="ticked">
                {capital(seat.name)} plays
                <Select options={policies} value={seat.policy} onChoose={(policy) => set(seat, { policy })} />
              </label>
            ))}
          </details>
        </fieldset>
      )}
      <Button
        label={isSeating.value ? "Getting ready…" : verb}
        class="primary big"
        disabled={isSeating.value || !onDone}
        onClick={() => onDone?.({ seats, strength }).then(closeDialog)}
      />
    </>
  );
}
