import { Minus, Plus } from "lucide-preact";
import type { Track } from "../engine/types";
import { Button } from "../parts/controls";
import { capital } from "../parts/Prose";
import { enter, type Shown } from "./session";

export function Corrections({ at }: { at: Shown }) {
  const { tracks, scores } = at.view;
  const owner = ({ side, member }: Track) =>
    side === null ? "Now" : capital(member) || scores.find((score) => score.side === side)?.name;
  const keyOf = ({ side, member }: Track) => `${side} ${member}`;
  const firsts = tracks.filter((track) => track === tracks.find((it) => keyOf(it) === keyOf(track)));
  return firsts.map((first, place) => (
    <details key={keyOf(first)} class="card" open={place === 0}>
      <summary>{owner(first)}</summary>
      {tracks.map((it) => keyOf(it) === keyOf(first) && <Correction key={it.label} at={at} track={it} />)}
    </details>
  ));
}

function Correction({ at, track: { side, member, label, title, value, least, most } }: { at: Shown; track: Track }) {
  const set = (to: number) => enter(at, { is: "correction", side, member, label, to });
  return (
    <div class="correction">
      <span>{title}</span>
      <Button icon={Minus} class="" title={`Less: ${title}`} disabled={value <= least} onClick={() => set(value - 1)} />
      <input
        type="number"
        aria-label={title}
        required
        min={least}
        max={most}
        value={value}
        onChange={({ currentTarget }) => currentTarget.reportValidity() && set(+currentTarget.value)}
      />
      <Button icon={Plus} class="" title={`More: ${title}`} disabled={value >= most} onClick={() => set(value + 1)} />
    </div>
  );
}
