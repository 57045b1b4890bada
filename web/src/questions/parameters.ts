// What a sweep or a tune can vary, and the values that it starts with.
import { pool } from "../engine/pool";
import type { Draft, Field, Group, Input, Parameter, Setup } from "../engine/types";

export interface Variable extends Pick<Field, "label" | "input"> {
  /** Several keys move together. */
  paths: string[][];
  owner: string;
}

export const nameOf = ({ owner, label }: Variable) => `${owner} › ${label}`;

function fields(groups: Group[], trail: string[] = []): Variable[] {
  return groups.flatMap((group) => {
    const owners = [...trail, group.label].filter((label) => label !== "Sides" && label !== "Members");
    const own = group.fields.filter(({ path, input }) => {
      const isChoice =
        input.kind === "word" && /^[\w-]*$/.test(input.value) && !/^(name|title)$/.test(`${path.at(-1)}`);
      return path[0] !== "expect" && (isChoice || input.kind === "number" || input.kind === "flag");
    });
    const owner = owners.join(" › ");
    return [
      ...own.map(({ path, label, input }) => ({ paths: [path], owner, label, input })),
      ...fields(group.groups, owners),
    ];
  });
}

/** Every field, and then each number that more than one side has, for all of them at once. */
export function variables(form: Group[]): Variable[] {
  const all = fields(form);
  const keyOf = ([top, , ...rest]: string[] = []) => {
    const own = rest[0] === "members" ? rest.slice(2) : rest;
    return top === "sides" && own.length === 1 ? own[0] : undefined;
  };
  const shared = [...new Set(all.flatMap(({ paths }) => keyOf(paths[0]) ?? []))].flatMap((key) => {
    const alike = all.filter(({ paths, input }) => keyOf(paths[0]) === key && input.kind === "number");
    const paths = alike.flatMap((it) => it.paths);
    return alike[0] && new Set(paths.map(([, side]) => side)).size > 1
      ? [{ ...alike[0], paths, owner: "Everyone" }]
      : [];
  });
  return [...all, ...shared];
}

/** What is varied until she chooses: a bonus on checks moves every system's odds. A rule file's may be in no form. */
export function firstAmong(all: Variable[], { bonus }: Setup): Variable | undefined {
  if (!bonus) return all.find(({ input }) => input.kind === "number");
  const input: Input = { kind: "number", value: +bonus.value, min: -Infinity, max: Infinity, step: 1 };
  const unwritten = { paths: [bonus.path], owner: "Checks", label: "Bonus", input };
  return all.find(({ paths }) => paths.join() === bonus.path.join()) ?? unwritten;
}

/** The scenario's own variable for it, or else everyone's level or Hit Dice. */
export const levelAmong = (all: Variable[]) =>
  all.find(({ paths }) => paths.join() === "vars,level") ??
  all.find(({ paths }) => paths.length > 1 && /^(level|hit_dice)$/.test(`${paths[0]?.at(-1)}`));

function stride(input: Input): { now: number; step: number } {
  if (input.kind !== "number") return { now: 0, step: 1 };
  const { value, max, step } = input;
  return { now: value, step: step < 1 ? (max <= 1 ? 0.1 : 0.25) : Math.max(1, Math.round(Math.abs(value) / 10)) };
}

/** Values near its own that the scenario allows, as she would type them. */
export async function usualValues(draft: Draft, { paths, input }: Variable): Promise<string> {
  if (input.kind === "flag") return "false, true";
  if (input.kind !== "number") return (await pool.editing.call("choices", { draft, path: paths[0] ?? [] })).join(", ");
  const { now, step } = stride(input);
  const near = Array.from({ length: 9 }, (_, place) => String(+(now + (place - 4) * step).toFixed(4)));
  const values = await pool.editing.call("allowed", { draft, paths, values: near });
  const isUnbroken =
    values.length > 2 && near.indexOf(values.at(-1) ?? "") - near.indexOf(values[0] ?? "") < values.length;
  return isUnbroken ? `${values[0]} to ${values.at(-1)}${step === 1 ? "" : ` by ${step}`}` : values.join(", ");
}

/** The same as the engine takes it, which writes "0 to 8 by 2" as "0..8:2". */
export function parameter({ paths, label, input }: Variable, typed: string): Parameter {
  const values = typed
    .trim()
    .replaceAll("−", "-")
    .replace(/([\d%])\s+to\s+/gi, "$1..")
    .replace(/([\d%])\s+by\s+/gi, "$1:");
  return { paths, label: paths.length > 1 ? `everyone's ${label.toLowerCase()}` : null, values, ...stride(input) };
}
