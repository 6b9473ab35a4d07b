<script setup lang="ts">
import { dequal } from 'dequal';
import { computed, shallowRef } from 'vue';
import { READING_SETTINGS, type Reading } from '@shared/settings/reading';
import type { TableOverview } from '@shared/tables/overview';
import type { TableRecipe } from '@shared/tables/recipe';
import { counted } from '@shared/wording/format';
import { bridge } from '../bridge';
import ModalDialog from '../ui/ModalDialog.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import SelectField from '../ui/SelectField.vue';
import SettingFields from '../ui/SettingFields.vue';
import { useQuery } from '../ui/use-query';
import { useSession } from '../work/session';

const props = defineProps<{ recipe: TableRecipe; overview: TableOverview }>();
const emit = defineEmits<{ close: [] }>();

const MAX_COLUMNS = 40;

const { setRecipe } = useSession();
const reading = shallowRef(props.recipe.reading);
const { answer, state } = useQuery(() => [reading.value], bridge.reread);
const read = computed(() => answer.value?.value);
const found = computed(() => (read.value ?? props.overview).found);
const set = (change: Partial<Reading>): Reading => (reading.value = { ...reading.value, ...change });

const isUnclear = computed(() => read.value?.columns.some(({ kind }) => kind === 'unclear'));

/** The roles stay if the columns do. */
function apply(next: TableOverview): void {
  const shape = ({ columns }: TableOverview): string[][] => columns.map(({ name, kind }) => [name, kind]);
  const kept = dequal(shape(next), shape(props.overview))
    ? props.recipe
    : { ...props.recipe, columns: next.specs, saved: null, settings: { ...props.recipe.settings, centers: null } };
  setRecipe({ ...kept, reading: reading.value });
  emit('close');
}
</script>

<template>
  <ModalDialog title="How the file was read" @close="$emit('close')">
    <div class="choices">
      <SelectField
        v-if="found.sheet !== null"
        label="Sheet"
        :model-value="reading.sheet ?? found.sheet"
        :options="Object.fromEntries(found.sheets.map((name) => [name, name]))"
        @update:model-value="set({ sheet: $event, headerRow: 'auto' })"
      />
      <SettingFields
        :table="READING_SETTINGS"
        :values="reading"
        :resolved="{ ...found, decimal: isUnclear ? 'unclear' : found.decimal }"
        :without="found.sheet === null ? [] : ['separator', 'encoding']"
        section="main"
        @change="set"
      />
    </div>
    <div class="preview">
      <QueryStatus :state="state" />
      <div v-if="read" class="scrolls" tabindex="0" role="group" aria-label="The first rows, as they were understood">
        <table>
          <thead>
            <tr>
              <th
                v-for="{ name, kind } in read.columns.slice(0, MAX_COLUMNS)"
                :key="name"
                scope="col"
                :class="{ number: kind === 'number' }"
              >
                {{ name }}
              </th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(row, i) in read.preview" :key="i">
              <td
                v-for="(cell, k) in row.slice(0, MAX_COLUMNS)"
                :key="k"
                class="clipped"
                :class="{ number: read.columns[k].kind === 'number', muted: cell === null }"
              >
                {{ cell ?? 'missing' }}
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </div>
    <div class="row">
      <p class="muted grow">
        <template v-if="read"
          >{{ counted(read.rows, 'row') }} and {{ counted(read.columns.length, 'column') }}.</template
        >
        Numbers are shown as they were understood, with a decimal point. Header row 0 means none.
      </p>
      <button class="primary" :disabled="!read || state.isBusy.value" @click="read && apply(read)">
        Read it this way
      </button>
    </div>
  </ModalDialog>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(270px, 1fr));
  align-items: start;
  gap: 8px 24px;
  --label-width: 100px;
}
.preview {
  position: relative;
  flex: none;
  min-height: 120px;
}
td {
  max-width: 180px;
}
</style>
