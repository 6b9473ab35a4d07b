import { savedModelOf, type Result } from '@shared/result';
import { MODEL_FORMAT, MODEL_VERSION, savedModelSchema, type SavedModel } from '@shared/saved-model';
import { readWithin } from './disk';
import { parseVersioned } from './versioned';

export const modelFile = (result: Result): string => `${JSON.stringify(savedModelOf(result), null, 2)}\n`;

export const parseModel = (bytes: Uint8Array): SavedModel =>
  parseVersioned(bytes, { noun: 'model', format: MODEL_FORMAT, version: MODEL_VERSION, schema: savedModelSchema });

export const readModel = async (path: string): Promise<SavedModel> => parseModel(await readWithin(path, 'modelBytes'));
