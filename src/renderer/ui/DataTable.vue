<script setup lang="ts">
import type { TextTable } from '@shared/charts/chart';

defineProps<{ table: TextTable; label: string }>();
</script>

<template>
  <div class="scrolls" tabindex="0" role="group" :aria-label="label">
    <table>
      <thead>
        <tr>
          <th v-for="(name, k) in table.head" :key="k" scope="col" :class="{ number: k > 0 }">{{ name }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, i) in table.rows" :key="i">
          <th scope="row">{{ row[0] }}</th>
          <td v-for="(cell, k) in row.slice(1)" :key="k" class="number">{{ cell }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
