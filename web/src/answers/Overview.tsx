import type { Block } from "../engine/types";
import { reply, stage } from "../state/live";
import { Blocks, Files, Sections } from "./Findings";

const isChart = (block: Block) => "chart" in block;
const isWarning = (block: Block) => "warning" in block;

/** The rest of the live answer. The score above it already tells who wins. */
export function Overview() {
  if (!reply.value) return null;
  const { sections, closing, files } = reply.value;
  const blocks = sections.flatMap((section) => section.blocks);
  const charts = blocks.filter(isChart).filter(({ chart }) => chart.name !== "win_rates");
  return (
    <div class="stack">
      <div class="figures">
        <Blocks blocks={charts} />
      </div>
      <Sections sections={closing} />
      <Blocks blocks={blocks.filter(isWarning)} />
      <Blocks blocks={blocks.filter((block) => !isChart(block) && !isWarning(block))} />
      <Files files={files} isReady={stage.value !== "stale"} />
    </div>
  );
}
