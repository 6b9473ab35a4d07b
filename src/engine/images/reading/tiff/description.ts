// What ImageJ, OME, tifffile and Aperio write into a TIFF's description.
import { unitNamed, type PixelSize, type Unit } from '@shared/images/pixel-size';
import { pixelSizeOf } from '../resolution';

export interface Description {
  /** The directories that together make one page. */
  channels: number;
  /** How many directories lie between one channel of a page and the next. */
  channelStep: number;
  channelNames: string[];
  pixelSize: PixelSize | null;
  /** ImageJ names the unit of the resolution fields here. */
  resolutionUnit: Unit | null;
  /** A value is `offset + factor * stored`. ImageJ keeps signed images so. */
  line: { offset: number; factor: number } | null;
  isImageJ: boolean;
  /** A description that says all of the above, and nothing else. */
  essentials: string;
}

const PLAIN: Description = {
  channels: 1,
  channelStep: 1,
  channelNames: [],
  pixelSize: null,
  resolutionUnit: null,
  line: null,
  isImageJ: false,
  essentials: '',
};

/** `text` has a character for each byte. Some writers mean UTF-8 by them, and ImageJ escapes them. */
const unitIn = (text: string): Unit | undefined =>
  unitNamed(text.replace(/\\u00b5|&#181;|&#xb5;|\xc2\xb5|\xce\xbc/gi, 'u'));

function fromImageJ(text: string): Description {
  const lines = text
    .split(/\r?\n/)
    .filter((line) => /^(ImageJ|images|channels|slices|frames|hyperstack|unit|cf|c0|c1)=/.test(line));
  const values = new Map(lines.map((line) => line.split('=') as [string, string]));
  const [offset, factor] = [Number(values.get('c0')), Number(values.get('c1'))];
  return {
    ...PLAIN,
    channels: Number(values.get('channels') ?? 1),
    resolutionUnit: unitIn(values.get('unit') ?? '') ?? null,
    line: values.get('cf') === '0' && Number.isFinite(offset + factor) && factor !== 0 ? { offset, factor } : null,
    isImageJ: true,
    essentials: `${lines.join('\n')}\n`,
  };
}

/** Axes from the one that changes fastest to the slowest, each with its length. */
function channelsAmong(axes: [name: string, length: number][]): Pick<Description, 'channels' | 'channelStep'> {
  const place = axes.findIndex(([name]) => name === 'C');
  if (place < 0) return PLAIN;
  return { channels: axes[place][1], channelStep: axes.slice(0, place).reduce((step, [, length]) => step * length, 1) };
}

function fromOme(text: string, samples: number): Description {
  const [, pixels = '', inside = ''] = /<(?:\w+:)?Pixels\b([^>]*)>(.*?)(?:<\/(?:\w+:)?Pixels>|$)/s.exec(text) ?? [];
  const attributes = [
    ...pixels.matchAll(/\b(DimensionOrder|Size[CZT]|PhysicalSize[XY](?:Unit)?)\s*=\s*["']([^"']*)["']/g),
  ];
  const values = new Map(attributes.map(([, name, value]) => [name, value]));
  const names = [...inside.matchAll(/<(?:\w+:)?Channel\b([^>]*)>/g)].map(
    ([, own]) => /\bName\s*=\s*"([^"]*)"/.exec(own)?.[1] ?? '',
  );
  const length = (axis: string): number => Number(values.get(`Size${axis}`) ?? 1) / (axis === 'C' ? samples : 1);
  const { channels, channelStep } = channelsAmong(
    Array.from((values.get('DimensionOrder') ?? 'XYCZT').slice(2), (axis) => [axis, length(axis)]),
  );
  const [width, unit] = [Number(values.get('PhysicalSizeX')), unitIn(values.get('PhysicalSizeXUnit') ?? 'um')];
  return {
    ...PLAIN,
    channels,
    channelStep,
    channelNames: names.map((name) => Buffer.from(name, 'latin1').toString()),
    pixelSize: unit ? pixelSizeOf(width, Number(values.get('PhysicalSizeY') ?? width), unit) : null,
    essentials: `<OME><Pixels ${attributes.map(([whole]) => whole).join(' ')}>${names.map((name) => `<Channel Name="${name}"/>`).join('')}</Pixels></OME>`,
  };
}

export function descriptionOf(text: string, samples: number): Description {
  if (text.startsWith('ImageJ=')) return fromImageJ(text);
  if (/<(\w+:)?OME\b/.test(text)) return fromOme(text, samples);
  const [shape, axes] = [/"shape": \[([\d, ]+)\]/.exec(text), /"axes": "([A-Z]*)YX"/.exec(text)];
  if (shape && axes && samples === 1) {
    const lengths = shape[1].split(',').map(Number);
    const { channels, channelStep } = channelsAmong(
      Array.from(axes[1], (axis, k): [string, number] => [axis, lengths[k]]).reverse(),
    );
    return { ...PLAIN, channels, channelStep, essentials: `{${shape[0]}, ${axes[0]}}` };
  }
  const microns = /^Aperio.*\|MPP = ([\d.]+)/s.exec(text)?.[1];
  return microns
    ? { ...PLAIN, pixelSize: pixelSizeOf(+microns, +microns, 'um'), essentials: `Aperio|MPP = ${microns}` }
    : PLAIN;
}
