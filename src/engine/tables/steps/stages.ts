import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { oncePer } from '@core/once-per';
import type { ColumnSpec } from '@shared/tables/columns';
import { isSettled, type FrameStep, type StepKind } from '@shared/tables/steps';
import { remember } from '../../remember';
import type { Frame } from '../frame';
import { derive } from './derive';
import { leaveOut } from './leave-out';
import { per } from './per';
import { pivot } from './pivot';
import { recode, rename } from './recode';
import { average } from './replicates';
import type { Stage } from './stage';
import { center, reverse, straight } from './survey';
import { transpose } from './transpose';
import { where } from './where';

const STAGES: { [Kind in StepKind]: Stage<Kind> } = {
  leaveOut,
  rename,
  where,
  recode,
  reverse,
  derive,
  straight,
  center,
  average,
  per,
  pivot,
  transpose,
};

const stageOf = (step: FrameStep) => STAGES[step.kind] as Stage<StepKind>;

export const settledStep = async (job: Job, frame: Frame, step: FrameStep, specs: ColumnSpec[]): Promise<FrameStep> =>
  stageOf(step).settle(job, frame, step, specs);

/** The one that is shown, and one that is being tried. */
const KEPT_FRAMES = 2;

const framesFrom = oncePer((frame: Frame) =>
  remember(
    KEPT_FRAMES,
    (_: Job, step: FrameStep) => step,
    async (job, step) => {
      if (isSettled(step)) return stageOf(step).apply(job, frame, step);
      throw new InputError('bad-step', 'A saved step is damaged: it does not say how to read its columns.');
    },
  ),
);

/** The frame after a settled step. A change to a later step does not work out the earlier ones again. */
export const frameAfter = (job: Job, frame: Frame, step: FrameStep): Promise<Frame> => framesFrom(frame)(job, step);
