import { Download, FlaskConical, Pencil, RotateCcw, ScrollText, Users } from "lucide-preact";
import { Button } from "../parts/controls";
import { Dialogs } from "../parts/Dialog";
import { download } from "../parts/download";
import { fingerprintOf } from "../state/saved";
import { draft, problem, setup } from "../state/scenario";
import { dialog, screen, show } from "../state/view";
import { Corrections } from "./Corrections";
import { Seats, seatingFor } from "./Seats";
import { type Seating, type Shown, seat } from "./session";

export function TableDialogs({ at }: { at: Shown }) {
  const reseat = (seating: Seating) => seat(at.of.draft, seating, false);
  return (
    <Dialogs
      all={{
        menu: ["At the table", <Menu at={at} />],
        correct: ["Correct a number", <Corrections at={at} />],
        log: ["The story so far", <Log story={at.view.story} />],
        seats: ["Who plays", <Seats first={at.of} verb="Play on" onDone={reseat} />],
        again: ["Start again?", <Again at={at} />],
      }}
    />
  );
}

function Menu({ at }: { at: Shown }) {
  const hasChanged = draft.value && fingerprintOf({ draft: draft.value }) !== fingerprintOf({ draft: at.of.draft });
  const leave = () => {
    [dialog.value, screen.value] = [null, "workbench"];
  };
  return (
    <div class="table-menu">
      {hasChanged && (
        <p class="warning">The scenario has changed since this began. Start again to play the new version.</p>
      )}
      <Button icon={Pencil} label="Correct a number" disabled={!at.view.tracks.length} onClick={show("correct")} />
      <Button icon={ScrollText} label="The story so far" onClick={show("log")} />
      <Button icon={Users} label="Who plays" onClick={show("seats")} />
      <Button icon={RotateCcw} label="Start again" onClick={show("again")} />
      <Button icon={FlaskConical} label="Back to the workbench" onClick={leave} />
    </div>
  );
}

function Again({ at: { of, view } }: { at: Shown }) {
  // While the workbench's version has a fault, the one in hand is played again.
  const [files, seating] =
    draft.value && setup.value && !problem.value ? [draft.value, seatingFor(setup.value, of)] : [of.draft, of];
  return (
    <>
      {of.log.length > 0 && (
        <p class="row">
          This log will be thrown away. <SaveLog story={view.story} />
        </p>
      )}
      <Seats first={seating} verb="Start a new one" onDone={(seating) => seat(files, seating)} />
    </>
  );
}

function SaveLog({ story }: { story: string[] }) {
  return <Button icon={Download} label="Save the log" onClick={() => download("log.txt", `${story.join("\n")}\n`)} />;
}

export function Log({ story }: { story: string[] }) {
  return (
    <section class="log card" aria-label="Log">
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
      <SaveLog story={story} />
    </section>
  );
}
