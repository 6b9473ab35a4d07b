// A Gaussian mixture that learns from all rows, while the taught ones are held in their groups.
import type { Order } from '@kernel/protocol';
import { addScaled, indicesWhere, sum } from '../arrays';
import { pickRows, type Points } from '../data/points';
import type { Mixture } from '../geometry';
import { Estimator } from '../mixture/estimate';
import type { Form } from '../mixture/forms';
import type { Machine } from '../wasm/machine';
import { MixtureData, type MixtureSums } from '../wasm/mixture-data';
import { meanSquares } from './examples';

/** A taught row counts as this many, so that the mixture does not drift away from the few that there are. */
const TAUGHT_WEIGHT = 5;
/** This share of the mean variance is added in every direction, which keeps noise in quiet ones from deciding. */
const RIDGE = 0.05;

const plainRows = ({ columns, weights }: Points) => ({ measured: columns, coded: [], levels: 0, weights });

class PartlyTaught extends MixtureData {
  private readonly taught: MixtureData;
  private readonly labels: Uint16Array;

  constructor(machine: Machine, { columns, weights }: Points, labels: Uint16Array) {
    super(machine, plainRows({ columns, weights: weights.map((weight, i) => (labels[i] ? 0 : weight)) }));
    const rows = indicesWhere(labels.length, (i) => labels[i] > 0);
    const taught = pickRows({ columns, weights: weights.map((weight) => TAUGHT_WEIGHT * weight) }, rows);
    this.taught = new MixtureData(machine, plainRows(taught));
    this.labels = labels.filter(Boolean);
  }

  override [Symbol.dispose](): void {
    this.taught[Symbol.dispose]();
    super[Symbol.dispose]();
  }

  override sums(mixture: Mixture, order: Order, labels?: Uint16Array): MixtureSums {
    const sums = super.sums(mixture, order, labels);
    const held = this.taught.sums(mixture, order, mixture.shares.length > 1 ? this.labels : undefined);
    addScaled(sums.slots, 1, held.slots);
    return sums;
  }
}

/** Each group's memberships after some passes from the labels `start`. `labels` is 0 for a row that is not taught. */
export function heldMemberships(
  machine: Machine,
  points: Points,
  labels: Uint16Array,
  { groups, start, form, passes }: { groups: number; start: Uint16Array; form: Form; passes: number },
): Float64Array[] {
  using data = new PartlyTaught(machine, points, labels);
  const ridge = (RIDGE * sum(meanSquares(points))) / data.columns || 1;
  const floors = points.columns.map(() => ridge / 2);
  const estimator = new Estimator(data, form, { floors, ridge, pooledRows: 2 * data.columns + 4, levelCounts: [] }, []);
  let mixture = estimator.fromLabels(start, groups);
  for (let pass = 1; pass < passes; pass++) mixture = estimator.step(mixture).next;
  return data.memberships(mixture);
}
