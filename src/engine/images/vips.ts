import type Vips from 'wasm-vips';

export type Library = Awaited<ReturnType<typeof Vips>>;
export type Image = InstanceType<Library['Image']>;

export type Own = (image: Image) => Image;

let loading: Promise<Library> | undefined;

/** Loaded on first use, so that tables do not pay for it. */
export function vips(): Promise<Library> {
  return (loading ??= import('wasm-vips').then(async ({ default: start }) => {
    // Its warnings would land on the terminal, and every real fault also throws.
    const silence = (module: object): void =>
      void Object.assign((module as { ENV: object }).ENV, { VIPS_WARNING: '0' });
    const library = await start({ dynamicLibraries: [], preRun: silence });
    library.Cache.max(0);
    return library;
  }));
}

/** Frees every image that `work` passes to `own`. They live outside the garbage collector's sight. */
export async function withImages<T>(work: (library: Library, own: Own) => T): Promise<T> {
  const library = await vips();
  const owned: Image[] = [];
  try {
    return work(library, (image) => owned[owned.push(image) - 1]);
  } finally {
    for (const image of owned.reverse()) image.delete();
  }
}

export const has = (image: Image, field: string): boolean => image.getTypeof(field) !== 0;
