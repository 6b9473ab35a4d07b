<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import { groupColor } from '@shared/colors';
import type { ImageRecipe } from '@shared/images/recipe';
import { imageModelOf } from '@shared/images/result';
import { counted, percent } from '@shared/wording/format';
import type { BatchPalette, BatchReport } from '@shared/images/views';
import { useShell } from '../app/shell';
import { bridge } from '../bridge';
import ModalDialog from '../ui/ModalDialog.vue';
import ShareBar from '../ui/ShareBar.vue';
import { useSession } from '../work/session';

const props = defineProps<{ recipe: ImageRecipe }>();

const CHOICES: Record<BatchPalette | 'shown', [label: string, hint: string]> = {
  shared: ['One palette for all', 'Fitted to all the images together, so their shares can be compared.'],
  shown: ['The palette on screen', 'With its names. Nothing is fitted.'],
  each: ['Each image alone', 'Every image gets its own palette.'],
};

const shell = useShell();
const { shown } = useSession();
const choice = ref<keyof typeof CHOICES>('shared');
const isBusy = ref(false);
const report = shallowRef<BatchReport | null>(null);
const message = ref<string | null>(null);

async function run(from: 'files' | 'folder'): Promise<void> {
  const result = choice.value === 'shown' ? shown.value : null;
  const recipe =
    result?.kind === 'image' ? { ...result.recipe, saved: imageModelOf(result) } : { ...props.recipe, saved: null };
  [isBusy.value, report.value, message.value] = [true, null, null];
  const outcome = await shell.track('Segmenting images', () =>
    bridge.runBatch(recipe, choice.value === 'shared' ? 'shared' : 'each', from),
  );
  isBusy.value = false;
  if (outcome.status === 'done') report.value = outcome.value;
  else message.value = outcome.status === 'failed' ? outcome.message : 'Cancelled. Nothing was written.';
}
</script>

<template>
  <ModalDialog title="Segment many images">
    <p class="muted">
      Each image is segmented with the current settings. The folder that you choose gets its segments and its label map,
      and one table of all the shares.
    </p>
    <fieldset class="stack tight" :disabled="isBusy">
      <legend>Palette</legend>
      <label v-for="([label, hint], key) in CHOICES" :key="key" class="row">
        <input v-model="choice" type="radio" name="palette" :value="key" :disabled="key === 'shown' && !shown" />
        <span
          >{{ label }}. <span class="muted">{{ hint }}</span></span
        >
      </label>
    </fieldset>
    <div v-if="isBusy" class="row">
      <progress :value="shell.progress.value?.fraction ?? 0" aria-label="Progress of the batch" />
      <span class="grow muted">{{ shell.progress.value?.stage }}</span>
      <button @click="bridge.cancel('all')">Stop</button>
    </div>
    <div v-else class="row">
      <button class="primary" @click="run('folder')">Choose a folder of images…</button>
      <button @click="run('files')">Choose images…</button>
    </div>
    <p v-if="message" class="notice" role="alert">{{ message }}</p>
    <template v-if="report">
      <h3 role="status">
        {{ counted(report.done.length, 'image') }} done{{
          report.failed.length ? `, ${report.failed.length} failed` : ''
        }}.
      </h3>
      <p v-if="report.done.length" class="muted">The shares are in shares.csv, in {{ report.folder }}</p>
      <p v-for="failed in report.failed" :key="failed.name" class="notice failure">
        <b>{{ failed.name }}:</b> {{ failed.message }}
      </p>
      <table v-if="report.done.length" aria-label="Shares">
        <tbody>
          <tr v-for="{ name, names, shares, colors } in report.done" :key="name">
            <th scope="row" class="clipped">{{ name }}</th>
            <td>
              <ShareBar
                :shares="shares"
                :colors="[...colors, groupColor(0, 0)]"
                :label="shares.map((share, j) => `${names[j]} ${percent(share, 1)}`).join(', ')"
              />
            </td>
            <td class="muted small clipped">{{ shares.map((share) => percent(share)).join(' · ') }}</td>
          </tr>
        </tbody>
      </table>
    </template>
  </ModalDialog>
</template>

<style scoped>
table {
  table-layout: fixed;
}
p {
  overflow-wrap: anywhere;
}
</style>
