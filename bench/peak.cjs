const { readFileSync } = require('node:fs');

/** In bytes. `maxRSS` would start from the memory of the process that launched this one. */
exports.peakMemory = () => 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
