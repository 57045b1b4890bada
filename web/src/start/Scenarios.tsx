import { useSignal } from "@preact/signals";
import { Copy, Download, Pencil, Plus, Trash2, Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, once } from "../parts/controls";
import { saveBackup } from "../state/backup";
import { showError } from "../state/notice";
import { optionsInWords } from "../state/players";
import { emptyBin, freshId, type Saved, save, scenarios } from "../state/saved";
import { open, openId, saveAs } from "../state/scenario";
import { load } from "../state/storage";
import { closeDialog, show } from "../state/view";
import { FileButton } from "./Import";
import { saveDraft } from "./Share";

export function Scenarios() {
  // What is deleted now stays in its place until the list is closed, with the way back.
  const [binned] = useState(scenarios.peek().flatMap(({ id, isDeleted }) => (isDeleted ? [id] : [])));
  const isBinned = ({ id, isDeleted }: Saved) => isDeleted && binned.includes(id);
  const rows = (all: Saved[]) => (
    <ul class="scenarios">
      {all.map((saved) =>
        saved.isDeleted ? <Deleted key={saved.id} saved={saved} /> : <Row key={saved.id} saved={saved} />,
      )}
    </ul>
  );
  const bin = scenarios.value.filter(isBinned);
  const empty = () => confirm("Delete everything in the bin for good? This cannot be undone.") && emptyBin();
  return (
    <>
      {rows(scenarios.value.filter((saved) => !isBinned(saved)))}
      {bin.length > 0 && (
        <details>
          <summary>The bin ({bin.length})</summary>
          {rows(bin)}
          <Button label="Empty the bin" onClick={empty} />
        </details>
      )}
      <p class="faint">
        They are kept in this browser and nowhere else. A browser may clear them: Safari does after a week without a
        visit. Keep a backup.
      </p>
      <div class="row">
        <Button icon={Plus} label="New" class="primary" onClick={show("start")} />
        <Button icon={Download} label="Back up everything" onClick={saveBackup} />
        <FileButton icon={Upload} label="Restore a backup" />
      </div>
    </>
  );
}

function Deleted({ saved }: { saved: Saved }) {
  return (
    <li class="card deleted">
      <span>
        <b>{saved.title}</b> is in the bin.
      </span>
      <Button label="Restore" onClick={once(() => save({ ...saved, isDeleted: undefined }))} />
    </li>
  );
}

function Row({ saved }: { saved: Saved }) {
  const isRenaming = useSignal(false);
  const take = () => {
    open(saved.id);
    closeDialog();
  };
  const rename = (title?: string) => {
    if (title && isRenaming.value) saveAs(saved, title).catch(showError);
    isRenaming.value = title === undefined;
  };
  // A text with a mistake in it cannot be given a new title, and is copied as it is.
  const copy = () => saveAs(saved, `${saved.title} (copy)`, freshId()).catch(() => save({ ...saved, id: freshId() }));
  const changed = new Date(saved.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return (
    <li class="card">
      {isRenaming.value ? (
        <input
          aria-label="New name"
          defaultValue={saved.title}
          ref={(input) => void (input !== document.activeElement && input?.focus())}
          onFocus={(event) => event.currentTarget.select()}
          onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
          onBlur={(event) => rename(event.currentTarget.value.trim())}
        />
      ) : (
        <button type="button" class="start" aria-current={saved.id === openId.value} onClick={take}>
          <strong>{saved.title}</strong>
          <span>{[load(`score ${saved.id}`), optionsInWords(saved.options), changed].filter(Boolean).join(" · ")}</span>
        </button>
      )}
      <div class="actions">
        <Button icon={Pencil} title="Rename" onClick={() => rename()} />
        <Button icon={Download} title="Save as a file" onClick={() => saveDraft(saved.draft)} />
        <Button icon={Copy} title="Make a copy" onClick={once(copy)} />
        <Button icon={Trash2} title="Delete" onClick={once(() => save({ ...saved, isDeleted: true }))} />
      </div>
    </li>
  );
}
