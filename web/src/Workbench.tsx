import { ChartColumn, FileText, SlidersHorizontal } from "lucide-preact";
import { MiniScore, Score } from "./answers/Score";
import { Editor } from "./editor/Editor";
import { Form } from "./forms/Form";
import { Button } from "./parts/controls";
import { Questions } from "./questions/Questions";
import { Welcome } from "./start/Guide";
import { openId } from "./state/scenario";
import { pane, setting } from "./state/view";

const PANES = [
  ["answer", "Answer", ChartColumn],
  ["form", "Set up", SlidersHorizontal],
  ["text", "Text", FileText],
] as const;

export function Workbench() {
  return (
    <main class="workbench" data-pane={pane.value} key={openId.value}>
      <MiniScore />
      <section class="pane form" aria-label="Set up">
        <Form />
      </section>
      <section class="pane answer" aria-label="Answer">
        <Welcome />
        <Score />
        <Questions />
      </section>
      <section class="pane text" aria-label="Text">
        {pane.value === "text" && <Editor />}
      </section>
      <nav class="panes" aria-label="Panes">
        {PANES.map(([name, label, icon]) => (
          <Button
            key={name}
            icon={icon}
            label={label}
            aria-current={pane.value === name}
            onClick={setting(pane, name)}
          />
        ))}
      </nav>
    </main>
  );
}
