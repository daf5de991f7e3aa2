"""A learning step of a tiny network with plain gradient descent, short enough for one page."""

from collections.abc import Iterator
from typing import NamedTuple

from game.common.model.printed import ONE, activated, significant
from game.rooms.lab.model.learning_step import LearningStep
from game.rooms.lab.model.settings import LabSettings
from game.rooms.lab.model.step_working import delta_line, gradient_line
from game.rooms.lab.model.working import neuron_name, sum_line
from game.text.language import _
from nn import Network

_MOST_PARAMETERS, _MOST_TERMS = 9, 2


class PageLine(NamedTuple):
    """A heading has a rule above each of the two columns of working."""

    label: str
    first: str
    second: str
    is_heading: bool = False


def fits_on_a_page(settings: LabSettings, network: Network) -> bool:
    is_plain = (settings.optimizer, settings.l2, settings.scaling) == ("sgd", 0, "none")
    is_tiny = len(network.parameters) <= _MOST_PARAMETERS and max(network.sizes) <= _MOST_TERMS
    return (
        is_plain
        and is_tiny
        and len(network.layers) <= 2
        and network.output.name == "linear"
        and network.sizes[-1] == 1
    )


def _forward(step: LearningStep) -> Iterator[PageLine]:
    pipeline, trace = step.pipeline, step.trace
    given = zip(
        [*pipeline.input_names, *pipeline.output_names], [*trace.inputs[:, 0], *step.targets], strict=True
    )
    yield PageLine(
        _("The row"), ",   ".join(f"{name[:16]} = {significant(value)}" for name, value in given), ""
    )
    yield PageLine(_("1. Forward"), _("sum = weights × values + bias"), _("value = activation(sum)"), True)
    for index, layer in enumerate(trace.network.layers):
        for neuron, total in enumerate(trace.sums[index][:, 0]):
            added = sum_line(layer.weights[neuron], trace.values[index][:, 0], 0, total, layer.biases[neuron])
            value = activated(layer.activation.name, significant(total)).gives(
                significant(trace.values[index + 1][neuron, 0])
            )
            yield PageLine(neuron_name(pipeline, index + 1, neuron), added, value)


def _backward(step: LearningStep) -> Iterator[PageLine]:
    pipeline, trace, layers = step.pipeline, step.trace, step.trace.network.layers
    yield PageLine(
        _("2. Backward"), _("error = output − target, or weight × delta"), _("delta = error × slope"), True
    )
    output, error = significant(trace.outputs[0, 0]), significant(trace.errors[-1][0, 0])
    missed = (output - significant(step.targets[0])).gives(error)
    yield PageLine(pipeline.output_names[0], missed, (error * ONE).gives(error))
    for neuron in range(layers[0].neurons if len(layers) > 1 else 0):
        sent = sum_line(layers[1].weights[:, neuron], trace.deltas[1][:, 0], 0, trace.errors[0][neuron, 0])
        yield PageLine(neuron_name(pipeline, 1, neuron), sent, delta_line(step, 0, neuron))


def one_page(step: LearningStep) -> list[PageLine]:
    page = [*_forward(step), *_backward(step)]
    page.append(
        PageLine(_("3. Each weight"), _("gradient = delta × value"), _("new = old − rate × gradient"), True)
    )
    rate = significant(step.settings.rate)
    for index, numbers in enumerate(zip(step.before, step.gradient, step.after, strict=True)):
        (old, gradient, new), line = map(significant, numbers), gradient_line(step, index)
        page.append(PageLine(line.label, line.text, (old - rate * gradient).gives(new)))
    page.append(PageLine(_("4. Did it help?"), _("output"), _("loss = ½ error²"), True))
    outputs = (significant(prediction.outputs[0, 0]).text for prediction in step.predictions)
    losses = (significant(loss, 3).text for loss in step.losses)
    return [*page, PageLine(_("before → after"), " → ".join(outputs), " → ".join(losses))]
