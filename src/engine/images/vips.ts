import type Vips from 'wasm-vips';

export type Library = Awaited<ReturnType<typeof Vips>>;
export type Image = InstanceType<Library['Image']>;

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
export async function withImages<T>(work: (library: Library, own: (image: Image) => Image) => T): Promise<T> {
  const library = await vips();
  const owned: Image[] = [];
  try {
    return work(library, (image) => owned[owned.push(image) - 1]);
  } finally {
    for (const image of owned.reverse()) image.delete();
  }
}

export function encodePng(
  samples: Uint8Array | Uint8ClampedArray | Uint16Array,
  width: number,
  height: number,
): Promise<Uint8Array> {
  return withImages((library, own) => {
    const bands = samples.length / (width * height);
    const isDeep = samples instanceof Uint16Array;
    const image = own(
      library.Image.newFromMemory(
        samples as Uint8Array,
        width,
        height,
        bands,
        library.BandFormat[isDeep ? 'ushort' : 'uchar'],
      ),
    );
    const interpretation = isDeep ? 'grey16' : bands > 2 ? 'srgb' : 'b-w';
    return own(image.copy({ interpretation })).pngsaveBuffer({ compression: 3, keep: 'none' });
  });
}
