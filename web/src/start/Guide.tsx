import { X } from "lucide-preact";
import { Button } from "../parts/controls";
import { isWelcome, setting, show } from "../state/view";
import { Explained, TERMS } from "./Terms";

const WHAT = "retort plays an argument from a tabletop game thousands of times, and tells you who wins.";

/** Shown above the answer until it is dismissed. */
export function Welcome() {
  if (!isWelcome.value) return null;
  return (
    <div class="welcome">
      <p>
        <b>{WHAT}</b>{" "}
        <Explained text="Change a number, and the answer follows. In a verbal duel each reply raises the ante that the loser pays, and an edge buys a reroll." />{" "}
        <Button label="A short guide" class="link" onClick={show("guide")} />
      </p>
      <Button icon={X} title="Hide this" onClick={setting(isWelcome, false)} />
    </div>
  );
}

const STEPS = [
  ["Start", "New gives you a duel, an encounter, your own characters from their stat blocks, or rules of your own."],
  [
    "Set it up",
    "Move a slider, and the win rates follow. The range under each rate is where the truth very likely lies.",
  ],
  [
    "Balance it",
    "Tune finds the number that gives the odds you want, and one button makes the change. Undo takes it back.",
  ],
  ["Play it well", "Get a plan that fits on a card, see when to concede, and read one contest die by die."],
  ["Take it to the table", "Print a page for the GM and one for the players, or run the contest here with real dice."],
  ["Keep it", "Your work stays in this browser. Share gives a link that holds it, and its title leads to a backup."],
];

export function Guide() {
  return (
    <div class="guide stack">
      <p>{WHAT} Use it to see whether a scene, a character or a house rule is fair before anyone plays it.</p>
      <ol>
        {STEPS.map(([step, how]) => (
          <li key={step}>
            <b>{step}.</b> {how}
          </li>
        ))}
      </ol>
      <h3>Who plays</h3>
      <p>
        A <b>script</b> is a short list of habits, such as “concede a hopeless exchange”. It answers at once, but only
        for players with those habits. A <b>skilled</b> player first learns the scenario by playing it, which takes some
        seconds. Trust skilled players for whether your rules are fair.
      </p>
      <h3>The words of a verbal duel</h3>
      <ul>
        {TERMS.map(([, meaning]) => (
          <li key={meaning}>{meaning}</li>
        ))}
      </ul>
    </div>
  );
}
