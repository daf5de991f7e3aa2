"""The exercises, or “Things to try”: how each is set up, and when it has happened."""

from collections.abc import Callable
from dataclasses import dataclass

from game.rooms.wiring.model.circuit import BIAS_SOURCE, OUTPUT, Connection
from game.rooms.wiring.model.run import GATES, LEARNED_LOSS, one_line_splits
from game.rooms.wiring.model.wiring import Wiring
from game.text.language import N_

_XOR = GATES["xor"]
# Two hidden neurons often get stuck. This start leans the right way, so that there is something to see.
_PROMISING = {
    Connection("x1", "h1"): 1.5,
    Connection("x2", "h1"): 1.0,
    Connection(BIAS_SOURCE, "h1"): -0.3,
    Connection("x1", "h2"): 0.8,
    Connection("x2", "h2"): 1.2,
    Connection(BIAS_SOURCE, "h2"): -1.6,
    Connection("h1", OUTPUT): 1.0,
    Connection("h2", OUTPUT): -1.0,
    Connection(BIAS_SOURCE, OUTPUT): 0.0,
}


@dataclass(frozen=True)
class Exercise:
    """The texts are marked for translation. One `in_hidden_space` counts only while that is in view."""

    title: str
    advice: str
    set_up: Callable[[Wiring], None]
    happened: Callable[[Wiring], bool]
    in_hidden_space: bool = False


def is_stuck(model: Wiring) -> bool:
    """Training has settled short of an answer that this very circuit could give."""
    able = model.hidden >= 2 or one_line_splits(model.targets)
    return model.run.outcome == "settled" and able and not model.circuit.cut_wires()


def solved_by_hand(model: Wiring) -> bool:
    return model.adjusted and not model.trained and all(model.run.right)


def _one_neuron_failed(model: Wiring) -> bool:
    alone = not model.hidden and not model.circuit.cut_wires()
    return model.targets == _XOR and alone and model.run.outcome == "settled"


def _xor_solved(model: Wiring) -> bool:
    return model.targets == _XOR and (solved_by_hand(model) or model.run.outcome == "learned")


def _pulled_apart(model: Wiring) -> bool:
    sure = model.run.loss < LEARNED_LOSS or solved_by_hand(model)
    return not one_line_splits(model.targets) and sure


EXERCISES = {
    "and_by_hand": Exercise(
        N_("Make AND by hand"),
        N_("Drag the numbers up and down until only the corner 1, 1 lies in the blue. Try the bias first."),
        Wiring.set_up_opening,
        lambda model: model.targets == GATES["and"] and solved_by_hand(model),
    ),
    "learn_or": Exercise(
        N_("Let it learn OR"),
        N_("Press Train. The neuron moves its own line until only the corner 0, 0 lies in the gold."),
        lambda model: model.set_up(GATES["or"], 0),
        lambda model: model.targets == GATES["or"] and model.run.outcome == "learned",
    ),
    "one_fails": Exercise(
        N_("See one neuron fail at XOR"),
        N_("Can one straight line part the blue corners from the gold? Press Train and watch the loss."),
        lambda model: model.set_up(_XOR, 0),
        _one_neuron_failed,
    ),
    "hidden_succeed": Exercise(
        N_("Let hidden neurons do XOR"),
        N_("Here are four hidden neurons, each with a line of its own. Press Train and see them team up."),
        lambda model: model.set_up(_XOR, 4),
        _xor_solved,
    ),
    "pulled_apart": Exercise(
        N_("See the corners pulled apart"),
        N_("This is how the output sees the corners. Press Train: they move until one line can part them."),
        lambda model: model.set_up(_XOR, 2, _PROMISING),
        _pulled_apart,
        in_hidden_space=True,
    ),
    "stuck": Exercise(
        N_("Find a start that gets stuck"),
        N_(
            "Two hidden neurons can do XOR, but not from every start. Train, and if it works try New weights."
        ),
        lambda model: model.set_up(_XOR, 2),
        is_stuck,
    ),
}
