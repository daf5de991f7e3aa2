import numpy as np
import pytest

from game.common.model.activation_point import ActivationPoint
from game.common.model.printed import rounded
from game.text.language import use_language
from nn import BIAS, Network, Pass


@pytest.mark.parametrize("kind", ["tanh", "relu", "sigmoid", "linear", "softmax"])
def test_the_curve_and_the_slope_are_what_moving_the_bias_does(kind):
    network = Network([2, 3], output=kind, dtype=np.float64).randomize(np.random.default_rng(4))
    run = Pass(network, 1)
    for neuron in range(3):
        run.forward([[0.7, -0.4]])
        point = ActivationPoint.of(run, 1, neuron)
        for shift in (1e-6, 1.5):
            network.layers[0][neuron, BIAS] += shift
            moved = run.forward()[neuron, 0]
            network.layers[0][neuron, BIAS] -= shift
            assert point.curve(np.array([point.total + shift]))[0] == pytest.approx(moved)
            if shift < 1:
                assert point.slope == pytest.approx((moved - point.value) / shift, abs=1e-5)


@pytest.mark.parametrize(("code", "line"), [("en", "1.5 × 2.0"), ("de", "1,5 · 2,0"), ("fr", "1,5 × 2,0")])
def test_a_product_is_written_as_the_languages_schools_do(code, line):
    use_language(code)
    assert (rounded(1.5, 1) * rounded(2, 1)).text == line
