// The page's figures are the command's, byte for byte, on any number of workers.
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  ask,
  button,
  command,
  expectFilesOf,
  linkOf,
  openTab,
  playOnly,
  saved,
  settled,
  start,
  test,
  unfold,
  useCores,
} from "./page";

const scenarios = readdirSync("../scenarios").flatMap((file) => /^(.*)\.toml$/.exec(file)?.[1] ?? []);
const read = (name: string) => ({ name, text: readFileSync(`../scenarios/${name}`, "utf8") });

test("every built-in scenario's summary.csv is the command's, played by scripts", async ({ page }) => {
  for (const name of scenarios) {
    // A side that names no script would be skilled, which is the next tests' subject.
    const policy = /policy = /.test(read(`${name}.toml`).text) ? "" : "measured";
    const out = command(`run ${name} --duels 20000${policy && ` --play ${policy}`}`);
    await start(page, name);
    await page.getByLabel("Play", { exact: true }).selectOption(policy);
    await playOnly(page, 20_000);
    await settled(page);
    await unfold(page);
    const summary = await saved(page, button(page, "summary.csv"));
    expect(summary.toString("latin1"), name).toBe(readFileSync(`${await out}/summary.csv`, "latin1"));
  }
});

test.describe(() => {
  // On one worker, since each would learn the same.
  test.use({ opensExample: false, serviceWorkers: "block" });

  for (const name of scenarios) {
    test(`${name}'s files are the command's, played skilled`, async ({ page }) => {
      const main = read(`${name}.toml`);
      const files = [main, ...new Set(main.text.match(/[\w/-]+\.toml(?=")/g))].map((it) =>
        typeof it === "string" ? read(it) : it,
      );
      const out = command(`run ${name} --duels 1000 --play skilled`);
      await page.goto(linkOf(JSON.stringify({ files, options: { play: "skilled", duels: 1000 } })));
      await settled(page);
      await expectFilesOf(page, out);
    });
  }
});

test("a run, a comparison and each question of variants are shared among three workers", async ({ page }) => {
  const shared = await useCores(page, 3);
  await settled(page);
  await shared(() => playOnly(page, 2000).then(() => settled(page)));
  await expectFilesOf(page, command("run nobles --duels 2000"));
  await openTab(page, "Sweep");
  await page.getByLabel("Values").filter({ visible: true }).last().fill("0 to 6");
  await openTab(page, "Tune");
  await page.getByLabel("Values").filter({ visible: true }).last().fill("0 to 6");
  for (const [tab, line] of [
    ["Sweep", "sweep nobles --vary sides.lem.bonus=0..6"],
    ["Tune", "tune nobles --vary sides.lem.bonus=0..6 --target lem=50%"],
    ["Tournament", "tournament nobles"],
    ["Worth", "worth nobles --side lem"],
  ] as const) {
    await shared(() => ask(page, tab));
    await expectFilesOf(page, command(`${line} --duels 2000`));
  }
  await page.getByLabel("What would it").selectOption("ablate");
  await shared(() => ask(page, "Worth"));
  await expectFilesOf(page, command("ablate nobles --side lem --duels 2000"));

  await button(page, "Pin to compare").click();
  await settled(page);
  await shared(async () => {
    await page.getByRole("slider", { name: "Bonus" }).first().fill("1");
    await settled(page);
  });
  const compared = readFileSync(
    `${await command("compare nobles --with sides.lem.bonus=1 --duels 2000")}/compare.csv`,
    "utf8",
  );
  const [names = [], lem = []] = compared.split(/\r?\n/).map((line) => line.split(","));
  const points = await page.locator(".difference b").first().innerText();
  expect(points).toBe(`+${(100 * Number(lem[names.indexOf("difference")])).toFixed(points.split(".")[1]?.length)}`);
});

test("the best move's files are the command's", async ({ page }) => {
  await playOnly(page, 500);
  await openTab(page, "Best move");
  await page.getByLabel("Which duel").selectOption("by its number");
  await ask(page, "Best move");
  await expectFilesOf(page, command("advise nobles --index 0 --move 1 --duels 500"));
});

test("a run and a sweep between skilled players are shared between two workers", async ({ page }) => {
  const shared = await useCores(page, 2);
  await playOnly(page, 500);
  await settled(page);
  await shared(() =>
    page
      .getByLabel("Play", { exact: true })
      .selectOption("skilled")
      .then(() => settled(page)),
  );
  await expectFilesOf(page, command("run nobles --duels 500 --play skilled"));
  await openTab(page, "Sweep");
  await page.getByLabel("Values").filter({ visible: true }).last().fill("0 to 2");
  await shared(() => ask(page, "Sweep"));
  await expectFilesOf(page, command("sweep nobles --vary sides.lem.bonus=0..2 --duels 500 --play skilled"));
});

test("if a worker dies, one alone gives the answer", async ({ page }) => {
  await useCores(page, 2);
  await playOnly(page, 2000);
  await settled(page);
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.place === 1) this.onmessage?.(new MessageEvent("message", { data: { crash: "out of memory" } }));
      else postMessage.call(this, message);
    };
  });
  await ask(page, "Tournament");
  await expectFilesOf(page, command("tournament nobles --duels 2000"));
});
