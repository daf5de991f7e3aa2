import math
import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

from game.errors import UserError
from game.rooms.wiring.model.circuit import BIAS_SOURCE, Connection
from game.rooms.wiring.model.explanations import report, sum_in_full
from game.rooms.wiring.model.hidden_space import HiddenSpace
from game.rooms.wiring.model.run import CORNERS, GATES, one_line_splits
from game.rooms.wiring.model.wiring import Wiring
from game.rooms.wiring.view.picture import dividing_line

seeds, hidden_counts = st.integers(0, 10**6), st.integers(0, 4)


def wired(seed, hidden, gate="xor"):
    model = Wiring(seed)
    model.set_up(GATES[gate], hidden)
    return model


def train(model):
    model.start()
    while model.running and model.run.epoch < 5000:
        model.job.step()


def by_hand(values, neuron, point):
    """A neuron's value from the wires alone, without `nn`."""
    if neuron in (known := {"x1": point[0], "x2": point[1], BIAS_SOURCE: 1}):
        return known[neuron]
    total = sum(
        w * by_hand(values, link.source, point) for link, w in values.items() if link.target == neuron
    )
    return 1 / (1 + math.exp(-total))


def losses_by_hand(values, targets):
    outputs = [by_hand(values, "p", corner) for corner in CORNERS]
    return [-math.log(p if target else 1 - p) for p, target in zip(outputs, targets, strict=True)]


@given(seeds, hidden_counts)
def test_an_epoch_moves_each_number_as_its_arrow_says_by_the_rate_times_the_slope(seed, hidden):
    model = wired(seed, hidden)
    model.cut(model.circuit.wires[seed % len(model.circuit.wires)] if hidden != 1 else Connection("x1", "h1"))
    model.set_rate(0.3)
    before = model.circuit.values()
    assert model.run.losses == pytest.approx(losses_by_hand(before, model.targets))
    promised = {link: model.next_change(link) for link in before}
    model.step()
    for link, value in before.items():
        above, below = (
            np.mean(losses_by_hand(before | {link: value + d}, model.targets)) for d in (1e-5, -1e-5)
        )
        assert promised[link] == pytest.approx(-0.3 * (above - below) / 2e-5, abs=1e-7)
        assert model.circuit[link] - value == pytest.approx(promised[link], abs=1e-12)


@given(seeds, hidden_counts, st.floats(-0.3, 1.3), st.floats(-0.3, 1.3))
def test_a_printed_sum_has_an_equals_sign_exactly_where_a_calculator_agrees(seed, hidden, x1, x2):
    model = wired(seed, hidden)
    model.feed(*((x1, x2) if seed % 2 else CORNERS[seed // 2 % 4]))
    for neuron in (*model.circuit.hidden, "p"):
        line = " ".join(sum_in_full(model, neuron)).replace("−", "-")
        terms, first, total, second, result = re.fullmatch(
            r".+ = σ\((.+)\) (.) σ\((.+)\) (.) (.+)", line
        ).groups()
        factors = (term.split("×") for term in terms.replace(" - ", " + -").split(" + "))
        by_pencil = sum(math.prod(float(factor.strip("()")) for factor in term) for term in factors)
        assert (first == "=") == math.isclose(by_pencil, float(total), abs_tol=1e-9)
        assert by_pencil == pytest.approx(float(total), abs=0.1)
        assert (second == "=") == (f"{1 / (1 + math.exp(-float(total))):.3f}" == result)
        assert float(result) == pytest.approx(by_hand(model.circuit.values(), neuron, model.point), abs=5e-4)


@given(seeds, st.integers(1, 4), st.sets(st.sampled_from(["h1", "h2", "h3", "h4"])))
def test_the_hidden_space_shows_the_true_output_and_keeps_the_corners_in_view(seed, hidden, silent):
    model = wired(seed, hidden)
    for neuron in silent:
        model.cut(Connection(neuron, "p"))
    space, run = HiddenSpace(model.circuit), model.run.corners
    places = space.places(run.values[1])
    assert space.sums(places) == pytest.approx(run.sums[-1][0])
    assert ((places >= 0) & (places <= 1)).all()
    if hidden == 2:
        assert places == pytest.approx(run.values[1].T)


def test_a_dividing_line_runs_from_edge_to_edge_or_is_out_of_view():
    assert np.array(sorted(dividing_line(2, 0, -1).round(9).tolist())) == pytest.approx(
        np.array([[0.5, -0.3], [0.5, 1.3]])
    )
    assert dividing_line(1, 1, 5) is None
    assert dividing_line(0, 0, 0) is None


@pytest.mark.parametrize("targets", [t for t in product((0, 1), repeat=4) if len(set(t)) == 2])
def test_which_tables_one_line_splits(targets):
    perceptron = Perceptron(tol=None, max_iter=100).fit(CORNERS, targets)
    assert one_line_splits(targets) == (perceptron.score(CORNERS, targets) == 1)


def test_a_cut_wire_stays_cut_through_training_new_weights_and_new_neurons():
    model, wire = wired(1, 3), Connection("x2", "h2")
    model.cut(wire)
    for change in (model.new_weights, model.add_neuron, model.remove_neuron, lambda: model.flip_target(0)):
        change()
        train(model)
        assert model.run.epoch > 10
        assert model.circuit[wire] == 0 and not model.circuit.has(wire)


def test_a_cut_that_makes_the_table_impossible_is_named_as_the_cause():
    model = wired(1, 0, "or")
    model.cut(Connection("x2", "p"))
    assert "x₂" in report(model).words
    train(model)
    assert "cut wire" in report(model).words


def test_one_hidden_neuron_is_not_blamed_on_the_start():
    model = wired(1, 1)
    train(model)
    assert "Add another" in report(model).words


def test_too_large_a_rate_is_named():
    model = wired(1, 0)
    model.set_rate(30.0)
    train(model)
    assert report(model).kind == "overshooting"


def test_a_new_neuron_changes_no_answer_until_it_is_wired():
    model = wired(1, 2)
    outputs = model.run.outputs
    model.add_neuron()
    assert model.run.outputs == pytest.approx(outputs)
    model.join("p", "h3")
    assert model.run.outputs != pytest.approx(outputs)


def test_undo_goes_back_through_every_kind_of_change():
    model, states = Wiring(1), []
    changes = (
        lambda: model.set_value(Connection(BIAS_SOURCE, "p"), 3),
        lambda: model.cut(Connection("x1", "p")),
        lambda: model.flip_target(2),
        model.add_neuron,
        model.join_all,
        model.new_weights,
        model.remove_neuron,
        lambda: model.set_up(GATES["xor"], 4),
        lambda: train(model),
    )
    for change in changes:
        states.append((model.targets, model.circuit.values()))
        change()
    while states:
        model.undo()
        assert (model.targets, model.circuit.values()) == states.pop()
    with pytest.raises(UserError, match="nothing to undo"):
        model.undo()


def test_restart_repeats_the_same_training_and_train_goes_on_past_a_result():
    model = wired(1, 4)
    train(model)
    first = model.run.epoch, model.circuit.values()
    model.restart()
    train(model)
    assert (model.run.epoch, model.circuit.values()) == first
    train(model)
    assert model.run.epoch == 5000
    assert len(model.run.curve.items) <= 240


def test_a_circuit_that_already_knows_the_answer_does_not_claim_to_learn_it():
    model = wired(1, 0, "or")
    train(model)
    model.set_value(Connection("x1", "p"), 20)
    model.step()
    assert report(model).kind == "right"


@given(st.floats(-29, 29), st.floats(-20, 20), st.floats(-0.02, 0.02))
def test_a_pencil_lands_on_the_same_side_of_a_half_as_the_printed_output(first, bias, total):
    model = wired(1, 0)
    values = {
        Connection("x1", "p"): first,
        Connection("x2", "p"): total - first - bias,
        Connection(BIAS_SOURCE, "p"): bias,
    }
    model.set_up(GATES["xor"], 0, values)
    model.feed(1, 1)
    line = " ".join(sum_in_full(model, "p")).replace("−", "-")
    terms, printed_total, result = re.fullmatch(r".+ = σ\((.+)\) . σ\((.+)\) . (.+)", line).groups()
    by_pencil = sum(float(term.split("×")[0]) for term in terms.replace(" - ", " + -").split(" + "))
    side = float(result) - 0.5
    assert not side or (by_pencil * side > 0 and float(printed_total) * side > 0)


@pytest.mark.parametrize(("bias", "kind"), [(-2.6, "one colour"), (1, "one colour"), (-0.4, "wrong")])
def test_a_line_that_has_left_the_corners_is_called_back(bias, kind):
    model = wired(1, 0)
    model.set_up(
        GATES["and"],
        0,
        {Connection("x1", "p"): 0.6, Connection("x2", "p"): 0.9, Connection(BIAS_SOURCE, "p"): bias},
    )
    assert report(model).kind == kind


def test_a_neuron_without_wires_does_not_repeat_its_bias():
    model = wired(1, 0)
    model.set_up(
        GATES["and"],
        0,
        {Connection("x1", "p"): 1, Connection("x2", "p"): 1, Connection(BIAS_SOURCE, "p"): 0.65},
    )
    for source in ("x1", "x2"):
        model.cut(Connection(source, "p"))
    assert " ".join(sum_in_full(model, "p")) == "p = σ(0.65) = 0.657"
