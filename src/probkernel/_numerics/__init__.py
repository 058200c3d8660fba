"""What the formulas need to be fast and right in float64."""

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Indices = NDArray[np.intp]

EPSILON = float(np.finfo(np.float64).eps)
