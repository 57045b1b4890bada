import type { ComponentChildren } from "preact";
import type { Block, Reply } from "../engine/types";
import { Prose } from "../parts/Prose";
import { Explained } from "../start/Terms";
import { Behind, Blocks, Sections } from "./Findings";
import { Printable } from "./Printable";

export type Change = Extract<Block, { change: unknown }>["change"];

interface Props {
  reply: Reply;
  isStale: boolean;
  /** Shows a suggested change. One that follows a warning is not advice, but something to try. */
  offer: (change: Change, isAdvice: boolean) => ComponentChildren;
}

/** Its sentence, what to do about it, one chart, and any warnings. The rest is folded away. */
export function Answer({ reply: { sections, pages, files, players }, isStale, offer }: Props) {
  const all = sections.flatMap(({ blocks }) => blocks);
  const is = (kind: string, place: number) => kind in (all[place] ?? {});
  // Pages for the table speak for themselves.
  const lead = pages.length > 1 ? undefined : all.find((block) => "text" in block);
  const chart = pages.length > 0 ? undefined : all.find((block) => "chart" in block);
  const warnings = all.filter((_, at) => is("warning", at) || (is("change", at) && is("warning", at - 1)));
  // What comes just before a change says what it is for.
  const advice = all.filter(
    (it, at) => (is("change", at) || is("change", at + 1)) && it !== lead && !warnings.includes(it),
  );
  const isLeft = (block: Block) => ![lead, chart, ...advice, ...warnings].includes(block);
  const rest = <Sections sections={sections.map((it) => ({ ...it, blocks: it.blocks.filter(isLeft) }))} />;
  const show = (blocks: Block[]) =>
    blocks.map((it, place) =>
      "change" in it ? offer(it.change, blocks === advice) : <Blocks key={place} blocks={[it]} />,
    );
  const [, large = "", small = ""] = /^(.{40,}?\.)\s+(.*)$/s.exec(lead?.text ?? "") ?? ["", lead?.text];
  return (
    <div class={isStale ? "reply stack is-stale" : "reply stack"}>
      {lead && (
        <div>
          <Explained as="p" class="lead" text={large} />
          <p>
            <Explained text={small} /> <Prose as="span" class="faint" text={players} />
          </p>
        </div>
      )}
      {show(advice)}
      {chart && <Blocks blocks={[chart]} />}
      {show(warnings)}
      {pages.map((page) => (
        <Printable key={page.text} page={page} isStale={isStale} />
      ))}
      {!chart && pages.length === 0 && rest}
      {(chart || files.length > 0) && (
        <Behind files={files} isStale={isStale}>
          {chart && rest}
        </Behind>
      )}
    </div>
  );
}
