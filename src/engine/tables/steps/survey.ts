// Steps for a battery of questions: reversing some, taking out each person's level, and leaving out straight-liners.
import { indicesWhere } from '@core/arrays';
import { factsOf } from '@core/data/column-facts';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { having, type ColumnSpec } from '@shared/tables/columns';
import type { Input, StepOf } from '@shared/tables/steps';
import { count, counted, figure, wasOrWere } from '@shared/wording/format';
import { quotedList } from '@shared/wording/steps';
import type { Frame } from '../frame';
import { commonest } from '../reading/grid';
import { rowMeans } from './derive';
import { amountColumn, effect, replacing, withRows, type Made } from './made';
import { amountInputs, amountsOf, inputNotes, namesIn, placeNamed, type Stage } from './stage';

/** Rating scales run at most from -5 to 5, or from 0 to 10. */
const [LOWEST, HIGHEST] = [-5, 10];
/** Fewer equal answers than this are no sign of carelessness. */
const MIN_ANSWERS = 3;

type Ends = [low: number, high: number];

function endsOf(frame: Frame, input: Input): Ends {
  if (input.levels) return input.type === 'flag' ? [0, 1] : [1, input.levels.length];
  const { min, max } = factsOf(amountsOf(frame, input));
  return [min, max];
}

/** The clustered columns that hold amounts, and those of them that are answers on the commonest short scale, with its ends. */
export function batteryOf(frame: Frame, specs: ColumnSpec[]): { amounts: Input[]; items: Input[]; ends: Ends } {
  const features = having(specs, 'feature');
  const graded = features.filter(
    ({ type, place }) => type === 'scale' || (type === 'number' && frame.columns[place].values),
  );
  const usable = graded.length > 0 ? graded : features.filter(({ type }) => type === 'flag');
  const names = usable.map(({ place }) => frame.columns[place].name);
  const amounts = amountInputs(frame, names, specs, []);
  const isWhole = (input: Input): boolean => factsOf(amountsOf(frame, input)).isWhole;
  const short = amounts
    .filter(isWhole)
    .map((input) => ({ input, ends: endsOf(frame, input) }))
    .filter(({ ends }) => ends[0] >= LOWEST && ends[1] <= HIGHEST);
  const [low, high] = [0, 1].map((side) => commonest(short.map(({ ends }) => ends[side])));
  // Nobody may have picked a question's lowest answer, so one in numbers only has to lie within the scale.
  const items = short.filter(({ input, ends }) =>
    input.levels ? ends[1] === high : ends[0] >= Math.min(low, 1) && ends[1] <= high + Number(high % 2 === 0),
  );
  const reached = items.flatMap(({ ends }) => ends);
  return { amounts, items: items.map(({ input }) => input), ends: [Math.min(...reached), Math.max(...reached)] };
}

/** Without a choice of columns: the battery if it is at least half of the amounts, and else all of them. */
const settleAnswers =
  (least: number) =>
  <Step extends StepOf<'center' | 'straight'>>(_: Job, frame: Frame, step: Step, specs: ColumnSpec[]): Step => {
    const battery = step.columns.length === 0 && batteryOf(frame, specs);
    const inputs = !battery
      ? amountInputs(frame, namesIn(frame, step.columns), specs, step.inputs)
      : battery.items.length >= Math.max(least, battery.amounts.length / 2)
        ? battery.items
        : battery.amounts;
    if (inputs.length < least)
      throw new InputError(
        'bad-step',
        `This step needs at least ${least} columns of answers, and has ${inputs.length}.`,
      );
    return { ...step, inputs, columns: inputs.map(({ name }) => name) };
  };

export const center: Stage<'center'> = {
  settle: settleAnswers(2),
  apply(_, frame, { inputs, columns: names }) {
    const columns = inputs.map((input) => amountsOf(frame, input));
    const means = rowMeans(columns);
    const made = inputs.map(({ name }, i): [number, Made] => {
      const place = placeNamed(frame, name);
      const values = columns[i].map((value, row) => value - means[row]);
      const purpose = { role: 'feature', reason: "it holds answers less each row's own mean" } as const;
      return [place, amountColumn(frame.columns[place].name, values, purpose, frame.columns[place])];
    });
    const message = `Each row's own mean was taken from its ${count(inputs.length)} values in ${quotedList(names, 3)}, so 0 there is that row's usual level.`;
    return replacing(frame, new Map(made), [{ ...effect(message), kind: 'change' }, ...inputNotes(frame, inputs)]);
  },
};

/** The rows that answered at least half of the questions, and gave one answer to them all. */
export function straightLiners(frame: Frame, inputs: Input[]): Uint32Array {
  const [first, answers] = [new Float64Array(frame.rows), new Uint32Array(frame.rows)];
  const varies = new Uint8Array(frame.rows);
  for (const input of inputs) {
    const values = amountsOf(frame, input);
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      if (answers[row]++ === 0) first[row] = values[row];
      else if (values[row] !== first[row]) varies[row] = 1;
    }
  }
  const least = Math.max(MIN_ANSWERS, inputs.length / 2);
  return indicesWhere(frame.rows, (row) => !varies[row] && answers[row] >= least);
}

export const straight: Stage<'straight'> = {
  settle: settleAnswers(MIN_ANSWERS),
  apply(job, frame, { inputs, columns }) {
    const flat = new Set(straightLiners(frame, inputs));
    const rows = indicesWhere(frame.rows, (row) => !flat.has(row));
    if (rows.length === 0)
      throw new InputError('no-rows-kept', 'Every row has one answer throughout, so none would be left.');
    const message = `${count(flat.size)} of ${counted(frame.rows, 'row')} gave one answer throughout ${quotedList(columns, 3)}, and ${wasOrWere(flat.size)} left out.`;
    return withRows(job, frame, rows, [effect(message)]);
  },
};

export const reverse: Stage<'reverse'> = {
  settle(_, frame, step, specs) {
    const columns = namesIn(frame, step.columns);
    const inputs = amountInputs(frame, columns, specs, step.inputs);
    if (step.ends.length === columns.length) return { ...step, columns, inputs };
    const battery = batteryOf(frame, specs);
    const ends = inputs.map((input) => {
      const isItem = !input.levels && battery.items.some(({ name }) => name === input.name);
      const [low, high] = isItem ? battery.ends : endsOf(frame, input);
      return Number.isFinite(low + high) ? low + high : 0;
    });
    return { ...step, columns, inputs, ends };
  },

  apply(_, frame, { inputs, ends, columns }) {
    const made = inputs.map((input, i): [number, Made] => {
      const place = placeNamed(frame, input.name);
      const values = amountsOf(frame, input).map((value) => ends[i] - value);
      // The new name keeps a report true, and the old one still finds the column.
      const like = { ...frame.columns[place], code: frame.columns[place].code ?? input.name };
      const purpose = { role: 'feature', reason: 'it holds a reversed scale' } as const;
      return [place, amountColumn(`${input.name} (reversed)`, values, purpose, like)];
    });
    const how = new Set(ends).size === 1 ? `, as ${figure(ends[0])} minus each answer` : '';
    const message = `${quotedList(columns)} ${wasOrWere(columns.length)} reversed${how}.`;
    return replacing(frame, new Map(made), [effect(message), ...inputNotes(frame, inputs)]);
  },
};
