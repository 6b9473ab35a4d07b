import { kernelBytes } from './pixel-kernel.generated';

/** The functions of kernel/pixels. */
export interface PixelKernel {
  partBands(from: number, first: number, second: number, third: number, pixels: number): void;
  colorKeys(first: number, second: number, third: number, keys: number, pixels: number): void;
  numberColors(
    keys: number,
    valid: number,
    firstPixel: number,
    pixels: number,
    table: number,
    records: number,
    colors: number,
  ): number;
  medians(table: number, neighbours: number, count: number, classes: number, scratch: number, out: number): void;
  setPlanes(ceiling: number, marker: number, queue: number, queued: number, bytes: number, rowBytes: number): void;
  erode(from: number, to: number): void;
  sweep(from: number, to: number, isForward: boolean): void;
  findFront(from: number, to: number): void;
  spread(steps: number): number;
  invert(from: number, to: number, white: number): void;
  blur(source: number, target: number, apart: number, from: number, to: number): void;
  addScaled(source: number, factor: number, target: number, from: number, to: number): void;
  absoluteDifference(first: number, second: number, target: number, from: number, to: number): void;
  ratio(dividend: number, divisor: number, lift: number, target: number, from: number, to: number): void;
  derivatives(
    source: number,
    across: number,
    down: number,
    gradient: number,
    higher: number,
    lower: number,
    from: number,
    to: number,
  ): void;
  score(
    planes: number,
    planeBytes: number,
    features: number,
    count: number,
    classes: number,
    reach: number,
    landmarks: number,
    numbers: number,
    scratch: number,
    scores: number,
    list: number,
    listed: number,
  ): void;
  interpolate(
    scores: number,
    planeBytes: number,
    classes: number,
    lead: number,
    first: number,
    rowBytes: number,
    width: number,
    height: number,
    marks: number,
    list: number,
  ): number;
  softmax(scores: number, planeBytes: number, classes: number, target: number, from: number, to: number): void;
}

const PAGE_BYTES = 65536;
/** Vectors may be read a little past either end of an area. */
const GAP_BYTES = 64;

let module: WebAssembly.Module | undefined;

/** The kernel on a new memory, with the addresses of areas of these sizes in bytes. The garbage collector frees it. */
export function pixelKernel(...sizes: number[]): { kernel: PixelKernel; buffer: ArrayBufferLike; addresses: number[] } {
  let end = PAGE_BYTES;
  const addresses = sizes.map((size) => {
    const address = end;
    end += GAP_BYTES * (Math.ceil(size / GAP_BYTES) + 1);
    return address;
  });
  const pages = Math.ceil(end / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: false });
  const { exports } = new WebAssembly.Instance((module ??= new WebAssembly.Module(kernelBytes)), { env: { memory } });
  return { kernel: exports as unknown as PixelKernel, buffer: memory.buffer, addresses };
}
