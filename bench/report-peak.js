// Loaded ahead of the command line, to report its peak memory.
process.on('exit', () => process.stderr.write(String(process.resourceUsage().maxRSS * 1024)));
