import { coloured } from "../parts/colour";
import { Tick } from "../parts/Labelled";
import { spoken } from "../parts/Prose";
import type { Seat } from "./session";

const STRENGTHS: Record<string, string> = {
  random: "Careless",
  measured: "Sensible",
  skilled: "Skilled",
  expert: "Expert (slow to start)",
};

interface Props {
  seats: Seat[];
  policies: string[];
  onChange: (seats: Seat[]) => void;
}

export function Seats({ seats, policies, onChange }: Props) {
  const strengths = Object.keys(STRENGTHS).filter((name) => policies.includes(name));
  const scripts = policies.filter((name) => !strengths.includes(name));
  return seats.map((seat, place) => {
    const set = (changes: Partial<Seat>) => onChange(seats.with(place, { ...seat, ...changes }));
    return (
      <fieldset key={seat.key} class="seat card" aria-label={seat.name} style={coloured(place)}>
        <h3>
          <i class="swatch" /> {seat.name}
        </h3>
        <div class="row">
          <Tick
            label="The machine picks the moves"
            isOn={seat.machineMoves}
            onChange={(on) => set({ machineMoves: on })}
          />
          <Tick
            label="The machine rolls the dice"
            isOn={seat.machineRolls}
            onChange={(on) => set({ machineRolls: on })}
          />
        </div>
        <label class="ticked">
          {seat.machineMoves ? "Strength" : "Strength of the suggestions"}
          <select value={seat.policy} onChange={(event) => set({ policy: event.currentTarget.value })}>
            {[...strengths, ...scripts].map((name) => (
              <option key={name} value={name}>
                {strengths.includes(name) ? STRENGTHS[name] : `Script: ${spoken(name)}`}
              </option>
            ))}
          </select>
        </label>
      </fieldset>
    );
  });
}
