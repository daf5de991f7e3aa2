"""A trained network as a small script that needs only numpy. Users' words appear only as quoted strings."""

from game.rooms.lab.model.brain import Brain
from game.rooms.lab.model.fields import Field
from nn.arrays import Floats

_FORMULAS = {
    "tanh": "np.tanh(z)",
    "relu": "np.maximum(z, 0)",
    "sigmoid": "0.5 + 0.5 * np.tanh(z / 2)",
    "linear": "z",
    "softmax": "np.exp(z - z.max()) / np.exp(z - z.max()).sum()",
}

_SCRIPT = '''"""A network from Neuron Park. Run it with a value for each input, or import `predict`."""

import sys

import numpy as np

# Each column's name and its categories. A column without categories is a number.
INPUTS = {inputs}
OUTPUTS = {outputs}

# scaled = (value - origin) / unit
INPUT_ORIGIN = {scalings[0]}
INPUT_UNIT = {scalings[1]}
OUTPUT_ORIGIN = {scalings[2]}
OUTPUT_UNIT = {scalings[3]}


def hidden_activation(z):
    return {hidden}


def output_activation(z):
    return {output}


def encode(value, categories):
    """A number as it is, two categories as 0 or 1, and more as a 1 among 0s."""
    if not categories:
        return [float(value)]
    place = [category.casefold() for category in categories].index(str(value).strip().casefold())
    return [place] if len(categories) == 2 else np.eye(len(categories))[place]


def predict(*row):
    """The answer for each output, by name."""
    encoded = [encode(value, categories) for value, (_, categories) in zip(row, INPUTS, strict=True)]
    values = (np.concatenate(encoded) - INPUT_ORIGIN) / INPUT_UNIT
    for weights, biases in LAYERS[:-1]:
        values = hidden_activation(np.dot(weights, values) + biases)
    weights, biases = LAYERS[-1]
    values = output_activation(np.dot(weights, values) + biases) * OUTPUT_UNIT + OUTPUT_ORIGIN

    answers = {{}}
    for name, categories in OUTPUTS:
        own, values = np.split(values, [len(categories) if len(categories) > 2 else 1])
        if not categories:
            answers[name] = float(own[0])
        else:
            answers[name] = categories[int(own[0] > 0.5) if len(categories) == 2 else own.argmax()]
    return answers


# For each layer: a row of weights for each neuron, then the neurons' biases.
LAYERS = [
{layers}]

if __name__ == "__main__":
    if len(sys.argv) - 1 != len(INPUTS):
        sys.exit(f"Give one value for each of {{[name for name, _ in INPUTS]}}")
    print(predict(*sys.argv[1:]))
'''


def _fields(fields: tuple[Field, ...]) -> str:
    return "[\n" + "".join(f"    ({field.name!r}, {list(field.categories)!r}),\n" for field in fields) + "]"


def _row(numbers: Floats) -> str:
    return f"[{', '.join(map(str, numbers))}]"


def as_script(brain: Brain) -> str:
    network = brain.network
    layers = (
        "    (\n        [\n"
        + "".join(f"            {_row(weights)},\n" for weights in layer.weights)
        + f"        ],\n        {_row(layer.biases)},\n    ),\n"
        for layer in network.layers
    )
    return _SCRIPT.format(
        inputs=_fields(brain.inputs),
        outputs=_fields(brain.outputs),
        scalings=[_row(part) for way in (brain.scale_in, brain.scale_out) for part in (way.origin, way.unit)],
        hidden=_FORMULAS[network.layers[0].activation.name],
        output=_FORMULAS[network.output.name],
        layers="".join(layers),
    )
