import { usePreferredDark } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';
import { DARK, LIGHT, type Theme } from '@shared/charts/chart';

export function useTheme(): ComputedRef<Theme> {
  const isDark = usePreferredDark();
  return computed(() => (isDark.value ? DARK : LIGHT));
}
