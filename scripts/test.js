import { installAndBuild } from './ready.js';
import { node, run } from './run.js';
import { findRuntime, onDisplay } from './runtime.js';

installAndBuild();
const env = { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: findRuntime() };
const inElectron = onDisplay(node('node_modules/@playwright/test/cli.js', 'test'));
run(node('node_modules/vitest/vitest.mjs', 'run'));
run(inElectron, { env });
