import { withImages } from '../../src/engine/images/vips';

/** The same picture in the format of a file ending, such as ".jpg". */
export const savedAs = (bytes, ending) =>
  withImages(({ Image }, own) => own(Image.newFromBuffer(bytes)).writeToBuffer(ending));
