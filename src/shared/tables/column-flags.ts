// The flags that give columns their roles. The terminal reads them, and "How to repeat this" writes them.
import { argumentsOf, type Argument, type Flag } from '../settings/setting';
import { having, type ColumnSpec } from './columns';

const inList = (name: string): string => (/[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);

type Names = Flag<string[]>;

export const FEATURES_FLAG: Names = {
  name: '--columns',
  argument: 'a,b',
  help: 'the features (default: the columns that look like measurements)',
  write: (names) => [names.map(inList).join(',')],
};
export const WEIGHT_FLAG: Names = {
  name: '--weight',
  argument: 'column',
  help: 'row weights',
  write: (names) => names,
};
export const LABEL_FLAG: Names = {
  name: '--label',
  argument: 'column',
  help: 'known classes to compare with',
  write: (names) => names,
};

/** A saved model fixes the features. */
export function columnArguments(specs: ColumnSpec[], names: string[], hasModel: boolean): Argument[] {
  const namesOf = (chosen: ColumnSpec[]): string[] => chosen.map(({ place }) => names[place]);
  return [
    ...(hasModel ? [] : argumentsOf(FEATURES_FLAG, namesOf(having(specs, 'feature')))),
    ...argumentsOf(WEIGHT_FLAG, namesOf(having(specs, 'weight'))),
    ...argumentsOf(LABEL_FLAG, namesOf(having(specs, 'knownClass'))),
  ];
}
