import { defineConfig } from 'vite';
import { alias } from './scripts/aliases.js';

export default defineConfig({
  resolve: { alias },
  build: { ssr: 'src/main/cli/sfumato.ts', outDir: 'out/cli', target: 'node20' },
  logLevel: 'warn',
});
