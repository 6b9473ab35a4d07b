<script setup lang="ts">
import { computed } from 'vue';
import { readingOf } from '@shared/images/recipe';
import { useStudio } from './studio';

const { recipe, image, change } = useStudio();
const names = computed(() => image.value.contents.bandNames);
const used = computed(
  () => readingOf(recipe.value).bands ?? names.value.slice(0, image.value.isColor ? 3 : undefined).map((_, k) => k + 1),
);

function toggle(band: number): void {
  const bands = used.value.includes(band)
    ? used.value.filter((other) => other !== band)
    : [...used.value, band].sort((a, b) => a - b);
  change({ bands, locked: null, settings: { ...recipe.value.settings, centers: null } });
}
</script>

<template>
  <fieldset class="row wrap bands" :disabled="recipe.saved !== null">
    <legend>Bands</legend>
    <label v-for="(name, k) in names" :key="k" class="row">
      <input
        type="checkbox"
        :checked="used.includes(k + 1)"
        :disabled="used.join() === String(k + 1)"
        @change="toggle(k + 1)"
      />
      <span class="clipped">{{ name }}</span>
    </label>
  </fieldset>
</template>

<style scoped>
.bands {
  gap: 2px 10px;
  max-height: 130px;
  overflow: auto;
}
</style>
