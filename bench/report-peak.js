// Loaded before the command line, to tell the benchmark its peak memory.
import { isMainThread } from 'node:worker_threads';
import { peakMemory } from './peak.js';

if (isMainThread) process.on('exit', () => console.error(peakMemory()));
