<script setup lang="ts">
import { runDetails, runTitle } from '../work/runs';
import { useSession } from '../work/session';

defineEmits<{ compare: [id: string] }>();

const { work, setRecipe } = useSession();
</script>

<template>
  <details v-if="work.runs.length > 1" open>
    <summary>Runs ({{ work.runs.length }})</summary>
    <ol class="plain" aria-label="Runs, the newest first">
      <li v-for="run in work.runs.toReversed()" :key="run.id" class="row tight">
        <button
          class="quiet run"
          :aria-pressed="run.id === work.shownId"
          :title="runDetails(run)"
          @click="setRecipe(run.recipe)"
        >
          <span class="title">{{ runTitle(run) }}</span>
          <span class="muted small clipped">{{ runDetails(run) }}</span>
        </button>
        <button
          v-if="run.id !== work.shownId"
          class="link small"
          :aria-label="`Compare with ${runTitle(run)}`"
          @click="$emit('compare', run.id)"
        >
          Compare
        </button>
      </li>
    </ol>
  </details>
</template>

<style scoped>
details {
  flex: none;
  padding: 2px 14px 4px;
  border-top: 1px solid var(--edge);
}
summary {
  font-weight: 600;
}
ol {
  max-height: clamp(60px, 13vh, 220px);
  overflow: auto;
}
.run {
  flex: 1;
  display: flex;
  align-items: baseline;
  gap: 6px;
  padding: 3px 8px;
  text-align: left;
}
.title {
  white-space: nowrap;
}
</style>
