import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from nn.scaling import Scaling

PEERS = {"standard": StandardScaler(), "unit": MinMaxScaler(), "symmetric": MinMaxScaler((-1, 1))}


@pytest.mark.parametrize("method", PEERS)
def test_scaling_agrees_with_scikit_learn_and_can_be_undone(method):
    rows, others = np.random.default_rng(0).normal((0, 5000, 0.001), (1, 300, 1e-4), (2, 30, 3))
    scaling = Scaling.fit(method, rows)
    assert scaling.apply(others) == pytest.approx(PEERS[method].fit(rows).transform(others))
    assert scaling.undo(scaling.apply(others)) == pytest.approx(others)


@pytest.mark.parametrize("method", PEERS)
def test_a_constant_column_becomes_zero(method):
    rows = np.full((7, 2), (0.1, 0))
    assert Scaling.fit(method, rows).apply(rows) == pytest.approx(np.zeros((7, 2)))
