import { defineConfig } from 'vite';
import { alias } from './aliases.config.ts';

export default defineConfig({
  resolve: { alias },
  build: { ssr: 'src/cli/sfumato.ts', outDir: 'out/cli', target: 'node20' },
  logLevel: 'warn',
});
