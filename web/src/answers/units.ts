import type { Axis, Estimate } from "../engine/types";

const plain = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const tenths = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const signed = new Intl.NumberFormat("en", { maximumFractionDigits: 1, signDisplay: "exceptZero" });

export function onAxis({ unit, names }: Axis, value: number): string {
  if (names.length > 0) return names[value] ?? "";
  if (unit === "share") return `${tenths.format(value * 100)}%`;
  return unit === "points" ? signed.format(value * 100) : plain.format(value);
}

export function withBand(axis: Axis, { value, low, high }: Estimate): string {
  return onAxis(axis, value) + (low < high ? ` (${onAxis(axis, low)} to ${onAxis(axis, high)})` : "");
}
