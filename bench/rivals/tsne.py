"""scikit-learn's t-SNE of a table, with its usual settings on every core. Arguments: input, output.

Only the layout is timed, and not the start of Python or the files.
"""

import json
import sys
import time

import numpy as np
from sklearn.manifold import TSNE

from peak import peak_memory

path, output = sys.argv[1:]
rows = np.loadtxt(path, delimiter=",", skiprows=1)
began = time.perf_counter()
places = TSNE(random_state=1, n_jobs=-1).fit_transform(rows)
seconds = time.perf_counter() - began
np.savetxt(output, places, delimiter=",", header="map_x,map_y", comments="")
print(json.dumps({"layout": seconds, "peak": peak_memory()}))
