import { prepare, type Prepared } from '@core/data/prepare';
import type { Job } from '@core/job';
import { assignmentOf, type Model } from '@core/model';
import type { ImageRecipe } from '@shared/images/recipe';
import type { ImageResult } from '@shared/images/result';
import type { ImageModel } from '@shared/images/saved-model';
import type { ImageSpace } from '@shared/images/spaces';
import { ofKind } from '@shared/of-kind';
import type { Recipe } from '@shared/recipe';
import type { Result } from '@shared/result';
import type { Work } from '@shared/work';
import type { SourceFile } from '../files/source-file';
import { remember } from '../remember';
import { colorPoints } from './color-spaces';
import { decode } from './decode';
import { fitColors, spaceFor } from './fit-colors';
import { pictureOf, type Picture } from './picture';
import { Segmentation } from './segmentation';
import { despeckled } from './smooth';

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
    ({ id }: ImageResult) => id,
    ({ recipe, model }) => this.segmentBy(recipe, model),
  );

  /** The picture whose colours are clustered. */
  clustered(smooth: boolean): Promise<Picture> {
    return smooth ? this.cleaned() : this.picture();
  }

  async space(recipe: Recipe): Promise<ImageSpace> {
    return spaceFor(await this.picture(), ofKind('image', recipe));
  }

  async data(recipe: Recipe): Promise<Prepared> {
    return this.prepared(ofKind('image', recipe).smooth, await this.space(recipe));
  }

  async segmentBy(recipe: Recipe, model: Model): Promise<Segmentation> {
    const { smooth } = ofKind('image', recipe);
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

  async withModel(current: Recipe, saved: ImageModel): Promise<ImageRecipe> {
    const recipe = { ...ofKind('image', current), saved, smooth: saved.image.smooth };
    await this.space(recipe);
    return recipe;
  }

  /** Each pixel's cluster from 1, or 0 for none. */
  async labels(result: Result): Promise<Uint8Array> {
    return (await this.segment(ofKind('image', result))).labelMap();
  }

  /** The file without its location, its owner, or anything else that the pixels do not need. */
  trimmed(_job: Job, _work: Work): Promise<Uint8Array> {
    return Promise.resolve(this.file.bytes);
  }

  async fit(job: Job, asked: Recipe): Promise<ImageResult> {
    const recipe = ofKind('image', asked);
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
