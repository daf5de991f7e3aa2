"""A trained network as a small script that needs only numpy. Users' words appear only as quoted strings."""

from game.rooms.lab.model.fields import CYCLES, Field
from game.rooms.lab.model.pipeline import Pipeline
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
from datetime import datetime, timedelta

import numpy as np

# Each column's name and its categories. A column without categories is a number.
INPUTS = {inputs}
OUTPUTS = {outputs}
# An input that is None or empty gets this number, or the category at this place.
FILLS = {fills}
# A date counts in days since 1970, and has a sine and a cosine for each of these periods.
PERIODS = {periods}

# scaled = (value - origin) / unit
INPUT_ORIGIN = {scalings[0]}
INPUT_UNIT = {scalings[1]}
OUTPUT_ORIGIN = {scalings[2]}
OUTPUT_UNIT = {scalings[3]}


def hidden_activation(z):
    return {hidden}


def output_activation(z):
    return {output}


def days(text):
    """From 2024-01-31, 2024-01-31 08:30, 8:30 or a stopwatch's 1:23.4."""
    if "-" in text:
        return (datetime.fromisoformat(text) - datetime(1970, 1, 1)) / timedelta(days=1)
    if text.count(":") == 1 and "." in text:
        text = "0:" + text
    return sum(float(part) / 24 / 60**place for place, part in enumerate(text.split(":")))


def number(text, name, categories):
    if categories:
        folded = [category.casefold() for category in categories]
        return categories.index(text) if text in categories else folded.index(text.casefold())
    if name in PERIODS:
        return days(text)
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def encode(value, column, fill):
    """A number as it is, two categories as 0 or 1, and more as a 1 among 0s."""
    name, categories = column
    value = fill if value in (None, "") else number(str(value).strip(), name, categories)
    if len(categories) > 2:
        return np.eye(len(categories))[int(value)]
    angles = [2 * np.pi * value / period for period in PERIODS.get(name, [])]
    return [value, *(wave(angle) for angle in angles for wave in (np.sin, np.cos))]


def predict(*row):
    """The answer for each output, by name."""
    encoded = [encode(*each) for each in zip(row, INPUTS, FILLS, strict=True)]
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


def as_script(pipeline: Pipeline, fills: Floats) -> str:
    network = pipeline.network
    layers = (
        "    (\n        [\n"
        + "".join(f"            {_row(weights)},\n" for weights in layer.weights)
        + f"        ],\n        {_row(layer.biases)},\n    ),\n"
        for layer in network.layers
    )
    return _SCRIPT.format(
        inputs=_fields(pipeline.inputs),
        outputs=_fields(pipeline.outputs),
        fills=_row(fills),
        periods={f.name: [CYCLES[cycle][0] for cycle in f.cycles] for f in pipeline.inputs if f.form},
        scalings=[
            _row(part) for way in (pipeline.scale_in, pipeline.scale_out) for part in (way.origin, way.unit)
        ],
        hidden=_FORMULAS[network.layers[0].activation.name],
        output=_FORMULAS[network.output.name],
        layers="".join(layers),
    )
