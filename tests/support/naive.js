// Fuzzy c-means straight from the formulas, as the check on the kernel.

export const total = (values) => values.reduce((a, b) => a + b, 0);

const gapsOf = (row, center) => row.map((x, k) => Math.abs(x - center[k])).filter((gap) => !Number.isNaN(gap));

const factorOf = (row, distance) =>
  distance === 'chebyshev' ? 1 : row.length / row.filter((x) => !Number.isNaN(x)).length;

function dissimilarity(row, center, distance) {
  const gaps = gapsOf(row, center);
  if (distance === 'chebyshev') return Math.max(...gaps);
  return factorOf(row, distance) * total(gaps.map((gap) => (distance === 'euclidean' ? gap * gap : gap)));
}

export function membershipsFrom(dissimilarities, m) {
  const zeros = dissimilarities.filter((d) => d === 0).length;
  if (zeros > 0) return dissimilarities.map((d) => (d === 0 ? 1 / zeros : 0));
  return dissimilarities.map((d) => 1 / total(dissimilarities.map((other) => (d / other) ** (1 / (m - 1)))));
}

/** Memberships, J, and for each cluster every row's weight in its centre. */
export function naivePass(rows, weights, centers, m, distance) {
  const distances = rows.map((row) => centers.map((center) => dissimilarity(row, center, distance)));
  const memberships = distances.map((row) => membershipsFrom(row, m));
  return {
    memberships,
    objective: total(
      rows.map((_, i) => weights[i] * total(centers.map((_, j) => memberships[i][j] ** m * distances[i][j]))),
    ),
    membershipWeights: centers.map((_, j) =>
      rows.map((row, i) => weights[i] * memberships[i][j] ** m * factorOf(row, distance)),
    ),
  };
}

const presentIn = (rows, membershipWeights, k) =>
  rows.map((row, i) => [row[k], membershipWeights[i]]).filter(([x]) => !Number.isNaN(x));

export const weightedMean = (rows, membershipWeights) =>
  rows[0].map((_, k) => {
    const present = presentIn(rows, membershipWeights, k);
    return (
      total(present.map(([x, membershipWeight]) => x * membershipWeight)) /
      total(present.map(([, membershipWeight]) => membershipWeight))
    );
  });

export const manhattanCost = (rows, membershipWeights, k, at) =>
  total(presentIn(rows, membershipWeights, k).map(([x, membershipWeight]) => membershipWeight * Math.abs(x - at)));

export const chebyshevCost = (rows, membershipWeights, center) =>
  total(rows.map((row, i) => membershipWeights[i] * dissimilarity(row, center, 'chebyshev')));

/** The least Chebyshev cost by the ellipsoid method, which shares nothing with the product's solver. */
export function leastChebyshevCost(rows, membershipWeights) {
  const n = rows[0].length;
  let center = weightedMean(rows, membershipWeights);
  let shape = center.map((_, a) => center.map((_, b) => (a === b ? 1e4 : 0)));
  let least = Infinity;
  for (let step = 0; step < 60 * n * n; step++) {
    least = Math.min(least, chebyshevCost(rows, membershipWeights, center));
    const slope = center.map(() => 0);
    rows.forEach((row, i) => {
      const gaps = row.map((x, k) => Math.abs(x - center[k]) || 0);
      const k = gaps.indexOf(Math.max(...gaps));
      slope[k] += membershipWeights[i] * (Math.sign(center[k] - row[k]) || 0);
    });
    const pushed = shape.map((line) => total(line.map((value, k) => value * slope[k])));
    const size = Math.sqrt(total(pushed.map((value, k) => value * slope[k])));
    if (!(size > 1e-12)) break;
    center = center.map((value, k) => value - pushed[k] / size / (n + 1));
    shape = shape.map((line, a) =>
      line.map((value, b) => ((n * n) / (n * n - 1)) * (value - (2 * pushed[a] * pushed[b]) / size ** 2 / (n + 1))),
    );
  }
  return least;
}

/** The adjusted Rand index from the counts of agreeing pairs. */
export function ari(a, b) {
  const pairsIn = (labels) => {
    const counts = new Map();
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    return total([...counts.values()].map((count) => (count * (count - 1)) / 2));
  };
  const [inA, inB, inBoth] = [pairsIn(a), pairsIn(b), pairsIn([...a].map((label, i) => `${label}|${b[i]}`))];
  const expected = (inA * inB) / ((a.length * (a.length - 1)) / 2);
  return (inBoth - expected) / ((inA + inB) / 2 - expected);
}

/** The determinant of a small matrix, and the y that solves matrix y = values, by elimination. */
function solved(matrix, values) {
  const rows = matrix.map((row, a) => [...row, values[a]]);
  let determinant = 1;
  for (let a = 0; a < rows.length; a++) {
    const pivot = rows[a][a];
    determinant *= pivot;
    rows[a] = rows[a].map((x) => x / pivot);
    for (let b = 0; b < rows.length; b++) if (b !== a) rows[b] = rows[b].map((x, k, own) => x - own[a] * rows[a][k]);
  }
  return { determinant, y: rows.map((row) => row.at(-1)) };
}

/**
 * One step of a mixture with a full covariance and the chances of one category for each cluster. A gap is left out of
 * the density, and enters the moments with its expected value and variance. J lacks the constant ln 2 pi.
 */
export function naiveMixturePass(rows, codes, weights, clusters) {
  const places = rows[0].map((_, k) => k);
  const seen = rows.map((row, i) =>
    clusters.map(({ share, center, covariance, chances }) => {
      const present = places.filter((k) => !Number.isNaN(row[k]));
      const part = present.map((a) => present.map((b) => covariance[a][b]));
      const away = present.map((k) => row[k] - center[k]);
      const { determinant, y } = solved(part, away);
      const through = (a, z) => total(present.map((k, at) => covariance[a][k] * z[at]));
      const explained = (a, b) =>
        through(
          a,
          solved(
            part,
            present.map((k) => covariance[k][b]),
          ).y,
        );
      const distance = total(away.map((x, at) => x * y[at]));
      return {
        density: (share * (codes[i] ? chances[codes[i] - 1] : 1) * Math.exp(-distance / 2)) / Math.sqrt(determinant),
        expected: places.map((a) => center[a] + through(a, y)),
        unknown: places.map((a) => places.map((b) => covariance[a][b] - explained(a, b))),
      };
    }),
  );
  const densities = seen.map((own) => total(own.map(({ density }) => density)));
  const memberships = seen.map((own, i) => own.map(({ density }) => density / densities[i]));
  const next = clusters.map(({ chances }, j) => {
    const sumOf = (value) => total(rows.map((_, i) => weights[i] * memberships[i][j] * value(seen[i][j], i)));
    const mass = sumOf(() => 1);
    const center = places.map((k) => sumOf(({ expected }) => expected[k]) / mass);
    const moment = (a, b) =>
      sumOf(({ expected, unknown }) => (expected[a] - center[a]) * (expected[b] - center[b]) + unknown[a][b]);
    return {
      mass,
      center,
      scatter: places.map((a) => places.map((b) => moment(a, b))),
      levelMasses: chances.map((_, level) => sumOf((_, i) => Number(codes[i] === level + 1))),
    };
  });
  return { memberships, next, objective: -total(densities.map((density, i) => weights[i] * Math.log(density))) };
}
