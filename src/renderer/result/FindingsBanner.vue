<script setup lang="ts">
import { computed } from 'vue';
import { headline } from '@shared/wording/findings';
import { counted } from '@shared/wording/format';
import { useSession } from '../work/session';

const { shown, failure, isCurrent, isFitting, refit, setRecipe, setSettings } = useSession();
const notesOf = (kind: string) => computed(() => shown.value?.notes.filter((note) => note.kind === kind) ?? []);
const [warnings, choices, facts] = ['warning', 'choice', 'fact'].map(notesOf);
</script>

<template>
  <section class="findings stack tight" aria-label="Findings" :aria-busy="isFitting">
    <div v-if="!isCurrent && !isFitting" class="notice row wrap" :class="{ failure }" role="alert">
      <span class="message"
        >{{ failure?.message ?? 'The fit was cancelled.' }}
        {{ shown ? 'The result below is from earlier settings.' : '' }}</span
      >
      <button v-if="failure?.fix" @click="setSettings(failure.fix.settings)">{{ failure.fix.label }}</button>
      <slot v-else-if="failure?.code === 'unclear-decimal'" />
      <button v-else @click="refit">Run again</button>
      <button v-if="shown" @click="setRecipe(shown.recipe)">Go back to them</button>
    </div>
    <template v-if="shown">
      <h2 aria-live="polite">{{ headline(shown) }}</h2>
      <p class="muted">{{ choices.map(({ message }) => message).join(' ') }}</p>
      <div v-for="note in warnings" :key="note.message" class="notice row wrap">
        <span class="message">{{ note.message }}</span>
        <button v-if="note.fix" @click="setSettings(note.fix.settings)">{{ note.fix.label }}</button>
      </div>
      <details v-if="facts.length" class="muted">
        <summary>{{ counted(facts.length, 'note') }} on what was used</summary>
        <ul>
          <li v-for="note in facts" :key="note.message">{{ note.message }}</li>
        </ul>
      </details>
    </template>
  </section>
</template>

<style scoped>
.findings {
  flex: none;
  max-height: 42vh;
  padding: 10px 22px 2px;
  overflow: auto;
  background: var(--surface);
}
.findings:not(:has(h2, .notice)) {
  display: none;
}
.findings:not(:has(h2)) {
  padding-bottom: 10px;
}
h2 {
  font-size: 1.2rem;
}
.message {
  flex: 1 1 260px;
}
summary {
  padding: 0;
}
</style>
