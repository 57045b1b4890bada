// Questions about a scenario's numbers.
import type { Group, Setup } from "../engine/types";
import { Button, type Option } from "../parts/controls";
import { form } from "../state/scenario";
import { show } from "../state/view";
import { type Form, useChoice, useNumber, useSide } from "./fields";
import { useRanges } from "./Range";

export function useSweep(setup: Setup): Form {
  const [[side, sides], [parameters, ranges]] = [useSide(setup, "Whose win rate"), useRanges(setup, false)];
  return {
    about: "How does the win rate move across a range of values? One number gives a curve, and two a map.",
    verb: "Sweep",
    question: { ask: "sweep", vary: [], side },
    parameters,
    controls: [sides, ranges],
  };
}

export function useTune(setup: Setup): Form {
  const [[side, sides], [parameters, ranges]] = [useSide(setup), useRanges(setup, true)];
  const [percent, target] = useNumber("Should win, in %", Math.round(100 / Math.max(2, setup.sides.length)));
  return {
    about: "Which setting gives the win rate that you want?",
    verb: "Find the setting",
    question: { ask: "tune", vary: [], side, rate: percent / 100 },
    parameters,
    controls: [sides, target, ranges],
  };
}

const PRICES: Option[] = [
  ["worth", "gain by one more of each thing"],
  ["ablate", "lose without each option"],
];

export function useWorth(setup: Setup): Form {
  const [[side, sides], [kind, kinds]] = [useSide(setup), useChoice("What would it", PRICES, true)];
  return {
    about: "What is a bonus, an edge or a tactic worth, in points of win rate?",
    verb: "Price them",
    question: { ask: kind === "worth" ? "worth" : "ablate", side },
    controls: [sides, kinds],
  };
}

const hasRanks = ({ path, groups }: Group): boolean => path.at(-1) === "ranks" || groups.some(hasRanks);

export function useAssign(setup: Setup): Form {
  const ranked = form.value[0]?.groups.filter(hasRanks).map(({ path }) => path[1]);
  const [side, sides] = useSide({ ...setup, sides: setup.sides.filter(({ key }) => ranked?.includes(key)) });
  const lack =
    "Here each tactic's bonus is simply given, so this finds where a better skill would help most. To assign skills, bring a character with ranks.";
  return {
    about: side ? "Which skill should go on which tactic?" : lack,
    verb: side ? "Assign them" : "Find out",
    question: { ask: "assign", side: side || null },
    controls: side ? sides : <Button label="Bring a character" onClick={show("import")} />,
  };
}
