import { expect } from "@playwright/test";
import { button, side, start, test } from "./page";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

test("a duel on real dice, with a bonus, a reload and undo", async ({ page }) => {
  await button(page, "At the table").click();
  await button(page, "Start the duel").click();
  for (const name of [/^open with Wit(?!,)/, "12", /^Keep the roll/, /^raise with Presence/])
    await button(page, name).click();
  await button(page, "Grant a bonus, or correct a number").click();
  await page.getByLabel("extra on this check", { exact: true }).fill("2");
  await page.keyboard.press("Enter");
  await expect(page.locator(".stakes")).toContainText("+2");
  await button(page, "Close").click();
  // 13 + 14 + 2 counters 28.
  for (const name of ["13", /^Keep the roll/, /^Concede/]) await button(page, name).click();
  const lem = page.getByRole("region", { name: "Lem" });
  await expect(lem).toContainText("6 of 8");
  await page.reload();
  await expect(lem).toContainText("6 of 8");
  await expect(lem).toContainText(/\d% to win/);
  await expect(page.getByRole("log")).toContainText("which counters 28");
  await button(page, "Undo").click();
  await expect(lem).toContainText("8 of 8");
});

test("the machine plays the other side, and undo goes back past its turn", async ({ page }) => {
  await start(page, "cleric-and-cultist");
  await button(page, "At the table").click();
  await expect(side(page, "cultist").getByRole("checkbox")).toHaveCount(2);
  for (const tick of await side(page, "cultist").getByRole("checkbox").all()) await tick.check();
  await button(page, "Start the encounter").click();
  await button(page, "20").click();
  await page.locator(".moves .is-suggested").click();
  await button(page, "1").click();
  await expect(page.getByRole("log")).toContainText(/cultist: \w+/);
  await expect(page.locator(".prompt h2")).toHaveText("cleric to move");
  await button(page, "Undo").click();
  await expect(page.locator(".prompt h2")).toHaveText("cleric rolls a d20");
});

test("a system in a file is played from its own text", async ({ page }) => {
  await start(page, "contest");
  await button(page, "At the table").click();
  await expect(page.getByLabel("The machine rolls the dice")).toHaveCount(2);
  for (const tick of await page.getByLabel("The machine rolls the dice").all()) await tick.check();
  for (const tick of await page.getByLabel("The machine picks the moves").all()) await tick.check();
  for (const strength of await page.getByLabel("Strength").all()) await strength.selectOption("measured");
  await page.getByRole("button", { name: /^Start the/ }).click();
  await expect(page.locator(".prompt h2")).toContainText(/wins|tie/, { timeout: 120_000 });
});
