import { signal } from "@preact/signals";
import {
  BarController,
  BarElement,
  Chart,
  type ChartDataset,
  type ChartOptions,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { useEffect, useRef } from "preact/hooks";
import type { Axis, Estimate, Series } from "../engine/types";
import { colourName, isDashed } from "../parts/colour";
import { capital } from "../parts/Prose";
import { onAxis, withBand } from "./units";

Chart.register(BarController, BarElement, Filler, LinearScale, LineController, LineElement, PointElement, Tooltip);

const dark = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(dark.matches);
dark.addEventListener("change", () => {
  isDark.value = dark.matches;
});

interface Props {
  drawing: { x: Axis; y: Axis; series: Series[]; level?: number | null };
  hasColumns: boolean;
  title: string;
  /** The series of the other panels, whose scale it shares. */
  alike?: Series[];
}

type Kind = "line" | "bar";
type Spot = { x: number; y: number; estimate?: Estimate };

export function Canvas(props: Props) {
  const [element, chart] = [useRef<HTMLCanvasElement>(null), useRef<Chart<Kind, Spot[]> | null>(null)];
  useEffect(() => () => chart.current?.destroy(), []);
  // Each chart is drawn in a task of its own, and only the latest of its versions.
  useEffect(() => {
    const draw = () => {
      if (!element.current) return;
      const config = { data: { datasets: datasets(props) }, options: options(props) };
      Chart.defaults.font.family = getComputedStyle(document.documentElement).fontFamily;
      if (chart.current) Object.assign(chart.current, config).update();
      else chart.current = new Chart(element.current, { type: "line", ...config });
    };
    const timer = setTimeout(draw);
    return () => clearTimeout(timer);
  }, [props.drawing, isDark.value]);
  return (
    <div class="canvas">
      <canvas ref={element} role="img" aria-label={`${props.title}. Its numbers are in the CSV files below.`} />
    </div>
  );
}

const paint = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(name);

function datasets({ drawing: { series, level }, hasColumns }: Props): ChartDataset<Kind, Spot[]>[] {
  const unseen = { type: "line", borderWidth: 0, pointRadius: 0, pointHoverRadius: 0 } as const;
  const sets = series.flatMap(({ label, colour, points }, place): ChartDataset<Kind, Spot[]>[] => {
    const ink = paint(colourName(colour));
    const data = points.map(({ x, y }) => ({ x, y: y.value, estimate: y }));
    if (hasColumns)
      return [{ type: "bar", label, data, backgroundColor: ink, barPercentage: 1, categoryPercentage: 0.86 }];
    const edge = (end: "low" | "high") => points.map(({ x, y }) => ({ x, y: y[end] }));
    const borderDash = isDashed(series, place) ? [6, 4] : [];
    const pointRadius = points.length > 12 ? 0 : 2;
    return [
      { type: "line", label, data, borderColor: ink, backgroundColor: ink, borderWidth: 2.5, borderDash, pointRadius },
      { ...unseen, data: edge("low") },
      { ...unseen, data: edge("high"), fill: "-1", backgroundColor: `${ink}2b` },
    ];
  });
  if (typeof level !== "number") return sets;
  const data = (series[0]?.points ?? []).map(({ x }) => ({ x, y: level }));
  return [...sets, { ...unseen, data, borderColor: paint("--faint"), borderDash: [4, 4], borderWidth: 1 }];
}

function options({ drawing: { x, y }, hasColumns, alike }: Props): ChartOptions<Kind> {
  const color = paint("--faint");
  const scale = (axis: Axis) => ({
    type: "linear" as const,
    title: { display: true, text: capital(axis.label), color },
    border: { color: paint("--edge") },
    ticks: {
      color,
      includeBounds: false,
      autoSkipPadding: 16,
      maxTicksLimit: axis === x ? 11 : 6,
      precision: axis.unit === "whole" ? 0 : undefined,
      callback: (value: number | string) => onAxis(axis, +value),
    },
  });
  const heights = alike?.flatMap(({ points }) => points.flatMap(({ y }) => [y.low, y.high]));
  const shared = heights && { suggestedMin: Math.min(...heights), suggestedMax: Math.max(...heights) };
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    interaction: { mode: "nearest", axis: "x", intersect: false },
    scales: {
      x: { ...scale(x), bounds: "data", offset: hasColumns, stacked: hasColumns, grid: { display: false } },
      y: { ...scale(y), ...shared, stacked: hasColumns, grid: { color: paint("--rule") } },
    },
    plugins: {
      tooltip: {
        filter: ({ raw }) => !!(raw as Spot).estimate,
        callbacks: {
          title: ([first]) => (first ? `${capital(x.label)}: ${onAxis(x, (first.raw as Spot).x)}` : ""),
          label: ({ dataset, raw }) => {
            const { estimate } = raw as Spot;
            return estimate && `${dataset.label}: ${withBand(y, estimate)}`;
          },
        },
      },
    },
  };
}
