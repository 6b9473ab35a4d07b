import { gapCounts, hasGaps } from '@core/data/column-facts';
import { oncePer } from '@core/once-per';
import type { Analysis } from '../analysis';

const fewAmong = oncePer((variables: Analysis['variables']): Uint8Array | null => {
  const gappy = variables.map(({ values }) => values).filter(hasGaps);
  const lacking = gappy.length >= variables.length / 2 && gapCounts(gappy);
  if (!lacking) return null;
  const few = new Uint8Array(lacking.map((gaps) => Number(gaps >= variables.length / 2 && gaps < variables.length)));
  return few.includes(1) ? few : null;
});

/** 1 for each row that has some of the clustered values, but no more than half. Null if there is no such row. */
export const fewValueRows = ({ variables }: Analysis): Uint8Array | null => fewAmong(variables);
