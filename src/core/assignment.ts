/** Each row's two highest memberships. Labels start at 1, noise follows the clusters, and 0 means no cluster. */
export interface Assignment {
  labels: Uint16Array;
  runnersUp: Uint16Array;
  /** The highest membership. */
  certainty: Float32Array;
  /** Its lead over the second. */
  margins: Float32Array;
}

/** A row lies between two clusters when its lead is less than that of 60% over 40%. */
export const BETWEEN_MARGIN = 0.2;

export const emptyAssignment = (rows: number): Assignment => ({
  labels: new Uint16Array(rows),
  runnersUp: new Uint16Array(rows),
  certainty: new Float32Array(rows),
  margins: new Float32Array(rows),
});

/** Writes the rows of `planes` into `into`, from row `first` on. A row of NaN gets no cluster. */
export function assign(planes: Float64Array[], into = emptyAssignment(planes[0].length), first = 0): Assignment {
  const { labels, runnersUp, certainty, margins } = into;
  for (let i = 0; i < planes[0].length; i++) {
    let top = -1;
    let second = -1;
    let label = 0;
    let runnerUp = 0;
    for (let j = 0; j < planes.length; j++) {
      const u = planes[j][i];
      if (!(u > second)) continue;
      const leads = u > top;
      second = leads ? top : u;
      runnerUp = leads ? label : j + 1;
      if (leads) {
        top = u;
        label = j + 1;
      }
    }
    labels[first + i] = label;
    runnersUp[first + i] = runnerUp;
    certainty[first + i] = label ? top : NaN;
    margins[first + i] = label ? top - Math.max(second, 0) : NaN;
  }
  return into;
}
