import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Every test also fails on an error in the console, which a breach of the security policy is, or a request elsewhere. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const isOwn = request.url().startsWith(baseURL ?? "") || request.url().startsWith("blob:");
      if (!isOwn || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    await page.goto(".");
    await expect(rate(page)).toBeVisible();
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const rate = (page: Page) => page.locator(".rate").first();
export const editor = (page: Page) => page.locator(".cm-content");
export const side = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

/** Preparing skilled players can take a while. */
export async function sharp(page: Page) {
  await expect(page.locator(".score")).toHaveAttribute("data-stage", /sharp|done/, { timeout: 150_000 });
}

export async function start(page: Page, name: string) {
  await button(page, "New").click();
  await page.locator(`[data-name="${name}"]`).first().click();
  await expect(page.locator(".pane.text .tabs")).toContainText(`${name}.toml`);
}

/** Keeps questions quick. */
export async function playOnly(page: Page, duels: number) {
  await button(page, "Count and seed").click();
  await page.getByLabel("for each answer").fill(String(duels));
  await page.getByLabel("for each answer").blur();
}

export async function saved(page: Page, control: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path());
}
