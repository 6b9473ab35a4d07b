import type { Forecast, Progress } from '@core/job';
import { counted } from './format';

/** A shorter rest is not worth a word. */
const MIN_SECONDS_LEFT = 15;
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** No more exact than a guess can be. */
function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, own]) => seconds >= 1.5 * own) ?? ['second', 1];
  const [amount, step] = [seconds / size, seconds / size > 12 || size === 1 ? 5 : 1];
  return counted(Math.max(1, Math.round(amount / step)) * step, unit);
}

function span({ least, most }: Forecast): string {
  if (most < 2 * least) return `about ${duration((least + most) / 2)}`;
  return least < MIN_SECONDS_LEFT ? `up to ${duration(most)}` : `${duration(least)} to ${duration(most)}`;
}

/** A few words for beside the stage, or null if there is nothing to tell. */
export function outlookOf({ fraction, forecast, secondsLeft }: Progress): string | null {
  if (fraction === null && secondsLeft !== undefined) return `at most about ${duration(secondsLeft)} left`;
  if (forecast) return `may take ${span(forecast)} in all`;
  return secondsLeft && secondsLeft >= MIN_SECONDS_LEFT ? `about ${duration(secondsLeft)} left` : null;
}

export const forecastSentence = (forecast: Forecast): string =>
  `This fit may take ${span(forecast)}. Clear groups are the quickest, and fewer clusters, columns or rows make it shorter.`;
