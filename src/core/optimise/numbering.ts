import { range } from '../arrays';

/** Centres closer than this share of a column's deviation are told apart by the next column. */
const TIE = 0.01;

/** The order in which clusters are numbered, so that the seed does not decide it. */
export function clusterOrder(centers: number[][], deviations: number[]): number[] {
  const orderFrom = (clusters: number[], k: number): number[] => {
    if (clusters.length < 2 || k === deviations.length) return clusters;
    const ties: number[][] = [];
    clusters
      .toSorted((a, b) => centers[a][k] - centers[b][k])
      .forEach((cluster, i, sorted) => {
        if (i > 0 && centers[cluster][k] - centers[sorted[i - 1]][k] <= TIE * deviations[k])
          ties[ties.length - 1].push(cluster);
        else ties.push([cluster]);
      });
    return ties.flatMap((tie) => orderFrom(tie, k + 1));
  };
  return orderFrom(range(centers.length), 0);
}
