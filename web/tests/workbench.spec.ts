import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  ask,
  button,
  command,
  editor,
  JARGON,
  linkOf,
  openTab,
  playOnly,
  rate,
  reply,
  saved,
  settled,
  side,
  start,
  submit,
  test,
  text,
  unfold,
  useCores,
} from "./page";

test("it opens on the example with its answer, and works offline afterwards", async ({ page, context }) => {
  await settled(page);
  await unfold(page);
  expect((await saved(page, button(page, "summary.csv"))).toString()).toContain("lem,1000000,147052,");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await expect(rate(page)).toHaveText("14.71%");
  await button(page, "Text").click();
  await expect(editor(page)).toContainText(/Lem against Meligaster/);
});

test("a slider moves the text and the answer; pinning, undo and a reload keep up", async ({ page }) => {
  await playOnly(page, 20_000);
  await button(page, "Pin to compare").click();
  const bonus = side(page, "Lem").getByRole("slider", { name: "Bonus" });
  await bonus.fill("4");
  await expect.poll(() => text(page)).toContain("bonus = 4");
  await expect.poll(() => text(page)).toContain("# A full duel between the pair");
  await expect(page.locator(".difference").first()).toContainText(/^\+\d\d/);
  await button(page, "Undo").click();
  await expect(bonus).toHaveValue("0");
  await expect(page.locator(".difference").first()).toContainText("0 points");
  await button(page, "Redo").click();
  await page.reload();
  await expect(bonus).toHaveValue("4");
  await expect(button(page, "Unpin")).toBeVisible();
});

test("an answer is no longer done from the moment that a slider moves", async ({ page }) => {
  await playOnly(page, 2000);
  await settled(page);
  const bonus = side(page, "Lem").getByRole("slider", { name: "Bonus" });
  const stage = await bonus.evaluate(async (slider: HTMLInputElement) => {
    // The engine never hears of the edit, so the text cannot change.
    Worker.prototype.postMessage = () => {};
    slider.value = "3";
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
    return document.querySelector<HTMLElement>(".score")?.dataset.stage;
  });
  expect(stage).toBe("stale");
});

test("the text completes words, marks a fault at its line, and moves the forms", async ({ page }) => {
  await button(page, "Text").click();
  await editor(page).getByText('name = "Lem"').click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nextra_d");
  await page.getByRole("option", { name: "extra_determination" }).click();
  await page.keyboard.type(" = x");
  const line = (await text(page)).split("\n").indexOf('name = "Lem"') + 2;
  await expect(button(page, `Show line ${line}`)).toBeVisible();
  await expect(page.locator(".cm-lint-marker-error")).toBeVisible();
  await page.keyboard.press("Backspace");
  await page.keyboard.type("3");
  await button(page, "Set up").click();
  await expect(side(page, "Lem").getByRole("slider", { name: "Extra determination" })).toHaveValue("3");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the forms add a tactic, a side and a house rule", async ({ page }) => {
  await button(side(page, "Lem"), "Add to Tactics").click();
  await button(page, "Mockery").click();
  await expect.poll(() => text(page)).toContain("wit = 14, mockery = 14 }");
  await button(page, "Add to Sides").click();
  await page.getByLabel("Its name").fill("Zed");
  await page.keyboard.press("Enter");
  await expect(page.locator(".rates")).toContainText("Zed wins");
  await button(page, "Rules").click();
  await page.getByRole("combobox", { name: "Rounding" }).selectOption("up");
  await expect.poll(() => text(page)).toContain('rounding = "up"');
});

test("a link carries the scenario, overwrites nothing, and keeps names as text", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await side(page, "Lem").getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await expect(page.locator(".rates")).toContainText(name);
  await button(page, "Share").click();
  await expect(page.getByLabel("Link")).toHaveValue(/#s=/);
  const link = await page.getByLabel("Link").inputValue();
  await page.keyboard.press("Escape");
  await side(page, name).getByRole("slider", { name: "Bonus" }).fill("7");
  await expect.poll(() => text(page)).toContain("bonus = 7");

  await page.goto(link);
  await expect.poll(() => text(page)).not.toContain("bonus = 7");
  await expect(page.locator(".rates")).toContainText(name);
  await page.locator("h1 button").click();
  await page.locator(".scenarios .start").nth(1).click();
  await expect.poll(() => text(page)).toContain("bonus = 7");
  expect(await page.locator("img").count()).toBe(1);
});

test("a damaged or oversized link gets a message, and the work stays", async ({ page }) => {
  const good = linkOf(JSON.stringify([{ name: "a.toml", text: 'system = "verbal-duel"' }]));
  const cases = [
    [good.slice(0, -6), "damaged"],
    [linkOf("[7]"), "damaged"],
    [linkOf(" ".repeat(3 << 20)), "too large"],
    [`#s=${"A".repeat(100_001)}`, "too large"],
  ] as const;
  for (const [link, words] of cases) {
    await page.goto(link);
    await expect(page.locator(".notice")).toContainText(words);
    await button(page, "Dismiss").click();
  }
  await expect(page.locator("h1")).toHaveText("Lem against Meligaster");
});

test("each question answers, and its charts save", async ({ page }) => {
  await playOnly(page, 2000);
  const questions = { Tune: "tune.csv", Worth: "worth.csv", Tournament: "ranking.csv", Sweep: "sweep.csv" };
  for (const [tab, file] of Object.entries(questions)) {
    await ask(page, tab);
    await unfold(page);
    await expect(button(page, file)).toBeVisible();
  }
  expect((await saved(page, button(page, "SVG").first())).toString()).toMatch(/^<svg/);
  expect((await saved(page, button(page, "PNG").first())).toString("latin1", 1, 4)).toBe("PNG");
});

test("a long question shows its progress and can be cancelled", async ({ page }) => {
  await playOnly(page, 1e10);
  await openTab(page, "Tournament");
  await submit(page);
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /\d/);
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await ask(page, "Replay");
  await expect(reply(page)).toContainText("Exchange 1");
});

test("a scenario saved as a file opens again", async ({ page }) => {
  await start(page, "petition");
  await button(page, "Share").click();
  const buffer = await saved(page, button(page, "Save as a file"));
  await page.keyboard.press("Escape");
  await button(page, "New").click();
  await page.getByLabel("Open a file").setInputFiles({ name: "sent.toml", mimeType: "text/plain", buffer });
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await button(page, "Text").click();
  await expect(button(page.getByRole("navigation", { name: "Files" }), "sent.toml")).toBeVisible();
  await expect(page.locator(".rates")).toContainText("party wins");
});

test("the brief and the table pages are shown with their styles", async ({ page }) => {
  const [shared, out] = [await useCores(page, 2), command("report nobles --brief --duels 2000")];
  await playOnly(page, 2000);
  await settled(page);
  await shared(() => ask(page, "Report"));
  const written = await saved(page, button(page, "report.html"));
  expect(written.toString()).toBe(readFileSync(`${await out}/report.html`, "utf8"));
  const brief = page.frameLocator("iframe[title='report.html']");
  await expect(brief.locator("h1")).toHaveText("Lem against Meligaster");
  await expect(brief.locator("body")).not.toHaveCSS("font-family", /Times/);
  expect(await brief.locator("body").innerText()).not.toMatch(JARGON);
  await shared(() => ask(page, "Table pages"));
  await expect(page.locator("iframe:visible")).toHaveCount(2);
  await expect(page.frameLocator("iframe[title='worksheet.html']").locator("h1")).toContainText("Lem");
  expect(await page.frameLocator("iframe[title='worksheet.html']").locator("body").innerText()).not.toMatch(JARGON);
});

test("a pasted stat block takes a seat, or starts a scenario; anything else is refused by name", async ({ page }) => {
  const paste = async (text: string) => {
    await button(page, "Bring a character from a stat block").click();
    await page.getByLabel("Paste a Pathfinder").fill(text);
    await button(page, "Read it").click();
  };
  const herald = readFileSync("../crates/import/tests/data/herald.txt", "utf8");
  await paste(herald);
  const name = await page.locator("dialog h3").innerText();
  await button(page, "Take the place of Lem").click();
  await expect(page.locator(".rates")).toContainText(`${name} wins`);
  await expect(page.locator(".rates")).toContainText("Meligaster wins");
  await paste(herald);
  await button(page, "Start a new scenario").click();
  await expect(page.locator(".rates")).toContainText("Rival wins");
  await paste("A shopping list");
  await expect(page.getByRole("alert")).toContainText("Cannot import");
});

test("while skilled players learn, the page says so, and a first figure's interval holds the last", async ({
  page,
}) => {
  const score = page.locator(".score");
  await page.getByLabel("Play", { exact: true }).selectOption("skilled");
  await expect(score).toContainText("A first estimate");
  await side(page, "Lem").getByRole("slider", { name: "Bonus" }).fill("2");
  await expect.poll(() => text(page)).toContain("bonus = 2");
  const first = await page.waitForFunction(
    () => document.querySelector("[data-stage=rough]:not(.is-stale)")?.textContent,
  );
  const said = String(await first.jsonValue());
  expect(said).toMatch(/play as skilled players do.*Learning/s);
  await settled(page);
  const [, low = 0, high = 0] = /([\d.]+)% to ([\d.]+)%/.exec(said)?.map(Number) ?? [];
  const last = Number.parseFloat(await rate(page).innerText());
  expect([low < last, last < high, high - low < 30], `${said}: ${last}`).toEqual([true, true, true]);
});
