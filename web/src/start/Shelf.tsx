import { useSignal } from "@preact/signals";
import { Copy, Download, Plus, Trash2 } from "lucide-preact";
import { Dialog } from "../parts/Dialog";
import { adopt, open, openId } from "../state/bench";
import { discard, type Kept, shelf } from "../state/shelf";
import { dialog } from "../state/view";
import { saveDraft } from "./Share";

export function Shelf({ onClose }: { onClose: () => void }) {
  const doomed = useSignal("");
  const doom = (id: string) => () => {
    doomed.value = id;
  };
  const take = (kept: Kept) => {
    open(kept.id);
    onClose();
  };
  const start = () => {
    dialog.value = "start";
  };
  return (
    <Dialog title="Your scenarios" onClose={onClose}>
      <ul class="shelf">
        {shelf.value.map((kept) => (
          <li key={kept.id} class="card">
            <button type="button" class="start" aria-current={kept.id === openId.value} onClick={() => take(kept)}>
              <strong>{kept.title}</strong>
              <span>{new Date(kept.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</span>
            </button>
            <button type="button" class="icon" title="Save as a file" onClick={() => saveDraft(kept.draft)}>
              <Download />
            </button>
            <button type="button" class="icon" title="Make a copy" onClick={() => adopt(kept.draft, { asCopy: true })}>
              <Copy />
            </button>
            {doomed.value === kept.id ? (
              <button type="button" class="primary" onClick={() => discard(kept.id)} onBlur={doom("")}>
                Delete for good
              </button>
            ) : (
              <button type="button" class="icon" title="Delete" onClick={doom(kept.id)}>
                <Trash2 />
              </button>
            )}
          </li>
        ))}
      </ul>
      <div class="row">
        <button type="button" class="primary" onClick={start}>
          <Plus /> New
        </button>
        <span class="faint">They are kept in this browser, and nowhere else.</span>
      </div>
    </Dialog>
  );
}
