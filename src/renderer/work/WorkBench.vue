<script setup lang="ts">
import type { OpenDocument } from '@shared/ipc/app-calls';
import { useShell } from '../app/shell';
import ImageStudio from '../image/ImageStudio.vue';
import TableBench from '../table/TableBench.vue';
import { provideSession } from './session';

const props = defineProps<{ document: OpenDocument }>();

const shell = useShell();
const session = provideSession(props.document);
const { recipe, history } = session;
shell.onCommand('save', () => session.save());
shell.onCommand('saveAs', () => session.save({ asksWhere: true }));
shell.onCommand('exportTable', () => session.exportAs('csv'));
shell.onCommand('undo', history.undo);
shell.onCommand('redo', history.redo);
</script>

<template>
  <TableBench
    v-if="recipe.kind === 'table' && document.overview.kind === 'table'"
    :name="document.name"
    :recipe="recipe"
    :opened="document.overview"
  />
  <ImageStudio
    v-else-if="recipe.kind === 'image' && document.overview.kind === 'image'"
    :name="document.name"
    :recipe="recipe"
    :overview="document.overview"
  />
</template>
