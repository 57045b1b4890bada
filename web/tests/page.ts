import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Every test also fails on an error in the console, which a breach of the security policy is, or a request elsewhere. */
export const test = base.extend<{ opensExample: boolean }>({
  opensExample: [true, { option: true }],
  page: async ({ page, baseURL, opensExample }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const isOwn = request.url().startsWith(baseURL ?? "") || request.url().startsWith("blob:");
      if (!isOwn || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    // Two tests run at once. Those whose subject is the cores ask for more.
    await page.addInitScript(() => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 1, configurable: true });
    });
    if (opensExample) await page.goto(".").then(() => expect(rate(page)).toBeVisible());
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const RETORT = process.env.RETORT ?? "../target/release/retort";

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const rate = (page: Page) => page.locator(".rate").first();
export const editor = (page: Page) => page.locator(".cm-content");
export const side = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

/** Learning can take a while. */
export async function settled(page: Page) {
  await expect(page.locator(".score")).toHaveAttribute("data-stage", "done", { timeout: 150_000 });
}

export async function start(page: Page, name: string) {
  await button(page, "New").click();
  await page.getByText("Examples, from every system").click();
  const example = page.locator(`[data-name="${name}"]`).first();
  const title = await example.locator("strong").innerText();
  await example.click();
  await expect(page.locator("h1")).toHaveText(title);
}

/** The scenario's own file, as it is stored. */
export const text = (page: Page) =>
  page.evaluate((): string => {
    const stored = (key: string) => JSON.parse(localStorage.getItem(`retort 1 ${key}`) ?? "null");
    return stored(`scenario ${stored("open")}`).draft.files[0].text;
  });

export const linkOf = (text: string) => `#s=${deflateSync(text).toString("base64url")}`;

export async function openText(page: Page, text: string) {
  await page.goto(linkOf(JSON.stringify([{ name: "mine.toml", text }])));
  await expect(page.locator("h1")).toHaveText(/title = "(.*)"/.exec(text)?.[1] ?? "mine");
}

export const GROUPS = {
  "Balance it": ["Tune", "Sweep", "Worth", "Assign skills"],
  "Play it well": ["Plan", "Concede or raise", "Best move", "Tournament", "Replay", "Exact odds"],
  "Print it": ["Report", "Table pages"],
};

export async function openTab(page: Page, tab: string) {
  await button(page, Object.entries(GROUPS).find(([, tabs]) => tabs.includes(tab))?.[0] ?? tab).click();
  if (tab !== "Overview") await button(page.getByRole("navigation", { name: "Questions" }), tab).click();
}

export const submit = (page: Page) => page.locator(".question:visible [type=submit]").click();
export const reply = (page: Page) => page.locator(".reply:visible");

export async function ask(page: Page, tab: string) {
  await openTab(page, tab);
  await submit(page);
  await expect(page.locator(".reply:visible:not(.is-stale)")).toBeVisible({ timeout: 150_000 });
}

export async function unfold(page: Page) {
  await reply(page).evaluate((reply) => reply.querySelector(".behind")?.setAttribute("open", ""));
}

/** Keeps the open scenario's questions quick. */
export async function playOnly(page: Page, duels: number) {
  const control = button(page, "Count and seed");
  if ((await control.getAttribute("aria-expanded")) === "false") await control.click();
  await page.getByLabel("for each answer").fill(String(duels));
  await page.getByLabel("for each answer").blur();
}

export async function saved(page: Page, control: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}

/** Runs the command, and gives the folder of its files. */
export async function command(line: string) {
  const out = base.info().outputPath(line.replaceAll(/\W+/g, "-"));
  await promisify(execFile)(RETORT, [...line.split(" "), "--out", out]);
  return out;
}

/** Every CSV file of the answer must be the very one in the command's folder. */
export async function expectFilesOf(page: Page, folder: Promise<string>) {
  await unfold(page);
  const names = await reply(page).locator(".files button").allInnerTexts();
  const tables = names.map((name) => name.trim()).filter((name) => name.endsWith(".csv"));
  expect(tables.length).toBeGreaterThan(0);
  // A browser lets a page start only a few downloads a second, so each is read as it is handed over.
  await page.evaluate(() => {
    URL.createObjectURL = (handed) => Object.assign(window, { handed }) && "";
    HTMLAnchorElement.prototype.click = () => {};
  });
  for (const name of tables) {
    await button(reply(page), name).dispatchEvent("click");
    const text = await page.evaluate(() => (window as unknown as { handed: Blob }).handed.text());
    expect(text, name).toBe(readFileSync(`${await folder}/${name}`, "utf8").replace(/^\uFEFF/, ""));
  }
}

/** Has the page use so many workers. What it gives back checks that some work is shared among them, and by no retry. */
export async function useCores(page: Page, cores: number) {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.evaluate((value) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value });
    const [calls, { postMessage }] = [[] as unknown[], Worker.prototype];
    Worker.prototype.postMessage = function (message) {
      if (message.team) calls.push(message.size);
      postMessage.call(this, message);
    };
    navigator.serviceWorker.addEventListener("message", () => calls.push("letter"));
    Object.assign(window, { calls });
  }, cores);
  const calls = () => page.evaluate(() => (window as unknown as { calls: unknown[] }).calls.splice(0));
  return async (work: () => Promise<unknown>) => {
    await calls();
    await work();
    expect(new Set(await calls())).toEqual(new Set([cores, "letter"]));
  };
}

/** A flag, a command, a dotted key or a stray backtick. */
export const JARGON = /`|--[a-z]|\bretort (run|new|[a-z]+ \S+\.toml)|\b(sides|rules|audience|vars|policies)\.[a-z]/;
