// Electron copies what crosses the bridge a property at a time, and a wide table's result has tens of thousands. Results
// and recipes never change, and are plain JSON, so each is written out once and crosses as a string.
import { oncePer } from '@core/once-per';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Applies `change` to each item of a list or a record. Anything else, such as bytes, stays as it is. */
function mapped(value: unknown, change: (item: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, change(item)])) : value;
}

const jsonOf = oncePer((value: object) => JSON.stringify(value));

export const pack = (value: unknown): unknown =>
  isRecord(value) && 'kind' in value && 'settings' in value ? { json: jsonOf(value) } : mapped(value, pack);

export const unpack = (value: unknown): unknown =>
  isRecord(value) && typeof value.json === 'string' ? JSON.parse(value.json) : mapped(value, unpack);
