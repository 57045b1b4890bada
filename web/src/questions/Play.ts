// Questions about how to play.
import type { Setup } from "../engine/types";
import type { Option } from "../parts/controls";
import { capital } from "../parts/Prose";
import { overview } from "../state/live";
import { type Form, useChoice, useNumber, useSide } from "./fields";

export function usePlan(setup: Setup): Form {
  const [side, controls] = useSide(setup);
  const about =
    "What should a player keep on a card? A few sentences, drawn from skilled play, and what each is worth.";
  return { about, verb: "Write the plan", question: { ask: "plan", side }, controls };
}

export function useConcede(setup: Setup): Form {
  const [side, controls] = useSide(setup);
  const about = "When should a duelist concede an exchange and pay the ante, and when should she raise?";
  return { about, verb: "Chart it", question: { ask: "concede", side }, controls };
}

export function useTournament({ families }: Setup): Form {
  const options = families.map(({ name, title }): Option => [name, title]);
  const [name, controls] = useChoice("Who enters", [["", "Every script"], ...options], true);
  const about = "Which way of playing does best? Each meets every other, from both seats.";
  return {
    about,
    verb: "Hold the tournament",
    question: { ask: "tournament", family: name ? { name } : null },
    controls,
  };
}

const BY_NUMBER = "by its number";

/** One duel of the live run, and the controls that choose it. Which is typical changes as the run is refined. */
function useDuel({ contest }: Setup) {
  const notable = new Map(overview.value?.reply.score?.notable);
  const options = [...new Set(["typical", ...notable.keys(), BY_NUMBER])].map((it): Option => [it, capital(it)]);
  const [[which, choice], [number, entry]] = [useChoice(`Which ${contest}`, options), useNumber("Number", 0)];
  const index = which === BY_NUMBER ? Math.max(0, Math.trunc(number)) : notable.get(which);
  const form = {
    controls: [choice, which === BY_NUMBER && entry],
    isReady: index !== undefined,
    chosen: [which, number],
  };
  return [{ index: index ?? 0 }, form] as const;
}

export function useReplay(setup: Setup): Form {
  const [duel, form] = useDuel(setup);
  const about = `Read one ${setup.contest} move by move, with every die and the reason for each choice.`;
  return { ...form, about, verb: "Replay it", question: { ask: "replay", duel } };
}

export function useAdvise(setup: Setup): Form {
  const [[duel, form], [move, entry]] = [useDuel(setup), useNumber("At choice number", 1)];
  return {
    about: `Stop one ${setup.contest} at a choice, and weigh every move. For a position of your own, play up to it at the table.`,
    verb: "Weigh the moves",
    question: { ask: "advise", duel, decision: Math.max(1, Math.trunc(move)) },
    isReady: form.isReady,
    chosen: [form.chosen, move],
    controls: [form.controls, entry],
  };
}

export function useSolve({ sides, contest }: Setup): Form {
  const options = sides.length > 2 ? [] : sides.map(({ key, name }): Option => [key, `${name} at best`]);
  const [best, controls] = useChoice("With", [["", "Everyone as set up"], ...options]);
  const about = `Work the odds out exactly, with no dice, and see what each script gives away. Only a short ${contest} can be solved in full; for any other, go by the win rates above.`;
  return { about, verb: "Solve it", question: { ask: "solve", optimal: best ? [best] : [] }, controls };
}
