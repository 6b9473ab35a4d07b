"""One measurement of scikit-fuzzy, or of scikit-learn's GaussianMixture for the variant "adaptive".

It takes the arguments of e1071.R, and always runs every iteration.
"""

import json
import os
import sys
import time
import warnings

import numpy as np

from peak import peak_memory

task, path, columns, clusters, m, variant, iterations, start = sys.argv[1:]
clusters, m, iterations = int(clusters), float(m), int(iterations)
data = np.fromfile(path).reshape(int(columns), -1)
centers = np.array(start.split(","), dtype=float).reshape(clusters, -1)

if variant == "adaptive":
    from sklearn.mixture import GaussianMixture

    warnings.simplefilter("ignore")
    rows = np.ascontiguousarray(data.T)
    begin = {
        "means_init": centers,
        "weights_init": np.full(clusters, 1 / clusters),
        "precisions_init": np.tile(np.eye(len(data)), (clusters, 1, 1)),
    }

    def fit(most):
        found = GaussianMixture(clusters, max_iter=most, tol=0, init_params="random_from_data", **begin).fit(rows)
        return found.means_, found.lower_bound_

else:
    from skfuzzy import cmeans, cmeans_predict

    memberships = cmeans_predict(data, centers, m, 0, 1, seed=1)[0]

    def fit(most):
        found = cmeans(data, clusters, m, 0, most, init=memberships)
        return found[0], found[4][-1]


def timed(most):
    times = []
    for _ in range(int(os.environ["REPEATS"])):
        began = time.perf_counter()
        found = fit(most)
        times.append(time.perf_counter() - began)
    return min(times), found


seconds, (found, objective) = timed(iterations)
print(json.dumps({
    "seconds": seconds if task == "fit" else (seconds - timed(1)[0]) / (iterations - 1),
    "peak": peak_memory(),
    "objective": objective,
    "centers": found.ravel().tolist(),
}))
