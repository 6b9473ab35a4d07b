import { settingsChangeSchema } from './settings/fit-schemas';
import { CHARSETS } from './settings/reading';
import { stepSchema } from './tables/steps';
import { z } from './zod';

/** Rows, from 0, to leave out, and the missing codes that columns would then have. */
const offerSchema = z.object({
  label: z.string(),
  leaveOut: z.array(z.int().min(0)),
  codes: z.array(z.object({ place: z.int().min(0), name: z.string(), values: z.array(z.number()) })),
  /** A named set of columns to cluster in place of the present ones. */
  features: z.object({ set: z.string(), places: z.array(z.int().min(0)) }).optional(),
  weight: z.object({ place: z.int().min(0), name: z.string() }).optional(),
  /** A step to add, which only the engine can settle. */
  step: stepSchema.optional(),
});
export type Offer = z.infer<typeof offerSchema>;

export const noteSchema = z.object({
  code: z.string(),
  /**
   * A choice explains a setting, a fact tells what was done, a change tells of a reading of the file that altered the
   * answer, and a warning casts doubt on the result. Warnings are always in view.
   */
  kind: z.enum(['choice', 'fact', 'change', 'warning']),
  message: z.string(),
  /** Whether it tells of a guess that only the user can check. The window keeps it in view. */
  isQuestion: z.boolean().optional(),
  fix: z.object({ label: z.string(), settings: settingsChangeSchema }).optional(),
  /** The way back from a reading of a table. */
  undo: z.enum(['missing-codes', 'hidden', 'summaries', 'left-out']).optional(),
  /** A change to a table's reading that was not made for want of proof. */
  offer: offerSchema.optional(),
  /** Several such changes, of which one may be taken. */
  offers: z.array(offerSchema).optional(),
  /** The same few letters of a file under each encoding that can read them, the one that was taken first. */
  encodings: z.array(z.object({ name: z.enum(CHARSETS), sample: z.string() })).optional(),
  /** The places of columns that share their answers, which the user may put in order. */
  unordered: z.array(z.int().min(0)).optional(),
});
export type Note = z.infer<typeof noteSchema>;

export const choice = (code: string, message: string): Note => ({ code, kind: 'choice', message });

export const fact = (code: string, message: string): Note => ({ code, kind: 'fact', message });

export const change = (code: string, message: string, undo?: Note['undo']): Note => ({
  code,
  kind: 'change',
  message,
  ...(undo && { undo }),
});

export const question = (code: string, message: string): Note => ({ ...change(code, message), isQuestion: true });

export const warning = (code: string, message: string, fix?: Note['fix']): Note => ({
  code,
  kind: 'warning',
  message,
  ...(fix && { fix }),
});
