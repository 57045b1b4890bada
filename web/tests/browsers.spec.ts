// What a visitor does first, in the system's own Firefox and WebKitGTK. Playwright drives only its own builds of those.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Builder, By, Key, type WebDriver } from "selenium-webdriver";
import { command } from "./page";

const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: process.env.FIREFOX, args: ["-headless"] },
    },
  },
  WebKitGTK: { driver: "xvfb-run -a WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  test(`the first answer, a link, a reload and a turn at the table, in ${name}`, async ({ baseURL }) => {
    const port = Number(new URL(baseURL ?? "").port) + 1 + test.info().parallelIndex;
    const server = spawn(`${driver} --port=${port}`, { shell: true, detached: true, stdio: "ignore" });
    try {
      const address = `http://127.0.0.1:${port}`;
      await expect(() => fetch(`${address}/status`)).toPass({ timeout: 30_000 });
      const browser = await new Builder().usingServer(address).withCapabilities(capabilities).build();
      await visit(browser, baseURL ?? "").finally(() => browser.quit());
    } finally {
      if (server.pid && server.exitCode === null) process.kill(-server.pid);
    }
  });
}

async function visit(browser: WebDriver, site: string) {
  const run = <T>(script: string, ...values: unknown[]) => browser.executeScript<T>(script, ...values);
  const read = (selector: string) =>
    run<string>("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
  const shows = (selector: string, words: RegExp) => expect.poll(() => read(selector)).toMatch(words);
  const click = (source: string, within: string) => {
    const all = [...document.querySelectorAll<HTMLElement>(`${within} button:enabled`)];
    const found = all.find((it) => new RegExp(source).test(it.textContent?.trim() || it.title));
    found?.click();
    return !!found;
  };
  const press = (words: RegExp, within = "body") =>
    expect.poll(() => browser.executeScript(click, words.source, within), words.source).toBe(true);
  await browser.manage().window().setRect({ width: 1280, height: 900 });
  await browser.get(site);
  await shows(".rate", /^14\.71%$/);

  await browser.findElement(By.css("[type=range]")).sendKeys(Key.ARROW_RIGHT);
  await shows(".rate", /^2\d/);
  await press(/^Share$/);
  const link = await browser.wait(
    () => run<string>("return document.querySelector('[aria-label=Link]')?.value"),
    30_000,
  );
  await press(/^Close$/);
  await press(/^Undo$/);
  await shows(".rate", /^1\d/);
  await run("location.assign(arguments[0])", link);
  await shows(".rate", /^2\d/);
  await expect.poll(() => run("return !!navigator.serviceWorker.controller")).toBe(true);
  // The driver's own reload goes past the service worker in Firefox.
  await browser.get(site);
  await shows("[data-stage=done] .rate", /^2\d/);

  // The same run again, to see that two workers share it. Its file is read as the page hands it to the browser.
  await run(`
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    const { postMessage } = Worker.prototype;
    window.sizes = [];
    Worker.prototype.postMessage = function (it) { it.name === "ask" && sizes.push(it.size); postMessage.call(this, it) };
    URL.createObjectURL = (handed) => Object.assign(window, { handed }) && "";
    HTMLAnchorElement.prototype.click = () => {};`);
  await press(/^Pin to compare$/);
  await shows("[data-stage=done] .difference", /points/);
  expect(await run("return sizes")).toEqual([2, 2]);
  await press(/^summary\.csv$/);
  const out = await command("run nobles --set sides.lem.bonus=1");
  expect(await run("return handed.text()")).toBe(readFileSync(`${out}/summary.csv`, "utf8"));

  await press(/^At the table$/);
  await press(/^Start the/);
  for (const words of [/^Wit(?!,)/, /^12$/]) await press(words, ".turn:not(.is-locked)");
  await shows(".prompt", /Wit stands at \d+/);
}
