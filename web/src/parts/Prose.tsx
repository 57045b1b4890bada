import { h } from "preact";

export type ProseProps = { text: string; as?: "p" | "b" | "span" | "h2" | "td" | "figcaption"; class?: string };

/** The engine's sentences put keys and words of the scenario between backticks. */
export function Prose({ text, as, ...rest }: ProseProps) {
  const parts = text.split("`").map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part));
  return as ? h(as, rest, parts) : parts;
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const spoken = (key: string) => key.replaceAll(/[_-]/g, " ");
export const labelOf = (key: string) => capital(spoken(key));
