import type { Argument, Flag } from '../settings/setting';
import type { TableResult } from './result';
import type { TableModel } from './saved-model';

/** What the user needs in order to match a model's columns with a table that names some of them otherwise. */
export interface ColumnMatching {
  kind: 'matching';
  saved: TableModel;
  /** The model's columns that the table lacks, each with its values in words, and the likeliest spare column or -1. */
  absent: { name: string; known: string; guess: number }[];
  /** The table's columns that the model does not name. */
  spare: { name: string; examples: string }[];
}

export const MAP_FLAG: Flag = {
  name: '--map',
  argument: 'old=new',
  help: "may repeat: a column's name in the model, and its name in this table",
};

/** What `predict` needs in order to match the columns as this result did. */
export const mapArguments = ({ recipe, columns }: TableResult): Argument[] =>
  recipe.saved?.columns.flatMap((name, k): Argument[] =>
    name === columns[k] ? [] : [[MAP_FLAG.name, `${name}=${columns[k]}`]],
  ) ?? [];
