import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { alias } from './aliases.config.ts';
import { threadSource } from './thread-source.config.ts';

const tests = new URL('tests/', import.meta.url);

/** Files that use mocks or spies get a process each. The others share loaded and compiled code, which is far quicker. */
const mocking = readdirSync(tests, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.test.js') && /\bvi\.\w+\(/.test(readFileSync(new URL(path, tests), 'utf8')))
  .map((path) => `tests/${path}`);

const project = (test: { name: string; include: string[]; exclude?: string[]; isolate: boolean }) => ({
  resolve: { alias },
  plugins: [threadSource()],
  test: { ...test, testTimeout: 120_000, hookTimeout: 120_000 },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    globalSetup: 'tests/support/scratch.js',
    projects: [
      project({ name: 'shared', include: ['tests/**/*.test.js'], exclude: mocking, isolate: false }),
      project({ name: 'isolated', include: mocking, isolate: true }),
    ],
  },
});
