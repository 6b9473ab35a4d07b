// Bundles ours.js, which calls the core directly.
import { alias } from '../aliases.config.ts';

export default { resolve: { alias }, build: { ssr: 'bench/ours.js', outDir: 'out/bench' }, logLevel: 'warn' };
