import { node, run } from './run.js';

run(node('scripts/build-kernel.js'));
run(node('node_modules/vite/bin/vite.js', 'build', '--config', 'vite.cli.config.ts'));
run(node('node_modules/electron-vite/bin/electron-vite.js', 'build', '--logLevel', 'warn'));
run(node('scripts/build-licences.js'));
