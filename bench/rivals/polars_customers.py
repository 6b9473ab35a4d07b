"""Purchases become customers with Polars. Arguments: input, and perhaps an output and a number of k-means clusters."""

import json
import sys

import polars as pl

from peak import peak_memory

path, *segmenting = sys.argv[1:]
purchases = pl.read_csv(path, try_parse_dates=True)
days_since = lambda date: (purchases["date"].max() - date).dt.total_days()
customers = purchases.group_by("customer_id", maintain_order=True).agg(
    records=pl.len(),
    first=days_since(pl.col("date").min()),
    last=days_since(pl.col("date").max()),
    total=pl.col("amount").sum(),
    mean=pl.col("amount").mean(),
    category=pl.col("category").mode().first(),
)
features = customers.select("records", "last", "mean")
if segmenting:
    from sklearn.cluster import KMeans

    output, clusters = segmenting
    scores = features.select((pl.all() - pl.all().mean()) / pl.all().std()).to_numpy()
    customers.with_columns(cluster=KMeans(int(clusters), random_state=1).fit_predict(scores) + 1).write_csv(output)
print(json.dumps({"peak": peak_memory(), "means": features.mean().row(0)}))
