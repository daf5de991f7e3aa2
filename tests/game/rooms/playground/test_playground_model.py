from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from game.common.model.plane.diagnosis import diagnose
from game.common.model.plane.dots import Dots
from game.common.model.plane.learner import MOST_MOMENTS
from game.common.model.plane.patterns import shipped_patterns
from game.common.model.plane.settings import Architecture, Sampling, Tuning
from game.errors import UserError
from game.rooms.playground.model.playground import Playground
from nn import predict
from tests.drawings import DRAWINGS


def playground(pattern="circle", seed=11, shape=None, sampling=None, **tuning):
    model = Playground(seed)
    model.sampling = sampling or Sampling()
    model.reshape(shape or Architecture())
    model.choose_pattern(shipped_patterns().find(pattern))
    model.tune(Tuning(**tuning))
    return model


def train(model, steps):
    """The kinds of report along the way."""
    model.start()
    kinds = []
    for step in range(1, steps + 1):
        model.job.step()
        if step % 10 == 0 or not model.running:
            kinds.append(diagnose(model.learner, model.running).kind)
        if not model.running:
            break
    return kinds


def weights(model):
    return model.learner.network.parameters.tobytes()


@pytest.mark.parametrize("name", shipped_patterns().levels)
def test_the_defaults_learn_every_pattern(name):
    model = playground(name)
    assert "solved" in train(model, 400)
    assert model.learner.score().right >= 0.99 * model.learner.score().total


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_defaults_learn_freehand_drawings(name):
    model, (places, labels) = Playground(11), DRAWINGS[name](np.random.default_rng(11))
    for label in (0, 1):
        model.place(places[labels == label], label)
    assert "solved" in train(model, 500)


def test_the_score_counts_what_the_network_answers():
    model = playground("pinwheel", sampling=Sampling(noise=0.6))
    train(model, 20)
    dots, score = model.dots, model.learner.score()
    chances = predict(model.learner.network, dots.places)
    right, losses = chances.argmax(axis=1) == dots.labels, -np.log(chances[np.arange(len(dots)), dots.labels])
    assert (score.right, score.test_right) == (right[~dots.is_test].sum(), right[dots.is_test].sum())
    assert score.loss == pytest.approx(losses[~dots.is_test].mean(), rel=1e-4)
    assert score.test_loss == pytest.approx(losses[dots.is_test].mean(), rel=1e-4)


def test_test_dots_are_never_learned_from():
    model, flipped = playground(), playground()
    dots = flipped.dots
    flipped.learner.set_dots(replace(dots, labels=np.where(dots.is_test, 1 - dots.labels, dots.labels)))
    train(model, 30)
    train(flipped, 30)
    assert weights(model) == weights(flipped)


@pytest.mark.parametrize(("labels", "words"), [([], "no dots"), ([0], "One dot"), ([1, 1], "one colour")])
def test_training_says_what_is_missing(labels, words):
    model = Playground(1)
    for index, label in enumerate(labels):
        model.place(np.array([[index / 2, 0]]), label)
    for action in (model.start, model.step):
        with pytest.raises(UserError, match=words):
            action()
    assert not model.running


def test_two_classes_on_one_spot_are_fine():
    model = Playground(1)
    for label in (0, 1):
        model.place(np.array([[0.2, 0.2]]), label)
    assert train(model, 200)[-1] == "clash"
    assert model.learner.score().loss == pytest.approx(np.log(2), abs=0.01)


def test_edits_and_tuning_keep_the_weights_and_the_run():
    model = playground()
    train(model, 30)
    before = weights(model)
    model.place(np.array([[0.9, 0.9]]), 0)
    model.erase(np.zeros((1, 2)), 0.2)
    model.resample(Sampling(100, 0.2, 0.3))
    model.tune(Tuning(0.1, "momentum", 8, "l1", 0.01))
    model.undo()
    assert weights(model) == before
    assert model.running


def test_a_third_colour_keeps_the_boundary_and_the_past():
    model = playground()
    train(model, 60)
    places = model.dots.places
    before = predict(model.learner.network, places)[:, 0]
    model.place(np.array([[0.95, 0.95]]), 2)
    after = predict(model.learner.network, places)
    np.testing.assert_allclose(after[:, 1] / after[:, :2].sum(axis=1), before, atol=1e-4)
    model.rewind(10)
    assert "solved" in train(model, 300)


def test_restart_repeats_the_start_and_new_weights_do_not():
    model = playground()
    start = weights(model)
    train(model, 5)
    model.restart(new_weights=False)
    assert weights(model) == start
    model.restart(new_weights=True)
    other = weights(model)
    train(model, 5)
    model.restart(new_weights=False)
    assert weights(model) == other != start


@pytest.mark.parametrize(
    "destroy",
    [
        Playground.clear,
        lambda model: model.restart(True),
        lambda model: model.change_layers(1),
        lambda model: model.reshape(Architecture(extras=("xy",))),
        lambda model: model.set_parameter(0, 0, 0, 7),
        lambda model: model.choose_pattern(shipped_patterns().find("target")),
    ],
)
def test_undo_brings_back_the_dots_and_the_trained_network(destroy):
    model, untouched = playground(batch=32), playground(batch=32)
    train(model, 25)
    destroy(model)
    model.undo()
    train(model, 25)
    train(untouched, 50)
    assert weights(model) == weights(untouched)
    assert len(model.learner.history.items) >= len(untouched.learner.history.items)


@pytest.mark.parametrize("batch", [None, 16])
def test_rewinding_and_training_on_repeats_the_run(batch):
    model = playground("spiral", batch=batch)
    per_epoch = 13 if batch else 1
    train(model, 20 * per_epoch)
    end = weights(model)
    model.rewind(5)
    assert (model.learner.whole_epochs, model.running) == (5, False)
    assert diagnose(model.learner, False).kind == "rewound"
    model.rewind(1000)
    assert weights(model) == end
    model.rewind(5)
    train(model, 15 * per_epoch)
    assert weights(model) == end
    assert (np.diff(model.learner.history.table()[0]) > 0).all()


def test_history_is_bounded_and_covers_the_whole_run():
    model = playground(sampling=Sampling(20))
    train(model, 3000)
    epochs = model.learner.history.table()[0]
    assert MOST_MOMENTS / 2 <= len(epochs) <= MOST_MOMENTS
    assert (epochs[0], epochs[-1]) == (0, 3000)
    assert np.diff(epochs).max() < 60


@pytest.mark.parametrize(
    "options",
    [
        {"rate": 10},
        {"rate": 10, "batch": 1, "shape": Architecture(activation="relu")},
        {"rate": 0.3, "optimizer": "sgd", "penalty": "l2", "strength": 10},
        {"rate": 3, "optimizer": "momentum", "shape": Architecture((32,) * 6, "linear", ("x²",))},
    ],
)
def test_a_blow_up_pauses_keeps_finite_weights_and_offers_a_way_on(options):
    model = playground(**options)
    assert train(model, 200)[-1] == "blown up"
    assert not model.running
    assert np.isfinite(model.learner.network.parameters).all()
    assert np.isfinite(model.learner.history.table()).all()
    for _offer in range(3):
        rate = model.tuning.rate
        model.take_smaller_steps()
        assert model.tuning.rate <= rate / 9
        if "blown up" not in train(model, 200):
            break
    assert model.running


@given(
    st.sampled_from(["tanh", "relu", "sigmoid", "linear"]),
    st.sampled_from([(), (3,), (32,) * 6]),
    st.builds(
        Tuning,
        st.sampled_from([0.3, 3.0, 10.0]),
        st.sampled_from(["sgd", "momentum", "adam"]),
        st.sampled_from([1, 8, None]),
        st.sampled_from(["none", "l1", "l2"]),
        st.just(10.0),
    ),
)
def test_no_settings_make_a_number_that_is_not_finite(activation, hidden, tuning):
    model = playground("pinwheel", shape=Architecture(hidden, activation, ("x²",)), sampling=Sampling(50))
    model.tune(tuning)
    for _ in range(60):
        model.step()
        assert np.isfinite([model.learner.score().loss, *model.learner.probe((1, 1)).outputs[:, 0]]).all()


@pytest.mark.parametrize(
    ("kind", "words", "options"),
    [
        ("line", "One straight line cannot", {"pattern": "xor", "shape": Architecture(())}),
        ("line", "Linear layers", {"shape": Architecture(activation="linear")}),
        ("stuck", "more neurons", {"pattern": "spiral", "shape": Architecture((1,))}),
        ("stuck", "L2", {"rate": 0.3, "penalty": "l2", "strength": 10}),
        ("stuck", "tiny", {"pattern": "spiral", "optimizer": "sgd", "rate": 0.0001}),
        ("jumpy", "too large", {"pattern": "spiral", "rate": 1.0}),
        ("solved", "Solved", {"pattern": "blobs", "shape": Architecture(())}),
        ("solved", "Solved", {"shape": Architecture((), extras=("x²", "y²"))}),
    ],
)
def test_what_is_happening_fits_the_state(kind, words, options):
    """On every seed it is said within 600 steps, and no other trouble is said more often."""
    for seed in range(10):
        model, fitting, others = playground(seed=seed, **options), 0, 0
        for looks_left in reversed(range(60)):
            train(model, 10)
            report = diagnose(model.learner, model.running)
            fits = report.kind == kind and words in report.words
            fitting, others = fitting + fits, others + (not fits and report.kind != "learning")
            if fitting > others + looks_left:
                break
        assert fitting > others, seed


def test_overfitting_is_said_when_the_test_dots_fare_far_worse_and_only_then():
    verdicts = []
    for seed in range(12):
        model = playground("moons", seed, sampling=Sampling(100, 1.0, 0.5))
        train(model, 600)
        dots = model.dots
        right = (predict(model.learner.network, dots.places)[:, 0] > 0.5) == dots.labels
        verdicts.append(diagnose(model.learner, model.running).kind == "overfitting")
        assert verdicts[-1] == (right[~dots.is_test].mean() - right[dots.is_test].mean() >= 0.1), seed
    assert 0 < verdicts.count(False) < verdicts.count(True)


def test_a_healthy_run_raises_no_alarm():
    assert set(train(playground("spiral"), 600)) <= {"learning", "solved"}


@given(st.integers(0, 10**6), st.integers(2, 9))
def test_no_line_is_claimed_only_where_linear_programming_finds_none(seed, count):
    places, labels = np.random.default_rng(seed).uniform(-1, 1, (count, 2)), np.arange(count) % 2
    sides = np.column_stack([places, np.ones(count)]) * (2 * labels - 1)[:, None]
    separable = linprog(np.zeros(3), A_ub=-sides, b_ub=-np.ones(count), bounds=(None, None)).success
    assert Dots(places.astype(np.float32), labels, np.zeros(count, bool)).no_line_parts_them != separable


def test_the_canvas_fills_up_and_says_so():
    model = playground(sampling=Sampling(4999))
    with pytest.raises(UserError, match="5,000"):
        model.place(np.zeros((3, 2)), 0)
    assert len(model.dots) == 5000


def test_the_network_stays_within_its_limits():
    model = playground(shape=Architecture((1, 32, 4, 4, 4, 4)))
    for change in (
        lambda: model.change_layers(1),
        lambda: model.change_neurons(0, -1),
        lambda: model.change_neurons(1, 1),
    ):
        with pytest.raises(UserError, match="here has"):
            change()
    assert model.shape.hidden == (1, 32, 4, 4, 4, 4)


def test_dragging_the_rate_up_until_it_blows_up_keeps_weights_that_were_good():
    model = playground("spiral")
    train(model, 30)
    before = model.learner.score().loss
    for rate in (0.1, 0.3, 1, 3, 10, 10, 10):
        model.tune(Tuning(rate))
        if "blown up" in train(model, 4):
            break
    assert model.learner.blown_up
    assert model.learner.score().loss <= before + 0.15
