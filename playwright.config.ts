import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests/window',
  // Each test starts the whole app, with threads of its own.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: 'list',
});
