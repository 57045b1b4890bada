import type { Block } from "../engine/types";
import { Prose } from "../parts/Prose";
import { Offer } from "../questions/Offer";
import { overview } from "../state/live";
import { fingerprint } from "../state/scenario";
import { Behind, Blocks } from "./Findings";

const isChart = (block: Block) => "chart" in block;
const isWarning = (block: Block) => "warning" in block;

/** The rest of the live answer. The score above it already tells who wins. */
export function Overview() {
  if (!overview.value) return null;
  const { sections, files, players } = overview.value.reply;
  const isStale = overview.value.fingerprint !== fingerprint.value;
  const blocks = sections.flatMap((section) => section.blocks);
  const charts = blocks.filter(isChart).filter(({ chart }) => chart.name !== "win_rates");
  return (
    <div class={isStale ? "reply stack is-stale" : "reply stack"}>
      <div class="figures">
        <Blocks blocks={charts} />
      </div>
      <Blocks blocks={blocks.filter(isWarning)} />
      {blocks.map((it, place) => "change" in it && <Offer key={place} change={it.change} isStale={isStale} />)}
      {players && <Prose as="p" class="faint" text={players} />}
      <Behind files={files} isStale={isStale}>
        <Blocks blocks={blocks.filter((block) => !isChart(block) && !isWarning(block))} />
      </Behind>
    </div>
  );
}
