"""The whole job with Polars and scikit-learn's hard k-means. Arguments: input, clusters, output.

It writes the source columns, the cluster, and a distance for each cluster where Sfumato writes a membership.
"""

import json
import sys

import polars as pl
from sklearn.cluster import KMeans

from peak import peak_memory

path, clusters, output = sys.argv[1:]
table = pl.read_csv(path)
model = KMeans(int(clusters), random_state=1)
distances = model.fit_transform(table.to_numpy())
added = pl.DataFrame(distances).with_columns(cluster=model.labels_ + 1)
table.hstack(added).write_csv(output)
print(json.dumps({
    "peak": peak_memory(),
    "centers": model.cluster_centers_.tolist(),
}))
