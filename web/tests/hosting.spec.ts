// The page on a host, and an engine, that misbehave.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { expect, test } from "@playwright/test";
import { ask, playOnly, rate } from "./page";

const TYPES: Record<string, string> = {
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

test("printable pages show on a host that redirects `printable.html` to `printable`", async ({ page }) => {
  const host = createServer(({ url = "/" }, response) => {
    if (url.endsWith(".html")) return response.writeHead(308, { location: url.replace(/(index)?\.html$/, "") }).end();
    const file = `dist${url === "/" ? "/index" : url}${extname(url) ? "" : ".html"}`;
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(url)] ?? "text/html" }).end(readFileSync(file));
  });
  await new Promise<void>((listening) => host.listen(0, "localhost", listening));
  try {
    await page.goto(`http://localhost:${(host.address() as AddressInfo).port}/`);
    await expect(rate(page)).toBeVisible();
    await playOnly(page, 2000);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await ask(page, "Table pages");
    await expect(page.frameLocator("iframe[title='players.html']").locator("h1")).toContainText("Lem");
  } finally {
    host.close().closeAllConnections();
  }
});

test.describe(() => {
  test.use({ serviceWorkers: "block" });

  test("a panic is reported as a bug, and not as want of memory", async ({ page }) => {
    // What the engine's panic hook sends, and the trap that follows it.
    const body = `onmessage = ({ data }) => data.name && [{ panic: "at rules.rs:1" }, { crash: "unreachable" }].map((it) => postMessage(it))`;
    await page.route(/worker-.*\.js$/, (route) => route.fulfill({ contentType: "text/javascript", body }));
    await page.goto(".");
    await expect(page.locator(".notice")).toContainText(/bug of its own.*at rules\.rs:1$/);
  });
});
