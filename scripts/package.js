// Builds installers for this system. Arguments go to electron-builder: `--dir` makes the unpacked folder alone.
import { installAndBuild } from './ready.js';
import { node, root, run } from './run.js';
import { findRuntime, versionIn } from './runtime.js';

installAndBuild();
const runtime = findRuntime();
const isOfficial = runtime.startsWith(root);
if (!isOfficial) console.log('This is not the official runtime, so only a folder for testing is built.');
const runtimeFlags = isOfficial
  ? []
  : ['--dir', `-c.electronDist=${runtime}`, `-c.electronVersion=${versionIn(runtime)}`];
run(node('node_modules/electron-builder/cli.js', '--publish', 'never', ...runtimeFlags, ...process.argv.slice(2)));
