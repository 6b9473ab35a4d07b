// The loops of reading, smoothing and teaching that visit every pixel. This is a module of its own, with a memory for each use.
export { score, softmax } from './classify';
export { colorKeys, numberColors, partBands } from './colors';
export { absoluteDifference, addScaled, blur, derivatives, ratio } from './filters';
export { interpolate } from './lattice';
export { medians } from './medians';
export { erode, findFront, invert, setPlanes, spread, sweep } from './reconstruction';
