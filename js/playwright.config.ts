import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env["CHROMIUM"] ?? "chromium";
const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', chromium], { encoding: "utf8" }).trim();
const offline = ["quic", "background-networking", "component-update", "sync"].map((it) => `--disable-${it}`);

export default defineConfig({
  testDir: "tests/browser",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: "100%",
  reporter: "list",
  use: { launchOptions: { executablePath, args: ["--disable-gpu", "--no-first-run", ...offline] } },
  projects: [
    { name: "desktop", testIgnore: "touch.spec.ts", use: { viewport: { width: 1280, height: 720 } } },
    {
      name: "phone",
      testMatch: /\/(playing|touch)\.spec/,
      use: { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
    },
  ],
});
