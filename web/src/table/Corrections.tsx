import { Minus, Plus } from "lucide-preact";
import type { Track, View } from "../engine/types";
import { Dialog } from "../parts/Dialog";
import { capital } from "../parts/Prose";
import { enter } from "./session";

export function Corrections({ view, onClose }: { view: View; onClose: () => void }) {
  const owner = ({ side, member }: Track) =>
    side === null ? "Now" : [view.sides[side], member].filter(Boolean).join(": ");
  const tracks = view.tracks.filter(({ least, most }) => least < most);
  const owners = [...new Set([...tracks.filter(({ side }) => side === null), ...tracks].map(owner))];
  return (
    <Dialog title="Grant or correct" onClose={onClose}>
      <div class="stack">
        {owners.map((name, place) => (
          <details key={name} class="card" open={place === 0}>
            <summary>{name}</summary>
            {tracks.map((track) => owner(track) === name && <Correction key={track.label} track={track} />)}
          </details>
        ))}
      </div>
    </Dialog>
  );
}

function Correction({ track: { side, member, label, value, least, most } }: { track: Track }) {
  const set = (to: number) => enter({ is: "correction", side, member, label, to });
  return (
    <div class="correction">
      <span>{capital(label)}</span>
      <button type="button" aria-label={`Less ${label}`} disabled={value <= least} onClick={() => set(value - 1)}>
        <Minus />
      </button>
      <input
        type="number"
        aria-label={label}
        required
        min={least}
        max={most}
        value={value}
        onChange={({ currentTarget }) => currentTarget.reportValidity() && set(+currentTarget.value)}
      />
      <button type="button" aria-label={`More ${label}`} disabled={value >= most} onClick={() => set(value + 1)}>
        <Plus />
      </button>
    </div>
  );
}
