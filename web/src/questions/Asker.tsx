import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Files, Sections } from "../answers/Findings";
import { Paper } from "../answers/Paper";
import type { Question, Setting } from "../engine/types";
import { capital, Prose } from "../parts/Prose";
import { draft, edit, problem } from "../state/bench";
import { options } from "../state/live";
import { answers, ask, cancel, progress, running } from "./asking";

interface Props {
  tab: string;
  about: string;
  verb: string;
  question: () => Question | Promise<Question>;
  children?: ComponentChildren;
}

/** A question's form, its progress, and its answer. */
export function Asker({ tab, about, verb, question, children }: Props) {
  const answered = answers.value[tab];
  // On a small screen the form fills the pane, and an answer below it would go unseen.
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (answered && matchMedia("(max-width: 799px)").matches) buttons.current?.scrollIntoView({ block: "start" });
  }, [!!answered]);
  const submit = (event: Event) => {
    event.preventDefault();
    void ask(tab, question);
  };
  return (
    <div class="stack">
      <form class="question card stack" onSubmit={submit}>
        <p>{about}</p>
        {children}
        <div class="row" ref={buttons}>
          <button type="submit" class="primary" disabled={!!problem.value}>
            {verb}
          </button>
          {running.value?.tab === tab && <Progress isSecond={!!answered?.reply} />}
        </div>
      </form>
      <p class="unseen" role="status">
        {answered?.reply && "The answer is below."}
      </p>
      {answered?.refusal && (
        <p class="fault" role="alert">
          <Prose text={capital(answered.refusal)} />
        </p>
      )}
      {answered?.reply && (answered.of[0] !== draft.value || answered.of[1] !== options.value) && (
        <p class="warning">The scenario has changed since this was asked. Ask again for the present version.</p>
      )}
      {answered?.reply && (
        <>
          {answered.reply.proposal.length > 0 && <Adopt settings={answered.reply.proposal} />}
          <Sections sections={[...answered.reply.sections, ...answered.reply.closing]} />
          {answered.reply.pages.map((page) => (
            <Paper key={page.name} page={page} />
          ))}
          <Files files={answered.reply.files} />
        </>
      )}
    </div>
  );
}

function Adopt({ settings }: { settings: Setting[] }) {
  const adopt = () => {
    for (const { path, value } of settings) void edit({ do: "set", path, value: +value });
  };
  return (
    <div>
      <button type="button" onClick={adopt}>
        Put the nearest setting in the scenario
      </button>
    </div>
  );
}

function Progress({ isSecond }: { isSecond: boolean }) {
  return (
    <>
      {progress.value === undefined ? (
        <progress aria-label="Progress" />
      ) : (
        <progress aria-label="Progress" value={progress.value} />
      )}
      {isSecond && <span class="ticked faint">Asking skilled players too</span>}
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </>
  );
}
