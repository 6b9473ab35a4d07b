import type { Cell } from '../grid';
import { elementsIn } from './xml';

/** What a number is, given the style of its cell. */
export type Format = (value: number) => Cell;

const BUILT_IN_DATES = /^(1[4-9]|2[0-27-9]|3[0-6]|45|47|5[0-8])$/;
const DAY_SECONDS = 86_400;
/** Days from a workbook's day 0 to 1970. */
const EPOCH_DAYS = { 1900: 25_569, 1904: 24_107 };

function asDate(days: number, epoch: keyof typeof EPOCH_DAYS): Cell {
  const date = new Date(1000 * Math.round((days - EPOCH_DAYS[epoch]) * DAY_SECONDS));
  if (Number.isNaN(date.getTime())) return days;
  const [day, time] = date.toISOString().split(/[T.]/);
  return days >= 0 && days < 1 ? time : time === '00:00:00' ? day : `${day} ${time}`;
}

/** For each style. Dates become text, codes keep their leading zeros, and a duration such as [h]:mm stays a number. */
export function formatsIn(styles: string, epoch: keyof typeof EPOCH_DAYS): Format[] {
  const codes = new Map(elementsIn(styles, 'numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  const cellStyles = /<(\w+:|)cellXfs\b[^]*<\/\1cellXfs>/.exec(styles)?.[0] ?? '';
  return elementsIn(cellStyles, 'xf').map(({ numFmtId = '0' }): Format => {
    const code = codes.get(numFmtId)?.slice(0, 255);
    const symbols = code?.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, '');
    if (symbols === undefined ? BUILT_IN_DATES.test(numFmtId) : /^[^[]*[dmyhs]/i.test(symbols))
      return (days) => asDate(days, epoch);
    if (!code || !/^00+$/.test(code)) return (value) => value;
    return (value) => (Number.isSafeInteger(value) && value >= 0 ? String(value).padStart(code.length, '0') : value);
  });
}
