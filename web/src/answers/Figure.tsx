import { pool } from "../engine/pool";
import type { Chart, Plot } from "../engine/types";
import { coloured, isDashed } from "../parts/colour";
import { Button } from "../parts/controls";
import { download } from "../parts/download";
import { capital, Prose } from "../parts/Prose";
import { Explained } from "../start/Terms";
import { showError } from "../state/notice";
import { Canvas } from "./Canvas";
import { onAxis, withBand } from "./units";

type Of<K extends string> = Extract<Plot, Record<K, unknown>>[K];

export function Figure({ chart }: { chart: Chart }) {
  const saveAs = (ending: string) => () =>
    pool.files
      .call("picture", { chart, ending })
      .then((bytes) => download(`${chart.name}.${ending}`, bytes), showError);
  return (
    <figure class="card">
      <div class="figure-head">
        <Prose as="h2" text={chart.title} />
        <Button label="SVG" class="quiet" title="Save this chart" onClick={saveAs("svg")} />
        <Button label="PNG" class="quiet" title="Save this chart" onClick={saveAs("png")} />
      </div>
      <Drawn plot={chart.plot} title={chart.title} />
      <Explained as="figcaption" text={chart.caption} />
    </figure>
  );
}

function Drawn({ plot, title, scale }: { plot: Plot; title: string; scale?: Plot[] }) {
  if ("bars" in plot) return <Bars {...plot.bars} />;
  if ("stacked" in plot) return <Stacked {...plot.stacked} />;
  if ("heat" in plot) return <Heat {...plot.heat} />;
  if ("panels" in plot) {
    return (
      <div class="figures">
        {plot.panels.map(([name, panel]) => (
          <div key={name}>
            <b>{name}</b>
            <Drawn plot={panel} title={name} scale={plot.panels.map(([, it]) => it)} />
          </div>
        ))}
      </div>
    );
  }
  const drawing = "lines" in plot ? plot.lines : plot.columns;
  const alike = scale?.flatMap((it) => ("lines" in it ? it.lines.series : []));
  return (
    <>
      <Legend keys={drawing.series} hasLines={"lines" in plot} />
      <Canvas drawing={drawing} hasColumns={"columns" in plot} title={title} alike={alike} />
    </>
  );
}

function Legend({ keys, hasLines }: { keys: { label: string; colour: number }[]; hasLines?: boolean }) {
  const swatch = (place: number) => (hasLines ? `swatch line ${isDashed(keys, place) ? "dashed" : ""}` : "swatch");
  const items = keys.map(({ label, colour }, place) => (
    <li key={place}>
      <i class={swatch(place)} style={coloured(colour)} /> {label}
    </li>
  ));
  return <ul class="legend">{items.filter((_, place) => keys[place]?.label)}</ul>;
}

function Bars({ axis, bars }: Of<"bars">) {
  const min = Math.min(0, ...bars.map(({ estimate }) => estimate.low));
  const width = Math.max(0, ...bars.map(({ estimate }) => estimate.high)) - min || 1;
  const between = (one: number, other: number) => ({
    left: `${(100 * (Math.min(one, other) - min)) / width}%`,
    width: `max(1px, ${(100 * Math.abs(one - other)) / width}%)`,
  });
  return (
    <>
      <ul class="bars">
        {bars.map(({ label, estimate, colour }, place) => (
          <li key={place} title={withBand(axis, estimate)} style={coloured(colour)}>
            <span>{label}</span>
            <span class="track">
              <i class="zero" style={between(0, 0)} />
              <i class="bar" style={between(0, estimate.value)} />
              <i class="whisker" style={between(estimate.low, estimate.high)} />
            </span>
            <b>{onAxis(axis, estimate.value)}</b>
          </li>
        ))}
      </ul>
      <p class="axis">{capital(axis.label)}</p>
    </>
  );
}

function Stacked({ axis, parts, rows }: Of<"stacked">) {
  const sum = (shares: number[]) => shares.reduce((all, share) => all + share, 0);
  const max = Math.max(...rows.map(([, shares]) => sum(shares))) || 1;
  return (
    <>
      <Legend keys={parts.map((label, colour) => ({ label, colour }))} />
      <ul class="bars">
        {rows.map(([label, shares], place) => (
          <li key={place}>
            <span>{label}</span>
            <span class="track">
              {shares.map((share, part) => (
                <i
                  key={part}
                  title={`${parts[part]}: ${onAxis(axis, share)}`}
                  style={{ ...coloured(part), width: `${(100 * share) / max}%` }}
                />
              ))}
            </span>
            <b>{onAxis(axis, sum(shares))}</b>
          </li>
        ))}
      </ul>
    </>
  );
}

/** A page that laid out more cells than this would stall. */
const MAX_CELLS = 1600;

function Heat({ x, y, scale, middle, cells }: Of<"heat">) {
  const all = cells.flat();
  if (all.length > MAX_CELLS) return <p>This map is too large to show here. Save it as SVG or PNG.</p>;
  const reach = Math.max(...all.map((cell) => Math.abs((cell?.value ?? middle) - middle))) || 1;
  const shade = (value: number) => ({
    ...coloured(value < middle ? 3 : 0),
    "--depth": `${(58 * Math.abs(value - middle)) / reach}%`,
  });
  return (
    <div
      class="heat"
      data-crowded={x.names.length > 9}
      data-wordy={x.names.some((name) => name.length > 5)}
      style={{ "--columns": x.names.length }}
    >
      <p class="heat-key">
        <i style={shade(middle - reach)} /> <span>{capital(scale.label)}</span> <i style={shade(middle + reach)} />
        <small>under {onAxis(scale, middle)}</small> <small>over {onAxis(scale, middle)}</small>
      </p>
      <table>
        <caption class="axis">{capital(x.label)}</caption>
        <thead>
          <tr>
            <th>{capital(y.label) || <span class="unseen">Row</span>}</th>
            {x.names.map((name, place) => (
              <th key={place}>
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {cells.map((row, place) => (
            <tr key={place}>
              <th scope="row">{y.names[place]}</th>
              {row.map((cell, column) => (
                <td key={column} style={shade(cell?.value ?? middle)} title={cell ? onAxis(scale, cell.value) : ""}>
                  <span class={cell?.text.length === 1 ? "mark" : ""}>{cell?.text}</span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
