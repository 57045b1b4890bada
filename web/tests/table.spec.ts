import { readdirSync, readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { button, side, start, test } from "./page";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, serviceWorkers: "block" });

const top = (page: Page) => page.locator(".prompt");
const recent = (page: Page) => page.getByRole("region", { name: "Since the last move" });
const score = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

async function sit(page: Page, name: string, machine?: string) {
  await button(page, "At the table").click();
  await start(page, name);
  if (machine) await side(page, machine).getByLabel("Machine plays").check();
  await button(page, /^Start the/).click();
  await expect(top(page)).toBeVisible({ timeout: 120_000 });
}

async function tap(page: Page, ...names: (string | RegExp)[]) {
  for (const name of names) {
    await expect(page.locator(".turn:not(.is-locked)")).toBeVisible();
    await button(page.locator(".turn"), name).tap();
    if (!/^[+−]/.test(String(name))) await page.locator(".is-locked").waitFor({ timeout: 2000 }).catch(Boolean);
  }
}

async function menu(page: Page, item: string) {
  await button(page, "Menu").click();
  await button(page.getByRole("dialog"), item).click();
}

test("a duel check takes two taps, and a bonus, a reroll, a reload and undo keep the story right", async ({ page }) => {
  await sit(page, "book-example");
  await tap(page, /^Logic/, "6");
  await expect(top(page)).toContainText("Meligaster answers LemLogic stands at 20, and the ante is 1");
  await tap(page, /^Flattery(?!,)/);
  await expect(top(page)).toContainText("d20 + 16, needs 5");
  await tap(page, "+1");
  await expect(top(page)).toContainText("d20 + 17, needs 4");
  await tap(page, "2");
  await expect(score(page, "Meligaster")).toContainText("10/12");
  await tap(page, "+2 on that roll");
  await expect(recent(page)).toContainText("= 21, which counters 20");
  await expect(recent(page)).not.toContainText("fails");
  await expect(score(page, "Meligaster")).toContainText("12/12");
  await expect(page.locator(".moves .is-suggested")).toBeVisible({ timeout: 120_000 });
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/reroll.png` });
  // Flattery takes 2 off the ante of 3.
  await tap(page, /^Reroll for Meligaster/, "20", /^Rhetoric/, "1");
  await expect(score(page, "Lem")).toContainText("7/8");
  await page.reload();
  await expect(score(page, "Lem")).toContainText("7/8");
  await expect(score(page, "Lem")).toContainText(/\d% to win/, { timeout: 120_000 });
  await button(page, "Undo").click();
  await expect(score(page, "Lem")).toContainText("8/8");
  await tap(page, "1", "Agree to a tie");
  await expect(top(page)).toContainText("They agree to a tie");
});

test("a double tap on a die makes one entry @alone", async ({ page }) => {
  await sit(page, "book-example");
  for (const gap of [0, 120, 250]) {
    await tap(page, /^Logic/);
    await expect(page.locator(".turn:not(.is-locked)")).toBeVisible();
    const box = await button(page, "16").boundingBox();
    if (!box) throw new Error("no die");
    for (const _ of [1, 2]) {
      await page.touchscreen.tap(box.x + 20, box.y + 10);
      await page.waitForTimeout(gap);
    }
    await expect(top(page)).toContainText("Meligaster answers Lem");
    await page.waitForTimeout(500);
    await expect(page.locator(".play")).toHaveAttribute("data-entries", "2");
    for (const entries of ["1", "0"]) {
      await button(page, "Undo").click();
      await expect(page.locator(".play")).toHaveAttribute("data-entries", entries);
    }
  }
});

test("an attack takes four taps, and all that the machine does after it is shown", async ({ page }) => {
  await sit(page, "embassy");
  await tap(page, "2", "1");
  await expect(top(page)).toContainText("Initiative for the bard");
  await tap(page, "20", "20", "20", /^Attack/, /^Duke/);
  await expect(top(page)).toContainText("The bard attacks the duked20 + 11, needs 7");
  await tap(page, "7");
  await expect(top(page)).toContainText("2d8 + 4");
  await page.getByLabel("Total on the dice").first().fill("13");
  await page.keyboard.press("Enter");
  await expect(score(page, "Court")).toContainText("Duke43/60");
  await menu(page, "Who plays");
  await side(page, "court").getByLabel("Machine plays").check();
  await button(page, "Play on").click();
  await expect(page.getByRole("dialog")).toBeHidden({ timeout: 120_000 });
  await tap(page, /^Feint/, /^Duke/, "1", /^Feint/, /^Duke/, "1");
  await expect(top(page)).toContainText("The bard acts against the court", { timeout: 120_000 });
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/machine.png` });
  for (const name of ["Courtier 1", "Courtier 2", "Courtier 3", "Duke"])
    await expect(recent(page).getByText(new RegExp(`${name}: .*Rolls \\d+`))).toBeInViewport({ ratio: 1 });
  await button(page, "Undo").click();
  await expect(top(page)).toContainText("The fighter feints at the duke");
});

test("Fate dice are asked for", async ({ page }) => {
  await sit(page, "contest");
  await expect(top(page)).toContainText("4dF");
  await tap(page, "3");
  await button(page, "Each die").click();
  await tap(page, "1", "0", "-1", "1");
  await expect(recent(page)).toContainText("1, 0, -1, 1");
});

test("a negotiation takes a bonus, and ends when patience is corrected to 0", async ({ page }) => {
  await sit(page, "negotiation");
  await tap(page, /^Appeal/, "+2");
  await expect(top(page)).toContainText("2d10 + 6");
  await tap(page, "11", "Correct");
  await page.getByRole("spinbutton", { name: "Patience" }).fill("0");
  await page.keyboard.press("Enter");
  await expect(top(page)).toContainText("The listener agrees, at an extra price.");
});

test("with storage full the log outlasts a look at another tab, and starting again asks first", async ({ page }) => {
  await sit(page, "book-example", "Meligaster");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tap(page, /^Logic/);
  await button(page, "Dismiss").click();
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await menu(page, "Back to the workbench");
  await button(page, "At the table").click();
  await expect(recent(page)).toContainText("Lem opens with logic");
  await menu(page, "Start again");
  await expect(page.getByRole("dialog")).toContainText("This log will be thrown away");
  await expect(side(page, "Meligaster").getByLabel("Machine plays")).toBeChecked();
  await button(page, "Start a new one").click();
  await expect(page.locator(".play")).toHaveAttribute("data-entries", "0", { timeout: 120_000 });
});

test("a contest that the last release saved opens where it stopped", async ({ page }) => {
  const { saved } = JSON.parse(readFileSync("../tests/stored/table-1/contest.json", "utf8"));
  saved.seats[1].machineMoves = false;
  await page.evaluate((saved) => {
    const open = JSON.parse(localStorage.getItem("retort 1 open") ?? "");
    localStorage.setItem(`retort 1 table ${open}`, JSON.stringify(saved));
  }, saved);
  await button(page, "At the table").click();
  await expect(top(page)).toContainText("The rival");
  await menu(page, "The story so far");
  await expect(page.getByRole("dialog").getByText("-1, -1, -1, -1")).toHaveCount(5);
});

/** What does not fit on the screen, or needs scrolling to. */
const unseen = (page: Page) =>
  page.evaluate(() => {
    const room = document.querySelector(".table-screen") as HTMLElement;
    const parts = [...room.querySelectorAll(".prompt, .standings, .pad button, .offers button, .table-tools button")];
    const outside = parts.filter((part) => {
      const { top, bottom, left, right } = part.getBoundingClientRect();
      return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
    });
    return [...outside, ...(room.scrollHeight > room.clientHeight ? [room] : [])].map((part) => part.textContent);
  });

for (const file of readdirSync("../scenarios").filter((file) => file.endsWith(".toml"))) {
  const name = file.replace(".toml", "");
  test(`${name} is played to its end without scrolling`, async ({ page }) => {
    await sit(page, name);
    for (let taps = 0; !(await page.locator("[data-waiting=nothing]").count()); taps++) {
      expect(await unseen(page)).toEqual([]);
      if (process.env.SCREENSHOTS && taps < 8)
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${taps}.png` });
      // It goes round the buttons, and leaves out those that give up.
      await page.locator(".turn").evaluate(async (turn, taps) => {
        const all = [...turn.querySelectorAll<HTMLElement>(".moves button, .faces button")];
        const buttons = all.filter(({ textContent }) => !/^(Resign|Agree|Accept|Defend(?!$))/.test(textContent ?? ""));
        const state = () => `${turn.parentElement?.dataset.entries} ${turn.querySelector(".back")?.textContent}`;
        const before = state();
        (buttons[((taps * 7919) % 101) % buttons.length] ?? turn.querySelector<HTMLElement>(".last"))?.click();
        while (state() === before) await new Promise(requestAnimationFrame);
      }, taps);
    }
    expect(await unseen(page)).toEqual([]);
    await expect(top(page)).not.toContainText("compromise:");
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-end.png` });
  });
}
