import { ChevronLeft } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Choice, Outlook, Waiting } from "../engine/types";
import { Button } from "../parts/controls";
import { enter, percent, type Shown } from "./session";

interface Props {
  at: Shown;
  of: Extract<Waiting, { for: "move" }>;
  ahead?: Outlook;
  onStep: () => void;
}

/** The buttons are in the rules' order, so none shifts under a finger as the chances arrive. */
export function Moves({ at, of: { moves, menus, asks, may_tie }, ahead, onStep }: Props) {
  const [[variant, setVariant], [path, setPath]] = [useState(0), useState<string[]>([])];
  const follow = (choices: Choice[], label: string) => {
    const then = choices.find((choice) => choice.label === label)?.then;
    return then?.length ? then : choices;
  };
  const choicesOf = (menu: number) => path.reduce(follow, menus[menu]?.choices ?? []);
  const suggested = moves.indexOf(ahead?.suggested ?? "");
  const hasSuggested = (menu: number) => choicesOf(menu).some((choice) => choice.moves.includes(suggested));
  const go = (to: string[]) => {
    setPath(to);
    onStep();
  };
  const choose = ({ label, then, moves: [only = 0] }: Choice) =>
    then.length ? go([...path, label]) : enter(at, { is: "move", name: moves[only] ?? "" });
  const best = (choice: Choice) =>
    choice.moves.flatMap((move) => ahead?.after[move] ?? []).sort((one, other) => other - one)[0];
  const choices = choicesOf(variant);
  return (
    <>
      {path.length > 0 && (
        <button type="button" class="quiet back" onClick={() => go(path.slice(0, -1))}>
          <ChevronLeft /> <b>{path.join(", ")}</b> {asks[path.length]}
        </button>
      )}
      {menus.length > 1 && (
        <div class="segments">
          {menus.map((menu, place) => (
            <Button
              label={menu.variant}
              key={menu.variant}
              aria-pressed={place === variant}
              class={place > 0 && hasSuggested(place) && !hasSuggested(variant) ? "is-suggested" : ""}
              onClick={() => setVariant(place)}
            />
          ))}
        </div>
      )}
      <div class={choices.length > 6 ? "moves is-many" : "moves"}>
        {choices.map((choice) => {
          const [isSuggested, chance] = [choice.moves.includes(suggested), best(choice)];
          return (
            <Button key={choice.label} class={isSuggested ? "is-suggested" : ""} onClick={() => choose(choice)}>
              <b>{choice.label}</b>
              <span class="odds" title="The chance to win after it">
                {isSuggested && <span class="unseen">suggested</span>}
                {percent(chance)}
              </span>
              <small>{choice.note}</small>
            </Button>
          );
        })}
        {may_tie && path.length === 0 && (
          <Button label={<b>Agree to a tie</b>} onClick={() => enter(at, { is: "tie" })} />
        )}
      </div>
    </>
  );
}
