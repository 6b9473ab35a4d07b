"""Labels every pixel with a random forest on scikit-image's features, as ilastik does. Arguments: input, strokes, output.

It reports how long it took to learn from the strokes, which is no part of applying a model.
"""

import json
import sys
import time

import numpy as np
from PIL import Image
from skimage.feature import multiscale_basic_features
from sklearn.ensemble import RandomForestClassifier

from peak import peak_memory

path, strokes, output = sys.argv[1:]
pixels = np.asarray(Image.open(path)).astype("f4")
features = multiscale_basic_features(pixels, sigma_min=1, sigma_max=8, channel_axis=-1)

began = time.perf_counter()
painted = np.asarray(Image.open(strokes))
model = RandomForestClassifier(100, random_state=0, n_jobs=-1).fit(features[painted > 0], painted[painted > 0])
learning = time.perf_counter() - began

labels = model.predict(features.reshape(-1, features.shape[-1]))
Image.fromarray(labels.reshape(painted.shape)).save(output)
print(json.dumps({"peak": peak_memory(), "untimed": learning}))
