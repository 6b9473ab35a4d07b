<script setup lang="ts">
// The table of objects beside the picture. A row shows its object, and a click on an object shows its row.
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue';
import type { ImageObject } from '@shared/images/measurement';
import { unitSymbol } from '@shared/images/pixel-size';
import type { Region } from '@shared/images/regions';
import type { ImageResult } from '@shared/images/result';
import { OBJECTS_PER_PAGE, type ObjectQuery } from '@shared/images/views';
import { problemWith } from '@shared/settings/checks';
import { MEASURE_OPTIONS } from '@shared/settings/image';
import { count, figure } from '@shared/wording/format';
import { bridge } from '../bridge';
import NumberField from '../ui/NumberField.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import { useQuery } from '../ui/use-query';
import ClassChip from './ClassChip.vue';
import ImageViewer from './ImageViewer.vue';
import RegionMarks from './RegionMarks.vue';
import { useStudio } from './studio';
import type { Gestures } from './use-sketch';
import type { useViewport } from './use-viewport';

const props = defineProps<{ result: ImageResult }>();

const { classes, pixelSize, setMeasuring } = useStudio();
const viewer = useTemplateRef<Pick<ReturnType<typeof useViewport>, 'show'>>('viewer');
const list = useTemplateRef<HTMLElement>('list');
const query = shallowRef<ObjectQuery>({ group: null, page: 0 });
const chosen = ref<ImageObject | null>(null);
watch(
  () => props.result,
  () => {
    const { group } = query.value;
    [query.value, chosen.value] = [
      { group: group !== null && classes.value.at(group)?.isBackground === false ? group : null, page: 0 },
      null,
    ];
  },
);

const counts = useQuery(() => [props.result], bridge.objectCounts);
const { answer, state } = useQuery(() => [props.result, query.value], bridge.objectPage);
const page = computed(() => (answer.value?.args[0] === props.result ? answer.value.value : null));
const first = computed(() => query.value.page * OBJECTS_PER_PAGE);
const unit = computed(() => (pixelSize.value ? unitSymbol(pixelSize.value.unit) : 'px'));
const box = computed((): Region[] => {
  if (!chosen.value) return [];
  const [left, top, right, bottom] = chosen.value.box;
  return [
    {
      mode: 'include',
      shape: 'rectangle',
      points: [
        [left - 1, top - 1],
        [right + 2, bottom + 2],
      ],
    },
  ];
});

watch(
  [page, chosen],
  () => void nextTick(() => list.value?.querySelector('.chosen')?.scrollIntoView({ block: 'nearest' })),
);

function choose(object: ImageObject): void {
  const [left, top, right, bottom] = (chosen.value = object).box;
  viewer.value?.show(left, top, right - left + 1, bottom - top + 1);
}

const gestures: Gestures = {
  pick([x, y]) {
    void bridge.objectAt(props.result, Math.floor(x), Math.floor(y)).then((outcome) => {
      const found = outcome.status === 'done' ? outcome.value : null;
      chosen.value = found?.object ?? null;
      if (!found) return;
      const group = query.value.group === null ? null : found.object.group;
      query.value = { group, page: Math.floor((group === null ? found.place : found.placeInClass) / OBJECTS_PER_PAGE) };
    });
  },
};
</script>

<template>
  <div class="objects">
    <ImageViewer ref="viewer" :result="result" :gestures="gestures">
      <template #marks="{ placement }"><RegionMarks :regions="box" :placement="placement" /></template>
      <template #caption><p class="grow clipped muted small">Click an object or a row.</p></template>
    </ImageViewer>
    <section class="panel stack side" aria-label="Objects">
      <div class="row wrap tight" role="group" aria-label="Objects in each class">
        <template v-for="(own, k) in classes" :key="k">
          <button
            v-if="!own.isBackground"
            class="row tight filter"
            :aria-pressed="query.group === k"
            @click="query = { group: query.group === k ? null : k, page: 0 }"
          >
            <ClassChip :group="own" /><b>{{
              counts.answer.value?.args[0] === result ? count(counts.answer.value.value[k]) : '…'
            }}</b>
          </button>
        </template>
      </div>
      <NumberField
        label="Least size in pixels"
        :value="result.recipe.minObject"
        :check="(value) => problemWith(MEASURE_OPTIONS.minObject.schema, value)"
        @change="setMeasuring({ minObject: Number($event) })"
      />
      <QueryStatus :state="state" />
      <div ref="list" class="grow scrolls list" tabindex="0">
        <table class="small" aria-label="Objects, the largest first">
          <thead>
            <tr>
              <th scope="col">Object</th>
              <th scope="col" class="number">Area ({{ pixelSize ? `${unit}²` : unit }})</th>
              <th scope="col" class="number" title="Equivalent diameter">Ø ({{ unit }})</th>
              <th scope="col" class="number" title="The centroid’s column and row">x, y</th>
            </tr>
          </thead>
          <tbody>
            <tr
              v-for="object in page?.objects"
              :key="object.number"
              :class="{ chosen: object.number === chosen?.number }"
              @click="choose(object)"
            >
              <th scope="row">
                <button class="link" :aria-label="`Show object ${object.number}, of ${classes[object.group].name}`">
                  <ClassChip :group="{ color: classes[object.group].color, name: String(object.number) }" />
                </button>
              </th>
              <td class="number">{{ figure(object.area) }}</td>
              <td class="number">{{ figure(object.diameter, 3) }}</td>
              <td class="number">{{ Math.round(object.x) }}, {{ Math.round(object.y) }}</td>
            </tr>
          </tbody>
        </table>
      </div>
      <div v-if="page" class="row tight">
        <span class="grow muted small">{{
          page.total
            ? `${count(first + 1)} to ${count(first + page.objects.length)} of ${count(page.total)}`
            : 'No object is that large.'
        }}</span>
        <button :disabled="first === 0" @click="query = { ...query, page: query.page - 1 }">Larger</button>
        <button :disabled="first + OBJECTS_PER_PAGE >= page.total" @click="query = { ...query, page: query.page + 1 }">
          Smaller
        </button>
      </div>
    </section>
  </div>
</template>

<style scoped>
.objects {
  flex: 1 0 340px;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 330px;
  gap: 8px;
}
.side {
  --label-width: 130px;
  gap: 6px;
  padding: 8px;
  overflow: auto;
  contain: size;
}
.filter {
  max-width: 100%;
}
.list {
  min-height: 120px;
}
thead th {
  position: sticky;
  top: 0;
  background: var(--surface);
}
th,
td {
  padding: 0 5px;
}
tbody tr {
  cursor: pointer;
}
@container (width < 620px) {
  .objects {
    flex: none;
    grid-template: 340px 380px / minmax(0, 1fr);
  }
}
</style>
