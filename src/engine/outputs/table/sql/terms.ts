// What the rules test, as SQL over the columns that the user has.
import { range } from '@core/arrays';
import type { Split } from '@core/surrogates/splits';
import { oncePer } from '@core/once-per';
import type { Analysis } from '../../../tables/analysis';
import type { FileFrame } from '../../../tables/reading/read-table';
import { isOrigin, originsIn, type Derivation, type Lineage, type Origin } from '../../../tables/surrogates/lineage';
import { passes, type Term } from '../../../tables/surrogates/rules';
import { spellingsOf } from '../../../tables/surrogates/spellings';
import { amountsIn, levelsIn, shifted, type Amounts } from './columns';
import { datesIn, durationsIn } from './dates';

export interface TermSql {
  /** True for the values on one side of a split, and never for a gap. */
  test(split: Split, side: 'low' | 'high'): string;
  isGap: string;
}

/** An import takes a name from the first line of the header, with the spaces that Sfumato tidies away. */
function importedName({ layout, chunks }: FileFrame, place: number): string {
  const heading = layout.columns[place];
  const stretch = chunks.findLast(({ firstLine }) => firstLine <= layout.topLine);
  if (!stretch || layout.headerLine === 0) return heading.name;
  const typed = String(stretch.chunk.read().at(layout.topLine - stretch.firstLine)?.[heading.place] ?? '');
  const bare = (text?: string) => text?.normalize('NFKC').replace(/[\s\p{Cf}]/gu, '');
  return bare(typed) === bare(heading.name) || bare(typed) === bare(heading.code) ? typed : heading.name;
}

const SIGNS = { difference: ' - ', sum: ' + ', product: ' * ' };

function derivedSql(derivation: Derivation, amountOf: (origin: Origin) => Amounts): string {
  if (typeof derivation === 'number') return `(${derivation})`;
  if (isOrigin(derivation)) {
    const { sql, power } = amountOf(derivation);
    return power ? `(${sql} / 1e${power})` : sql;
  }
  const parts = derivation.parts.map((part) => derivedSql(part, amountOf));
  if (derivation.operation === 'ratio') return `(1e0 * ${parts[0]} / NULLIF(${parts[1]}, 0))`;
  if (derivation.operation !== 'mean') return `(${parts.join(SIGNS[derivation.operation])})`;
  const [values, counts] = [
    parts.map((part) => `COALESCE(${part}, 0)`),
    parts.map((part) => `COALESCE(0 * ${part} + 1e0, 0)`),
  ];
  return `((${values.join(' + ')}) / NULLIF(${counts.join(' + ')}, 0))`;
}

/** Also names the columns whose cells SQL cannot read as they were typed. */
export async function termsAsSql(
  analysis: Analysis,
  file: FileFrame,
  lineage: Lineage,
  terms: Term[],
): Promise<{ sql: TermSql[]; unread: string[] }> {
  const derivations = terms.map(({ feature, minus }): Derivation =>
    minus === null
      ? lineage.features[feature]
      : { operation: 'difference', parts: [feature, minus].map((k) => lineage.features[k]) },
  );
  const spellings = await spellingsOf(analysis, lineage, [...new Set(derivations.flatMap(originsIn))]);
  const column = (origin: Origin) =>
    [
      lineage.isPrepared ? origin.variable.name : importedName(file, origin.place),
      spellings.get(origin) ?? new Map<string, number>(),
    ] as const;
  const unread = new Set<string>();
  const amountOf = oncePer((origin: Origin): Amounts => {
    const { levels, name } = origin.variable;
    if (levels) {
      const isAmong = levelsIn(...column(origin));
      return {
        sql: `CASE ${levels.map((_, at) => `WHEN ${isAmong([at + 1])} THEN ${at + 1}`).join(' ')} END`,
        power: 0,
        isFaithful: true,
      };
    }
    const amounts =
      (origin.isDate ? datesIn : durationsIn)(...column(origin)) ?? amountsIn(...column(origin), origin.missingCodes);
    if (!amounts.isFaithful) unread.add(name);
    return amounts;
  });

  const sql = derivations.map((derivation, at): TermSql => {
    const { levels } = analysis.variables[terms[at].feature];
    const read = () =>
      isOrigin(derivation) ? amountOf(derivation) : { sql: derivedSql(derivation, amountOf), power: 0 };
    if (levels) {
      const isAmong = isOrigin(derivation)
        ? levelsIn(...column(derivation))
        : (chosen: number[]) => `${read().sql} IN (${chosen.map((level) => Number(levels[level - 1])).join(', ')})`;
      const all = range(levels.length).map((place) => place + 1);
      return {
        test: (split, side) => isAmong(all.filter((level) => passes({ split, side }, level))),
        isGap: `NOT COALESCE(${isAmong(all)}, FALSE)`,
      };
    }
    const { sql: value, power } = read();
    return {
      test({ threshold, isInclusive }, side) {
        if (threshold === -Infinity) return `${value} IS NOT NULL`;
        return `${value} ${side === 'high' ? '>' : '<'}${isInclusive === (side === 'high') ? '=' : ''} ${shifted(threshold, power)}`;
      },
      isGap: `${value} IS NULL`,
    };
  });
  return { sql, unread: [...unread] };
}
