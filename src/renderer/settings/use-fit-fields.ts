import { computed } from 'vue';
import { capabilitiesOf, impliedMethod, type Settings } from '@core/settings';
import { problemWith } from '@shared/settings/checks';
import { FIT_SETTINGS } from '@shared/settings/fit';
import { settingsSchema } from '@shared/settings/fit-schemas';
import { useSession } from '../work/session';

const inEffect = (resolved: Settings): Partial<Settings> =>
  capabilitiesOf(resolved).hasFuzziness ? resolved : { ...resolved, fuzziness: undefined };

/** What `SettingFields` needs in order to show and change the settings of the fit. */
export function useFitFields() {
  const { recipe, shown, isCurrent, setSettings } = useSession();
  const settings = computed(() => recipe.value.settings);
  const change = (values: Partial<Settings>): void =>
    setSettings(settings.value.method === 'auto' ? impliedMethod(values) : values);
  const fields = computed(() => ({
    table: FIT_SETTINGS,
    kind: recipe.value.kind,
    values: { ...settings.value, clusters: settings.value.centers?.length ?? settings.value.clusters },
    resolved: isCurrent.value && shown.value ? inEffect(shown.value.settings) : null,
    check: (values: Settings) => problemWith(settingsSchema, values),
    onChange: change,
  }));
  return { settings, fields, change };
}
