// Who plays, in words.
import type { Options, Setup } from "../engine/types";
import { capital, spoken } from "../parts/Prose";

const list = new Intl.ListFormat("en-GB");
const isLearnt = (policy: string) => policy === "skilled" || policy === "expert";

export const hasLearner = (setup: Setup | null, { play }: Options) =>
  !!setup?.sides.some(({ policy }) => isLearnt(play ?? policy));

export function whoPlays(setup: Setup | null, { play }: Options): string {
  const sides = setup?.sides.map(({ name, policy }) => ({ name, policy: play ?? policy })) ?? [];
  const policies = new Set(sides.flatMap(({ policy }) => policy || []));
  const each = [...policies].map((policy) => {
    const names = sides.filter((side) => side.policy === policy).map(({ name }) => name);
    const verb = `${isLearnt(policy) ? "play" : "follow"}${names.length > 1 ? "" : "s"}`;
    return `${list.format(names)} ${verb} ${isLearnt(policy) ? `as ${policy} players do` : `the script “${spoken(policy)}”`}`;
  });
  return each.length > 0 ? capital(`${each.join("; ")}.`) : "";
}

/** Empty if all are as usual. */
export function optionsInWords({ play, duels, seed }: Options = {}): string {
  const each = [play && `all play ${spoken(play)}`, duels && `a count of ${duels.toLocaleString("en")}`];
  return [...each, typeof seed === "number" && `seed ${seed}`].filter(Boolean).join(", ");
}
