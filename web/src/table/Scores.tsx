import type { Holder } from "../engine/types";
import { coloured } from "../parts/colour";
import { outlook, percent, type Shown } from "./session";

export function Scores({ at: { of, view } }: { at: Shown }) {
  const ahead = outlook.value;
  const isOver = view.waiting.for === "nothing";
  return (
    <div class={ahead?.of === of ? "standings" : "standings is-stale"}>
      {view.scores.map(({ side, name, own, members }) => (
        <section
          key={side}
          class={`standing card ${own.is_out ? "is-out" : ""}`}
          style={side === null ? undefined : coloured(side)}
          aria-label={name}
        >
          <div class="standing-head">
            <h3>{name}</h3>
            {own.is_out && <span class="chance">out</span>}
            {side !== null && !own.is_out && !isOver && (
              <span class="chance" title="Its chance to win, if everyone plays well from here">
                <b>{percent(ahead?.outlook.chances[side]) || "…"}</b>
                <span class="unseen"> to win</span>
              </span>
            )}
          </div>
          {[own, ...members].map((holder) => (
            <Held key={holder.member} of={holder} />
          ))}
        </section>
      ))}
    </div>
  );
}

function Held({ of: { member, meters, chips, is_out, is_up } }: { of: Holder }) {
  return (
    <div class={`holder ${member && is_out ? "is-out" : ""} ${member && is_up ? "is-up" : ""}`}>
      {meters.map(({ label, value, full }) => (
        <p key={label} class="meter" title={label} style={{ "--level": `${(100 * value) / Math.max(1, full)}%` }}>
          <span>{member && meters.length > 1 ? `${member}: ${label}` : member || label}</span>
          {member && is_out ? (
            <span>out</span>
          ) : (
            <span>
              <b>{value}</b>/{full}
            </span>
          )}
        </p>
      ))}
      <p class="held">
        {member && meters.length === 0 && <b>{member}</b>}
        {chips.map((chip) => (
          <span key={chip}>{chip}</span>
        ))}
      </p>
    </div>
  );
}
