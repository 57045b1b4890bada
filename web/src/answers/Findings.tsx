import { Download } from "lucide-preact";
import { Fragment, type RenderableProps } from "preact";
import type { Block, Cell, Section, Table, TextFile } from "../engine/types";
import { Button } from "../parts/controls";
import { download } from "../parts/download";
import { capital, Prose } from "../parts/Prose";
import { Explained } from "../start/Terms";
import { Figure } from "./Figure";

/** On a screen, a chart goes before the tables that it draws. */
function chartsFirst(blocks: Block[]) {
  const at = blocks.findIndex((block) => "shown" in block || "chart" in block);
  const [before, rest] = [blocks.slice(0, Math.max(0, at)), blocks.slice(Math.max(0, at))];
  return [...before, ...rest.filter((block) => "chart" in block), ...rest.filter((block) => !("chart" in block))];
}

export function Sections({ sections }: { sections: Section[] }) {
  return sections
    .filter(({ blocks }) => blocks.length > 0)
    .map(({ heading, blocks }, place) => (
      <Fragment key={place}>
        {heading && <Prose as="h2" text={heading} />}
        <Blocks blocks={chartsFirst(blocks)} />
      </Fragment>
    ));
}

export function Blocks({ blocks }: { blocks: Block[] }) {
  return blocks.map((block, place) => <Shown key={place} block={block} />);
}

function Shown({ block }: { block: Block }) {
  if ("chart" in block) return <Figure chart={block.chart} />;
  if ("shown" in block) return <Rows table={block.shown} />;
  if ("verbatim" in block) return <pre class="card">{block.verbatim}</pre>;
  if ("warning" in block) return <Explained as="p" class="warning" text={block.warning} />;
  return "text" in block ? <Explained as="p" class="" text={block.text} /> : null;
}

const isFigure = (cell: Cell | undefined) => typeof cell === "object" && !("text" in cell);
const inWords = (cell: Cell) => (cell === "empty" ? "" : String(Object.values(cell)[0]));

function Rows({ table: { columns, rows } }: { table: Table }) {
  const kinds = columns.map((_, column) => (rows.some((row) => isFigure(row[column])) ? "figure" : ""));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, so the keyboard must reach it
    <div class="scrolls card" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((name, column) =>
              name ? (
                <th key={column} class={kinds[column]}>
                  {capital(name)}
                </th>
              ) : (
                <td key={column} />
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={place}>
              {row.map((cell, column) => (
                <Prose as="td" key={column} class={kinds[column]} text={inWords(cell)} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** What an answer folds away: the rest of it, and then its files. */
export function Behind({ files, isStale, children }: RenderableProps<{ files: TextFile[]; isStale: boolean }>) {
  return (
    <details class="behind">
      <summary>The figures behind it</summary>
      <div class="stack">
        {children}
        <div class="row files">
          {files.map(({ name, text }) => (
            <Button icon={Download} label={name} key={name} disabled={isStale} onClick={() => download(name, text)} />
          ))}
        </div>
      </div>
    </details>
  );
}
