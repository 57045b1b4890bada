import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { ask, button, openTab, playOnly, settled, submit, test, unfold } from "./page";

async function check(page: Page, screen: string) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${screen}.png` });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  const wide = await page.evaluate(() =>
    [...document.querySelectorAll("html, dialog, .pane, .fields, .table-screen")]
      .filter((part) => part.scrollWidth > part.clientWidth)
      .map((part) => `sideways scroll: ${part.localName}.${part.className}`),
  );
  expect.soft([...faults, ...wide], screen).toEqual([]);
}

for (const [width, colorScheme] of [
  [1280, "light"],
  [1024, "dark"],
  [360, "light"],
  [360, "dark"],
] as const) {
  test.describe(`${width} px, ${colorScheme}`, () => {
    test.use({
      viewport: { width, height: width > 400 ? 900 : 740 },
      colorScheme,
      hasTouch: width < 400,
      serviceWorkers: "block",
    });

    test("every screen is accessible, and fits", async ({ page }) => {
      const look = (screen: string) => check(page, `${width}-${colorScheme}-${screen}`);
      await settled(page);
      await look("answer");
      await playOnly(page, 2000);
      await ask(page, "Tune");
      await settled(page);
      await look("tune");
      await openTab(page, "Sweep");
      await button(page, "Across everyone's level").click();
      await expect(page.locator(".picked:visible")).toHaveCount(2);
      await submit(page);
      await unfold(page);
      await look("sweep");
      for (const pane of ["Set up", "Text"]) {
        await button(page, pane).click();
        await look(pane);
      }
      for (const [screen, opener] of [
        ["guide", button(page, "Guide")],
        ["scenarios", page.locator("h1 button")],
      ] as const) {
        await opener.click();
        await look(screen);
        await page.keyboard.press("Escape");
      }
      await button(page, "New").click();
      await page.getByText("Examples, from every system").click();
      await expect(page.locator("[data-name=nobles]")).toBeVisible();
      await look("start");
      await page.keyboard.press("Escape");

      await button(page, "At the table").click();
      await look("seats");
      await button(page, "Start the duel").click();
      await button(page, /^Wit(?!,)/).click();
      await expect(button(page, "Roll it")).toBeVisible();
      await look("die");
      await button(page, "12").click();
      await expect(page.locator(".moves .is-suggested")).toBeVisible({ timeout: 150_000 });
      await look("moves");
      await button(page, "Correct").click();
      await look("correct");
    });
  });
}
