// How an image's pixels become points.
import { COLOR_SPACES, SPACE_LABELS } from '../images/spaces';
import { z } from '../zod';
import { oneOf } from './checks';
import type { SettingTable } from './setting';

export interface ImageOptions {
  colorSpace: (typeof COLOR_SPACES)[number];
  smooth: boolean;
}

export const IMAGE_OPTIONS: SettingTable<ImageOptions> = {
  colorSpace: {
    label: 'Colour space',
    schema: oneOf('The colour space', COLOR_SPACES),
    usual: 'lab',
    flag: { name: '--color-space', argument: 'name', help: 'lab, oklab or rgb' },
    control: {
      section: 'main',
      kind: 'choice',
      labels: Object.fromEntries(COLOR_SPACES.map((space) => [space, SPACE_LABELS[space]])),
    },
    sentence: null,
    isAlwaysStated: true,
  },
  smooth: {
    label: 'Smooth',
    schema: z.boolean(),
    usual: false,
    flag: { name: '--smooth', help: "use each pixel's neighbours, for noisy images" },
    control: { section: 'main', kind: 'switch', hint: 'For noisy images' },
    sentence: ({ smooth }) =>
      smooth
        ? 'Noise was suppressed by morphological reconstruction before clustering and by a median filter on the memberships after it (Lei et al., 2018).'
        : '',
  },
};
