import type { Job } from '@core/job';
import type { BatchReport } from '@shared/images/views';
import type { Handlers } from '@shared/ipc/call';
import type { imageCalls } from '@shared/ipc/image-calls';
import { sharesOf } from '@shared/result';
import { runBatch, type BatchRequest } from '../batch/batch';
import type { ImageSource } from '../images/image-source';
import { colorCloud, paintDraft, paintOriginal, paintResult, pixelAt } from '../images/views';

export function imageService(image: () => ImageSource) {
  const forThePage: Handlers<typeof imageCalls, [Job]> = {
    original: (job, tile) => paintOriginal(job, image(), tile),
    paint: (job, ...query) => paintResult(job, image(), ...query),
    draft: (job, ...query) => paintDraft(job, image(), ...query),
    pixel: (_, ...query) => pixelAt(image(), ...query),
    colorCloud: (_, result) => colorCloud(image(), result),
  };
  return {
    ...forThePage,
    batch: async (job: Job, request: BatchRequest & { folder: string }): Promise<BatchReport> => {
      const { done, failed } = await runBatch(job, request);
      const rows = done.map(({ name, result }) => ({
        name,
        names: result.names,
        colors: result.palette.map(({ hex }) => hex),
        shares: sharesOf(result),
      }));
      return { folder: request.folder, done: rows, failed };
    },
  };
}
