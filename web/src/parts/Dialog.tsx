import { X } from "lucide-preact";
import type { ComponentChildren, RenderableProps } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { closeDialog, type DialogName, dialog } from "../state/view";
import { Button } from "./controls";

export function Dialog({ title, onClose, children }: RenderableProps<{ title: string; onClose: () => void }>) {
  const [element, id] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} aria-labelledby={id} onClose={onClose}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button icon={X} title="Close" onClick={() => element.current?.close()} />
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}

/** Shows the open dialog, if it is among these. */
export function Dialogs({ all }: { all: { [name in DialogName]?: [title: string, body: ComponentChildren] } }) {
  const name = dialog.value;
  const [title, body] = (name && all[name]) || [];
  if (!title) return null;
  return (
    <Dialog key={name} title={title} onClose={() => dialog.value === name && closeDialog()}>
      {body}
    </Dialog>
  );
}
