"""From the user's values to an answer in the user's terms: encoding, scaling, the network, and back."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.common.model.memo import Memo
from game.errors import UserError
from game.rooms.lab.model import fields
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.settings import MOST_PARAMETERS, LabSettings
from game.text.language import _, current_language
from game.text.numbers import whole
from nn import Network, Pass, Predictor
from nn.arrays import Floats, Ints
from nn.network import dense_layers
from nn.prediction import Prediction
from nn.scaling import Scaling


def network_for(inputs: tuple[Field, ...], outputs: tuple[Field, ...], settings: LabSettings) -> Network:
    sizes = [sum(field.width for field in inputs), *settings.hidden, sum(field.width for field in outputs)]
    layers = dense_layers(sizes, settings.activation, settings.output or _usual_output(outputs))
    if (count := sum(layer.parameter_count for layer in layers)) > MOST_PARAMETERS:
        message = _("This network would have {count} parameters, and the most is {most}. Use fewer neurons.")
        raise UserError(message.format(count=whole(count), most=whole(MOST_PARAMETERS)))
    return Network.of(layers, settings.loss)


def _usual_output(outputs: tuple[Field, ...]) -> str:
    if len(outputs) == 1 and outputs[0].width > 1:
        return "softmax"
    return "sigmoid" if outputs[0].categories else "linear"


@dataclass(frozen=True, eq=False)
class Pipeline:
    inputs: tuple[Field, ...]
    outputs: tuple[Field, ...]
    scale_in: Scaling
    scale_out: Scaling
    network: Network

    @property
    def classifies(self) -> bool:
        return bool(self.outputs[0].categories)

    @property
    def input_names(self) -> list[str]:
        names = (name for field in self.inputs for name in field.neuron_names)
        return self._names.get(current_language(), lambda: list(names))

    @cached_property
    def _names(self) -> Memo[list[str]]:
        return Memo()

    @cached_property
    def output_names(self) -> list[str]:
        return [name for field in self.outputs for name in field.neuron_names]

    @cached_property
    def addresses(self) -> Ints:
        return self.network.addresses()

    @cached_property
    def _predictor(self) -> Predictor:
        return Predictor(self.network)

    def scaled(self, given: Floats) -> Floats:
        """From rows with a value for each input field to rows for the network."""
        return self.scale_in.apply(fields.encode(self.inputs, given))

    def ask(self, scaled: Floats) -> Prediction:
        with np.errstate(all="ignore"):
            return self._predictor(scaled)

    def trace(self, scaled: Floats) -> Pass:
        """The forward pass for these rows, with every value on the way."""
        run = Pass(self.network, len(scaled))
        with np.errstate(all="ignore"):
            run.forward(scaled)
        return run

    def answers(self, prediction: Prediction) -> Floats:
        """A value for each output field: a number in the user's units, or a place among the categories."""
        if self.classifies:
            return fields.winners(self.outputs, prediction.sums).astype(float)
        return self.scale_out.undo(prediction.outputs.T)

    def answers_to(self, given: Floats) -> Floats:
        """Likewise, from rows with a value for each input field."""
        return self.answers(self.ask(self.scaled(given)))

    def probabilities(self, prediction: Prediction, output: int) -> Floats:
        """How likely each category of an output field is, a row a category."""
        field, at = list(fields.spans(self.outputs))[output]
        values = prediction.outputs[at]
        return values if field.width > 1 else np.concatenate([1 - values, values])

    def errors(self, prediction: Prediction, targets: Floats) -> Floats:
        """Each row's cross-entropy or, for numbers, its mean squared error in the user's units."""
        with np.errstate(all="ignore"):
            if self.classifies:
                return prediction.losses(targets)
            misses: Floats = np.square((prediction.outputs.T - targets) * self.scale_out.unit).mean(axis=1)
            return misses
