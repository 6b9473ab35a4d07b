import type { Job } from '@core/job';
import { pixelKernel, type PixelKernel } from './pixel-kernel';

export const OUTSIDE = -1;
/** Levels run from 0 to this. */
const WHITE = 2 ** 30 - 1;
const PIXELS_AT_ONCE = 2 ** 17;

/** Morphological opening and closing by reconstruction, which remove specks and leave edges where they are. */
export class Reconstruction {
  private readonly kernel: PixelKernel;
  private readonly plane: Int32Array;
  /** A row with its frame, in whole vectors of four. */
  private readonly stride: number;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.stride = 4 * Math.ceil((width + 2) / 4);
    const cells = this.stride * (height + 2);
    const { kernel, buffer, addresses } = pixelKernel(4 * cells, 4 * cells, 4 * cells, cells);
    const [ceiling, marker, queue, queued] = addresses;
    kernel.setPlanes(ceiling, marker, queue, queued, 4 * cells, 4 * this.stride);
    this.kernel = kernel;
    this.plane = new Int32Array(buffer, ceiling, cells).fill(OUTSIDE);
    new Int32Array(buffer, marker, cells).fill(OUTSIDE);
  }

  /** A row's levels, to be filled before `openAndClose` and read after it. Pixels that take no part hold OUTSIDE. */
  row(y: number): Int32Array {
    const first = (y + 1) * this.stride + 1;
    return this.plane.subarray(first, first + this.width);
  }

  /** A closing is the opening of the negative. */
  async openAndClose(job: Job): Promise<void> {
    const { kernel, stride, height } = this;
    const step = stride * Math.ceil(PIXELS_AT_ONCE / stride);
    const ranges: [from: number, to: number][] = [];
    for (let at = stride, end = stride * (height + 1); at < end; at += step)
      ranges.push([4 * at, 4 * Math.min(at + step, end)]);
    const over = async (order: typeof ranges, work: (from: number, to: number) => void): Promise<void> => {
      for (const range of order) {
        await job.pause();
        work(...range);
      }
    };
    for (let round = 0; round < 2; round++) {
      await over(ranges, (from, to) => {
        kernel.erode(from, to);
        kernel.sweep(from, to, true);
      });
      await over(ranges.toReversed(), (from, to) => kernel.sweep(from, to, false));
      // Each range's front is spread at once, while its pixels are in the processor's cache.
      for (const range of ranges) {
        kernel.findFront(...range);
        do await job.pause();
        while (kernel.spread(PIXELS_AT_ONCE));
      }
      await over(ranges, (from, to) => kernel.invert(from, to, WHITE));
    }
  }
}
