import type { Job } from '@core/job';
import { adjustedRand, crossTable } from '@core/measures/adjusted-rand';
import type { TableResult } from '@shared/tables/result';
import { Form, readCell } from './reading/numbers';
import type { Table } from './reading/read-table';
import { MAX_CLASSES } from './roles';

export interface Classes {
  names: string[];
  /** Each row's class from 1, or 0 for none. */
  codes: Uint16Array;
}

/** Letter case does not tell classes apart. Null if there are none, or too many. */
export async function classesOf(job: Job, table: Table, k: number): Promise<Classes | null> {
  const names: string[] = [];
  const byTyped = new Map<string, number>();
  const codeOf = (text: string): number => {
    // "None" is a fair name for a class.
    if (readCell(text).form === Form.Missing && !/^n(one|il)$/i.test(text)) return 0;
    return names.findIndex((name) => name.toLowerCase() === text.toLowerCase()) + 1 || names.push(text);
  };
  const codes = new Uint16Array(table.rows);
  for (const stretch of table.source.stretches) {
    await job.pause();
    table.source.read(stretch).forEach(({ cells }, i) => {
      const text = String(cells[k] ?? '').trim();
      if (!byTyped.has(text)) byTyped.set(text, codeOf(text));
      codes[stretch.firstRow + i] = byTyped.get(text) ?? 0;
    });
    if (names.length > MAX_CLASSES) return null;
  }
  return names.length ? { names, codes } : null;
}

export function agreementWith(
  column: string,
  classes: Classes,
  labels: Uint16Array,
  groups: number,
  weights: Float64Array,
): TableResult['knownClass'] {
  const table = crossTable(labels, groups, classes.codes, classes.names.length, weights);
  return { column, classes: classes.names, table, ari: adjustedRand(table) };
}
