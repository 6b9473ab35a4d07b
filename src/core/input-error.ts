import type { Settings } from './settings';

/** A change of settings that mends a problem, offered as one click. */
export interface Fix {
  label: string;
  settings: Partial<Settings>;
}

/** An expected failure. Its message names the cause and the mend, and is shown as it stands. */
export class InputError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly fix?: Fix,
  ) {
    super(message);
  }
}
