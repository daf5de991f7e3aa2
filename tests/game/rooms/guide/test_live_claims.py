"""The claims of the pages that have experiments of their own, on at least 18 of 20 seeds."""

from collections import Counter
from itertools import pairwise

import numpy as np

from game.common.model.work import result_of
from game.rooms.guide.model.fruit_sorter import APPLE, PEAR, FruitSorter
from game.rooms.guide.model.name_maker import SAMPLES, STAGES, NameMaker
from game.rooms.guide.model.next_letter import NextLetter
from game.rooms.guide.model.plateaus import Descents, losses_at
from game.rooms.guide.model.words import dinosaurs
from tests.seeds import mostly

SEEDS = range(20)


def at_rest(maker):
    while maker.running:
        maker.jobs[0].step()
    return maker


def test_the_network_beats_letter_pairs_on_held_out_names_and_invents_new_ones():
    def holds(maker):
        model = maker.model
        assert not set(model.learned) & set(model.held_out)
        is_better = model.loss < model.pair_loss - 0.2 and model.right > model.pair_right + 0.08
        return is_better and maker.copied < SAMPLES / 4

    assert mostly(holds(at_rest(NameMaker(seed))) for seed in SEEDS)


def test_both_scores_agree_with_a_count_letter_by_letter():
    model = NextLetter(dinosaurs()[::4], 3)
    for _ in range(50):
        model.step()
    model.score()
    pairs = Counter(pair for word in model.learned for pair in pairwise(f".{word}."))
    firsts = Counter(first for first, _second in pairs.elements())
    tests = [pair for word in model.held_out for pair in pairwise(f".{word}.")]
    losses = [
        np.mean([-np.log((pairs[pair] + k) / (firsts[pair[0]] + 27 * k)) for pair in tests])
        for k in (0.01, 0.03, 0.1, 0.3, 1)
    ]
    np.testing.assert_allclose(model.pair_loss, min(losses))
    chances = [
        model.chances(word[:k], 1)[model.letters.index(letter)]
        for word in model.held_out
        for k, letter in enumerate(word + ".")
    ]
    np.testing.assert_allclose(model.loss, -np.log(chances).mean(), rtol=1e-4)


def test_letters_are_drawn_as_often_as_the_keys_say_and_temperature_is_a_power():
    model = at_rest(NameMaker(0)).model
    sharp, chances = model.chances("ar", 0.5), model.chances("ar", 1)
    np.testing.assert_allclose(sharp, chances**2 / (chances**2).sum(), rtol=1e-4)
    dice = np.tile(np.linspace(0.001, 0.999, 500)[:, None], 24)
    drawn = Counter((word + ".")[2] for word in result_of(model.invent("ar", 0.5, dice)))
    np.testing.assert_allclose([drawn[letter] / 500 for letter in model.letters], sharp, atol=0.005)


def test_it_says_when_it_only_repeats_a_short_list():
    maker = NameMaker(0)
    maker.learn(dinosaurs()[::20])
    assert at_rest(maker).model.steps == STAGES[0]
    assert "only repeat its list" in maker.outcome()
    assert all((each.kind == "copied") == (each.word in maker.model.learned) for each in maker.inventions)


def sorted_out(sorter):
    while sorter.is_learning:
        sorter.step()
    return sorter.right[PEAR]


def test_the_total_hides_the_pears_and_only_pears_mend_it():
    def holds(sorter):
        at_first, overall = sorted_out(sorter), sorter.overall
        for _ in range(3):
            sorter.add_handful(APPLE)
        with_apples = sorted_out(sorter)
        for _ in range(5):
            sorter.add_handful(PEAR)
        return overall >= 0.95 and max(at_first, with_apples) <= 0.8 and sorted_out(sorter) >= 0.88

    assert mostly(holds(FruitSorter(seed)) for seed in SEEDS)


def steps_of(descents):
    while not descents.is_over:
        descents.step()
    assert all(descent.has_arrived for descent in descents.runs)
    return np.array([descent.steps for descent in descents.runs])


def test_flat_ground_holds_a_ball_up_and_momentum_helps():
    def holds(descents):
        plain = steps_of(descents)
        at_saddle = np.count_nonzero(np.hypot(*descents.runs[1].path[:, :2].T) < 0.15)
        descents.use_momentum(True)
        return (
            min(plain[1:]) > 4 * plain[0] and at_saddle > 50 and all(steps_of(descents)[1:] < plain[1:] / 2)
        )

    assert mostly(holds(Descents(seed)) for seed in SEEDS)


def test_the_map_is_the_loss_of_the_two_weights_and_its_middle_is_a_saddle():
    x, places = np.linspace(-1, 1, 16), np.array([(0, 0), (0.3, 0.3), (0.3, -0.3), (2.5, -1)])
    wanted = np.tanh(1.5 * np.tanh(1.5 * x))
    losses = [np.mean((np.tanh(b * np.tanh(a * x)) - wanted) ** 2) / 2 for a, b in places]
    np.testing.assert_allclose(losses_at(places), losses, rtol=1e-5)
    assert losses[1] < losses[0] < losses[2]
