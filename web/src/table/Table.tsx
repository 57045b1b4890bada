import { useSignal } from "@preact/signals";
import { Download, RotateCcw, Users } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Setup, View } from "../engine/types";
import { Dialog } from "../parts/Dialog";
import { Prose } from "../parts/Prose";
import { save } from "../parts/save";
import { draft, openId, problem, setup } from "../state/bench";
import { areAlike } from "../state/shelf";
import { Prompt } from "./Prompt";
import { Seats } from "./Seats";
import { Standings } from "./Standings";
import { become, freshSeed, runTable, type Seat, type Session, session, shown } from "./session";

export function Table() {
  useEffect(runTable, []);
  return (
    <main class="table-room" key={openId.value}>
      {shown.value ? <Playing {...shown.value} /> : setup.value ? <Seating setup={setup.value} /> : <Unready />}
    </main>
  );
}

function Unready() {
  return (
    problem.value && (
      <p class="fault">
        Mend the scenario on the workbench first: <Prose text={problem.value.message} />.
      </p>
    )
  );
}

function Seating({ setup }: { setup: Setup }) {
  const seats = useSignal<Seat[]>(
    setup.sides.map(({ key, name, policy }) => {
      const strength = setup.policies.includes("skilled") ? "skilled" : policy;
      return { key, name, policy: strength, machineMoves: false, machineRolls: false };
    }),
  );
  const start = () => draft.value && become({ draft: draft.value, seed: freshSeed(), seats: seats.value, log: [] });
  const seat = (next: Seat[]) => {
    seats.value = next;
  };
  return (
    <div class="seating stack">
      <h2>Run it at the table</h2>
      <p class="faint">
        Tap each move and the die that was rolled. The page applies the rules, keeps the score and shows each side's
        chance. Hand a side to the machine to have it play the NPC, or to try your rules against it.
      </p>
      <Seats seats={seats.value} policies={setup.policies} onChange={seat} />
      <Unready />
      <button type="button" class="primary big" disabled={!!problem.value} onClick={start}>
        Start the {setup.contest}
      </button>
    </div>
  );
}

function Playing({ of, view }: { of: Session; view: View }) {
  const asking = useSignal<"seats" | "again" | null>(null);
  const ask = (what: typeof asking.value) => () => {
    asking.value = what;
  };
  const again = view.waiting.for === "nothing" || of.log.length === 0 ? () => become(undefined) : ask("again");
  return (
    <div class="play" data-entries={of.log.length}>
      <Standings view={view} />
      <Prompt of={of} view={view} />
      <div class="more stack">
        {draft.value && !areAlike(draft.value, of.draft) && (
          <p class="warning">The scenario has changed since this began. Start again to play the new version.</p>
        )}
        <div class="row">
          <button type="button" onClick={ask("seats")}>
            <Users /> Who plays
          </button>
          <button type="button" onClick={again}>
            <RotateCcw /> Start again
          </button>
        </div>
        <details class="card">
          <summary>The whole position</summary>
          <pre>{view.position}</pre>
        </details>
      </div>
      <Log story={view.story} />
      {asking.value === "seats" && (
        <Dialog title="Who plays" onClose={ask(null)}>
          <div class="stack">
            <Seats
              seats={of.seats}
              policies={setup.value?.policies ?? []}
              onChange={(seats) => session.value && become({ ...session.value, seats })}
            />
          </div>
        </Dialog>
      )}
      {asking.value === "again" && (
        <Dialog title="Start again?" onClose={ask(null)}>
          <div class="stack">
            <p>This one is not over, and its log would be thrown away.</p>
            <button type="button" class="primary" onClick={() => become(undefined)}>
              Throw it away
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Log({ story }: { story: string[] }) {
  return (
    <section class="log card" aria-label="Log">
      <div class="figure-head">
        <h2>Log</h2>
        <button type="button" class="quiet" onClick={() => save("log.txt", `${story.join("\n")}\n`)}>
          <Download /> Save
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div role="log" aria-label="What has happened" tabIndex={0}>
        <ol>
          {story.map((line, place) => (
            <li key={place} data-depth={Math.min(2, Math.floor(line.search(/\S/) / 2))}>
              {line}
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}
