// Nothing is lost or changed in silence.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  ask,
  button,
  openTab,
  openText,
  playOnly,
  RETORT,
  rate,
  reply,
  saved,
  settled,
  side,
  start,
  submit,
  test,
  text,
} from "./page";

const bonus = (page: Page, name = "Lem") => side(page, name).getByRole("slider", { name: "Bonus" });
const rows = (page: Page) => page.locator(".scenarios:visible .start");
const herald = readFileSync("../crates/import/tests/data/herald.txt", "utf8");
/** Made by the page of the first release. */
const released: { links: string[]; storage: Record<string, string> } = JSON.parse(
  readFileSync("tests/stored/release-1.json", "utf8"),
);

async function slide(page: Page, to: number, name = "Lem") {
  await bonus(page, name).fill(String(to));
  await expect.poll(() => text(page)).toContain(`bonus = ${to}`);
}

async function paste(page: Page, block: string) {
  await page.getByLabel("Paste a Pathfinder").fill(block);
  await button(page, "Read it").dblclick();
  await expect(page.getByLabel("Paste a Pathfinder")).toHaveValue("");
}

test("the last release's links and saved work open whole", async ({ page }) => {
  for (const link of released.links) {
    const files = JSON.parse(inflateSync(Buffer.from(link.slice(3), "base64url")).toString());
    await page.goto(link);
    await expect.poll(() => text(page)).toBe(files[0].text);
    await expect(page.locator(".fold.card").first()).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await button(page, "Text").click();
    await expect(page.getByRole("navigation", { name: "Files" }).getByRole("button")).toHaveCount(files.length);
    await button(page, "Set up").click();
  }
  await page.evaluate((storage) => {
    localStorage.clear();
    Object.assign(localStorage, storage);
  }, released.storage);
  await page.reload();
  await expect(bonus(page, "Lém 🎲")).toHaveValue("4");
  await expect(page.locator(".difference").first()).toContainText(/^\+5\d/);
  await page.locator("h1 button").click();
  await expect(rows(page)).toHaveText([/^Lem against/, /^A debate/, /^The trial/]);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(released.storage);
});

test("who plays, the count and the seed belong to the scenario, and to its link", async ({ page, browser }) => {
  await playOnly(page, 3000);
  await page.getByLabel("Seed of the dice").fill("7");
  await page.getByLabel("Seed of the dice").blur();
  await page.getByLabel("Play", { exact: true }).selectOption("gambler");
  await settled(page);
  const score = (page: Page) => page.locator(".score").innerText();
  const sent = await score(page);
  expect(sent).toMatch(/3,000 duels.*“gambler”.*Seed 7/);
  await page.reload();
  await expect.poll(() => score(page)).toBe(sent);

  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("a file does not: all play gambler, a count of 3,000, seed 7");
  await expect(page.getByLabel("Link")).toHaveValue(/#s=/);
  const reader = await browser.newPage();
  await reader.goto(await page.getByLabel("Link").inputValue());
  await expect.poll(() => score(reader)).toBe(sent);
  await reader.close();

  await page.keyboard.press("Escape");
  await start(page, "nobles");
  await expect(rate(page)).toHaveText("14.71%");
});

test("a deleted scenario can be restored, even after a double click and a reload", async ({ page }) => {
  await slide(page, 5);
  await start(page, "book-example");
  await page.locator("h1 button").click();
  await button(page, "Delete").last().dblclick();
  await expect(rows(page)).toHaveText([/^The book's example/]);
  await page.reload();
  await page.locator("h1 button").click();
  await page.getByText("The bin (1)").click();
  await button(page, "Restore").click();
  await rows(page).filter({ hasText: "Lem against" }).click();
  await expect(bonus(page)).toHaveValue("5");
});

test("a backup restores everything, overwrites nothing, and is refused if damaged", async ({ page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => !!Object.assign(window, { hasAsked: true });
  });
  await slide(page, 5);
  expect(await page.evaluate(() => "hasAsked" in window)).toBe(true);
  await page.evaluate(() => localStorage.setItem(`retort 1 notes ${JSON.parse(localStorage["retort 1 open"])}`, "[1]"));
  await page.locator("h1 button").click();
  const buffer = await saved(page, button(page, "Back up everything"));
  const restore = (buffer: Buffer) =>
    page.getByLabel("Restore a backup").setInputFiles({ name: "b.json", mimeType: "application/json", buffer });
  await page.keyboard.press("Escape");
  await slide(page, 6);
  await page.locator("h1 button").click();
  await restore(buffer);
  await expect(rows(page)).toHaveCount(2);
  await expect(bonus(page)).toHaveValue("6");
  await rows(page).last().click();
  await expect(bonus(page)).toHaveValue("5");
  expect(await page.evaluate(() => localStorage[`retort 1 notes ${JSON.parse(localStorage["retort 1 open"])}`])).toBe(
    "[1]",
  );
  await page.locator("h1 button").click();
  await restore(buffer);
  await expect(page.locator(".notice")).toContainText("here already");
  await restore(buffer.subarray(0, 200));
  await expect(page.getByRole("alert")).toContainText("damaged backup");
});

test("comments outlive a removed field and a seated character", async ({ page }) => {
  const nobles = await text(page);
  await openText(
    page,
    nobles.replace("Lem against", "Noted:").replace("[sides.lem]\n", "# Ours.\n[sides.lem]\n# A gift.\nbonus = 1\n"),
  );
  await button(side(page, "Lem"), "Remove Bonus").dblclick();
  await expect.poll(() => text(page)).toContain('# A gift.\nname = "Lem"\nhit_dice = 6');
  await button(page, "Bring a character from a stat block").click();
  await paste(page, herald);
  await button(page, "Take the place of Lem").click();
  await expect.poll(() => text(page)).toMatch(/# Ours\.\n\[sides\.lem\]\n# A gift\.\n(.+\n)*sheet = /);
});

test("a double click reads a character once, and seating one keeps the other", async ({ page }) => {
  await button(page, "Bring a character from a stat block").click();
  await paste(page, herald);
  const names = page.locator("dialog h3");
  await expect(names).toHaveCount(1);
  const name = await names.innerText();
  await paste(page, herald.replace(new RegExp(name, "i"), "Second Voice"));
  await button(page, "Take the place of Lem").first().click();
  await expect(page.getByText("Seated in this scenario")).toBeVisible();
  await button(page, "Take the place of Meligaster").click();
  await expect(page.locator(".rates .who")).toHaveText([`${name} wins`, "Second Voice wins"]);
});

test("Undo cannot wipe another tab's edits", async ({ page, context }) => {
  await slide(page, 1);
  const other = await context.newPage();
  await other.goto(".");
  await slide(other, 7, "Meligaster");
  await expect(bonus(page, "Meligaster")).toHaveValue("7");
  await expect(button(page, "Undo")).toBeDisabled();
  await slide(page, 2);
  await button(page, "Undo").click();
  await expect.poll(() => text(page)).toMatch(/bonus = 1.*bonus = 7/s);
});

test("a tuned change of two numbers is made, shown and undone as one, and never when stale", async ({ page }) => {
  await playOnly(page, 2000);
  const before = await text(page);
  await openTab(page, "Tune");
  await button(page, "Vary another too").click();
  await page.getByLabel("Search").fill("lem extra det");
  await page.keyboard.press("Enter");
  await expect(page.locator(".picked")).toHaveCount(2);
  await ask(page, "Tune");
  await button(page, "Make this change").click();
  await expect(page.locator(".made")).toContainText(/Now Lem wins (4[6-9]|5[0-3])/);
  await expect(page.getByText("Out of date")).toHaveCount(0);
  expect(await text(page)).toMatch(/bonus = .*\nextra_determination = /);
  await button(page, "Undo").click();
  expect(await text(page)).toBe(before);
  await expect(button(page, "Make this change")).toBeEnabled();
  await slide(page, 1, "Meligaster");
  await expect(button(page, "Make this change")).toBeDisabled();
});

test("a running question and a last answer survive another question, and a refusal", async ({ page }) => {
  await playOnly(page, 2000);
  await ask(page, "Sweep");
  const lead = await reply(page).locator(".lead").innerText();
  await page.getByLabel("Values").filter({ visible: true }).last().fill("4 to 1");
  await submit(page);
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(reply(page).locator(".lead")).toHaveText(lead);
  await page.getByLabel("Values").filter({ visible: true }).last().fill("1, 2");
  await playOnly(page, 1e10);
  await submit(page);
  await ask(page, "Replay");
  await openTab(page, "Sweep");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(reply(page).locator(".lead")).toHaveText(lead);
});

test("an answer, a chart or a page looks stale whichever input changed", async ({ page }) => {
  const isStale = async () => {
    await expect(reply(page)).toHaveCSS("filter", "grayscale(1)");
    await expect(page.locator(".out-of-date:visible")).toBeVisible();
  };
  await playOnly(page, 2000);
  await ask(page, "Worth");
  await page.getByRole("combobox", { name: "Side" }).selectOption("meligaster");
  await isStale();
  await ask(page, "Table pages");
  await playOnly(page, 2001);
  await isStale();
  await expect(button(page, "Print").first()).toBeDisabled();
  await button(page, "Undo").click();
  await expect(button(page, "Print").first()).toBeEnabled();
  await openTab(page, "Overview");
  await side(page, "Lem").getByLabel("Hit dice, as a number").fill("-5");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(reply(page)).toHaveCSS("filter", "grayscale(1)");
});

test("the command opens the files that are saved", async ({ page }, run) => {
  await start(page, "trial");
  const folder = run.outputPath("saved");
  let count = 0;
  page.on("download", (file) => file.saveAs(`${folder}/${file.suggestedFilename()}`).then(() => count++));
  await button(page, "Share").click();
  await button(page, "Save as files").click();
  await expect.poll(() => count).toBe(3);
  expect(readdirSync(folder)).toContain("advocate.toml");
  const check = (scenario: string) => execFileSync(RETORT, ["check", scenario], { encoding: "utf8" });
  expect(check(`${folder}/trial.toml`)).toBe(check("trial"));
});
