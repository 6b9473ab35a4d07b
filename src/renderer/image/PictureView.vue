<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { HEAT_STOPS } from '@shared/colors';
import type { ImageResult } from '@shared/images/result';
import type { ImageOverview, PixelView, View } from '@shared/images/views';
import { useSession } from '../work/session';
import ImageViewer from './ImageViewer.vue';
import PaletteList from './PaletteList.vue';

const props = defineProps<{ image: ImageOverview; result: ImageResult }>();
/** The starting colours picked so far, or null when not picking. */
const picks = defineModel<PixelView[] | null>('picks', { required: true });

const VIEWS: Record<View['name'], { label: string; caption: string; scale?: [string, string] }> = {
  segments: { label: 'Segments', caption: 'Each pixel has the colour of its cluster.' },
  false: { label: 'False colours', caption: 'Each cluster has the colour of its numbered badge.' },
  blend: { label: 'Soft blend', caption: 'The clusters’ colours, mixed by each pixel’s memberships.' },
  outlines: { label: 'Outlines', caption: 'Lines run where one cluster meets another.' },
  alone: { label: 'One cluster alone', caption: 'Only the pixels that belong most to this cluster.' },
  membership: {
    label: 'Membership map',
    caption: 'How much each pixel belongs to this cluster.',
    scale: ['0%', '100%'],
  },
  uncertainty: { label: 'Uncertainty', caption: 'Bright pixels lie between clusters.', scale: ['Sure', 'Unsure'] },
};

const { setSettings } = useSession();
const asked = shallowRef<View>({ name: 'segments', group: 0 });
const view = computed(() =>
  asked.value.group < props.result.names.length ? asked.value : { ...asked.value, group: 0 },
);
const isOfOne = computed(() => view.value.name === 'alone' || view.value.name === 'membership');
const described = computed(() => VIEWS[view.value.name]);

function isolate(group: number): void {
  const { name } = view.value;
  asked.value = { group, name: !isOfOne.value ? 'alone' : view.value.group === group ? 'segments' : name };
}

function usePicks(picked: PixelView[]): void {
  setSettings({ centers: picked.map(({ levels }) => levels) });
  picks.value = null;
}
</script>

<template>
  <div class="studio">
    <ImageViewer
      :image="image"
      :result="result"
      :view="view"
      :is-picking="picks !== null"
      @pick="picks = [...(picks ?? []), $event]"
    >
      <template v-if="picks">
        <span>Click one colour for each cluster.</span>
        <span
          v-for="({ hex }, i) in picks"
          :key="i"
          class="pick"
          role="img"
          :aria-label="hex"
          :style="{ background: hex }"
        />
        <button class="primary" :disabled="picks.length < 2" @click="usePicks(picks)">Start from these</button>
        <button @click="picks = null">Stop picking</button>
      </template>
      <template v-else>
        <select
          aria-label="View"
          :value="view.name"
          @change="asked = { ...view, name: ($event.target as HTMLSelectElement).value as View['name'] }"
        >
          <option v-for="({ label }, name) in VIEWS" :key="name" :value="name">{{ label }}</option>
        </select>
        <select
          v-if="isOfOne"
          class="group"
          aria-label="Cluster to show"
          :value="view.group"
          @change="asked = { ...view, group: ($event.target as HTMLSelectElement).selectedIndex }"
        >
          <option v-for="(name, j) in result.names" :key="j" :value="j">{{ name }}</option>
        </select>
      </template>
      <template #caption>
        <p class="row wrap muted small">
          <span class="grow"
            >{{ described.caption }}
            {{ image.isGrey && image.bits === 16 ? 'Levels are stretched for the screen.' : '' }}</span
          >
          <template v-if="described.scale"
            >{{ described.scale[0]
            }}<span class="scale" :style="{ background: `linear-gradient(90deg, ${HEAT_STOPS.join()})` }" />{{
              described.scale[1]
            }}</template
          >
        </p>
      </template>
    </ImageViewer>
    <PaletteList :result="result" :isolated="isOfOne ? view.group : null" @isolate="isolate" />
  </div>
</template>

<style scoped>
.studio {
  flex: 1 0 340px;
  display: grid;
  grid-template-columns: minmax(0, 1fr) 264px;
  gap: 10px;
}
.group {
  max-width: 150px;
}
.pick {
  width: 22px;
  height: 22px;
  border: 1px solid var(--edge);
  border-radius: 5px;
}
.scale {
  width: 110px;
  height: 10px;
  border-radius: 3px;
}
@container (width < 620px) {
  .studio {
    flex: none;
    grid-template: 380px 320px / minmax(0, 1fr);
  }
}
</style>
