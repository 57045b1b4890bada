import { useSignal } from "@preact/signals";
import { Dices, Pencil, Undo2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { View, Waiting } from "../engine/types";
import { coloured } from "../parts/colour";
import { Entry } from "../parts/Labelled";
import { capital } from "../parts/Prose";
import { Corrections } from "./Corrections";
import { signed } from "./Standings";
import { enter, lastByHand, outlook, type Session, takeBack } from "./session";

export function Prompt({ of, view }: { of: Session; view: View }) {
  const { waiting } = view;
  const isCorrecting = useSignal(false);
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that was pressed is gone, and the keyboard must not be sent back to the top of the page.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, [of]);
  const correct = (isOn: boolean) => () => {
    isCorrecting.value = isOn;
  };
  const seat = waiting.for === "nothing" ? undefined : of.seats[waiting.side];
  const isMachines = waiting.for === "die" ? seat?.machineRolls : seat?.machineMoves;
  const stakes = view.tracks.filter(({ side, kind, value }) => side === null && (kind !== "bonus" || value !== 0));
  return (
    <div class="prompt card stack" style={waiting.for === "nothing" ? undefined : coloured(waiting.side)}>
      <div class="prompt-head">
        <h2 ref={heading} tabIndex={-1}>
          {waiting.for === "move" && `${seat?.name} to move`}
          {waiting.for === "die" && `${seat?.name} rolls a d${waiting.faces}`}
          {waiting.for === "nothing" && capital(waiting.outcome)}
        </h2>
        <button type="button" disabled={lastByHand(of) < 0} onClick={takeBack}>
          <Undo2 /> Undo
        </button>
      </div>
      {view.latest.length > 0 && (
        <div class="latest">
          {view.latest.map((line, place) => (
            <p key={place}>{line}</p>
          ))}
        </div>
      )}
      {stakes.length > 0 && (
        <ul class="stakes">
          {stakes.map((track) => (
            <li key={track.label}>
              {capital(track.label)} <b>{signed(track)}</b>
            </li>
          ))}
        </ul>
      )}
      {isMachines && <p class="is-busy">The machine's turn</p>}
      {!isMachines && waiting.for === "move" && <Moves key={of.log.length} of={of} moves={waiting.moves} />}
      {!isMachines && waiting.for === "die" && <Die key={of.log.length} die={waiting} />}
      {waiting.for !== "nothing" && view.tracks.some(({ least, most }) => least < most) && (
        <button type="button" onClick={correct(true)}>
          <Pencil /> Grant a bonus, or correct a number
        </button>
      )}
      {isCorrecting.value && <Corrections view={view} onClose={correct(false)} />}
    </div>
  );
}

/** Moves that start alike go under one heading, in the rules' order: none shifts under a finger as figures arrive. */
function grouped(moves: string[]): [string, string[]][] {
  const groups = new Map<string, string[]>();
  const start = (move: string) => /^.+? with /.exec(move)?.[0] ?? "";
  for (const move of moves) groups.set(start(move), [...(groups.get(start(move)) ?? []), move]);
  return [...groups];
}

function Moves({ of, moves }: { of: Session; moves: string[] }) {
  const ahead = outlook.value?.of === of ? outlook.value.outlook : undefined;
  return grouped(moves).map(([start, group]) => (
    <div key={start}>
      {start && <h3>{capital(start)}</h3>}
      <div class="moves">
        {group.map((name) => {
          const [isSuggested, chance] = [ahead?.suggested === name, ahead?.after[moves.indexOf(name)]];
          const note = [isSuggested && "Suggested", chance && `wins ${chance}`].filter(Boolean).join(" · ");
          return (
            <button
              type="button"
              key={name}
              class={isSuggested ? "is-suggested" : ""}
              onClick={() => enter({ is: "move", name })}
            >
              <span>
                <span class="unseen">{start}</span>
                {capital(name.slice(start.length))}
              </span>
              <small>{note}</small>
            </button>
          );
        })}
      </div>
    </div>
  ));
}

const MOST_BUTTONS = 30;

function Die({ die }: { die: Extract<Waiting, { for: "die" }> }) {
  const typed = useSignal("");
  const show = (faces: number[]) => enter({ is: "dice", faces });
  const submit = (event: Event) => {
    event.preventDefault();
    void show([Math.trunc(+typed.value)]);
  };
  return (
    <>
      {die.so_far.length > 0 && <p>So far: {die.so_far.join(", ")}. The next die:</p>}
      {die.faces > MOST_BUTTONS ? (
        <form class="row" onSubmit={submit}>
          <Entry label="It shows" value={typed} />
          <button type="submit">Enter</button>
        </form>
      ) : (
        <fieldset class="faces" aria-label="The die shows">
          {Array.from({ length: die.faces }, (_, place) => (
            <button type="button" key={place} onClick={() => show([place + 1])}>
              {place + 1}
            </button>
          ))}
        </fieldset>
      )}
      <button type="button" class="primary big" onClick={() => show(die.rolled)}>
        <Dices /> Roll it for me
      </button>
    </>
  );
}
