import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/chromium.ts";

export default defineConfig({
  // A test that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  testDir: "e2e",
  globalSetup: "./e2e/support/build.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, so that a busy machine makes a test slow and not red.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: launchOptions(), viewport: { width: 1360, height: 900 }, actionTimeout: 30_000 },
});
