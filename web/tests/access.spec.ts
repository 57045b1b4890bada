import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { button, playOnly, sharp, test } from "./page";

async function check(page: Page, screen: string) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${screen}.png` });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  const wide = await page.evaluate(() =>
    [...document.querySelectorAll("html, dialog, .pane, .fields, .table-room")]
      .filter((part) => part.scrollWidth > part.clientWidth)
      .map((part) => `sideways scroll: ${part.localName}.${part.className}`),
  );
  expect.soft([...faults, ...wide], screen).toEqual([]);
}

for (const [width, colorScheme] of [
  [1440, "light"],
  [1024, "dark"],
  [360, "light"],
  [360, "dark"],
] as const) {
  test.describe(`${width} px, ${colorScheme}`, () => {
    test.use({ viewport: { width, height: width > 400 ? 900 : 740 }, colorScheme, hasTouch: width < 400 });

    test("every screen is accessible, and fits", async ({ page }) => {
      const look = (screen: string) => check(page, `${width}-${colorScheme}-${screen}`);
      await sharp(page);
      await look("answer");
      await playOnly(page, 2000);
      await button(page, "Sweep").click();
      await button(page, "Vary another number too").click();
      await button(page.locator("form"), "Sweep").click();
      await expect(button(page, "sweep.csv")).toBeVisible();
      await look("sweep");
      for (const pane of width < 1200 ? ["Set up", "Text"] : []) {
        await button(page, pane).click();
        await look(pane);
      }
      await button(page, "New").click();
      await expect(page.locator("[data-name=nobles]")).toBeVisible();
      await look("start");
      await page.keyboard.press("Escape");

      await button(page, "At the table").click();
      await look("seats");
      await button(page, "Start the duel").click();
      await button(page, /^open with Wit(?!,)/).click();
      await expect(button(page, "Roll it for me")).toBeVisible();
      await look("die");
      for (const name of ["12", /^Keep the roll/]) await button(page, name).click();
      await expect(page.locator(".is-suggested")).toBeVisible();
      await look("moves");
      await button(page, "Grant a bonus, or correct a number").click();
      await look("correct");
    });
  });
}
