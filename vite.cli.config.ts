import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { alias, BUNDLED } from './aliases.config.ts';
import { threadSource } from './thread-source.config.ts';

/** Finding and loading these one by one would add a twentieth of a second to every command. */
const LOADED_AT_START = [
  '@exodus/bytes',
  'commander',
  'dequal',
  'ensure-string',
  'fflate',
  'fzstd',
  'papaparse',
  'pure-rand',
  'quick-lru',
  'saxen',
];

const SAVING =
  "process.on('exit', require('./out/cli/compiled-code.js').saveCompiledCode); require('./out/cli/sfumato.js')";

/** Runs the usual commands once, so that the code that they need is compiled and saved. */
const compiledCode = (): Plugin => ({
  name: 'compiled-code',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
  writeBundle() {
    const folder = mkdtempSync(join(tmpdir(), 'sfumato-build-'));
    const commands = [
      ['cluster', 'resources/samples/generated-customers.csv', '-c', '4', '--out', join(folder, 'rows.csv')],
      ['segment', 'resources/samples/coffee.png', '--labels', join(folder, 'labels.png')],
    ];
    try {
      for (const command of commands) execFileSync(process.execPath, ['--eval', SAVING, 'sfumato', ...command]);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
});

export default defineConfig({
  resolve: { alias },
  plugins: [threadSource(), compiledCode()],
  build: {
    ssr: true,
    outDir: 'out/cli',
    target: 'node20',
    rolldownOptions: {
      input: ['src/cli/sfumato.ts', 'src/cli/compiled-code.ts', 'src/cli/main.ts'],
      checks: { bundlerTimings: false },
      output: {
        format: 'cjs',
        entryFileNames: '[name].js',
        chunkFileNames: 'assets/[name].js',
        dynamicImportInCjs: false,
        // Names stay, for the sake of stack traces and profiles.
        minify: { mangle: false, compress: false },
        // Calls between CommonJS files are slow, so all that is loaded at the start is one file.
        codeSplitting: { groups: [{ name: 'main', tags: ['$initial'], test: /^(?!.*cli.(compiled-code|sfumato))/ }] },
      },
    },
  },
  ssr: { noExternal: [...BUNDLED, ...LOADED_AT_START, /^@stdlib\//] },
  logLevel: 'warn',
});
