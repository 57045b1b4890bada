import { ChevronDown, CircleHelp, Dices, FlaskConical, Plus, Redo2, Share2, Undo2, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button } from "./parts/controls";
import { Dialogs } from "./parts/Dialog";
import { Prose } from "./parts/Prose";
import { Guide } from "./start/Guide";
import { Import, importFiles } from "./start/Import";
import { Scenarios } from "./start/Scenarios";
import { Share } from "./start/Share";
import { Start } from "./start/Start";
import { dismiss, notice } from "./state/notice";
import { current, future, past, redo, undo } from "./state/scenario";
import { dialog, leadingTo, screen, show } from "./state/view";
import { Table } from "./table/Table";
import { Workbench } from "./Workbench";

export function App() {
  useEffect(listen, []);
  return (
    <>
      <Header />
      {screen.value === "table" ? <Table /> : <Workbench />}
      <Dialogs
        all={{
          start: ["Start a scenario", <Start />],
          scenarios: ["Your scenarios", <Scenarios />],
          import: ["Bring your characters", <Import />],
          share: ["Share this scenario", <Share />],
          guide: ["A short guide", <Guide />],
        }}
      />
      <Notice />
    </>
  );
}

function listen() {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    const isTyping = (event.target as Element).matches("textarea, input:not([type=range], [type=checkbox])");
    if (isTyping || screen.value !== "workbench" || dialog.value) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  const onFiles = (take: (files: File[]) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    take([...event.dataTransfer.files]);
  };
  addEventListener("dragover", onFiles(Boolean), { capture: true });
  addEventListener("drop", onFiles(importFiles), { capture: true });
}

function Header() {
  const title = current.value?.title ?? "Opening…";
  useEffect(() => {
    document.title = `${title} · retort`;
  }, [title]);
  return (
    <header class="top">
      <span class="brand">
        <img src="icon.svg" alt="" width="26" height="26" />
        <span>retort</span>
      </span>
      <h1>
        <button type="button" class="quiet" title="Your scenarios" aria-haspopup="dialog" onClick={show("scenarios")}>
          <span>{title}</span>
          <ChevronDown />
        </button>
      </h1>
      <nav class="screens" aria-label="Screens">
        <Button icon={FlaskConical} label="Workbench" {...leadingTo(screen, "workbench")} />
        <Button icon={Dices} label="At the table" {...leadingTo(screen, "table")} />
      </nav>
      {screen.value === "workbench" && (
        <div class="history">
          <Button icon={Undo2} title="Undo" disabled={!past.value.length} onClick={undo} />
          <Button icon={Redo2} title="Redo" disabled={!future.value.length} onClick={redo} />
        </div>
      )}
      <div class="tools">
        <Button icon={CircleHelp} title="Guide" onClick={show("guide")} />
        <Button icon={Plus} label={<span>New</span>} onClick={show("start")} />
        <Button icon={Share2} label={<span>Share</span>} class="primary" onClick={show("share")} />
      </div>
    </header>
  );
}

function Notice() {
  const shown = notice.value;
  // A popover lies above an open dialog.
  const lift = (element: HTMLElement | null) => element?.showPopover?.();
  return (
    <div role="status">
      {shown && (
        <p key={shown.text} ref={lift} popover="manual" class={shown.isBad ? "notice bad" : "notice"}>
          <Prose as="span" text={shown.text} />
          <Button icon={X} title="Dismiss" onClick={dismiss} />
        </p>
      )}
    </div>
  );
}
