import { prepare, type Prepared } from '@core/data/prepare';
import { InputError } from '@core/input-error';
import type { Job } from '@core/job';
import { assignmentOf, type Model } from '@core/model';
import type { ImageRecipe, Recipe } from '@shared/recipe';
import type { Result } from '@shared/result';
import type { ImageSpace, SavedModel } from '@shared/saved-model';
import type { SourceFile } from '../files/project-file';
import { remember } from '../remember';
import { colorPoints } from './color-spaces';
import { decode } from './decode';
import { fitColors, spaceFor } from './fit-colors';
import { pictureOf, type Picture } from './picture';
import { Segmentation } from './segmentation';
import { despeckled } from './smooth';

function asImage(recipe: Recipe): ImageRecipe {
  if (recipe.kind !== 'image')
    throw new InputError('wrong-kind', 'These settings are for a table, and the file is an image.');
  return recipe;
}

/** An open image file. Like a table's source, it holds only what is costly to work out again. */
export class ImageSource {
  readonly kind = 'image';

  constructor(
    private readonly job: Job,
    readonly file: SourceFile,
  ) {}

  readonly picture = remember(
    1,
    () => 0,
    async () => pictureOf(this.job, await decode(this.file.bytes)),
  );

  private readonly cleaned = remember(
    1,
    () => 0,
    async () => despeckled(this.job, await this.picture()),
  );

  private readonly prepared = remember(
    1,
    (smooth: boolean, space: ImageSpace) => [smooth, space],
    async (smooth, space) => prepare(colorPoints((await this.clustered(smooth)).colors, space), 'partial'),
  );

  readonly segment = remember(
    2,
    ({ id }: Result) => id,
    ({ recipe, model }) => this.segmentBy(recipe, model),
  );

  /** The picture whose colours are clustered. */
  clustered(smooth: boolean): Promise<Picture> {
    return smooth ? this.cleaned() : this.picture();
  }

  async space(recipe: Recipe): Promise<ImageSpace> {
    return spaceFor(await this.picture(), asImage(recipe));
  }

  async data(recipe: Recipe): Promise<Prepared> {
    return this.prepared(asImage(recipe).smooth, await this.space(recipe));
  }

  async segmentBy(recipe: Recipe, model: Model): Promise<Segmentation> {
    const { smooth } = asImage(recipe);
    const { points } = await this.data(recipe);
    return new Segmentation(
      this.job,
      await this.clustered(smooth),
      model,
      points,
      await assignmentOf(this.job, model, points),
      smooth,
    );
  }

  async withModel(current: Recipe, saved: SavedModel): Promise<ImageRecipe> {
    if (!saved.image)
      throw new InputError('wrong-kind', 'This model was fitted to a table, so it cannot be applied to an image.');
    const recipe = { ...asImage(current), saved, smooth: saved.image.smooth };
    await this.space(recipe);
    return recipe;
  }

  async fit(job: Job, asked: Recipe): Promise<Result> {
    const recipe = asImage(asked);
    const { colorOf, notes } = await this.picture();
    const fitted = await fitColors(job, await this.data(recipe), recipe, await this.space(recipe));
    const result = { ...fitted, rows: { ...fitted.rows, read: colorOf.length }, notes: [...fitted.notes, ...notes] };
    if (!recipe.smooth) return result;
    // Neighbours move pixels between clusters, so the sizes are those of the label map.
    const sizes = new Float64Array(result.names.length + 1);
    for (const label of await (await this.segment(result)).labelMap(job)) sizes[label]++;
    return { ...result, sizes: [...sizes.subarray(1)] };
  }
}
