import type { Track, View } from "../engine/types";
import { coloured } from "../parts/colour";
import { capital } from "../parts/Prose";
import { outlook, session } from "./session";

const MOST_CHIPS = 8;

export const signed = ({ kind, value }: Track) => (kind === "bonus" && value >= 0 ? `+${value}` : String(value));

export function Standings({ view }: { view: View }) {
  const ahead = outlook.value;
  return (
    <div class={ahead?.of === session.value ? "standings" : "standings is-stale"}>
      {view.sides.map((name, side) => {
        const tracks = view.tracks.filter((track) => track.side === side);
        const held = tracks.filter(({ kind, value }) => kind !== "meter" && value !== 0);
        const isUp = view.waiting.for !== "nothing" && view.waiting.side === side;
        return (
          <section key={side} class={`standing card ${isUp ? "is-up" : ""}`} style={coloured(side)} aria-label={name}>
            <div class="standing-head">
              <h2>{name}</h2>
              <span class="chance" title="If each side plays on at its chosen strength">
                <b>{ahead?.outlook.chances[side] ?? "…"}</b> to win
              </span>
            </div>
            {tracks.map((track, place) => track.kind === "meter" && <Meter key={place} track={track} />)}
            <ul class="held">
              {held.slice(0, MOST_CHIPS).map((track, place) => (
                <li key={place}>
                  {track.member && `${track.member}: `}
                  {track.label} <b>{signed(track)}</b>
                </li>
              ))}
              {held.length > MOST_CHIPS && <li>and {held.length - MOST_CHIPS} more</li>}
            </ul>
          </section>
        );
      })}
    </div>
  );
}

function Meter({ track: { member, label, value, most } }: { track: Track }) {
  return (
    <div class="meter">
      <p title={label}>
        <span>{member || capital(label)}</span>
        <span>
          <b>{value}</b> of {most}
        </span>
      </p>
      <div class="level">
        <i style={{ width: `${(100 * value) / Math.max(1, most)}%` }} />
      </div>
    </div>
  );
}
