"""Counts touching bright objects with scikit-image's watershed. Arguments: input, least distance between two seeds."""

import json
import sys

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.feature import peak_local_max
from skimage.filters import threshold_otsu
from skimage.segmentation import watershed

from peak import peak_memory

path, apart = sys.argv[1:]
image = np.asarray(Image.open(path))
mask = image > threshold_otsu(image)
depth = ndimage.gaussian_filter(ndimage.distance_transform_edt(mask), 1)
peaks = peak_local_max(depth, min_distance=int(apart), exclude_border=False)
seeds = np.zeros(mask.shape, "i4")
seeds[tuple(peaks.T)] = np.arange(1, len(peaks) + 1)
sizes = np.bincount(watershed(-depth, seeds, mask=mask).ravel())[1:]
print(json.dumps({"peak": peak_memory(), "objects": int(np.count_nonzero(sizes))}))
