import type { Job } from '@core/job';
import type { TableSource } from '@engine/tables/table-source';
import type { TableResult } from '@shared/tables/result';
import { figure } from '@shared/wording/format';
import type { Given } from './flags';
import { jsonSummary, textSummary, type Summary } from './summary';

const decimals = (value: number | undefined): string =>
  value === undefined ? '' : Math.abs(value) >= 0.1 && Math.abs(value) < 1e12 ? value.toFixed(3) : figure(value);

export function tableSummary(_job: Job, _source: TableSource, result: TableResult, _given: Given): Promise<Summary> {
  const { columns, names, model, knownClass } = result;
  const centers = columns.map((name, k) => [name, ...names.map((_, j) => decimals(model.centers.at(j)?.[k]))]);
  return Promise.resolve({
    json: { ...jsonSummary(result), knownClass: knownClass ?? undefined },
    text: textSummary(result, centers),
  });
}
