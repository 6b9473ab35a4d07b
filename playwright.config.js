import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { hasDisplay } from './scripts/runtime.js';

const MAX_WORKERS = 6;

export default defineConfig({
  testDir: 'tests/window',
  // Windows on one display would share its focus and clipboard. A test often waits, so there is work for a spare worker.
  workers: hasDisplay ? 1 : Math.min(availableParallelism() + 1, MAX_WORKERS),
  fullyParallel: true,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: 'list',
});
