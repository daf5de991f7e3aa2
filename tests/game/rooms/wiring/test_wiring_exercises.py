"""Every claim of a thing to try holds on at least 18 of 20 seeds. Time is time on screen."""

import math

import pytest

from game.rooms.wiring.model.circuit import BIAS_SOURCE, Connection
from game.rooms.wiring.model.exercises import EXERCISES
from game.rooms.wiring.model.explanations import report
from game.rooms.wiring.model.hidden_space import HiddenSpace
from game.rooms.wiring.model.run import CORNERS, GATES
from game.rooms.wiring.model.wiring import Wiring
from game.scheduler import STEP, Scheduler
from tests.seeds import mostly


def set_up(exercise, seed):
    model = Wiring(seed)
    EXERCISES[exercise].set_up(model)
    assert not any(each.happened(model) for each in EXERCISES.values())
    return model


def train(model, seconds):
    model.start()
    for _ in range(round(seconds / STEP)):
        Scheduler().advance([model.job], STEP, 0, patient=True)


def and_by_hand(seed):
    """The bias alone is enough, as the advice hints."""
    model = set_up("and_by_hand", seed)
    model.set_value(Connection(BIAS_SOURCE, "p"), -1.2)
    return EXERCISES["and_by_hand"].happened(model)


def learn_or(seed):
    model = set_up("learn_or", seed)
    train(model, 5)
    return EXERCISES["learn_or"].happened(model) and [round(p) for p in model.run.outputs] == [0, 1, 1, 1]


def one_fails(seed):
    model = set_up("one_fails", seed)
    train(model, 5)
    run = model.run
    as_told = math.isclose(run.loss, math.log(2), abs_tol=1e-5) and "ln 2" in report(model).words
    return EXERCISES["one_fails"].happened(model) and as_told and {round(p, 3) for p in run.outputs} == {0.5}


def hidden_succeed(seed):
    """XOR within 5 s."""
    model = set_up("hidden_succeed", seed)
    train(model, 5)
    sure = model.run.outputs == pytest.approx([0, 1, 1, 0], abs=0.12)
    return EXERCISES["hidden_succeed"].happened(model) and sure


def wired_by_hand_succeeds_too(seed):
    model = Wiring(seed)
    model.aim_at(GATES["xor"])
    for _ in range(4):
        model.add_neuron()
    model.join_all()
    train(model, 5)
    return EXERCISES["hidden_succeed"].happened(model)


def pulled_apart(seed):
    model = set_up("pulled_apart", seed)

    def gap():
        """How far the nearest corner lies on its own side of the output's line."""
        space = HiddenSpace(model.circuit)
        sums = space.sums(space.places(model.run.corners.values[1]))
        return min(sums * [-1, 1, 1, -1]) / math.hypot(*space.slopes)

    before = gap()
    train(model, 5)
    return EXERCISES["pulled_apart"].happened(model) and before < 0 and gap() > 0.2


def stuck(seed):
    """Ten tries find such a start, and it is still stuck after three times as long again."""
    model = set_up("stuck", seed)
    for _ in range(10):
        train(model, 10)
        if EXERCISES["stuck"].happened(model):
            for _ in range(3 * model.run.epoch):
                model.run.trainer.step()
            model.step()
            return model.run.loss > 0.3
        model.new_weights()
    return False


def two_hidden_neurons_can_do_xor(seed):
    model = set_up("stuck", seed)
    for _ in range(5):
        train(model, 5)
        if model.run.outcome == "learned":
            return True
        model.new_weights()
    return False


CLAIMS = (
    and_by_hand,
    learn_or,
    one_fails,
    hidden_succeed,
    wired_by_hand_succeeds_too,
    pulled_apart,
    stuck,
    two_hidden_neurons_can_do_xor,
)


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_claim_holds_on_18_of_20_seeds(claim):
    assert mostly(claim(seed) for seed in range(20))


def test_every_thing_has_its_claim():
    assert set(EXERCISES) <= {claim.__name__ for claim in CLAIMS}


def test_training_does_not_count_as_by_hand():
    model = set_up("and_by_hand", 1)
    train(model, 5)
    model.set_value(Connection(BIAS_SOURCE, "p"), model.circuit[Connection(BIAS_SOURCE, "p")] + 0.1)
    assert all(model.run.right)
    assert not EXERCISES["and_by_hand"].happened(model)


def test_a_cut_or_a_single_neuron_does_not_count_as_a_stuck_start():
    alone, cut = set_up("one_fails", 1), set_up("stuck", 1)
    cut.cut(Connection("h2", "p"))
    for model in (alone, cut):
        train(model, 15)
        assert model.run.outcome == "settled"
        assert not EXERCISES["stuck"].happened(model)


@pytest.mark.parametrize(
    ("gate", "rule"),
    [
        ("and", lambda a, b: a & b),
        ("or", lambda a, b: a | b),
        ("nand", lambda a, b: 1 - (a & b)),
        ("xor", int.__xor__),
    ],
)
def test_the_gates_are_what_they_are_called(gate, rule):
    assert GATES[gate] == tuple(rule(*corner) for corner in CORNERS)
