import { format, getFormatInfo, isDateFormat, isValidFormat } from 'numfmt';
import type { Cell } from '../grid';
import { elementsIn } from './xml';

/** What a number is, given the style of its cell. */
export type Format = (value: number) => Cell;

const DAY_SECONDS = 86_400;
/** Days from a workbook's day 0 to 1970. */
const EPOCH_DAYS = { 1900: 25_569, 1904: 24_107 };

/** A workbook names these formats by number alone. Only what kind each is matters here. */
function builtInCode(id: number): string {
  if (id === 45 || id === 47) return 'mm:ss';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy-mm-dd hh:mm' : 'General';
}

function asDate(days: number, epoch: keyof typeof EPOCH_DAYS): Cell {
  const date = new Date(1000 * Math.round((days - EPOCH_DAYS[epoch]) * DAY_SECONDS));
  if (Number.isNaN(date.getTime())) return days;
  const [day, time] = date.toISOString().split(/[T.]/);
  return days >= 0 && days < 1 ? time : time === '00:00:00' ? day : `${day} ${time}`;
}

/** With its fraction of a second, by which it is told from a time of day. */
const asDuration = (days: number): Cell => (days >= 0 && days < 400 ? format('[h]:mm:ss.000', days) : days);

function formatOf(code: string, epoch: keyof typeof EPOCH_DAYS, edition: number): Format | null {
  if (/^00+$/.test(code))
    return (value) => (Number.isSafeInteger(value) && value >= 0 ? String(value).padStart(code.length, '0') : value);
  // Elapsed time, such as [h]:mm, stays a number of days.
  if (!isValidFormat(code) || !isDateFormat(code) || /\[(h+|m+|s+)\]/i.test(code)) return null;
  const isStopwatch = edition > 1 && getFormatInfo(code).type === 'time' && !/h/i.test(code);
  return isStopwatch ? asDuration : (days) => asDate(days, epoch);
}

/** For each style, or null where a number stays a number. Dates become text, and codes keep their leading zeros. */
export function formatsIn(styles: string, epoch: keyof typeof EPOCH_DAYS, edition: number): (Format | null)[] {
  const codes = new Map(elementsIn(styles, 'numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  const cellStyles = /<(\w+:|)cellXfs\b[^]*<\/\1cellXfs>/.exec(styles)?.[0] ?? '';
  return elementsIn(cellStyles, 'xf').map(({ numFmtId = '0' }) =>
    formatOf(codes.get(numFmtId)?.slice(0, 255) ?? builtInCode(Number(numFmtId)), epoch, edition),
  );
}
