import { installAndBuild } from './ready.js';
import { node, root, run } from './run.js';
import { executableIn, findRuntime, hasDisplay, sandboxFlags } from './runtime.js';

installAndBuild();
if (hasDisplay) {
  // A file named after `npm start --` is found from where that was typed.
  run([executableIn(findRuntime()), ...sandboxFlags, root, ...process.argv.slice(2)], { cwd: process.env.INIT_CWD });
} else {
  console.log('There is no display for the window, so here is a sample clustered in the terminal.\n');
  run(node('out/cli/sfumato.js', 'cluster', 'resources/samples/penguins.csv', '-c', '3'));
}
