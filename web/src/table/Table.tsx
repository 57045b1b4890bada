import { useEffect } from "preact/hooks";
import type { Setup } from "../engine/types";
import { Button } from "../parts/controls";
import { Prose } from "../parts/Prose";
import { draft, openId, problem, setup } from "../state/scenario";
import { Log, TableDialogs } from "./Dialogs";
import { Seats, seatingFor } from "./Seats";
import { discard, runTable, type Seating, seat, session, shown } from "./session";
import { Turn } from "./Turn";

export function Table() {
  useEffect(runTable, []);
  const at = shown.value;
  return (
    <main class="table-screen" key={openId.value}>
      {at && (
        <div class="play" data-entries={at.of.log.length}>
          <Turn at={at} />
          <Log story={at.view.story} />
          <TableDialogs at={at} />
        </div>
      )}
      {/* It stays if the engine refuses the log, which is then not overwritten unasked. */}
      {!at && session.value && (
        <details class="seating">
          <summary>Opening the saved contest…</summary>
          <Button label="Throw it away, and start again" onClick={discard} />
        </details>
      )}
      {!session.value && problem.value && (
        <p class="fault">
          Mend the scenario on the workbench first: <Prose text={problem.value.message} />.
        </p>
      )}
      {!session.value && setup.value && <Start setup={setup.value} />}
    </main>
  );
}

function Start({ setup }: { setup: Setup }) {
  const valid = problem.value ? undefined : draft.value;
  const start = valid && ((seating: Seating) => seat(valid, seating));
  return (
    <div class="seating stack">
      <h2>Run it at the table</h2>
      <p class="faint">
        Tap each move and the die that was rolled. The page applies the rules, keeps the score and shows each side's
        chance. The machine can play the NPC.
      </p>
      <Seats
        key={setup.sides.map(({ key }) => key).join()}
        first={seatingFor(setup)}
        verb={`Start the ${setup.contest}`}
        onDone={start}
      />
    </div>
  );
}
