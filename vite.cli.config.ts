import { defineConfig } from 'vite';
import { alias, BUNDLED } from './aliases.config.ts';
import { threadSource } from './thread-source.config.ts';

export default defineConfig({
  resolve: { alias },
  plugins: [threadSource()],
  build: { ssr: 'src/cli/sfumato.ts', outDir: 'out/cli', target: 'node20' },
  ssr: { noExternal: [...BUNDLED, /^@stdlib\//] },
  logLevel: 'warn',
});
