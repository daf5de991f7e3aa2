"""Lines through points, one point a row."""

import numpy as np

from nn.arrays import Floats


def evenly(path: Floats, spacing: float) -> Floats:
    """The same path, with its points about `spacing` apart."""
    lengths = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])
    marks = np.linspace(0, lengths[-1], int(lengths[-1] / spacing) + 2)
    return np.column_stack([np.interp(marks, lengths, axis) for axis in path.T])
