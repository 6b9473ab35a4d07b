import { defineConfig } from 'vitest/config';
import { alias } from './aliases.config.ts';
import { threadSource } from './thread-source.config.ts';

export default defineConfig({
  resolve: { alias },
  plugins: [threadSource()],
  test: { include: ['tests/{unit,property,integration}/**/*.test.js'], testTimeout: 120_000, hookTimeout: 120_000 },
});
