import { writeAtomically } from '@engine/files/delivery';

/** Keeps a JSON file up to date. Writes never overlap, and values that were overtaken while waiting are skipped. */
export class LatestWriter {
  private waiting: object | null = null;
  /** Settles once all that was asked for is written. */
  finished = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  write(value: object): Promise<void> {
    this.waiting = value;
    return (this.finished = this.finished.then(() => this.flush()).catch(this.onFailure));
  }

  private async flush(): Promise<void> {
    const value = this.waiting;
    this.waiting = null;
    if (value) await writeAtomically(this.path, [JSON.stringify(value)]);
  }
}
