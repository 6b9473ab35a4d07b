import { computed, shallowRef } from 'vue';
import type { Point } from '@shared/images/regions';

/** What the pointer or the keyboard's cursor does on the picture. Points are in the image's pixels. */
export interface Gestures {
  /** A click, or Enter. */
  pick?(point: Point): void;
  /** With these, a drag draws and does not pan. `reach` is how far apart two points can be and still look like one. */
  press?(point: Point, reach: number): void;
  release?(point: Point, reach: number): void;
  hover?(point: Point): void;
}

const isNear = (a: Point, b: Point, reach: number): boolean => Math.hypot(a[0] - b[0], a[1] - b[1]) <= reach;

/** Two points come from a drag or from two clicks. A polygon ends with a click on its first corner or its last. */
export function useSketch(isPolygon: () => boolean, finish: (points: Point[]) => void) {
  const placed = shallowRef<Point[]>([]);
  const pointer = shallowRef<Point | null>(null);
  const clear = (): void => void (placed.value = []);

  function end(points: Point[]): void {
    clear();
    finish(points);
  }

  const gestures: Gestures = {
    hover: (point) => (pointer.value = point),
    press(point, reach) {
      const points = placed.value;
      pointer.value = point;
      const isAgain =
        points.length > 0 && [points[0], points[points.length - 1]].some((corner) => isNear(corner, point, reach));
      if (isAgain && points.length > 2) end(points);
      else if (!isAgain && (isPolygon() || points.length === 0)) placed.value = [...points, point];
    },
    release(point, reach) {
      const first = placed.value.at(0);
      if (first && !isPolygon() && !isNear(first, point, reach)) end([first, point]);
    },
  };
  /** With the point that would come next. */
  const points = computed(() => (placed.value.length > 0 && pointer.value ? [...placed.value, pointer.value] : []));
  return { gestures, points, clear };
}
