"""One measurement of scikit-fuzzy. It takes the arguments of e1071.R, and always runs every iteration."""

import json
import resource
import sys
import time

import numpy as np
from skfuzzy import cmeans, cmeans_predict

task, path, columns, clusters, m, _, iterations, start = sys.argv[1:]
clusters, m, iterations = int(clusters), float(m), int(iterations)
data = np.fromfile(path).reshape(int(columns), -1)
centers = np.array(start.split(","), dtype=float).reshape(clusters, -1)
memberships = cmeans_predict(data, centers, m, 0, 1, seed=1)[0]


def timed(most):
    began = time.perf_counter()
    found = cmeans(data, clusters, m, 0, most, init=memberships)
    return time.perf_counter() - began, found


one = min(timed(1)[0] for _ in range(3))
seconds, found = timed(iterations)
print(json.dumps({
    "seconds": seconds if task == "fit" else (seconds - one) / (iterations - 1),
    "peak": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024,
    "objective": found[4][-1],
    "centers": found[0].ravel().tolist(),
}))
