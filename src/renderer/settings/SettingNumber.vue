<script setup lang="ts">
// A number field for one setting, checked by the shared schema.
import type { Settings } from '@core/settings';
import { problemWith, settingsSchema } from '@shared/settings/fit';
import NumberField from '../ui/NumberField.vue';
import { useSession } from '../work/session';

type NumberKey = { [K in keyof Settings]: Settings[K] extends number | 'auto' ? K : never }[keyof Settings];

const props = defineProps<{ label: string; setting: NumberKey }>();

const { recipe, shown, isCurrent, setSettings } = useSession();
const change = (value: unknown): Partial<Settings> => ({
  [props.setting]: value,
  ...(props.setting === 'clusters' && { centers: null }),
});
const check = (value: unknown): string | null =>
  problemWith(settingsSchema, { ...recipe.value.settings, ...change(value) });
</script>

<template>
  <NumberField
    :label="label"
    :value="
      setting === 'clusters' && recipe.settings.centers ? recipe.settings.centers.length : recipe.settings[setting]
    "
    :resolved="isCurrent ? shown?.settings[setting] : undefined"
    :check="check"
    :has-stepper="setting === 'clusters'"
    @change="setSettings(change($event))"
  />
</template>
