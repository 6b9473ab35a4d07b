<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import type { Outcome } from '@shared/ipc/outcome';
import {
  AUTO_READING,
  changedReading,
  readAlike,
  READING_SETTINGS,
  type Reading,
  type ReadingChoices,
} from '@shared/settings/reading';
import type { SheetView, TableOverview } from '@shared/tables/overview';
import { withReading, type TableRecipe } from '@shared/tables/recipe';
import { counted } from '@shared/wording/format';
import { bridge } from '../bridge';
import ModalDialog from '../ui/ModalDialog.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import SelectField from '../ui/SelectField.vue';
import SettingFields from '../ui/SettingFields.vue';
import { useQuery } from '../ui/use-query';
import { useSession } from '../work/session';
import SheetLines from './SheetLines.vue';

const props = defineProps<{ recipe: TableRecipe; overview: TableOverview }>();
const emit = defineEmits<{ close: [] }>();

/** After a change of any other choice, a row's number may mean another row. */
const KEEPING_ROWS = ['leftOut', 'keepLines', 'decimal', 'encoding'];

const { setRecipe } = useSession();
const reading = shallowRef(props.recipe.reading);
const opened = shallowRef<number[]>([]);

async function look(asked: Reading, lines: number[]): Promise<Outcome<{ read: TableOverview; view: SheetView }>> {
  const read = await bridge.reread(asked);
  if (read.status !== 'done') return read;
  const view = await bridge.sheetView(asked, lines);
  return view.status === 'done' ? { status: 'done', value: { read: read.value, view: view.value } } : view;
}

const { answer, state } = useQuery(() => [reading.value, opened.value], look);
const read = computed(() => answer.value?.value.read);
const found = computed(() => read.value ?? props.overview);
const resolved = computed(() => {
  const { layout, columns, decimal } = found.value;
  const isUnclear = columns.some(({ kind }) => kind === 'unclear');
  return {
    separator: layout.separator,
    decimal: isUnclear ? 'unclear' : decimal,
    headerRow: layout.headerLine,
    firstRow: layout.firstLine,
    lastRow: layout.lastLine,
  };
});
const without = computed((): (keyof ReadingChoices)[] => [
  ...(found.value.layout.separator ? [] : (['separator', 'encoding'] as const)),
  ...(found.value.hasHidden ? [] : (['includeHidden'] as const)),
]);
const extent = computed(() => {
  const { rows, layout, columns } = found.value;
  const out = new Set([...layout.asides.map(({ row }) => row), ...reading.value.leftOut]).size;
  return `${counted(rows - out, 'row')} of data in ${counted(columns.length, 'column')}${out ? `, and ${counted(out, 'row')} left out` : ''}.`;
});

function set(change: Partial<ReadingChoices>): void {
  const keepsRows = Object.keys(change).every((key) => KEEPING_ROWS.includes(key));
  // The rules of format 1 know nothing of the other choices.
  const edition = 'leftOut' in change && keepsRows ? reading.value.edition : AUTO_READING.edition;
  reading.value = changedReading(reading.value, { ...(!keepsRows && { leftOut: [] }), ...change, edition });
}

function apply(next: TableOverview): void {
  const { recipe, overview } = props;
  const isAsBefore = readAlike(reading.value, recipe.reading);
  setRecipe(isAsBefore ? { ...recipe, reading: reading.value } : withReading(recipe, reading.value, overview, next));
  emit('close');
}
</script>

<template>
  <ModalDialog title="How the file was read" is-wide @close="$emit('close')">
    <div class="choices">
      <SelectField
        v-if="found.layout.sheet !== null"
        label="Sheet"
        :model-value="reading.sheet ?? found.layout.sheet"
        :options="Object.fromEntries(found.sheets.map((name) => [name, name]))"
        @update:model-value="set({ ...READING_SETTINGS.sheet.resets, sheet: $event })"
      />
      <SettingFields
        :table="READING_SETTINGS"
        :values="reading as ReadingChoices"
        :resolved="resolved"
        :without="without"
        section="main"
        @change="set"
      />
    </div>
    <div class="sheet">
      <QueryStatus :state="state" />
      <div
        v-if="answer"
        class="scrolls"
        tabindex="0"
        role="group"
        aria-label="The file's lines, and what each was taken for"
      >
        <SheetLines
          v-bind="answer.value"
          :reading="answer.args[0]"
          @change="set"
          @open="opened = [...opened, $event]"
        />
      </div>
    </div>
    <div class="row">
      <p class="muted grow" aria-live="polite">
        <template v-if="read">{{ extent }}</template>
        An arrow shows how a cell was understood.
      </p>
      <button @click="reading = { ...AUTO_READING, sheet: reading.sheet }">Start over</button>
      <button class="primary" :disabled="!read || state.isBusy.value" @click="read && apply(read)">
        Read it this way
      </button>
    </div>
  </ModalDialog>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(290px, 1fr));
  align-items: start;
  gap: 8px 24px;
  --label-width: 112px;
}
.sheet {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 160px;
  border: 1px solid var(--line);
  border-radius: 6px;
  overflow: hidden;
}
</style>
