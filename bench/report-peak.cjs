// Loaded before the command line, to tell the benchmark its peak memory. As an ES module, it would slow the start of
// every thread.
const { isMainThread } = require('node:worker_threads');
const { peakMemory } = require('./peak.cjs');

if (isMainThread) process.on('exit', () => console.error(peakMemory()));
