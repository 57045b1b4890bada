import { useEffect, useRef } from "preact/hooks";
import { Answer, type Change } from "../answers/Answer";
import type { Setup } from "../engine/types";
import { Button } from "../parts/controls";
import { Fault } from "../parts/Fault";
import { Explained } from "../start/Terms";
import { hasLearner } from "../state/players";
import { fingerprint, options, problem } from "../state/scenario";
import { ask, askedOn } from "./asking";
import type { Form } from "./fields";
import { Made, Offer } from "./Offer";

/** A question's form, its progress, and its answer. */
export function QuestionForm({ tab, setup, useForm }: { tab: string; setup: Setup; useForm: (setup: Setup) => Form }) {
  const { about, verb, controls, chosen, isReady = true, ...query } = useForm(setup);
  const asked = askedOn(tab);
  const { answer, refusal, running, progress } = asked.value;
  const made = asked.value.made?.fingerprint === fingerprint.value ? asked.value.made.change : undefined;
  const form = JSON.stringify(chosen ?? query);
  const hasMoved = answer && answer.fingerprint !== fingerprint.value && !made;
  const isStale = !!answer && (hasMoved || answer.form !== form);
  // The score and the form may fill the screen, and an answer below them would go unseen.
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (answer) buttons.current?.scrollIntoView({ block: "start" });
  }, [answer]);
  const submit = (event: Event) => {
    event.preventDefault();
    void ask(asked, query, form);
  };
  const offer = (change: Change, isAdvice: boolean) => {
    const onMade = () => {
      asked.value = { ...asked.peek(), made: { change, fingerprint: fingerprint.peek() } };
    };
    if (change === made) return <Made {...change} />;
    return <Offer change={change} isAdvice={isAdvice} isStale={isStale || !!made} onMade={onMade} />;
  };
  const canAsk = isReady && !problem.value && query.parameters?.length !== 0;
  return (
    <div class="stack">
      <form class="question card stack" onSubmit={submit}>
        <Explained as="p" text={about} />
        <div class="row">{controls}</div>
        <div class="row asking" ref={buttons}>
          <Button type="submit" label={verb} class="primary" disabled={!canAsk} />
          {running && <progress aria-label="Progress" {...(progress !== undefined && { value: progress })} />}
          {running && <Button label="Cancel" onClick={() => running.abort()} />}
        </div>
        {running && hasLearner(setup, options.value) && (
          <p class="faint">The players learn each version first, which takes a while. The other tabs stay free.</p>
        )}
      </form>
      <p class="unseen" role="status">
        {answer && !running && "The answer is below."}
      </p>
      {refusal && <Fault fault={refusal} />}
      {isStale && (
        <p class="warning out-of-date">
          <b>Out of date.</b> The {hasMoved ? "scenario" : "question"} has changed since this was answered.
        </p>
      )}
      {answer && <Answer reply={answer.reply} isStale={isStale} offer={offer} />}
    </div>
  );
}
