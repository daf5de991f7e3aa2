"""One step of plain gradient descent on one dot, as lines of numpy that a pupil can run."""

from typing import NamedTuple

from nn import Network

_SLOPES = {"tanh": "(1 - {h}**2)", "sigmoid": "{h} * (1 - {h})", "relu": "({h} > 0)", "linear": "1"}


class Line(NamedTuple):
    """`beat` counts as the step is shown: each layer forward, the error, each layer back, the update."""

    code: str
    beat: int


def step_code(network: Network) -> list[Line]:
    depth = len(network.layers)
    values = ["x", *(f"h{k}" if depth > 2 else "h" for k in range(1, depth)), "y"]
    lines = [
        Line(f"{values[k]} = {layer.activation.name}(W{k} @ {values[k - 1]} + b{k})", k - 1)
        for k, layer in enumerate(network.layers, 1)
    ]
    lines.append(Line(f"e{depth} = y - target", depth))
    for k in range(depth - 1, 0, -1):
        slope = _SLOPES[network.layers[k - 1].activation.name].format(h=values[k])
        lines.append(Line(f"e{k} = (W{k + 1}.T @ e{k + 1}) * {slope}", 2 * depth - k))
    for k in range(depth, 0, -1):
        lines.append(Line(f"W{k} -= rate * outer(e{k}, {values[k - 1]});  b{k} -= rate * e{k}", 2 * depth))
    return lines
