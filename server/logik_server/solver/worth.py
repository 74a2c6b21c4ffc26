"""Two measures of how well a guess splits the codes that are left."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]


def rows_to_crack(sizes: NDArray[np.number]) -> Floats:
    """About how many rows it takes, summed over the codes, to crack a part of each size.

    A few codes can nearly always be told apart by one of them. Beyond that, a row divides them by about ten.
    """
    large = sizes * (2 + np.log(np.maximum(sizes, 8) / 8) / np.log(10.5))
    rows: Floats = np.where(sizes > 8, large, np.maximum(2.0 * sizes - 1, 0))
    return rows


def bits(parts: NDArray[np.number]) -> Floats:
    """The information that each guess is expected to give."""
    shares = parts / parts.sum(axis=1, keepdims=True)
    entropy: Floats = (shares * np.log2(1 / np.where(shares > 0, shares, 1))).sum(axis=1)
    return entropy
