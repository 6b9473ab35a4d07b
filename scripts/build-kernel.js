// Compiles the AssemblyScript kernel into a TypeScript module of bytes, which any bundler can carry.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const flags = `src/kernel/index.ts --outFile kernel.wasm --debug -O3 --converge --noAssert --runtime stub --disableWarning 112
  --enable simd,threads --importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536 --memoryBase 1024`;

const { error } = await asc.main(flags.split(/\s+/), {
  stderr: process.stderr,
  writeFile: (_name, bytes) =>
    writeFileSync('src/core/wasm/kernel.generated.ts', `export const kernelBytes = new Uint8Array([${bytes}]);\n`),
});
if (error) throw error;
