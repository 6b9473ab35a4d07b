// Compiles the AssemblyScript kernels into TypeScript modules of bytes, which any bundler can carry.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const COMMON = `--outFile kernel.wasm --debug -O3 --converge --noAssert --runtime stub --disableWarning 112
  --importMemory --initialMemory 1 --memoryBase 1024`;

/** A string is parsed far sooner than a list of numbers. */
const asModule = (bytes) => `export const kernelBytes = new Uint8Array(JSON.parse('[${bytes}]') as number[]);\n`;

async function compile(entry, flags, target) {
  const { error } = await asc.main(`${entry} ${COMMON} ${flags}`.split(/\s+/), {
    stderr: process.stderr,
    writeFile: (_name, bytes) => writeFileSync(target, asModule(bytes)),
  });
  if (error) throw error;
}

await compile(
  'src/kernel/index.ts',
  '--enable simd,threads --sharedMemory --maximumMemory 65536',
  'src/core/wasm/kernel.generated.ts',
);
await compile('src/kernel/rows/index.ts', '--enable simd', 'src/engine/outputs/table/csv/row-kernel.generated.ts');
await compile('src/kernel/pixels/index.ts', '--enable simd', 'src/engine/images/pixel-kernel.generated.ts');
await compile(
  'src/kernel/cells/index.ts',
  '--enable simd,threads --sharedMemory --maximumMemory 32768',
  'src/engine/tables/reading/cell-kernel.generated.ts',
);
