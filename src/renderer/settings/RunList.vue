<script setup lang="ts">
import { runDetails, runTitle } from '../work/runs';
import { useSession } from '../work/session';

defineEmits<{ compare: [id: string] }>();

const { work, setRecipe } = useSession();
</script>

<template>
  <section v-if="work.runs.length > 1" class="stack tight">
    <h2>Runs</h2>
    <ol class="plain" aria-label="Runs, the newest first">
      <li v-for="run in work.runs.toReversed()" :key="run.id" class="row tight">
        <button
          class="quiet run"
          :aria-pressed="run.id === work.shownId"
          :title="runDetails(run)"
          @click="setRecipe(run.recipe)"
        >
          <span class="clipped">{{ runTitle(run) }}</span>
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
  </section>
</template>

<style scoped>
.run {
  flex: 1;
  display: grid;
  padding: 3px 8px;
  text-align: left;
}
</style>
