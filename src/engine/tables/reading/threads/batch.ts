import { blockOf, type Block } from '../block';
import { splitText, type Dialect } from '../split';

export interface Batch {
  parts: string[];
  dialect: Dialect;
}

/** Null for a part whose quotes do not pair up, as when it was cut inside a quoted cell. */
export const readBatch = ({ parts, dialect }: Batch): (Block | null)[] =>
  parts.map((part) => {
    const { lines, badQuote } = splitText(part, dialect.separator, dialect.spacing);
    return badQuote ? null : blockOf(lines);
  });
