import { Download, Link } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf, pool } from "../engine/pool";
import type { Draft } from "../engine/types";
import { Button } from "../parts/controls";
import { download } from "../parts/download";
import { linkTo } from "../state/link";
import { showError } from "../state/notice";
import { optionsInWords } from "../state/players";
import { draft, options } from "../state/scenario";

/** The command line opens these as they are. */
export async function saveDraft(draft: Draft) {
  for (const { name, text } of (await pool.editing.call("export", draft).catch(showError)) ?? []) download(name, text);
}

export function Share() {
  const [[link, setLink], [status, say]] = [useState(""), useState("")];
  const now = draft.value;
  useEffect(() => {
    if (now) linkTo({ draft: now, options: options.value }).then(setLink, (cause) => say(messageOf(cause)));
  }, [now, options.value]);
  const saving = now?.files.length === 1 ? "Save as a file" : "Save as files";
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      say("Copied.");
    } catch {
      say("This browser would not copy it. Select the link, and copy it by hand.");
    }
  };
  return (
    <>
      <p class="faint">The link holds the whole scenario. Whoever opens it gets a copy of their own.</p>
      <input aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      <div class="row">
        <Button icon={Link} label="Copy the link" class="primary" disabled={!link} onClick={copy} />
        <Button icon={Download} label={saving} onClick={() => now && saveDraft(now)} />
        <span role="status">{status}</span>
      </div>
      {optionsInWords(options.value) && (
        <p class="warning">Only the link carries these settings; a file does not: {optionsInWords(options.value)}.</p>
      )}
    </>
  );
}
