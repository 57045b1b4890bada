import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Prose } from "../parts/Prose";
import { Tabs } from "../parts/Tabs";
import { draft, problem } from "../state/bench";
import { complain } from "../state/notice";
import { showFault } from "../state/view";

export function Editor() {
  const chosen = useSignal("");
  const host = useRef<HTMLDivElement>(null);
  const names = draft.value?.files.map(({ name }) => name) ?? [];
  const name = names.includes(chosen.value) ? chosen.value : names[0];
  useSignalEffect(() => {
    if (showFault.value) chosen.value = problem.peek()?.place?.file ?? "";
  });
  // The editor is most of the page's code, and the first answer does not wait for it.
  useEffect(() => {
    const element = host.current;
    if (!name || !element) return;
    const mounted = import("./view").then(({ mount }) => mount(element, name), complain);
    return () => void mounted.then((unmount) => unmount?.());
  }, [name]);
  const choose = (name: string) => {
    chosen.value = name;
  };
  const fault = problem.value;
  return (
    <>
      <Tabs label="Files" tabs={names} chosen={name} onChoose={choose} />
      <div class="editor" ref={host} key={name} />
      <p class={fault ? "hint bad" : "hint"}>
        {fault ? (
          <Prose text={[fault.message, fault.help].filter(Boolean).join("; ")} />
        ) : (
          "The text and the forms follow each other. Ctrl-Space offers the words that fit."
        )}
      </p>
    </>
  );
}
