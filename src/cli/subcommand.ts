import type { Job } from '@core/job';
import type { Flag } from '@shared/settings/setting';
import type { Given } from './flags';

/** What to print, and any files of a batch that failed. */
export interface Printout {
  json: object;
  text: string;
  failures: string[];
}

export interface Subcommand {
  /** Its name and its arguments, as Commander takes them. */
  usage: string;
  description: string;
  flags: Flag[];
  run(job: Job, paths: string[], given: Given): Promise<Printout>;
}
