// Whether a table's features are the points of a curve, such as times or wavelengths.
import { range } from '@core/arrays';
import { featureProfiles, type Profiles } from './profiles';
import type { TableResult } from './result';

const MIN_POINTS = 4;
const NUMBERED = /^(.*?)((?<![\p{L}\d])-)?(\d+(?:[.,]\d+)?)(\D*)$/u;
/** These only count the columns. */
const COUNTING =
  /^(x|v|f|q|c|a|pc|var|col|dim|item|attr|feat|comp|column|pixel|feature|variable|question|attribute|component)$/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const MOMENT = /^\d{4}[-/ ]?[QMW]?\d\d?([-/]\d\d?)?$|^\d\d?:\d\d(:\d\d)?$|^\d\d?[./]\d\d?[./]\d{2,4}$/i;

export interface CurveAxis {
  /** The features in the order of the curve, each with its place along it. */
  points: { feature: number; at: number }[];
  /** Whether the places are numbers from the names. If not, they only count the points. */
  isMeasured: boolean;
  title: string;
}

function measuredAxis(names: string[]): CurveAxis | null {
  const parts = names.flatMap((name) => (NUMBERED.test(name) ? [NUMBERED.exec(name) ?? []] : []));
  if (parts.length < names.length) return null;
  const [, stem = '', , , unit = ''] = parts[0];
  const places = parts.map(([, , sign = '', digits = '']) => Number(sign + digits.replace(',', '.')));
  if (parts.some((own) => own[1] !== stem || own[4] !== unit) || new Set(places).size < names.length) return null;
  const title = `${stem} ${unit}`.replace(/[\s_.-]+/g, ' ').trim();
  if (COUNTING.test(title) && Math.max(...places) <= 2 * names.length) return null;
  return {
    points: places.map((at, feature) => ({ feature, at })).sort((a, b) => a.at - b.at),
    isMeasured: true,
    title,
  };
}

const areMoments = (names: string[]): boolean =>
  names.every((name) => MOMENT.test(name)) ||
  [MONTHS, DAYS].some((words) =>
    names.every((name) => words.some((word) => new RegExp(`(^|[^a-z])${word}`, 'i').test(name))),
  );

/** Null unless the rows were grouped by shape, or the names are numbers, dates or months of one series. */
export function curveAxisOf(result: TableResult, profiles: Profiles): CurveAxis | null {
  const { columns: names } = result;
  const features = featureProfiles(profiles);
  if (features.length < names.length || features.some(({ form }) => form !== 'number')) return null;
  const inOrder: CurveAxis = {
    points: range(names.length).map((at) => ({ feature: at, at })),
    isMeasured: false,
    title: '',
  };
  if (isByShape(result)) return measuredAxis(names) ?? inOrder;
  // The numbered questions of a survey have few values each.
  if (names.length < MIN_POINTS || features.every(({ levels }) => levels)) return null;
  return measuredAxis(names) ?? (areMoments(names) ? inOrder : null);
}

export const isByShape = ({ encoding }: TableResult): boolean => encoding.byShape === true;
