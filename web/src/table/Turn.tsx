import { Dices, Menu, Pencil, RotateCcw, Undo2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Outlook } from "../engine/types";
import { coloured } from "../parts/colour";
import { Button } from "../parts/controls";
import { show } from "../state/view";
import { Die } from "./Die";
import { Moves } from "./Moves";
import { Scores } from "./Scores";
import { enter, grant, isMachines, lastByHand, outlook, percent, type Shown, take, takeBack } from "./session";

/** After a tap that changes the buttons, the second half of a double tap must land on none of them. */
const LOCKED_MS = 400;

const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);

export function Turn({ at }: { at: Shown }) {
  const { of, view } = at;
  const { waiting } = view;
  // A bonus or a correction leaves the turn as it is.
  const played = of.log.filter(({ entry }) => entry.is !== "bonus" && entry.is !== "correction");
  const [[steps, setSteps], [unlockedAt, unlock]] = [useState(0), useState("")];
  const taps = `${played.filter(({ byMachine }) => !byMachine).length} ${steps}`;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The button that was pressed is gone, and the keyboard must not be sent back to the top of the page.
    if (document.activeElement === document.body) heading.current?.focus();
    const timer = setTimeout(() => unlock(taps), LOCKED_MS);
    return () => clearTimeout(timer);
  }, [taps]);
  const ahead = outlook.value?.of === of ? outlook.value.outlook : undefined;
  const isHers = !isMachines(at);
  return (
    <div
      class={`turn ${unlockedAt === taps ? "" : "is-locked"}`}
      data-waiting={isHers ? waiting.for : "machine"}
      style={waiting.for === "nothing" ? undefined : coloured(waiting.side)}
    >
      <div class="prompt">
        <div aria-live="polite">
          <h2 ref={heading} tabIndex={-1}>
            {view.heading}
          </h2>
          <p>{view.detail}</p>
        </div>
        <Button icon={Menu} title="Menu" onClick={show("menu")} />
      </div>
      <Scores at={at} />
      <Recent at={at} />
      <div class="pad" key={played.length + view.assumed.length}>
        {!isHers && <p class="is-busy">The machine's turn</p>}
        {isHers && waiting.for === "move" && (
          <Moves at={at} of={waiting} ahead={ahead} onStep={() => setSteps(steps + 1)} />
        )}
        {isHers && waiting.for === "dice" && <Die at={at} of={waiting} />}
      </div>
      <Offers at={at} ahead={ahead} />
      <Tools at={at} />
    </div>
  );
}

function Recent({ at }: { at: Shown }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, so the keyboard must reach it
    <section class="recent" aria-label="Since the last move" tabIndex={0}>
      <div>
        {at.view.recent.map(({ text, is_heading, grant: late }, place) => (
          <p key={place} class={is_heading ? "is-heading" : ""}>
            {late && (
              <Button
                label={signed(late.by)}
                aria-label={`${signed(late.by)} on that roll`}
                onClick={() => grant(at, late)}
              />
            )}
            {text}
          </p>
        ))}
      </div>
    </section>
  );
}

function Offers({ at, ahead }: { at: Shown; ahead?: Outlook }) {
  return (
    <div class="offers">
      {at.view.offers.map((offer, place) => {
        const chance = percent(ahead?.offers[place]);
        const isSuggested = ahead?.suggested_offer === place;
        return (
          <Button key={offer.name} class={isSuggested ? "is-suggested" : ""} onClick={() => take(at, offer)}>
            <b>{offer.label}</b>
            <small>{[offer.note, chance && `wins ${chance}`].filter(Boolean).join(" · ")}</small>
          </Button>
        );
      })}
    </div>
  );
}

function Tools({ at }: { at: Shown }) {
  const { waiting, bonus, tracks } = at.view;
  const isRolling = waiting.for === "dice" && !isMachines(at);
  return (
    <div class="table-tools">
      <Button icon={Undo2} class="" title="Undo" disabled={lastByHand(at.of) < 0} onClick={() => takeBack(at)} />
      {bonus && (
        <fieldset class="bonus" aria-label="Grant a bonus">
          <output>{bonus.granted ? `${signed(bonus.granted)}${bonus.unit}` : "Bonus"}</output>
          {[...new Set([-1, 1, bonus.usual])].map((by) => (
            <Button label={signed(by) + bonus.unit} key={by} onClick={() => enter(at, { is: "bonus", by })} />
          ))}
        </fieldset>
      )}
      {isRolling && (
        <Button
          icon={Dices}
          label="Roll it"
          class="primary last"
          onClick={() => enter(at, { is: "dice", faces: waiting.rolled })}
        />
      )}
      {!isRolling && tracks.length > 0 && (
        <Button icon={Pencil} label="Correct" class="last" onClick={show("correct")} />
      )}
      {waiting.for === "nothing" && (
        <Button icon={RotateCcw} label="Start again" class="primary last" onClick={show("again")} />
      )}
    </div>
  );
}
