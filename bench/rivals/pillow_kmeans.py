"""A photo's label map with Pillow and scikit-learn's hard k-means. Arguments: input, clusters, stride, output.

It fits one pixel in every stride, in sRGB, and labels them all.
"""

import json
import sys

import numpy as np
from PIL import Image
from sklearn.cluster import KMeans

from peak import peak_memory

path, clusters, stride, output = sys.argv[1:]
image = np.asarray(Image.open(path))
pixels = image.reshape(-1, 3).astype("f4")
model = KMeans(int(clusters), random_state=1).fit(pixels[:: int(stride)])
labels = model.predict(pixels).astype("u1") + 1
Image.fromarray(labels.reshape(image.shape[:2])).save(output)
print(json.dumps({"peak": peak_memory()}))
