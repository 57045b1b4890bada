// Opens pages in headless Chromium, and fails on a console error, a request or a sideways scroll.
// With --one-sheet, it also prints each, and fails if that takes a second sheet of A4 or Letter.
import { mkdirSync } from "node:fs";
import { join, parse } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { type Browser, chromium } from "playwright-core";

const SCHEMES = ["light", "dark"] as const;
const VIEWS = [375, 1200].flatMap((width) => SCHEMES.map((scheme) => ({ width, scheme })));
const PAPERS = ["A4", "Letter"];

type View = (typeof VIEWS)[number];

async function faultsOf(browser: Browser, file: string, view: View, screenshot?: string): Promise<string[]> {
  const faults: string[] = [];
  const address = pathToFileURL(file).href;
  const viewport = { width: view.width, height: 800 };
  const page = await browser.newPage({ viewport, colorScheme: view.scheme, offline: true });
  page.on("pageerror", (error) => faults.push(`script error: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") faults.push(`console error: ${message.text()}`);
  });
  // A request is noted and stopped before it leaves the browser.
  await page.route("**/*", (route) => {
    if (route.request().url() === address) return route.continue();
    faults.push(`request: ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(address);
  faults.push(...(await page.evaluate(layoutFaults)));
  if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });
  await page.close();
  return faults;
}

/** Runs in the page. On a phone, no part of it may scroll sideways either. */
function layoutFaults(): string[] {
  const root = document.documentElement;
  const parts = root.clientWidth < 600 ? [...document.body.querySelectorAll("*")] : [];
  return [root, ...parts.filter((part) => getComputedStyle(part).overflowX === "auto")]
    .filter((part) => part.scrollWidth > part.clientWidth)
    .map((part) => `sideways scroll: <${part.localName}> needs ${part.scrollWidth} px of ${part.clientWidth}`);
}

async function sheetFaults(browser: Browser, file: string): Promise<string[]> {
  const faults: string[] = [];
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(file).href);
  for (const format of PAPERS) {
    const sheets = (await page.pdf({ format })).toString("latin1").match(/\/Type\s*\/Page\b/g)?.length;
    if (sheets !== 1) faults.push(`${file}: too long: ${sheets} sheets of ${format}`);
  }
  await page.close();
  return faults;
}

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { browser: { type: "string" }, screenshots: { type: "string" }, "one-sheet": { type: "boolean" } },
});
if (files.length === 0 || !values.browser) {
  console.error("usage: .ci/page-check/run [--one-sheet] [--screenshots FOLDER] PAGE.html...");
  process.exit(2);
}
if (values.screenshots) mkdirSync(values.screenshots, { recursive: true });

const browser = await chromium.launch({ executablePath: values.browser });
for (const [index, file] of files.entries()) {
  const faults = values["one-sheet"] ? await sheetFaults(browser, file) : [];
  for (const view of VIEWS) {
    // Numbered, since every report has the same name.
    const name = `${index + 1}-${parse(file).name}-${view.width}-${view.scheme}.png`;
    const found = await faultsOf(browser, file, view, values.screenshots && join(values.screenshots, name));
    faults.push(...found.map((fault) => `${file} (${view.width} px, ${view.scheme}): ${fault}`));
  }
  console.log(faults.length > 0 ? faults.join("\n") : `${file}: ok`);
  if (faults.length > 0) process.exitCode = 1;
}
await browser.close();
