import { Check, WandSparkles } from "lucide-preact";
import type { Change } from "../answers/Answer";
import { pool } from "../engine/pool";
import type { Edit } from "../engine/types";
import { Button } from "../parts/controls";
import { capital } from "../parts/Prose";
import { isStale, liveScore } from "../state/live";
import { showError } from "../state/notice";
import { change, draft, fingerprint, options, setup, undo } from "../state/scenario";

/** Makes all its settings as one step of Undo. Says whether it did. */
async function apply({ settings }: Change) {
  const [before, asked, { play }] = [draft.peek(), fingerprint.peek(), options.peek()];
  const edits = settings.map((setting): Edit => ({ do: "apply", ...setting }));
  // "All play…" would hide a side's new policy. It is written into every side instead, for the change to overwrite.
  const isSeating = !!play && settings.some(({ path }) => path.at(-1) === "policy");
  for (const { key } of (isSeating && setup.peek()?.sides) || [])
    edits.unshift({ do: "set", path: ["sides", key, "policy"], value: play });
  const after = before && (await pool.editing.call("edit", { draft: before, edits }).catch(showError));
  if (!after || asked !== fingerprint.peek()) return false;
  change({ draft: after, options: { ...options.peek(), play: isSeating ? null : play } });
  return true;
}

/** A change that an answer suggests. */
export function Offer(props: { change: Change; isStale: boolean; isAdvice?: boolean; onMade?: () => void }) {
  const make = async () => (await apply(props.change)) && props.onMade?.();
  return (
    <div class="offer">
      <Button
        icon={WandSparkles}
        label={props.isAdvice ? "Make this change" : "Try it"}
        class={props.isAdvice ? "primary" : ""}
        disabled={props.isStale}
        onClick={make}
      />
      <span>{capital(props.change.says)}</span>
    </div>
  );
}

/** The same once it is made, with the figure that it gave. */
export function Made({ says }: Change) {
  const rates = !isStale.value && liveScore.value?.sides.map(({ name, rate }) => `${name} wins ${rate}`).join(", ");
  return (
    <div class="offer made" role="status">
      <Check />
      <span>
        <b>{rates ? `Done. Now ${rates}.` : "Done. Playing it…"}</b> {capital(says)}
      </span>
      <Button label="Undo it" onClick={undo} />
    </div>
  );
}
