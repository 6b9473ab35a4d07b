import { node } from '../../scripts/run.js';
import { onDisplay } from '../../scripts/runtime.js';
import { csv, photo } from '../inputs.js';
import { launch } from '../programs.js';
import { time } from '../rows.js';

async function* window() {
  for (const [name, path] of [
    ['a million rows', csv(1e6, 8, 8)],
    ['a thousand columns', csv(5000, 1000, 5)],
    ['12 megapixels', await photo(12)],
  ]) {
    const { longestTask, cancels } = launch(onDisplay(node('bench/window.js', path))).answer;
    const task = longestTask ? time(longestTask / 1000) : 'under 50 ms';
    yield [
      `The window, with ${name}`,
      'longest task from opening on; slowest cancel of an export and three fits',
      `${task}; ${time(Math.max(...cancels) / 1000)}`,
      '100 ms; 200 ms',
    ];
  }
}

export const CASES = { window };
