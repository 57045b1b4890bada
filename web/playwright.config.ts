import { defineConfig } from "@playwright/test";

// The site is served under a path, as a static host would serve it.
const port = process.env.PORT ?? 4179;
const address = `http://localhost:${port}/some/path/`;

export default defineConfig({
  fullyParallel: true,
  // A test of a double tap must have the machine to itself.
  projects: [
    { name: "alone", grep: /@alone/, workers: 1 },
    { name: "together", grepInvert: /@alone/, dependencies: ["alone"] },
  ],
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: address,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: { command: `npx vite preview --port ${port} --strictPort --base /some/path/`, url: address },
});
