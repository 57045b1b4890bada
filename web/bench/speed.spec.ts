// Prints the page's figures. It asserts none of them: times depend on the machine.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page, test } from "@playwright/test";
import {
  button,
  GROUPS,
  linkOf,
  openText,
  playOnly,
  rate,
  reply,
  settled,
  side,
  submit,
  useCores,
} from "../tests/page";

const TURNS = 5;
const DUELS = 10_000_000;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
const tell = (what: string, times: number[]) =>
  console.log(`${what}: median ${median(times).toFixed(0)} ms, most ${Math.max(...times).toFixed(0)} ms`);

interface Watched {
  first?: number;
  stalls: number[];
}

/** Runs in the page, before its own code. */
function watch() {
  const watched: Watched = { stalls: [0] };
  Object.assign(window, { watched });
  const note = (list: PerformanceObserverEntryList) =>
    watched.stalls.push(...list.getEntries().map((it) => it.duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
  new MutationObserver(() => {
    if (document.querySelector(".rate")) watched.first ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

const watched = (page: Page) => page.evaluate(() => (window as unknown as { watched: Watched }).watched);

/** From a slider's move to the frame that shows its figure. */
function slide(page: Page, to: number) {
  const bonus = side(page, "Lem").getByRole("slider", { name: "Bonus" });
  return bonus.evaluate(async (slider: HTMLInputElement, to) => {
    const figure = () => document.querySelector(".rates")?.textContent;
    const [before, began] = [figure(), performance.now()];
    slider.value = String(to);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    while (figure() === before) await new Promise(requestAnimationFrame);
    return performance.now() - began;
  }, to);
}

test("size", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const size = (some: typeof files) =>
    (some.reduce((sum, it) => sum + gzipSync(readFileSync(join(it.parentPath, it.name))).length, 0) / 1e6).toFixed(2);
  const first = files.filter(({ name }) => !name.startsWith("whole"));
  console.log(`gzipped: ${size(first)} MB for the first answer, ${size(files)} MB for the whole site`);
});

test("opening, with nothing cached", async ({ browser }) => {
  const [firsts, stalls] = [[] as number[], [] as number[]];
  for (let turn = 0; turn < TURNS; turn++) {
    const page = await browser.newPage();
    await page.addInitScript(watch);
    await page.goto(".");
    await page.waitForTimeout(2500);
    await settled(page);
    const { first = Number.NaN, stalls: all } = await watched(page);
    firsts.push(first);
    stalls.push(Math.max(...all));
    await page.close();
  }
  tell("the first answer", firsts);
  tell("the longest stall while opening (0 is under 50)", stalls);
});

for (const play of ["", "skilled"]) {
  test(`sliders, played ${play || "by script"}`, async ({ page }) => {
    await page.addInitScript(watch);
    await page.goto(".");
    await page.getByLabel("Play", { exact: true }).selectOption(play);
    await settled(page);
    const [times, before] = [[] as number[], (await watched(page)).stalls.length];
    for (let to = 1; to <= TURNS; to++) {
      times.push(await slide(page, to));
      await settled(page);
    }
    tell("a new figure", times);
    tell("the longest stall (0 is under 50)", [Math.max(0, ...(await watched(page)).stalls.slice(before))]);
  });
}

for (const [what, cores] of [
  ["scenarios/nobles", 1],
  ["scenarios/nobles", 2],
  ["tests/cases/nobles-rules", 1],
] as const)
  test(`${what} on ${cores} of the cores, against the baseline`, async ({ page }, run) => {
    mkdirSync(run.outputDir, { recursive: true });
    const baseline = run.outputPath("baseline");
    const flags = ["--edition=2024", "-Copt-level=3", "-Ctarget-cpu=native"];
    execFileSync("rustc", [...flags, "../benches/baseline/baseline.rs", "-o", baseline]);
    await page.goto(linkOf(JSON.stringify([{ name: "timed.toml", text: readFileSync(`../${what}.toml`, "utf8") }])));
    await settled(page);
    await useCores(page, cores);
    await playOnly(page, DUELS);
    const [native, ours] = [[] as number[], [] as number[]];
    const timed = async (times: number[], work: () => unknown) => {
      const began = performance.now();
      await work();
      times.push(performance.now() - began);
    };
    for (let seed = 2; seed < 2 + TURNS; seed++) {
      await expect(page.locator(".score")).toHaveAttribute("data-stage", "done");
      await timed(native, () => execFileSync(baseline, [String(DUELS)], { stdio: "pipe" }));
      await page.getByLabel("Seed").fill(String(seed));
      await timed(ours, async () => {
        await page.getByLabel("Seed").blur();
        await page.waitForFunction(() => document.querySelector("[data-stage=done]"), null, { polling: 20 });
      });
    }
    tell("the baseline", native);
    tell("the page, its rough answers included", ours);
    console.log(`${(median(native) / median(ours)).toFixed(2)}x the baseline`);
  });

for (const file of readdirSync("../benches/waits"))
  test(`each question on ${file}, from its defaults, on two workers`, async ({ page }) => {
    test.setTimeout(0);
    await page.goto(".");
    await settled(page);
    await useCores(page, 2);
    const timed = async (what: string, work: () => Promise<unknown>) => {
      const began = performance.now();
      await work();
      console.log(`${what}: ${((performance.now() - began) / 1000).toFixed(1)} s`);
    };
    const text = readFileSync(`../benches/waits/${file}`, "utf8");
    await timed("A first figure", () => openText(page, text).then(() => rate(page).waitFor()));
    await timed("The whole run, after that", () => settled(page));
    const offered = page.getByRole("navigation", { name: "Questions" }).getByRole("button");
    for (const group of Object.keys(GROUPS)) {
      await button(page, group).click();
      const tabs = await offered.allInnerTexts();
      for (const tab of tabs.length > 0 ? tabs : [group]) {
        await button(page, tab).click();
        await timed(tab, () => submit(page).then(() => reply(page).waitFor({ timeout: 600_000 })));
      }
    }
  });
