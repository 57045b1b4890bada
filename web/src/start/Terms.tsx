import { h } from "preact";
import { Button } from "../parts/controls";
import { Prose, type ProseProps } from "../parts/Prose";
import { notify } from "../state/notice";
import { setup } from "../state/scenario";

/** A verbal duel's words, each with the forms that it takes. */
export const TERMS = [
  [/determination/i, "Determination is a duelist's hit points. She loses when it runs out."],
  [/ante/i, "The ante is the determination that the loser of an exchange pays. It rises with each reply."],
  [/edges?/i, "An edge is spent to reroll one check."],
  [/tactics?/i, "A tactic is a way of arguing, such as logic or wit. Each has its own bonus to the d20."],
  [/bias(?:es)?/i, "A bias is the audience's bonus or penalty on a tactic."],
] as const;

const ANY = new RegExp(`\\b(${TERMS.map(([term]) => term.source).join("|")})\\b`, "i");

/** Of the first term in some words. Other systems use the same words for other things. */
export function meaningOf(words: string): string | undefined {
  const term = setup.value?.system === "verbal-duel" && ANY.exec(words)?.[0];
  return term ? TERMS.find(([form]) => form.test(term))?.[1] : undefined;
}

/** Prose in which a tap on one of the game's terms explains it. */
export function Explained({ text, as, ...rest }: ProseProps) {
  const parts = text.split(new RegExp(`(\`[^\`]*\`)|${ANY.source}`, "i")).filter(Boolean);
  const shown = parts.map((part, place) => {
    const meaning = ANY.exec(part)?.[0] === part && parts.indexOf(part) === place && meaningOf(part);
    if (!meaning) return <Prose key={place} text={part} />;
    return <Button key={place} label={part} class="term" title={meaning} onClick={() => notify(meaning)} />;
  });
  return as ? h(as, rest, shown) : shown;
}
