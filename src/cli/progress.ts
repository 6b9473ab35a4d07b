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
  return (progress) => {
    const { stage, forecast, secondsLeft = 0 } = progress;
    const wait = forecast ?? (secondsLeft >= LONG_WAIT ? kindOfStage(progress) : null);
    if (wait === null || told.has(wait)) return;
    told.add(wait);
    tell(forecast ? forecastSentence(forecast) : `${stage}: ${outlookOf(progress)}.`);
  };
}
