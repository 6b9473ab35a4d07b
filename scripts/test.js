import { installAndBuild } from './ready.js';
import { node, run } from './run.js';
import { findRuntime, installVirtualDisplay } from './runtime.js';

installAndBuild();
const env = { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: findRuntime() };
installVirtualDisplay();
run(node('node_modules/vitest/vitest.mjs', 'run'));
run(node('node_modules/@playwright/test/cli.js', 'test'), { env });
