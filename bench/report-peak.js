// Loaded before the command line, to tell the benchmark its peak memory.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) process.on('exit', () => console.error(process.resourceUsage().maxRSS * 1024));
