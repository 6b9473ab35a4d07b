import {
  Field,
  FIELDS_ADDRESS,
  SCRATCH_STRIPS,
  SCRATCH_STRIPS_PER_CLUSTER,
  SCRATCH_STRIPS_PER_COLUMN,
  SLOT_BYTES,
  STRIP_BYTES,
} from '@kernel/protocol';
import { aligned, Heap, MAX_PAGES, type Region } from './heap';
import { kernelBytes } from './kernel.generated';

/** Starts a thread that instantiates the module on the memory and calls `serve(thread)`. */
export type StartHelper = (module: WebAssembly.Module, memory: WebAssembly.Memory, thread: number) => void;

/** The kernel's functions that run on the calling thread alone. Their files in src/kernel say what each does. */
interface Routines {
  loadColumn(from: number, blocks: number, out: number, blockBytes: number, offset: number, step: number): number;
  rank(planes: number, groups: number, rows: number, out: number, allRows: number, first: number): void;
  dotProduct(a: number, b: number, bytes: number): number;
  addMultiple(values: number, factor: number, sums: number, bytes: number): void;
  totalGap(a: number, b: number, bytes: number): number;
  costWith(plane: number, nearest: number, weights: number, bytes: number): number;
  addCenter(plane: number, nearest: number, weights: number, bytes: number, blockCosts: number): void;
  repel(planes: number, planeBytes: number, count: number): void;
  weighPairs(line: number, squares: number, weights: number, rows: number, own: number): void;
  joinAll(costs: number, room: number, rows: number): void;
}

interface KernelExports extends Routines {
  runAlone(chunks: number): void;
  runTogether(chunks: number): void;
  mergeChunks(chunks: number): void;
  helpedChunks(): number;
}

const MAX_CHUNKS = 64;
const MIN_CHUNK_BLOCKS = 2;
/** One thread merges the chunks' sums, so chunks grow to this size wherever that leaves enough of them to share. */
const [GOOD_CHUNK_BLOCKS, ENOUGH_CHUNKS] = [8, 12];
const MAX_SLOT_BYTES = 64e6;
/** Work is counted in strips: one column of one block against one centre. */
const MIN_SHARED_WORK = 3000;
/** A cluster's memberships cost as much as this many columns. */
export const MEMBERSHIP_WORK = 8;
/** About as long as it takes to start a thread. */
const WORK_BEFORE_HELPERS = 300_000;

/** The kernel, its memory and its threads. Every call is synchronous, so jobs that take turns can share one. */
export class Machine {
  private readonly module = new WebAssembly.Module(kernelBytes);
  private readonly memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  private readonly kernel = new WebAssembly.Instance(this.module, { env: { memory: this.memory } })
    .exports as unknown as KernelExports;
  private readonly heap = new Heap(this.memory);
  private helpers = 0;
  private sharedWork = 0;

  /** The next pass, by `Field`. */
  readonly fields = this.view(FIELDS_ADDRESS, Field.Count);

  readonly routines: Routines = this.kernel;

  constructor(
    readonly threads: number,
    private readonly startHelper: StartHelper,
  ) {}

  /** How many chunks the helper threads have run. */
  get helpedChunks(): number {
    return this.kernel.helpedChunks();
  }

  /** The whole memory, until more is reserved. */
  get numbers(): Float64Array {
    return this.heap.numbers;
  }

  reserve(numbers: number): Region {
    return this.heap.reserve(numbers * 8);
  }

  view(address: number, length: number): Float64Array {
    return new Float64Array(this.numbers.buffer, address, length);
  }

  /** Runs the pass, and returns its first `slots` slots summed over the chunks. `work` is that of one block. */
  run(slots: number, work: number, spareBytes = 0): Float64Array {
    const { fields } = this;
    const blocks = fields[Field.Blocks];
    const clusters = fields[Field.Clusters];
    const columns = fields[Field.Columns];
    const slotsBytes = aligned(slots * SLOT_BYTES);
    const mostChunks = Math.min(MAX_CHUNKS, Math.ceil(MAX_SLOT_BYTES / slotsBytes));
    const good = Math.min(GOOD_CHUNK_BLOCKS, Math.floor(blocks / ENOUGH_CHUNKS));
    const chunkBlocks = Math.max(MIN_CHUNK_BLOCKS, good, Math.ceil(blocks / mostChunks));
    const chunks = Math.ceil(blocks / chunkBlocks);
    const scratchBytes =
      aligned(spareBytes) +
      STRIP_BYTES *
        (SCRATCH_STRIPS + SCRATCH_STRIPS_PER_CLUSTER * (clusters + 1) + SCRATCH_STRIPS_PER_COLUMN * columns);

    using space = this.heap.reserve(chunks * slotsBytes + this.threads * scratchBytes);
    fields[Field.ChunkBlocks] = chunkBlocks;
    fields[Field.Slots] = space.address;
    fields[Field.SlotsBytes] = slotsBytes;
    fields[Field.Scratch] = space.address + chunks * slotsBytes;
    fields[Field.ScratchBytes] = scratchBytes;
    fields[Field.Moved] = 0;
    this.runChunks(chunks, blocks * work);
    this.kernel.mergeChunks(chunks);
    return this.numbers.slice(space.address / 8, space.address / 8 + slots);
  }

  /** Runs a task whose fields are all set, on as many threads as its work is worth. */
  runChunks(chunks: number, work: number): void {
    this.fields[Field.Pages] = this.heap.pages;
    if (chunks > 1 && this.worthSharing(work)) this.kernel.runTogether(chunks);
    else this.kernel.runAlone(chunks);
  }

  /** Helpers start once enough work has come, and join in whenever they are ready. */
  private worthSharing(work: number): boolean {
    if (work < MIN_SHARED_WORK) return false;
    this.sharedWork += work;
    while (this.sharedWork >= WORK_BEFORE_HELPERS && this.helpers < this.threads - 1) {
      this.startHelper(this.module, this.memory, ++this.helpers);
    }
    return this.helpers > 0;
  }
}
