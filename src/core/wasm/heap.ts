import { InputError } from '../input-error';

const PAGE_BYTES = 65536;
/** Electron refuses a little short of the 4 GiB that 32-bit addresses reach. */
export const MAX_PAGES = 60_000;

/** A stretch of the kernel's memory, held until disposed. */
export interface Region extends Disposable {
  address: number;
  bytes: number;
}

/** Rounds up to two cache lines, so that threads never write to the same one. */
export const aligned = (bytes: number): number => Math.ceil(bytes / 128) * 128;

/** First fit over the few regions that are live at once. The first page belongs to the kernel. */
export class Heap {
  private regions: Region[] = [];
  pages = 1;

  constructor(private readonly memory: WebAssembly.Memory) {}

  reserve(wanted: number): Region {
    const bytes = aligned(wanted);
    let address = PAGE_BYTES;
    let index = 0;
    for (; index < this.regions.length && this.regions[index].address - address < bytes; index++) {
      address = this.regions[index].address + this.regions[index].bytes;
    }
    this.growTo(Math.ceil((address + bytes) / PAGE_BYTES));
    const region: Region = {
      address,
      bytes,
      [Symbol.dispose]: () => (this.regions = this.regions.filter((other) => other !== region)),
    };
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
  }
}
