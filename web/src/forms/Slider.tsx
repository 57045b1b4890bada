import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Input } from "../engine/types";
import { setting } from "../state/view";

type NumberInput = Extract<Input, { kind: "number" }>;
type Props = { id: string; label: string; input: NumberInput; onDone: (value: number) => void };

/** A key's limits are far too wide to slide across, so the slider spans the values near this one. */
function near({ value, min, max, step }: NumberInput): [number, number] {
  const reach = Math.max(step < 1 ? 2 : 10, Math.ceil(Math.abs(value) / 5) * 5);
  const low = value > 5 ? 0 : Math.min(0, Math.floor(value)) - reach;
  return [Math.max(min, low), Math.min(max, value > 5 ? 2 * reach : reach)];
}

export function Slider({ label, input, onDone, ...control }: Props) {
  // What the hand holds is shown until the text has caught up with it.
  const held = useSignal<{ text: string; isTyped: boolean } | null>(null);
  const isSliding = useRef(false);
  const seen = useRef(input);
  if (seen.current !== input && !isSliding.current && !held.peek()?.isTyped) {
    seen.current = input;
    held.value = null;
  }
  const span = useRef(near(input));
  if (!isSliding.current && (input.value <= span.current[0] || input.value >= span.current[1])) {
    span.current = near(input);
  }
  const text = held.value?.text ?? String(input.value);
  const hold = (text: string, isTyped: boolean) => {
    held.value = { text, isTyped };
    if (text.trim() !== "" && Number.isFinite(Number(text))) onDone(+text);
  };
  const grip = (isOn: boolean) => () => {
    isSliding.current = isOn;
  };
  const [low, high] = span.current;
  return (
    <>
      <input
        {...control}
        type="range"
        min={low}
        max={high}
        step={input.step}
        value={held.value?.isTyped ? input.value : text}
        onPointerDown={grip(true)}
        onPointerUp={grip(false)}
        onPointerCancel={grip(false)}
        onKeyDown={grip(true)}
        onKeyUp={grip(false)}
        onBlur={grip(false)}
        onInput={(event) => hold(event.currentTarget.value, false)}
      />
      <input
        type="number"
        step="any"
        value={text}
        aria-label={`${label}, as a number`}
        onInput={(event) => hold(event.currentTarget.value, true)}
        onBlur={setting(held, null)}
      />
    </>
  );
}
