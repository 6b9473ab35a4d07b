<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed } from 'vue';
import { REPORT_SECTIONS, type ReportOptions, type ReportSection } from '@shared/report-options';
import type { Result } from '@shared/result';
import { useShell } from '../app/shell';
import { bridge } from '../bridge';
import ModalDialog from '../ui/ModalDialog.vue';
import QueryStatus from '../ui/QueryStatus.vue';
import SelectField from '../ui/SelectField.vue';
import { fieldValue } from '../ui/field-value';
import { useQuery } from '../ui/use-query';
import { useSession } from '../work/session';

const props = defineProps<{ result: Result; name: string }>();

const { activity, news, problem } = useShell();
const { work, edit, exportAs } = useSession();
const options = computed(() => work.value.report);
const settled = refDebounced(options, 400);
const { answer, state } = useQuery(() => [props.result, settled.value], bridge.previewReport);

const labels = computed((): Record<ReportSection, string> => ({
  clusters: props.result.kind === 'image' ? 'Segments and palette' : 'The clusters',
  charts: 'Charts',
  doubtful: props.result.kind === 'image' ? 'Borders and doubt' : 'The most doubtful rows',
  quality: 'Quality and the count',
  omissions: 'What was left out',
  methods: 'Methods',
}));

const set = (change: Partial<ReportOptions>): void => edit({ report: { ...options.value, ...change } });
const toggle = (section: ReportSection): void =>
  set({ sections: REPORT_SECTIONS.filter((other) => options.value.sections.includes(other) !== (other === section)) });
</script>

<template>
  <ModalDialog title="Report" is-wide>
    <div class="layout">
      <div class="stack">
        <label class="stack tight"
          >Title
          <input
            type="text"
            :value="options.title"
            :placeholder="`Clusters in ${name}`"
            @input="set({ title: fieldValue($event) })"
        /></label>
        <label class="stack tight"
          >Notes
          <textarea
            rows="5"
            :value="options.notes"
            placeholder="Shown under the title"
            @input="set({ notes: fieldValue($event) })"
          />
        </label>
        <fieldset class="stack tight">
          <legend>Sections</legend>
          <label v-for="section in REPORT_SECTIONS" :key="section" class="row">
            <input type="checkbox" :checked="options.sections.includes(section)" @change="toggle(section)" />{{
              labels[section]
            }}
          </label>
        </fieldset>
        <SelectField
          label="Paper"
          :model-value="options.paper"
          :options="{ A4: 'A4', Letter: 'US Letter' }"
          @update:model-value="set({ paper: $event })"
        />
        <button class="primary" :disabled="activity !== null" @click="exportAs('pdf')">Save as PDF…</button>
        <button :disabled="activity !== null" @click="exportAs('html')">Save as a web page…</button>
        <p v-if="problem" class="notice failure" role="alert">{{ problem }}</p>
        <p v-else class="muted" role="status">{{ activity ? `${activity}…` : news }}</p>
      </div>
      <div class="preview stack">
        <QueryStatus :state="state" />
        <iframe v-if="answer" :src="answer.value" sandbox="" title="Preview of the report" />
      </div>
    </div>
  </ModalDialog>
</template>

<style scoped>
.layout {
  flex: 1;
  display: grid;
  grid-template-columns: 230px minmax(0, 1fr);
  gap: 16px;
}
textarea {
  resize: vertical;
}
.preview {
  position: relative;
  border: 1px solid var(--line);
  border-radius: 6px;
  overflow: hidden;
}
iframe {
  flex: 1;
  border: 0;
  background: #fff;
  color-scheme: light;
}
</style>
