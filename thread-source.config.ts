import { build, type Plugin, type Rolldown } from 'vite';
import { alias } from './aliases.config.ts';

const SUFFIX = '?thread';

/**
 * `import source from './entry?thread'` gives the entry and all that it imports as one script, which a worker thread
 * can run from a string. So the terminal, the packaged app and the tests need no path to it.
 */
export const threadSource = (): Plugin => ({
  name: 'thread-source',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return null;
    const { output } = (await build({
      configFile: false,
      logLevel: 'warn',
      resolve: { alias },
      ssr: { noExternal: true },
      build: {
        ssr: id.slice(0, -SUFFIX.length),
        target: 'node20',
        write: false,
        rolldownOptions: { output: { format: 'cjs' } },
      },
    })) as Rolldown.RolldownOutput;
    return `export default ${JSON.stringify(output[0].code)};`;
  },
});
