import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tools/chromium";

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web/test-results",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "dot",
  // No test is timed: these limits only end one that hangs.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: { executablePath: chromiumPath() }, actionTimeout: 60_000 },
});
