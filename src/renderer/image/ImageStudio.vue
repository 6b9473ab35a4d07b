<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import type { ImageRecipe } from '@shared/images/recipe';
import { ofKind } from '@shared/of-kind';
import { count, counted } from '@shared/wording/format';
import type { ImageOverview, PixelView } from '@shared/images/views';
import { IMAGE_OPTIONS } from '@shared/settings/image';
import { useShell } from '../app/shell';
import SettingsForm from '../settings/SettingsForm.vue';
import SettingFields from '../ui/SettingFields.vue';
import BenchFrame from '../work/BenchFrame.vue';
import { useSession } from '../work/session';
import BatchDialog from './BatchDialog.vue';
import ColorsView from './ColorsView.vue';
import PictureView from './PictureView.vue';

const props = defineProps<{ name: string; recipe: ImageRecipe; overview: ImageOverview }>();

const { shown, setRecipe } = useSession();
const result = computed(() => shown.value && ofKind('image', shown.value));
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
  <BenchFrame v-model:tab="tab" :name="name" :extent="extent" :tabs="['Picture', 'Colours']">
    <template #actions><button @click="isBatching = true">Many images</button></template>
    <template #settings>
      <SettingsForm>
        <SettingFields
          :table="IMAGE_OPTIONS"
          :values="recipe"
          :without="overview.isGrey ? ['colorSpace'] : []"
          section="main"
          @change="setRecipe({ ...recipe, ...$event })"
        />
        <button :disabled="!shown" @click="startPicking">Pick starting colours</button>
      </SettingsForm>
    </template>
    <template v-if="result" #view>
      <PictureView v-if="tab === 'Picture'" v-model:picks="picks" :image="overview" :result="result" />
      <ColorsView v-else :result="result" />
    </template>
  </BenchFrame>
  <BatchDialog v-if="isBatching" :recipe="recipe" @close="isBatching = false" />
</template>
