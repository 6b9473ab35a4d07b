import { dequal } from 'dequal';
import { sum } from '@core/arrays';
import type { Points } from '@core/data/points';
import { centersOf } from '@core/groups/groups';
import type { Job } from '@core/job';
import { toHex } from '@shared/colors';
import { classClusters, classesOf } from '@shared/groups';
import { isByRegion } from '@shared/images/by-region';
import type { Measurement } from '@shared/images/measurement';
import { hasNamedClasses } from '@shared/images/named-classes';
import { soughtClasses } from '@shared/images/objects';
import { applying, hasRegion, lightInForce, readingOf, type ImageRecipe } from '@shared/images/recipe';
import type { ImageResult } from '@shared/images/result';
import type { ImageModel } from '@shared/images/saved-model';
import { namingOf } from '@shared/images/teaching';
import type { Note } from '@shared/note';
import { ofKind } from '@shared/of-kind';
import type { Recipe } from '@shared/recipe';
import type { Result } from '@shared/result';
import { OBJECT_OPTIONS } from '@shared/settings/objects';
import { entriesOf } from '@shared/settings/setting';
import type { SourceFile } from '../files/source-file';
import { remember } from '../remember';
import { accentsOf } from './accents';
import { measuredByRegion, type ByRegion } from './by-region';
import { naturalDisplay, type Display } from './display';
import { exposureNote, exposureOf } from './exposure';
import { fitColors, pixelData, type PixelData } from './fit-colors';
import { MAX_FIT_VALUES, weightedColors, type WeightedColors } from './fit-points';
import { exposed, flattened } from './light/evened';
import { levelsOf, matchedExposure } from './light/match';
import { evenLightOffer } from './light/notes';
import { clusterColors, lookOf } from './look';
import { measurementOf } from './measure';
import { clumpsIn } from './objects/clumps';
import { Objects } from './objects/objects';
import { Patches } from './objects/patches';
import { offersFor } from './offers';
import { pictureOf, type Picture } from './picture';
import { spaceFor, type PixelSpace } from './pixel-space';
import type { Samples } from './raster';
import { isOldReading } from './reading/decoded';
import { readImage } from './reading/read-image';
import { withoutMetadata } from './reading/trim';
import { withinRegions } from './regions';
import { Segmentation } from './segmentation';
import { despeckled } from './smooth';
import { fuzzySize, taughtResult, type TaughtResult } from './teaching/taught-result';
import { Tutor } from './teaching/tutor';

const evenedKey = (recipe: ImageRecipe): unknown => [readingOf(recipe), recipe.flatten];
const exposedKey = (recipe: ImageRecipe): unknown => [
  evenedKey(recipe),
  lightInForce(recipe).matchExposure && [recipe.saved?.image.levels],
];
const clusteredKey = (recipe: ImageRecipe): unknown => [exposedKey(recipe), recipe.regions, recipe.mask, recipe.smooth];
const classesKey = (result: ImageResult): unknown => [
  result.id,
  classesOf(result).map(({ clusters, isBackground }) => [clusters, isBackground]),
];
const patchesKey = (result: ImageResult): unknown => [
  classesKey(result),
  result.recipe.splitObjects,
  result.recipe.fillHoles && soughtClasses(result),
];

/** An open image file. Like a table's source, it holds only what is costly to work out again. */
export class ImageSource {
  readonly kind = 'image';

  constructor(
    private readonly job: Job,
    readonly file: SourceFile,
  ) {
    this.tutor = new Tutor(job, (recipe) => this.evened(recipe));
  }

  /** The page and the bands that a recipe reads, whole. */
  readonly picture = remember(1, readingOf, async (recipe: ImageRecipe): Promise<Picture> =>
    pictureOf(this.job, await readImage(this.job, this.file, readingOf(recipe))),
  );

  /** The first bands, as files of the result show them whatever is on the screen. */
  readonly natural = remember(1, readingOf, async (recipe: ImageRecipe) => naturalDisplay(await this.picture(recipe)));

  readonly look = remember(
    1,
    (recipe: ImageRecipe) => [readingOf(recipe), recipe.shownBands],
    async (recipe) =>
      lookOf(await this.picture(recipe), recipe, async (bands) =>
        pictureOf(this.job, await readImage(this.job, this.file, readingOf({ ...recipe, bands }))),
      ),
  );

  /** How a point of the clustered bands is coloured in a chart: as on the screen, if those hold the bands that are shown. */
  async pointDisplay(recipe: ImageRecipe): Promise<Display> {
    const { isClustered, display } = await this.look(recipe);
    return isClustered ? display : this.natural(recipe);
  }

  /** The whole picture, under even light if the recipe asks for that. */
  readonly evened = remember(1, evenedKey, async (recipe: ImageRecipe): Promise<Picture> =>
    recipe.flatten ? flattened(this.job, await this.picture(recipe)) : this.picture(recipe),
  );

  /** That at the exposure of the recipe's model, if it asks for that. */
  private readonly exposed = remember(1, exposedKey, async (recipe: ImageRecipe): Promise<Picture> => {
    const picture = await this.evened(recipe);
    if (!lightInForce(recipe).matchExposure) return picture;
    return exposed(picture, matchedExposure(picture, recipe.saved?.image.levels ?? null));
  });

  /** The picture whose colours are clustered. */
  readonly clustered = remember(1, clusteredKey, async (recipe: ImageRecipe): Promise<Picture> => {
    const whole = await this.exposed(recipe);
    const picture = hasRegion(recipe) ? await withinRegions(this.job, whole, recipe.regions ?? [], recipe.mask) : whole;
    return recipe.smooth ? despeckled(this.job, picture) : picture;
  });

  readonly tutor: Tutor;

  private readonly colors = remember(1, clusteredKey, async (recipe: ImageRecipe): Promise<WeightedColors> => {
    const picture = await this.clustered(recipe);
    const isShallow = sum(picture.bands.map((band) => band.BYTES_PER_ELEMENT)) <= 3;
    return weightedColors(picture, isShallow ? Infinity : MAX_FIT_VALUES, readingOf(recipe).isFormat1);
  });

  private readonly prepared = remember(
    1,
    (recipe: ImageRecipe, space: PixelSpace) => [clusteredKey(recipe), space],
    async (recipe, space) => {
      const colors = await this.colors(recipe);
      const data = pixelData(space, [colors]);
      this.converted = { bands: colors.bands, space, points: data.points };
      return data;
    },
  );

  /** The latest fit's points, which serve to label a picture if they are all of its colours. */
  private converted: { bands: Samples[]; space: PixelSpace; points: Points } | null = null;

  private pointsOf({ bands }: Picture, { space, white, columns }: PixelSpace): Points | undefined {
    const known = this.converted;
    return known?.bands === bands && dequal(known.space, { space, white, columns }) ? known.points : undefined;
  }

  readonly segment = remember(2, classesKey, async (result: ImageResult) => {
    const { recipe, model } = result;
    const classed = { model, space: result, classes: classClusters(result), byCluster: readingOf(recipe).isFormat1 };
    const [picture, { classifier }] = [await this.clustered(recipe), result];
    if (!classifier) return Segmentation.of(this.job, picture, classed, recipe.smooth, this.pointsOf(picture, result));
    const planes = await this.tutor.memberships(this.job, recipe, { ...result, classifier });
    return Segmentation.ofPlanes(this.job, picture, classed, planes);
  });

  private readonly patches = remember(1, patchesKey, async (result: ImageResult) =>
    Patches.of(this.job, await this.segment(result), await this.picture(result.recipe), result),
  );

  readonly objects = remember(
    1,
    (result: ImageResult) => [
      patchesKey(result),
      entriesOf(OBJECT_OPTIONS).map(({ key }) => result.recipe[key]),
      result.recipe.pixelSize,
    ],
    async (result) => {
      const { recipe } = result;
      const pixelSize = recipe.pixelSize ?? (await this.picture(recipe)).pixelSize;
      return Objects.of(await this.patches(result), classesOf(result).length, recipe, pixelSize);
    },
  );

  /** Null unless the recipe gives each region a row. */
  async byRegion(result: ImageResult): Promise<ByRegion | null> {
    if (!isByRegion(result.recipe)) return null;
    const [segmentation, objects] = [await this.segment(result), await this.objects(result)];
    return measuredByRegion(this.job, result.recipe, segmentation, objects, await this.measure(result));
  }

  /** A class whose objects touch, once the user has said what is sought by a name or a background. */
  readonly clumps = remember(
    1,
    (result: ImageResult) => [patchesKey(result), soughtClasses(result), result.recipe.minObject],
    async (result) => {
      if (result.recipe.splitObjects || !hasNamedClasses(result)) return null;
      const sought = soughtClasses(result).flatMap((isSought, k) => (isSought ? k : []));
      return clumpsIn(this.job, await this.patches(result), sought, result.recipe.minObject);
    },
  );

  async space(recipe: ImageRecipe): Promise<PixelSpace> {
    return spaceFor(await this.picture(recipe), recipe);
  }

  async data(asked: Recipe): Promise<PixelData> {
    const recipe = ofKind('image', asked);
    return this.prepared(recipe, await this.space(recipe));
  }

  async withModel(current: Recipe, saved: ImageModel): Promise<ImageRecipe> {
    const recipe = applying(ofKind('image', current), saved);
    await this.space(recipe);
    return recipe;
  }

  /** Each pixel's cluster from 1, or 0 for none. */
  async labels(result: Result): Promise<Uint8Array> {
    return (await this.segment(ofKind('image', result))).labelMap(this.job);
  }

  /** Under the result's names and background as they are now. */
  async measure(result: ImageResult): Promise<Measurement> {
    const segmentation = await this.segment(result);
    const ownColors = clusterColors(await this.look(result.recipe), segmentation).map(toHex);
    return measurementOf({ ...result, ownColors }, segmentation.counts, segmentation.picture.pixelSize);
  }

  /** The result with the sizes and colours that its classes give. A run that an earlier version stored gains any warning of its reading. */
  async counted(result: ImageResult): Promise<ImageResult> {
    const [{ picture }, { sizes, ownColors }] = [await this.segment(result), await this.measure(result)];
    const added = result.notes.some(isOldReading) ? [] : picture.notes.filter(isOldReading);
    return { ...result, sizes, ownColors, notes: [...result.notes, ...added] };
  }

  /** The file without its location, its owner, or anything else that the pixels do not need. */
  trimmed(): Promise<Uint8Array> {
    return withoutMetadata(this.file.bytes);
  }

  async fit(job: Job, asked: Recipe): Promise<ImageResult> {
    const recipe = ofKind('image', asked);
    const taught = await this.taught(recipe);
    if (taught) return this.withPixelsCounted(job, taught);
    const [picture, colors] = [await this.clustered(recipe), await this.colors(recipe)];
    const natural = await this.natural(recipe);
    const fitted = await fitColors(job, await this.data(recipe), recipe, await this.space(recipe), natural);
    // The fit may have seen only a sample, and neighbours move pixels between clusters, so every pixel is counted anew.
    const segmentation = await this.segment(fitted);
    const { sizes, ownColors } = await this.measure(fitted);
    const hasTrueColors = picture.white !== null && fitted.space !== 'chroma' && !recipe.saved;
    const result: ImageResult = {
      ...fitted,
      sizes,
      ownColors,
      levels: recipe.saved ? fitted.levels : levelsOf(await this.evened(recipe)),
      between: Math.round(fitted.between),
      far: fitted.far && Math.round(fitted.far),
      rows: { read: picture.colorOf.length, used: sum(sizes) },
      accents: hasTrueColors ? accentsOf(colors, fitted.palette) : [],
    };
    const notes = recipe.saved
      ? [...(await this.appliedNotes(result)), ...picture.notes, ...evenLightOffer(recipe, segmentation)]
      : [...fitted.notes, ...picture.notes, ...colors.notes, ...offersFor(result, segmentation)];
    return { ...result, notes };
  }

  /** The result of a recipe's strokes or of its taught model, before any pixel is labelled. Null if it has neither. */
  async taught(recipe: ImageRecipe): Promise<TaughtResult | null> {
    const { teaching, saved } = recipe;
    const naming = teaching ? namingOf(teaching) : saved;
    const learnt = teaching
      ? await this.tutor.learn(recipe, teaching)
      : saved?.classifier && {
          ...(await this.space(recipe)),
          classifier: saved.classifier,
          centers: centersOf(saved.model),
        };
    if (!learnt || !naming) return null;
    const likeness = await this.tutor.likeness(recipe, learnt);
    return taughtResult(recipe, learnt, naming, likeness, await this.natural(recipe));
  }

  private async withPixelsCounted(job: Job, result: TaughtResult): Promise<ImageResult> {
    const planes = await this.tutor.memberships(job, result.recipe, result);
    const [{ colorOf, notes }, { sizes, ownColors, unsure }] = [
      await this.clustered(result.recipe),
      await this.measure(result),
    ];
    return {
      ...result,
      sizes,
      ownColors,
      fuzzySizes: planes.map((plane) => fuzzySize(plane, colorOf)),
      between: unsure,
      rows: { read: colorOf.length, used: sum(sizes) },
      notes: [...result.notes, ...notes],
    };
  }

  /** The notes of a model that was applied. Another exposure is the cause of any far pixels, and is named in their place. */
  private async appliedNotes(result: ImageResult): Promise<Note[]> {
    const { recipe, notes } = result;
    const gain = exposureOf(await this.clustered(recipe), result);
    // A small region may hold nothing but the values between two classes, so the whole image has to agree.
    if (gain === null || (hasRegion(recipe) && exposureOf(await this.exposed(recipe), result) === null)) return notes;
    return [exposureNote(gain, recipe.matchExposure), ...notes.filter(({ code }) => code !== 'far-rows')];
  }
}
