/**
 * The logarithm of a value plus `shift`. Under `least`, the lowest value that was fitted, it goes on as a straight
 * line.
 */
export interface Log {
  shift: number;
  least: number;
}

export function logged(value: number, log: Log | null | undefined): number {
  if (!log) return value;
  const { shift, least } = log;
  return value < least ? Math.log(least + shift) + (value - least) / (least + shift) : Math.log(value + shift);
}

export function unlogged(value: number, log: Log | null | undefined): number {
  if (!log) return value;
  const { shift, least } = log;
  const lowest = Math.log(least + shift);
  return value <= lowest ? least + (value - lowest) * (least + shift) : Math.exp(value) - shift;
}

export function loggedColumn(values: Float64Array, log: Log | null | undefined): Float64Array {
  if (!log) return values;
  const logs = new Float64Array(values.length);
  for (let i = 0; i < logs.length; i++) logs[i] = logged(values[i], log);
  return logs;
}

/**
 * A column that reaches 0 or less is shifted to start at the tenth percentile of its distances above its least value.
 */
export function logFor(ascending: Float64Array, least: number): Log {
  if (least > 0) return { shift: 0, least };
  const first = ascending.findIndex((value) => value > least);
  const above = ascending.subarray(first < 0 ? ascending.length : first);
  const start = above.length ? above[Math.floor(above.length / 10)] - least : 1;
  return { shift: start - least, least };
}
