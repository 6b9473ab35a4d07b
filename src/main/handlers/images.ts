import type { Handlers } from '@shared/ipc/call';
import type { imageFileCalls } from '@shared/ipc/image-calls';
import { FILTERS, type Dialogs } from '../dialogs';
import type { Workspace } from '../workspace';

export const imageHandlers = (workspace: Workspace, dialogs: Dialogs): Handlers<typeof imageFileCalls> => ({
  async runBatch(recipe, palette, from) {
    const document = workspace.current;
    const paths =
      from === 'files'
        ? await dialogs.chooseFiles('Choose the images', FILTERS.images, true)
        : [await dialogs.chooseFolder('Choose the folder of images')];
    const folder = await dialogs.chooseFolder('Choose a folder for the results');
    return document.delivering(() =>
      dialogs.withLeaveToReplace((overwrite) => document.call('batch', { paths, recipe, palette, folder, overwrite })),
    );
  },
});
