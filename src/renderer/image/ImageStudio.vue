<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { count, counted } from '@shared/wording/format';
import type { ImageOverview, PixelView } from '@shared/images/views';
import { SPACE_LABELS } from '@shared/wording/labels';
import type { ImageRecipe } from '@shared/recipe';
import { useShell } from '../app/shell';
import SettingsForm from '../settings/SettingsForm.vue';
import SelectField from '../ui/SelectField.vue';
import BenchFrame from '../work/BenchFrame.vue';
import { useSession } from '../work/session';
import BatchDialog from './BatchDialog.vue';
import ColorsView from './ColorsView.vue';
import PictureView from './PictureView.vue';

const props = defineProps<{ name: string; recipe: ImageRecipe; overview: ImageOverview }>();

const { lab, oklab, rgb } = SPACE_LABELS;
const { shown, setRecipe } = useSession();
const tab = ref('Picture');
const isBatching = ref(false);
const picks = shallowRef<PixelView[] | null>(null);
useShell().onCommand('batch', () => (isBatching.value = true));

const extent = computed(() => {
  const { width, height, colors, isGrey, bits } = props.overview;
  return `${count(width)} × ${count(height)}, ${bits === 16 ? '16-bit, ' : ''}${counted(colors, isGrey ? 'grey level' : 'colour')}`;
});

function startPicking(): void {
  [tab.value, picks.value] = ['Picture', []];
}
</script>

<template>
  <BenchFrame
    v-model:tab="tab"
    :name="name"
    :extent="extent"
    :tabs="['Picture', 'Colours']"
    :exports="[
      ['segments', 'Segmented image…', 'A PNG in the clusters’ colours, at full size'],
      ['labels', 'Label map…', 'A grey PNG of cluster numbers'],
      ['layers', 'Masks and cut-outs…', 'With a membership map, for each cluster'],
      ['csv', 'Palette as CSV…', 'Colours, pixel counts and shares'],
      ['gpl', 'GIMP palette…', 'Also opens in Inkscape and Krita'],
      ['xlsx', 'Workbook…', 'Palette, quality and settings'],
    ]"
  >
    <template #actions><button @click="isBatching = true">Many images</button></template>
    <template #settings>
      <SettingsForm>
        <SelectField
          v-if="!overview.isGrey"
          label="Colour space"
          :model-value="recipe.colorSpace"
          :options="{ lab, oklab, rgb }"
          @update:model-value="setRecipe({ ...recipe, colorSpace: $event })"
        />
        <label class="field"
          >Smooth
          <span class="row"
            ><input
              type="checkbox"
              :checked="recipe.smooth"
              @change="setRecipe({ ...recipe, smooth: !recipe.smooth })"
            /><span class="muted">For noisy images</span></span
          ></label
        >
        <button :disabled="!shown" @click="startPicking">Pick starting colours</button>
      </SettingsForm>
    </template>
    <template #view="{ result }">
      <PictureView v-if="tab === 'Picture'" v-model:picks="picks" :image="overview" :result="result" />
      <ColorsView v-else :result="result" />
    </template>
  </BenchFrame>
  <BatchDialog v-if="isBatching" :recipe="recipe" @close="isBatching = false" />
</template>
