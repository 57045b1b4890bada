// Questions whose answers are pages to print.
import type { Setup, Strength } from "../engine/types";
import type { Option } from "../parts/controls";
import { capital } from "../parts/Prose";
import { type Form, sideOptions, useChoice } from "./fields";

const LENGTHS: Option[] = [
  ["brief", "The brief: one page"],
  ["whole", "The whole report: minutes of work"],
];

export function useReport(): Form {
  const [length, controls] = useChoice("Length", LENGTHS, true);
  const about = "A page to send: who wins, how to play it, and what to change. The whole report adds the evidence.";
  return { about, verb: "Write it", question: { ask: "report", brief: length === "brief" }, controls };
}

const STRENGTHS = ["fair", "gentle", "tough"].map((it): Option => [it, capital(it)]);

export function useTablePages({ sides, players }: Setup): Form {
  const stated = sides.filter(({ key }) => players.includes(key)).map(({ name }) => name);
  const unchosen: Option = ["", stated.length ? `As written: ${stated.join(", ")}` : "Not said: show no numbers"];
  const [side, choice] = useChoice("The players are", [unchosen, ...sideOptions(sides)]);
  const [strength, strengths] = useChoice("The NPC plays", STRENGTHS);
  return {
    about: "Two sheets to print: one for the GM, and one for the players that keeps her secrets.",
    verb: "Lay them out",
    question: { ask: "worksheet", players: side ? [side] : [], strength: strength as Strength },
    controls: [choice, strengths],
  };
}
