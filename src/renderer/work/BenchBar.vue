<script setup lang="ts">
// The bar at the top: the file, the three places, and what acts on the whole work.
import { FileText, FolderOpen, Redo2, Save, Shapes, Table2, Undo2 } from '@lucide/vue';
import { TabsList, TabsTrigger } from 'reka-ui';
import { computed } from 'vue';
import { exportMenu } from '@shared/exports';
import { useShell } from '../app/shell';
import { bridge } from '../bridge';
import IconButton from '../ui/IconButton.vue';
import PopupMenu from '../ui/PopupMenu.vue';
import { PLACES } from './places';
import { useSession } from './session';

defineProps<{ name: string; extent: string }>();

const ICONS = { Data: Table2, Groups: Shapes, Report: FileText };

const shell = useShell();
const { recipe, shown, place, isEdited, projectName, history, save, exportAs } = useSession();
const entries = computed(() => [
  { label: 'Report…', hint: 'A PDF, a Word file or a web page to hand on', act: () => (place.value = 'Report') },
  ...exportMenu(recipe.value).map(({ format, ...entry }) => ({ ...entry, act: () => exportAs(format) })),
]);
</script>

<template>
  <header>
    <div class="title">
      <h1 class="clipped" :title="projectName ?? name">{{ projectName ?? name }}</h1>
      <p class="muted small extent">
        <span class="clipped" :title="extent">{{ extent }}</span>
        <span v-if="isEdited">&nbsp;· not saved</span>
      </p>
    </div>
    <TabsList class="segmented places" aria-label="Places">
      <TabsTrigger v-for="own in PLACES" :key="own" :value="own"><component :is="ICONS[own]" />{{ own }}</TabsTrigger>
    </TabsList>
    <div class="row actions">
      <slot />
      <IconButton label="Undo" :icon="Undo2" :disabled="!history.canUndo.value" @click="history.undo" />
      <IconButton label="Redo" :icon="Redo2" :disabled="!history.canRedo.value" @click="history.redo" />
      <IconButton label="Open" hint="Open a file" :icon="FolderOpen" @click="shell.attempt(bridge.chooseFile())" />
      <IconButton label="Save" hint="Save the project" :icon="Save" @click="save()" />
      <PopupMenu label="Export" :entries="entries" button-class="primary export" :is-disabled="!shown" />
    </div>
  </header>
</template>

<style scoped>
header {
  flex: none;
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto minmax(max-content, 1fr);
  align-items: center;
  gap: 4px 12px;
  padding: 5px 10px 5px 14px;
  border-bottom: 1px solid var(--line);
  background: var(--surface);
}
.title {
  line-height: 1.25;
}
.extent {
  display: flex;
  overflow: hidden;
  white-space: nowrap;
}
h1 {
  font-size: 1.04rem;
  font-weight: 600;
}
.places > :deep(button) {
  min-height: 28px;
  padding-inline: 14px;
}
.places > :deep([aria-selected='true'] .lucide) {
  color: var(--accent);
}
.actions {
  justify-content: end;
  gap: 2px;
}
.actions :deep(.export) {
  margin-left: 6px;
}
@media (width < 720px) {
  header {
    display: flex;
    flex-wrap: wrap;
  }
  .title {
    flex: 1 1 60px;
    min-width: 0;
  }
  .places > :deep(button) {
    padding-inline: 6px;
  }
  .places :deep(.lucide) {
    display: none;
  }
}
</style>
