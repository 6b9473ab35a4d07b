import { LONG_WAIT, type Progress } from '@core/job';
import { kindOfStage } from '@engine/jobs';
import { percent } from '@shared/wording/format';
import { forecastSentence, outlookOf } from '@shared/wording/waiting';

export function progressLine(progress: Progress): string {
  const details = [progress.fraction !== null && percent(progress.fraction), outlookOf(progress)].filter(Boolean);
  return progress.stage + (details.length > 0 ? ` (${details.join(', ')})` : '');
}

/** A script's log has no line of progress, so each long wait is also told once, as a sentence. */
export function longWaitTeller(tell: (sentence: string) => void): (progress: Progress) => void {
  const told = new Set<unknown>();
  const once = (wait: unknown, sentence: string): void => {
    if (!told.has(wait)) tell(sentence);
    told.add(wait);
  };
  return (progress) => {
    const { stage, fraction, forecast, secondsLeft = 0 } = progress;
    if (forecast) once(forecast, forecastSentence(forecast));
    // A forecast covers the counted stages of its fit.
    if (secondsLeft >= LONG_WAIT && (!forecast || fraction === null))
      once(kindOfStage(progress), `${stage}: ${outlookOf(progress)}.`);
  };
}
