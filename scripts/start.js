import { installAndBuild } from './ready.js';
import { node, root, run } from './run.js';
import { executableIn, findRuntime, hasDisplay } from './runtime.js';
import { flagsForSandbox } from './sandbox.js';

installAndBuild();
if (hasDisplay) {
  const [executable, given] = [executableIn(findRuntime()), process.argv.slice(2)];
  // A file named after `npm start --` is found from where that was typed.
  run([executable, ...(await flagsForSandbox(executable, given)), root, ...given], { cwd: process.env.INIT_CWD });
} else {
  console.log('There is no display for the window, so here is a sample clustered in the terminal.\n');
  run(node('out/cli/sfumato.js', 'cluster', 'resources/samples/penguins.csv', '-c', '3'));
}
