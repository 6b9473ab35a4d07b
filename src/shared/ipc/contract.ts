// The whole IPC contract. Main validates every message against it, and the preload derives its functions from it.
import type { Sweep } from '@core/select/sweep';
import type { Progress } from '@core/job';
import type { Stability } from '@core/measures/stability';
import type { CallName, EventName } from './channels';
import {
  BATCH_PALETTES,
  tileSchema,
  viewSchema,
  type BatchReport,
  type Bitmap,
  type ColorCloud,
  type ImageOverview,
  type PixelView,
} from '../images/views';
import type { Outcome } from './outcome';
import { imageRecipeSchema, readingSchema, recipeSchema, type Recipe } from '../recipe';
import { resultSchema, type Result } from '../result';
import {
  axisSchema,
  boundsSchema,
  rowFilterSchema,
  rowSortSchema,
  type Comparison,
  type MembershipMap,
  type Plot,
  type Profiles,
  type RowPage,
  type RowView,
  type TableOverview,
} from '../tables/views';
import { reportOptionsSchema, workSchema, type Work } from '../work';
import { z } from '../zod';

const EXPORT_KINDS = ['csv', 'xlsx', 'html', 'pdf', 'model', 'segments', 'labels', 'layers', 'gpl'] as const;
export type ExportKind = (typeof EXPORT_KINDS)[number];

export const SAMPLES = ['penguins.csv', 'iris.csv', 'wine.csv', 'old-faithful.csv', 'coffee.png', 'ihc.png'] as const;

export type Overview = TableOverview | ImageOverview;

/** What the window needs in order to show a file. */
export interface OpenDocument {
  name: string;
  overview: Overview;
  work: Work;
  projectName: string | null;
  isEdited: boolean;
}

export interface Welcome {
  document: OpenDocument | null;
  recent: { name: string; folder: string }[];
  /** The name of the file whose unsaved work outlived a crash. */
  recoverable: string | null;
  /** What the page missed while it was loading: a file still being opened, or a failure. */
  opening: string | null;
  problem: string | null;
}

export interface Licence {
  name: string;
  version: string;
  licence: string;
  text: string;
}

export type Command =
  'save' | 'saveAs' | 'report' | 'exportTable' | 'applyModel' | 'batch' | 'undo' | 'redo' | 'help' | 'about';

interface Call<Args extends z.ZodType[], Answer> {
  args: z.ZodType<{ [K in keyof Args]: z.infer<Args[K]> }>;
  /** Only ever a type. */
  answer: Answer;
}

const call =
  <const Args extends z.ZodType[]>(...args: Args) =>
  <Answer>() =>
    ({ args: z.tuple(args as z.ZodType[] as [z.ZodType]) }) as unknown as Call<Args, Answer>;

const index = z.int().min(0);
const bytes = z.instanceof(Uint8Array);

/** Answered by the engine, about the open file. */
export const engineCalls = {
  reread: call(readingSchema)<TableOverview>(),
  fit: call(recipeSchema)<Result>(),
  sweep: call(resultSchema, z.int().min(2).max(255), z.int().min(2).max(255))<Sweep>(),
  stability: call(resultSchema)<Stability>(),
  compare: call(resultSchema, resultSchema)<Comparison>(),
  rowPage: call(resultSchema, rowFilterSchema, rowSortSchema, index, index.max(500))<RowPage>(),
  /** A row, and its place in the list, or -1 if it is filtered out. */
  findRow: call(resultSchema, rowFilterSchema, rowSortSchema, index)<{ view: RowView; place: number }>(),
  /** The last argument is a row to draw whether or not it is in the sample. */
  plot: call(resultSchema, z.array(axisSchema).max(8), rowFilterSchema, index.max(10_000), index.nullable())<Plot>(),
  /** For a fit of two columns. The flag swaps the axes. */
  membershipMap: call(resultSchema, z.boolean(), boundsSchema)<MembershipMap>(),
  profiles: call(resultSchema)<Profiles>(),
  original: call(tileSchema)<Bitmap>(),
  paint: call(resultSchema, viewSchema, tileSchema)<Bitmap>(),
  draft: call(imageRecipeSchema, viewSchema)<Bitmap | null>(),
  pixel: call(resultSchema, index, index)<PixelView | null>(),
  colorCloud: call(resultSchema)<ColorCloud>(),
};

/** Answered by main. The page never names a path: it asks main to ask the user. */
export const appCalls = {
  welcome: call()<Welcome>(),
  chooseFile: call()<null>(),
  openSample: call(z.enum(SAMPLES))<null>(),
  openRecent: call(index)<null>(),
  /** Only the preload makes this call, with the path of a real dropped file. */
  openDropped: call(z.string().min(1))<null>(),
  openPasted: call(z.enum(['table', 'image']), bytes)<null>(),
  recover: call(z.boolean())<null>(),
  keepWork: call(workSchema, z.boolean())<null>(),
  /** Answers with the project's name. The argument asks for a new one. */
  saveProject: call(z.boolean())<string>(),
  /** Answers with the name of what was written. */
  exportResult: call(z.enum(EXPORT_KINDS), resultSchema, reportOptionsSchema)<string>(),
  /** Answers with the address of the preview. */
  previewReport: call(resultSchema, reportOptionsSchema)<string>(),
  saveChart: call(z.string().max(200), bytes)<string>(),
  chooseModel: call(recipeSchema)<Recipe>(),
  chooseCenters: call(z.array(z.string()))<number[][]>(),
  runBatch: call(imageRecipeSchema, z.enum(BATCH_PALETTES), z.enum(['files', 'folder']))<BatchReport>(),
  cancel: call(z.enum(['fit', 'all']))<null>(),
  licences: call()<Licence[]>(),
};

export const calls = { ...engineCalls, ...appCalls } satisfies Record<CallName, unknown>;

type Calls = typeof calls;
export type ArgsOf<Name extends keyof Calls> = z.infer<Calls[Name]['args']>;
export type AnswerOf<Name extends keyof Calls> = Calls[Name]['answer'];

export type Handlers<Names extends keyof Calls, Lead extends unknown[] = []> = {
  [Name in Names]: (...args: [...Lead, ...ArgsOf<Name>]) => AnswerOf<Name> | Promise<AnswerOf<Name>>;
};

export interface Events extends Record<EventName, unknown> {
  onProgress: Progress;
  /** The open file changed. Calls about a file are cancelled until the page asks for `welcome` again. */
  onDocument: null;
  /** A file is being opened (its name), or no longer is (null). */
  onOpening: string | null;
  /** Something failed that the page did not ask for. */
  onProblem: string;
  onCommand: Command;
}

export type Bridge = {
  [Name in Exclude<CallName, 'openDropped'>]: (...args: ArgsOf<Name>) => Promise<Outcome<AnswerOf<Name>>>;
} & {
  [Name in EventName]: (listener: (payload: Events[Name]) => void) => void;
} & { openDropped(file: object): Promise<Outcome<null>> };
