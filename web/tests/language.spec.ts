// The page speaks to a designer who has never seen a command line.
import { expect } from "@playwright/test";
import {
  ask,
  button,
  command,
  editor,
  expectFilesOf,
  JARGON,
  openTab,
  playOnly,
  rate,
  reply,
  settled,
  side,
  start,
  test,
  text,
  unfold,
  useCores,
} from "./page";

test.use({ viewport: { width: 1280, height: 720 } });

for (const [name, tabs] of Object.entries({
  nobles: ["Tune", "Sweep", "Worth", "Assign skills", "Tournament", "Replay"],
  "dinner-party": ["Assign skills"],
  "cleric-and-cultist": ["Tune", "Sweep", "Best move", "Exact odds"],
  mob: ["Worth"],
})) {
  test(`from their defaults, the answers on ${name} lead with a sentence and hold no jargon`, async ({ page }) => {
    await start(page, name);
    await page.getByLabel("Play", { exact: true }).selectOption("measured");
    await playOnly(page, 2000);
    await settled(page);
    await unfold(page);
    expect(await reply(page).innerText()).not.toMatch(JARGON);
    for (const tab of tabs) {
      await ask(page, tab);
      await expect(reply(page).locator(".lead"), tab).toBeInViewport();
      expect(await reply(page).locator("figure:visible").count(), tab).toBeLessThan(2);
      if (tab === "Sweep") await expect(reply(page).locator("table:visible"), "numbers are shown once").toHaveCount(0);
      await unfold(page);
      expect(await reply(page).innerText(), tab).not.toMatch(JARGON);
    }
  });
}

test("the first screen says what this is and what its words mean, and the answer has the room", async ({ page }) => {
  await expect(page.getByText("tells you who wins")).toBeInViewport();
  await button(page.locator(".welcome"), "ante").click();
  await expect(page.locator(".notice")).toContainText("the loser of an exchange pays");
  expect((await page.locator(".pane.answer").boundingBox())?.width).toBeGreaterThan(880);
  await expect(editor(page), "the text opens on request").toHaveCount(0);
  const [shown, natural] = await page.getByLabel("Play", { exact: true }).evaluate((it: HTMLElement) => {
    const shown = it.offsetWidth;
    Object.assign(it.style, { position: "fixed", width: "auto", maxWidth: "none" });
    return [shown, it.offsetWidth] as const;
  });
  expect(shown, "the play control is not cut short").toBeGreaterThanOrEqual(natural);
  await openTab(page, "Plan");
  for (const tabs of await page.locator(".pane.answer nav").all()) {
    const tops = await tabs.getByRole("button").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top));
    expect(new Set(tops).size, "tabs keep to one line").toBe(1);
  }
  await button(page, "A short guide").click();
  await expect(page.getByRole("dialog")).toContainText("An edge is spent to reroll");
});

test("New offers a few starts; scenarios are renamed and copied, and their files removed", async ({ page }) => {
  await button(page, "New").click();
  await expect(page.locator("dialog .start:visible strong")).toHaveText([
    "A duel",
    "An encounter",
    "My characters",
    "My own rules",
  ]);
  await page.keyboard.press("Escape");
  await start(page, "trial");
  await page.locator("h1 button").click();
  await button(page, "Rename").last().click();
  await page.getByLabel("New name").fill("At court");
  await page.keyboard.press("Enter");
  const names = page.locator(".scenarios strong");
  await expect(names).toHaveText(["At court", /^The trial/]);
  await button(page, "Make a copy").first().click();
  await expect(names).toHaveText(["At court (copy)", "At court", /^The trial/]);
  await page.keyboard.press("Escape");
  await button(page, "Text").click();
  await button(page, "sheets/advocate.toml").click();
  await button(page, "Remove sheets/advocate.toml").click();
  await expect(page.locator(".score .fault")).toContainText("advocate.toml");
  await button(page, "Undo").click();
  await expect(button(page, "sheets/advocate.toml")).toBeVisible();
});

test("every chip that a side offers works", async ({ page }) => {
  await playOnly(page, 100);
  const [before, add] = [await text(page), button(page, "Add to Lem")];
  const chips = side(page, "Lem").locator(".chips button");
  await add.click();
  await expect(chips.nth(5)).toBeVisible();
  for (const name of await chips.allInnerTexts()) {
    await button(side(page, "Lem").locator(".chips"), name).click();
    await expect.poll(() => text(page), name).not.toBe(before);
    await settled(page);
    await button(page, "Undo").click();
    await add.click();
  }
});

test("a sweep starts from values that are allowed, and varies both sides' level in one step", async ({ page }) => {
  await playOnly(page, 2000);
  await openTab(page, "Sweep");
  await page.locator(".picked:visible").click();
  await page.getByLabel("Search").fill("bias wit");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Values").filter({ visible: true }).last()).toHaveValue("-2 to 5");
  await button(page, "Across everyone's level").click();
  await expect(page.locator(".picked:visible")).toHaveCount(2);
  await page.getByLabel("Values").filter({ visible: true }).last().fill("1, 5 to 15 by 5");
  await page.getByLabel("Whose win rate").selectOption("meligaster");
  await ask(page, "Sweep");
  await expect(reply(page).locator(".lead")).toContainText(/^Meligaster's win rate .* everyone's hit dice at/);
  await expect(page.locator(".heat thead th")).toHaveText([/bias on wit/, "1", "5", "10", "15"]);
});

test("Tune starts with the players' side and its bonus, and reaches its target in a rule file too", async ({
  page,
}) => {
  for (const [name, players] of [
    ["embassy", "party"],
    ["influence", "party"],
    ["negotiation", "heroes"],
  ] as const) {
    await start(page, name);
    await playOnly(page, 2000);
    await ask(page, "Tune");
    await expect(page.getByRole("combobox", { name: "Side", exact: true })).toHaveValue(players);
    await expect(page.locator(".picked:visible")).toContainText("Bonus");
    await expect(reply(page).locator(".lead"), name).not.toContainText("out of reach");
  }
});

test("on a phone, an error leads with its cure and leaves the editor its room", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await button(page, "Text").click();
  await editor(page).getByText('name = "Lem"').click();
  const room = await page.locator(".editor").boundingBox();
  await page.keyboard.press("End");
  await page.keyboard.type("\nbonsu = 2");
  await expect(page.getByRole("alert").locator("b")).toHaveText("Did you mean bonus?");
  expect(await page.locator(".editor").boundingBox()).toEqual(room);
  expect(room?.height).toBeGreaterThan(380);
  await expect(editor(page).getByText("bonsu")).toBeInViewport();
});

test("a plan is sentences, and one button has a side follow it", async ({ page }) => {
  const shared = await useCores(page, 2);
  await playOnly(page, 2000);
  await settled(page);
  await shared(() => ask(page, "Plan"));
  await expectFilesOf(page, command("plan nobles --side lem --duels 2000"));
  expect(await reply(page).innerText()).not.toMatch(JARGON);
  await button(page, "Make this change").click();
  await expect(page.locator(".score")).toContainText("Lem follows the script “plan”");
  await settled(page);
  expect(Number.parseFloat(await rate(page).innerText())).toBeGreaterThan(20);
});

test("the rule of thumb leads the concede chart, all of whose cells are in sight", async ({ page }) => {
  await playOnly(page, 2000);
  await ask(page, "Concede or raise");
  await expect(reply(page).locator(".lead")).toContainText(/conced/i);
  await expect(reply(page).locator(".lead")).toBeInViewport();
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 720 });
    const cells = reply(page).locator(".heat:visible td");
    const right = await cells.evaluateAll((all) => Math.max(...all.map((it) => it.getBoundingClientRect().right)));
    expect([right > 0, right <= width]).toEqual([true, true]);
    await expect(cells.getByText("×").first(), "the mark that the caption explains").not.toHaveCSS("font-size", "0px");
  }
  await unfold(page);
  await expect(button(page, "concede_1.csv")).toBeVisible();
  expect(await reply(page).innerText()).not.toMatch(JARGON);
  // Shades turn round in the dark, so no caption may name them.
  expect((await reply(page).locator("figcaption").allInnerTexts()).join()).not.toMatch(/dark|pale|light/i);
});

test("a chart's key has the colours that are drawn, in the light and in the dark", async ({ page }) => {
  const figure = page.locator("figure:has(canvas):has(.legend li)").first();
  const seen = new Set<string>();
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const undrawn = () =>
      figure.evaluate((figure) => {
        const canvas = figure.querySelector("canvas") as HTMLCanvasElement;
        const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer;
        const drawn = new Set(new Uint32Array(pixels ?? new ArrayBuffer()));
        const keys = [...figure.querySelectorAll(".swatch")].map((it) =>
          getComputedStyle(it).getPropertyValue("--side"),
        );
        const asPixel = (hex: string) =>
          Number.parseInt(`ff${hex.slice(5, 7)}${hex.slice(3, 5)}${hex.slice(1, 3)}`, 16);
        return keys.filter((hex) => !drawn.has(asPixel(hex)));
      });
    await expect.poll(undrawn).toEqual([]);
    seen.add(
      await figure
        .locator(".swatch")
        .first()
        .evaluate((it) => getComputedStyle(it).getPropertyValue("--side")),
    );
  }
  expect(seen.size).toBe(2);
});

test("a side in a rule file can be given any number that the rules declare", async ({ page }) => {
  await button(page, "New").click();
  await page.getByText("My own rules").click();
  await button(page, "Set up").click();
  await button(page, "Add to Buyer").click();
  await button(page, "Nerve").click();
  await expect(side(page, "Buyer").getByRole("slider", { name: "Nerve" })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
