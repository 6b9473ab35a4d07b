import { defineConfig } from 'vitest/config';
import { alias } from './scripts/aliases.js';

export default defineConfig({
  resolve: { alias },
  test: { include: ['tests/unit/**/*.test.js'], testTimeout: 120_000, hookTimeout: 120_000 },
});
