import { node } from '../../scripts/run.js';
import { onDisplay } from '../../scripts/runtime.js';
import { csv, photo } from '../inputs.js';
import { launch } from '../programs.js';
import { time } from '../rows.js';

async function* window() {
  for (const [name, path] of [
    ['a million rows', csv(1e6, 8, 8)],
    ['12 megapixels', await photo(12)],
  ]) {
    const { longestTask, cancel } = launch(onDisplay(node('bench/window.js', path))).answer;
    const task = longestTask ? time(longestTask / 1000) : 'under 50 ms';
    yield [
      `The window, with ${name}`,
      'longest task in any tab; slowest of 3 cancels',
      `${task}; ${time(cancel / 1000)}`,
      '100 ms; 200 ms',
    ];
  }
}

export const CASES = { window };
