import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import { alias, BUNDLED } from './aliases.config.ts';
import { threadSource } from './thread-source.config.ts';

export default defineConfig({
  main: {
    resolve: { alias },
    plugins: [threadSource()],
    build: { target: 'node20', externalizeDeps: { exclude: BUNDLED } },
  },
  preload: {
    resolve: { alias },
    // A sandboxed preload must be one CommonJS file.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: { resolve: { alias }, plugins: [vue()], build: { assetsInlineLimit: 0, modulePreload: false } },
});
