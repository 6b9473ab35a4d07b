import { InputError } from '../input-error';

const PAGE_BYTES = 65536;
/** Electron refuses a little short of the 4 GiB that 32-bit addresses reach. */
export const MAX_PAGES = 60_000;

/** A stretch of the kernel's memory, held until disposed. */
export class Region implements Disposable {
  constructor(
    private readonly live: Region[],
    readonly address: number,
    readonly bytes: number,
  ) {}

  [Symbol.dispose](): void {
    const { live } = this;
    const index = live.lastIndexOf(this);
    if (index >= 0) live.splice(index, 1);
  }
}

/** Rounds up to two cache lines, so that threads never write to the same one. */
export const aligned = (bytes: number): number => Math.ceil(bytes / 128) * 128;

/** First fit over the few regions that are live at once. The first page belongs to the kernel. */
export class Heap {
  private readonly regions: Region[] = [];
  pages = 1;
  /** The whole memory, until it next grows. */
  numbers: Float64Array;

  constructor(private readonly memory: WebAssembly.Memory) {
    this.numbers = new Float64Array(memory.buffer);
  }

  reserve(wanted: number): Region {
    const bytes = aligned(wanted);
    let address = PAGE_BYTES;
    let index = 0;
    for (; index < this.regions.length && this.regions[index].address - address < bytes; index++) {
      address = this.regions[index].address + this.regions[index].bytes;
    }
    this.growTo(Math.ceil((address + bytes) / PAGE_BYTES));
    const region = new Region(this.regions, address, bytes);
    this.regions.splice(index, 0, region);
    return region;
  }

  private growTo(pages: number): void {
    if (pages <= this.pages) return;
    if (pages > MAX_PAGES) {
      throw new InputError('too-large', 'This fit needs more than 3.6 GB. Use fewer clusters, columns or rows.');
    }
    this.memory.grow(pages - this.pages);
    this.pages = pages;
    this.numbers = new Float64Array(this.memory.buffer);
  }
}
