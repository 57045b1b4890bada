import type { ComponentChildren } from "preact";
import type { Problem } from "../engine/types";
import { capital, Prose } from "./Prose";

const sentence = (text: string) => capital(text).replace(/[^.?!]$/, "$&.");

/** A misspelt word's cure comes first. Any other help makes sense only after the cause. */
export function Fault({ fault, children }: { fault: Problem; children?: ComponentChildren }) {
  const { message, help, choices } = fault;
  const [first, second] = help && choices.length > 0 ? [help, message] : [message, help];
  return (
    <div class="fault" role="alert">
      <p>
        <Prose as="b" text={sentence(first)} /> {second && <Prose text={sentence(second)} />}
      </p>
      {choices.length > 0 && (
        <details>
          <summary>What may stand here</summary>
          {choices.join(", ")}
        </details>
      )}
      {children}
    </div>
  );
}
