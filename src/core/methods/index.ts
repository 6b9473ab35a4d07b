import type { Dataset } from '../wasm/dataset';
import type { Settings } from '../settings';
import { chebyshev } from './chebyshev';
import { euclidean } from './euclidean';
import { gustafsonKessel } from './gustafson-kessel';
import { manhattan } from './manhattan';
import type { Method } from './method';

const BY_DISTANCE = { euclidean, manhattan, chebyshev };

/** The noise cluster needs no method of its own: it has no centre to move, and is part of the geometry. */
export const methodFor = (dataset: Dataset, { method, distance }: Settings): Method =>
  method === 'gk' ? gustafsonKessel(dataset) : BY_DISTANCE[distance](dataset);
