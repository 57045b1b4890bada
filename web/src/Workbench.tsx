import { ChartColumn, FileText, SlidersHorizontal } from "lucide-preact";
import { MiniScore, Score } from "./answers/Score";
import { Editor } from "./editor/Editor";
import { Form } from "./forms/Form";
import { Button } from "./parts/controls";
import { Questions } from "./questions/Questions";
import { Welcome } from "./start/Guide";
import { openId } from "./state/scenario";
import { leadingTo, pane } from "./state/view";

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
        <Button icon={ChartColumn} label="Answer" {...leadingTo(pane, "answer")} />
        <Button icon={SlidersHorizontal} label="Set up" {...leadingTo(pane, "form")} />
        <Button icon={FileText} label="Text" {...leadingTo(pane, "text")} />
      </nav>
    </main>
  );
}
