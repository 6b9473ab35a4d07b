<script setup lang="ts">
import { ref } from 'vue';
import { stabilitySummary, stabilityVerdict } from '@shared/wording/findings';
import type { Result } from '@shared/result';
import { useShell } from '../app/shell';
import { bridge } from '../bridge';
import EmptyState from '../ui/EmptyState.vue';
import GroupBadge from '../ui/GroupBadge.vue';
import { useSession } from '../work/session';

const props = defineProps<{ result: Result }>();

const shell = useShell();
const { amend } = useSession();
const isBusy = ref(false);

async function test(): Promise<void> {
  const { result } = props;
  isBusy.value = true;
  const stability = await shell.attempt(shell.track('Testing stability', () => bridge.stability(result)));
  isBusy.value = false;
  if (stability) amend(result.id, { stability });
}
</script>

<template>
  <section class="panel stack tight" aria-label="Stability">
    <template v-if="result.stability">
      <h3>Stability</h3>
      <p class="muted">
        {{ stabilitySummary(result) }} The figure is the mean Jaccard overlap with the cluster’s match in a refit.
      </p>
      <table>
        <tbody>
          <tr v-for="(jaccard, j) in result.stability.jaccard" :key="j">
            <th scope="row"><GroupBadge :result="result" :group="j" has-name /></th>
            <td class="number">{{ jaccard.toFixed(2) }}</td>
            <td>
              <b>{{ stabilityVerdict(jaccard).word }}.</b> {{ stabilityVerdict(jaccard).advice }}
            </td>
          </tr>
        </tbody>
      </table>
    </template>
    <EmptyState
      v-else-if="result.recipe.saved"
      title="Are the groups real?"
      text="Stability is tested by fitting again, which an applied model does not do."
    />
    <EmptyState
      v-else
      title="Are the groups real?"
      text="Sfumato refits on 100 resamples of the data, and sees which clusters keep coming back."
    >
      <button class="primary" :disabled="isBusy" @click="test">{{ isBusy ? 'Testing…' : 'Test stability' }}</button>
    </EmptyState>
  </section>
</template>
