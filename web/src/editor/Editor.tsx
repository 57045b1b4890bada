import { useSignalEffect } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, once, Tabs } from "../parts/controls";
import { Fault } from "../parts/Fault";
import { showError } from "../state/notice";
import { change, draft, problem } from "../state/scenario";
import { showFault } from "../state/view";

export function Editor() {
  const [chosen, choose] = useState("");
  const host = useRef<HTMLDivElement>(null);
  const names = draft.value?.files.map(({ name }) => name) ?? [];
  const name = names.includes(chosen) ? chosen : names[0];
  useSignalEffect(() => {
    if (showFault.value) choose(problem.peek()?.place?.file ?? "");
  });
  // The editor is most of the page's code, and the first answer does not wait for it.
  useEffect(() => {
    const element = host.current;
    if (!name || !element) return;
    const mounted = import("./view").then(({ mount }) => mount(element, name), showError);
    return () => void mounted.then((unmount) => unmount?.());
  }, [name]);
  const remove = () => change({ draft: { files: draft.value?.files.filter((file) => file.name !== name) ?? [] } });
  const fault = problem.value;
  return (
    <>
      <div class="file-tabs">
        <Tabs label="Files" names={names} value={name} onChoose={choose} />
        {name !== names[0] && <Button icon={Trash2} title={`Remove ${name}`} onClick={once(remove)} />}
      </div>
      <div class="editor" ref={host} key={name} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, so the keyboard must reach it */}
      <div class="verdict" tabIndex={0}>
        {fault ? (
          <Fault fault={fault} />
        ) : (
          <p>The text and the forms follow each other. Ctrl-Space offers the words that fit.</p>
        )}
      </div>
    </>
  );
}
