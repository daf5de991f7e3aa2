"""Doodles in the window, through real events."""

import numpy as np
import pygame
import pytest

from game.common.view.chart import Chart
from game.rooms.doodles.model.saving import DOODLES
from game.rooms.doodles.model.shelves import sketches
from game.storage.progress import Progress
from tests.children import follow_the_hand
from tests.doodlers import draw, picture_of, rays, strokes_of, write_folder
from tests.driver import Driver
from tests.kept import last_kept


def opened(preset=None, **options):
    return Driver("doodles", preset, **{"inside": False, **options})


def learn(park):
    model = park.room.mode.model
    if not model.running:
        park.touch("train")
    park.wait_until(
        lambda: model.is_resting and getattr(model.evaluation, "version", None) == model.classifier.version,
        20,
    )
    return model


def taught(**options):
    park = opened(**options)
    for number, name in enumerate(("cat", "house")):
        draw(park, strokes_of(name, 0))
        park.touch(f"add.{number}")
    return park, learn(park)


def says(park):
    return park.widget("verdict").look()[0].words


def example(park, number, index=0):
    mode = park.room.mode
    return mode.rows.cell_of(number, mode.model.kind(number).examples[index]).centre


def test_it_guesses_with_each_stroke_and_one_tap_corrects_it():
    park, model = taught()
    assert model.guess is None and park.widget("kind.0").chance is None
    chances = []
    for stroke in strokes_of("house", 5, 0.4, (0.3, 0.7)):
        draw(park, [stroke])
        chances.append(park.widget("kind.1").chance)
    assert len(set(chances)) == 3 and chances[-1] > 0.9 and says(park) == "This one, I think!"
    park.wait(0.5)
    assert model.clues is not None
    park.check_screen()

    park.touch("clear")
    park.wait(0.1)
    draw(park, strokes_of("fish", 1))
    park.wait(0.1)
    assert says(park) == "I have seen nothing like this."
    park.touch("examples.0")
    learn(park)
    assert says(park) == "Now I know it!" and model.guess.best.number == 0
    park.wait(3)
    assert model.pad is None and park.has("closing")


def test_a_child_who_only_follows_the_hand_gets_a_guess():
    park = opened()
    model = park.room.model
    park.touch("train")
    park.wait(0.1)
    assert park.widget("pad").box.holds(park.widget("hand").tip)
    for _kind in range(2):
        draw(park, park.room.free.coach.guide().strokes)
        follow_the_hand(park, lambda: not model.pad, 5)
    assert follow_the_hand(park, lambda: model.is_resting, 10) and [
        len(kind.examples) for kind in model.kinds
    ] == [1, 1]
    follow_the_hand(park, lambda: model.guess, 5)


def test_examples_are_changed_moved_and_removed_and_undo_brings_all_back():
    park, model = taught()
    start, cat = model.kinds, model.kinds[0].examples[0]
    park.touch(example(park, 0))
    park.touch("erase")
    park.touch(park.widget("pad").box.at(*cat.strokes[-1][-1]))
    assert len(model.kinds[0].examples[0].strokes) == len(cat.strokes) - 1
    park.touch("another")
    park.touch("add.2")
    assert [len(kind.examples) for kind in model.kinds] == [0, 1, 1] and model.classifier.numbers == [1, 2]
    park.touch(example(park, 1))
    park.touch("clear")
    assert [len(kind.examples) for kind in model.kinds] == [0, 0, 1] and not model.running
    park.touch("kind.2")
    park.type("<b>Tom")
    park.key(pygame.K_RETURN)
    assert model.kinds[2].title == "<b>Tom"
    park.tap("kind.0")
    park.check_screen()
    park.touch("dialog.remove")
    assert [kind.number for kind in model.kinds] == [1, 2]
    for _change in range(6):
        park.key(pygame.K_z, pygame.KMOD_CTRL)
    assert model.kinds == start and model.classifier.can_learn


def test_the_keyboard_is_enough():
    park = opened()
    park.app.focus("pad")
    for number, keys in enumerate(((pygame.K_LEFT,), (pygame.K_UP, pygame.K_RIGHT))):
        for key in np.repeat(keys, 4).tolist():
            park.key(key, pygame.KMOD_SHIFT)
        park.key(pygame.K_1 + number)
    park.key(pygame.K_SPACE)
    assert [len(kind.examples[0].strokes[0]) for kind in learn(park).kinds] == [5, 9]


@pytest.mark.parametrize("size", [(1024, 640), (1080, 1920)])
def test_every_play_screen_fits(size):
    park = opened(size=size)
    for _kind in range(4):
        park.touch("another")
    assert not park.has("another")
    park.check_screen()
    park.tap("ready")
    park.check_screen()
    park.touch("set.digits")
    park.check_screen()
    park.touch("challenges")
    park.touch("set.three-drawings")
    park.check_screen()


def test_look_inside_shows_the_networks_own_numbers():
    park = opened("cat-house-fish", inside=True)
    park.wait(0.5)
    park.touch("tab.map")

    def spread():
        places, kinds = park.widget("map").places, model.evaluation.examples.kinds
        return np.mean([places[kinds == kind].std(axis=0) for kind in range(3)])

    model = park.room.model
    before = spread()
    learn(park)
    park.wait(1)
    assert spread() < before / 1.5 and isinstance(park.widget("chart"), Chart)
    park.check_screen()

    draw(park, strokes_of("cat", 4))
    park.touch("tab.sum")
    selection, start = park.room.free.tabs.selection, park.room.free.tabs.selection.place
    park.wait(0.2)
    assert selection.place != start
    park.touch("filter.on")
    park.touch(park.widget("picture").square.at(0.26, 0.51))
    assert (selection.place, selection.is_sliding) == ((14, 6), False)
    layer = selection.layer()
    on_paper = (selection.pixels[14:19, 6:11] * layer.filters[1, 0]).sum() + layer.biases[1]
    assert selection.sums()[1, 14, 6] == pytest.approx(on_paper, abs=1e-5)
    for tab in ("sum", "pooling", "clues", "filters"):
        park.touch(f"tab.{tab}")
        park.check_screen()
    park.touch("layer.3")
    park.touch("eyes.small")
    assert not model.classifier.has_answers and len(model.kinds[0].examples) == 6


def test_fooling_it_earns_stars_by_the_ink():
    park = opened("fool-it")
    learn(park)
    assert says(park) == "Fish, I think!"
    park.touch("erase")
    draw(park, rays(10, np.random.default_rng(0)))
    park.wait(0.1)
    assert says(park) == "Sun, I think!" and Progress("doodles", True).scores == {"fool-it": 1}
    park.check_screen()
    park.touch("clear")
    assert park.room.mode.model.pad.strokes == sketches()["fish"].strokes


def test_it_learns_the_line_until_the_hand_has_had_it_rubbed_out():
    park = opened("lucky-line")
    tests = learn(park).evaluation.tests
    has_line = np.array(
        [
            len(d.strokes) > len(sketches()[("kitten", "mouse")[k]].strokes)
            for d, k in zip(tests.drawings, tests.kinds, strict=True)
        ]
    )
    assert np.mean((tests.given == 0) == has_line) > 0.8 and park.room.mode.attempt.stars == 0
    follow_the_hand(park, lambda: park.has("next"), 90)
    park.check_screen()
    assert Progress("doodles", True).scores == {"lucky-line": 3}
    park.touch("next")
    assert park.room.mode is park.room.free


def test_three_drawings_are_all_that_it_gets():
    park = opened("three-drawings")
    model = park.room.mode.model
    park.touch(park.widget("tests").box.at(0.05, 0.4))
    park.touch("add.0")
    assert "for the test" in park.notice and not model.classifier.kinds
    for name in ("sun", "house"):
        if model.pad:
            park.touch("clear")
        draw(park, strokes_of(name, 0))
        park.touch("add.0")
    assert [len(drawing.strokes) for drawing in model.kinds[0].examples] == [3]


def test_work_is_kept_and_opens_with_the_same_answers(tmp_path):
    park, model = taught()
    draw(park, strokes_of("cat", 7))
    chances = model.guess.chances
    assert park.app.close()
    DOODLES.write(tmp_path / "mine.json", last_kept(DOODLES))
    again = Driver(inside=False)
    again.drop(tmp_path / "mine.json")
    assert again.app.current == "doodles" and learn(again).guess.chances == chances


def test_a_dropped_folder_becomes_the_kinds_and_a_dropped_picture_is_asked_about(tmp_path):
    folder = write_folder(tmp_path / "class 4b", count=2)
    (folder / "cat" / "notes.txt").write_text("hello")
    park = Driver(inside=False)
    park.drop(folder)
    park.room.files.worker.finish()
    park.send()
    assert "cat/notes.txt" in park.notice
    picture_of(strokes_of("fish", 9), ink="white", paper="black").save(tmp_path / "new.jpg")
    learn(park)
    park.drop(tmp_path / "new.jpg")
    assert says(park) == "fish, I think!"


def test_a_pause_holds_back_no_correction_and_loses_no_weights():
    park, model = taught()
    park.touch("train")
    park.wait(0.8)
    park.touch("train")
    saved = model.capture()()
    assert not model.running and saved.updates == model.classifier.updates > 0 and saved.weights
    draw(park, strokes_of("sun", 0))
    park.touch("add.1")
    assert model.is_busy


def test_the_pen_never_scribbles_over_an_example_and_my_own_come_back():
    park, model = taught()
    cat = model.kinds[0].examples[0]
    park.touch(example(park, 0))
    draw(park, strokes_of("line", 0))
    assert model.kinds[0].examples == (cat,) and len(model.pad.strokes) == 1
    for card in ("set.sky", "set.garden", "set.own"):
        park.touch("ready")
        park.touch(card)
    assert model.classifier.has_answers and [len(kind.examples[0].strokes) for kind in model.kinds] == [8, 3]


def test_three_stars_are_cheered_once_even_if_the_child_draws_on():
    park = opened("fool-it")
    learn(park)
    rng = np.random.default_rng(1)
    for _try in range(10):
        draw(park, rays(4, rng))
        if park.room.mode.attempt.stars == 3:
            break
        park.touch("clear")
    park.wait(0.1)
    draw(park, strokes_of("line", 0))
    park.wait(2)
    assert park.has("closing")
    draw(park, strokes_of("line", 1)[:1])
    park.press("pad")
    park.wait(0.1)
    park.release("pad")
    park.wait(3)
    assert park.has("next") and not park.has("closing")


def test_a_finger_on_a_kind_that_another_finger_undoes_does_nothing():
    park = opened()
    draw(park, strokes_of("line", 0))
    park.touch("another")
    place = park.widget("add.2").box.centre
    park.finger(pygame.FINGERDOWN, 1, place)
    park.touch("undo")
    park.finger(pygame.FINGERUP, 1, place)
    assert park.room.model.pad and not park.room.model.classifier.kinds


@pytest.mark.parametrize("size", [(1280, 720), (1080, 1920)])
def test_each_of_24_kinds_shows_an_example_and_taps_reach_them_all(tmp_path, size):
    for number in range(24):
        write_folder(tmp_path / "one", ["house"], 2)
        (tmp_path / "one" / "house").rename(tmp_path / "one" / f"{number:02}")
    park = opened(size=size)
    park.drop(tmp_path / "one")
    park.room.files.worker.finish()
    park.send()
    model, picked = park.room.model, []
    assert all(park.has(f"examples.{number}") for number in range(24))
    for _tap in range(2):
        park.touch("examples.23")
        picked.append(model.pad)
    assert picked == list(model.kinds[23].examples) and says(park) == "Move it with a +, or bin it."
    park.check_screen()


def test_tracing_the_dots_wins_a_star_for_three_drawings():
    park = opened("three-drawings")
    for number in range(3):
        draw(park, park.room.mode.coach.guide().strokes, 0.05)
        park.touch(f"add.{number}")
    learn(park)
    assert park.room.mode.attempt.stars


def test_kept_work_is_listed_with_its_kinds():
    park = opened("sky", inside=True)
    draw(park, strokes_of("sun", 0))
    park.touch("add.0")
    assert park.app.close()
    park.touch("files.open")
    assert park.widget("entry.0").label == "Kept for you: Sun, Cloud, Star, Rainbow"
