/** The engine's sentences put keys and words of the scenario between backticks. */
export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part))}</>;
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const spoken = (key: string) => key.replaceAll(/[_-]/g, " ");
export const labelOf = (key: string) => capital(spoken(key));
