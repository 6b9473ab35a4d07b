import type { Handlers } from '@shared/ipc/call';
import type { modelCalls } from '@shared/ipc/model-calls';
import { FILTERS, type Dialogs } from '../dialogs';
import type { Workspace } from '../workspace';

export const modelHandlers = (workspace: Workspace, dialogs: Dialogs): Handlers<typeof modelCalls> => ({
  chooseModel: async (recipe) =>
    workspace.current.call('withModel', recipe, (await dialogs.chooseFiles('Apply a model', FILTERS.models))[0]),
  chooseCenters: async (features) =>
    workspace.current.call('centers', (await dialogs.chooseFiles('Starting centres', FILTERS.tables))[0], features),
});
