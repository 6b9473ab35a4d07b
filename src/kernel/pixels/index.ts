// The loops of smoothing that visit every pixel. This is a module of its own, with a memory for each use.
export { medians } from './medians';
export { erode, findFront, invert, setPlanes, spread, sweep } from './reconstruction';
