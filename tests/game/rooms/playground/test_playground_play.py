import numpy as np
import pygame
import pytest

from game.common.model.plane.patterns import shipped_patterns
from game.common.view.heatmap import grid_places, to_screen
from game.rooms.playground.model.challenges import shipped_challenges
from game.shell.config import Config
from nn import predict
from tests.children import follow_the_hand, shows_its_own_dots
from tests.driver import Driver

UPRIGHT = (720, 1280)


def play(preset=None, **options):
    return Driver("playground", preset, inside=False, **options)


def tap_dots(park, label, *places):
    park.touch(f"colour.{label}")
    for place in places:
        park.touch(to_screen(park.widget("canvas").box, place))


def two_groups(park):
    tap_dots(park, 0, (-0.6, 0.5), (-0.5, 0.1), (-0.7, -0.3))
    tap_dots(park, 1, (0.6, 0.5), (0.5, 0.1), (0.7, -0.3))
    return park.room.free.model


def listen(park, monkeypatch):
    heard = []
    monkeypatch.setattr(park.app.speaker, "play", heard.append)
    return heard


@pytest.mark.parametrize("seed", range(3))
def test_the_hand_leads_from_home_to_a_trained_picture_and_on_to_a_dot_while_it_learns(seed):
    park = Driver(inside=False, seed=seed, size=UPRIGHT if seed == 2 else (1280, 720))
    follow_the_hand(park, lambda: shows_its_own_dots(park), 30)
    model = park.room.free.model
    before = len(model.dots)
    follow_the_hand(park, lambda: len(model.dots) > before, 10)
    assert model.running
    park.wait_until(lambda: model.learner.is_solved, 10)


def test_one_colour_and_train_is_no_dead_end():
    park = play()
    tap_dots(park, 0, (-0.5, 0.5), (0.4, 0.3), (0, 0), (-0.3, -0.6), (0.6, -0.5))
    park.touch("train")
    park.wait(0.1)
    assert park.widget("colour.1").box.holds(park.widget("hand").tip)
    assert not park.notice
    follow_the_hand(park, lambda: shows_its_own_dots(park), 30)


def test_the_hand_keeps_out_of_the_way_of_a_busy_child():
    park = play()
    for x in np.linspace(-0.8, 0.8, 6):
        tap_dots(park, 0, (x, 0))
        park.wait(0.5)
        assert park.widget("hand").tip is None


def test_a_double_tap_on_play_leaves_no_dot_but_a_later_tap_does():
    park = Driver(inside=False)
    park.hasty, place = True, park.widget("enter.playground").box.centre
    park.touch(place)
    park.wait(0.2)
    assert park.widget("canvas").box.holds(place)
    park.touch(place)
    assert len(park.room.free.model.dots) == 0
    park.wait(0.6)
    park.touch(place)
    assert len(park.room.free.model.dots) == 1


def test_looking_inside_shows_the_same_dots_and_weights_and_is_remembered():
    park = play()
    model = two_groups(park)
    park.touch("train")
    park.wait(1)
    dots, weights = model.dots, model.learner.network.parameters.copy()
    park.touch("depth")
    assert (park.has("rate"), park.has("guess"), park.room.free.model.dots) == (True, False, dots)
    assert np.array_equal(park.room.free.model.learner.network.parameters, weights)
    assert play().has("rate")
    park.touch("depth")
    assert park.has("guess")
    assert play().has("guess")


def test_simple_controls_offer_play_alone_and_full_ones_open_inside():
    simple, full = play(config=Config(controls="simple")), play(config=Config(controls="full"))
    assert (simple.has("guess"), simple.has("depth")) == (True, False)
    assert (full.has("rate"), full.has("depth")) == (True, True)


def test_spraying_replaces_dots_of_another_colour():
    park = play()
    path = [to_screen(park.widget("canvas").box, (x, 0)) for x in np.linspace(-0.6, 0.6, 25)]
    park.drag(*path)
    dots = park.room.free.model.dots
    park.touch("colour.2")
    park.drag(*path)
    assert set(park.room.free.model.dots.labels) == {2}
    park.touch("undo")
    assert np.array_equal(park.room.free.model.dots.places, dots.places)


def test_a_solved_network_rests_until_a_dot_is_added():
    park = play()
    model = two_groups(park)
    park.touch("train")
    park.wait_until(lambda: model.is_resting, 15)
    epochs = model.learner.epochs
    park.wait(2)
    assert model.learner.epochs == epochs
    tap_dots(park, 1, (-0.2, 0.7))
    park.wait_until(lambda: model.learner.epochs > epochs and model.learner.is_solved, 10)


def test_dots_pop_learning_hums_and_success_rings(monkeypatch):
    park = play()
    heard = listen(park, monkeypatch)
    two_groups(park)
    tap_dots(park, 1, (-0.9, 0.2))
    park.touch("train")
    park.wait(8)
    kinds = [name.rstrip("0123456789") for name in heard]
    assert kinds.index("pop") < kinds.index("hum") < kinds.index("chime")
    assert kinds.count("chime") == 1
    park.touch("mute")
    assert park.app.speaker.muted
    assert play().app.speaker.muted


@pytest.mark.parametrize("name", ["heart", "face", "fish"])
def test_a_learned_picture_has_every_part_of_its_original(name):
    park = play()
    park.touch(f"pattern.{name}")
    park.touch("train")
    model = park.room.free.model
    park.wait_until(lambda: model.is_resting, 40)
    steps = (np.arange(96) + 0.5) / 48 - 1
    answers = predict(model.learner.network, grid_places(steps, -steps)).reshape(96, 96, -1)
    learned = answers.argmax(axis=2) if answers.shape[2] > 1 else answers[..., 0] > 0.5
    wanted = shipped_patterns().levels[name].picture(96)
    for label in np.unique(wanted):
        ours, theirs = learned == label, wanted == label
        assert (ours & theirs).sum() / (ours | theirs).sum() > 0.85


def test_guess_first_hides_the_answer_until_the_child_has_picked():
    park = play()
    model = two_groups(park)
    park.touch("train")
    park.wait(3)
    corner = to_screen(park.widget("canvas").box, (0.9, 0.9))
    land = park.colour_at(corner)
    park.touch("guess")
    park.wait(5)
    mystery = park.widget("canvas").mystery
    assert (mystery.answer, len(model.dots)) == (None, 6)
    assert park.colour_at(corner) != land
    park.check_screen()
    park.touch("colour.1")
    park.wait(1)
    assert (mystery.guess, mystery.answer) == (
        1,
        int(predict(model.learner.network, [mystery.place])[0, 0] > 0.5),
    )
    park.check_screen()


def test_the_hand_leads_through_the_first_challenge_to_three_stars_and_a_large_next():
    park = play("challenges")
    follow_the_hand(park, lambda: park.has("next"), 120)
    assert park.room.stars.scores == {"straight-line": 3}
    park.wait(2)
    park.check_screen()
    assert min(park.widget("next").box[2:]) >= 88
    park.touch("next")
    assert park.room.mode.attempt.challenge == list(shipped_challenges().levels.values())[1]


@pytest.mark.parametrize("size", [(1024, 640), UPRIGHT])
def test_every_challenge_keeps_the_look_rules(size):
    park = play("challenges", size=size)
    park.check_screen()
    for name in shipped_challenges().levels:
        park.room.open(name)
        park.send()
        park.check_screen()


@pytest.mark.parametrize(
    ("size", "theme"),
    [((1024, 640), "day"), ((1920, 1080), "night"), ((3840, 2160), "day"), ((1080, 1920), "night")],
)
def test_play_screens_keep_the_look_rules(size, theme):
    park = Driver(inside=False, size=size, config=Config(theme=theme))
    park.check_screen()
    park.touch("enter.playground")
    park.wait(1.5)
    park.check_screen()
    two_groups(park)
    park.touch("train")
    park.wait_until(lambda: park.has("closing"), 15)
    park.check_screen()
    park.touch("mode.paint")
    park.touch("picture.cat")
    park.check_screen()


def test_the_canvas_has_the_full_height():
    park = play()
    assert park.widget("canvas").box.h >= 720 - 64 - 16


def test_the_keyboard_alone_trains_a_picture():
    park = play("heart")
    park.key(pygame.K_SPACE)
    park.wait(0.5)
    assert park.room.free.model.learner.epochs > 0


@pytest.mark.parametrize("name", list(shipped_challenges().levels)[1:])
def test_the_hand_leads_to_three_stars_in_the_next_challenges_too(name):
    park = play(name)
    follow_the_hand(park, lambda: park.has("next"), 400)
    assert park.room.stars.scores == {name: 3}


@pytest.mark.parametrize("name", ["train", "guess"])
def test_a_double_tap_does_not_undo_itself(name):
    park = play("heart")
    park.hasty = True
    for _tap in range(2):
        park.touch(name)
        park.wait(0.18)
    assert park.room.free.model.running
    assert (park.widget("canvas").mystery is not None) == (name == "guess")


def test_a_child_who_taps_the_question_mark_is_not_trapped():
    tapping, waiting = play(), play()
    for park, taps in ((tapping, 3), (waiting, 0)):
        park.touch("help")
        for _tap in range(taps):
            park.touch("canvas")
    assert len(tapping.room.free.model.dots) == 1
    follow_the_hand(waiting, lambda: len(waiting.room.free.model.dots), 20)


def test_a_picture_drawn_in_outline_is_led_to_paint_and_goes_along():
    park = play()
    box = park.widget("canvas").box
    park.drag(*(to_screen(box, (0.7 * np.cos(turn), 0.7 * np.sin(turn))) for turn in np.linspace(0, 6.3, 40)))
    tap_dots(park, 1, (-0.3, 0.2), (0.3, 0.2), (0, -0.3))
    follow_the_hand(park, lambda: park.has("easel") and park.room.paint.model.running, 30)
    park.wait(4)
    copy = park.widget("copy").box
    ring, eye, between = (
        park.colour_at(to_screen(copy, place)) for place in ((0, 0.7), (0.3, 0.2), (0, 0.2))
    )
    assert (ring[2] < 120, eye[0] < 120, min(between) > 200) == (True, True, True)


def test_a_pattern_opened_by_name_has_test_dots_only_with_full_controls():
    dots = [Driver("playground", "heart", inside=inside).room.free.model.dots for inside in (False, True)]
    assert [bool(each.is_test.any()) for each in dots] == [False, True]


def test_the_play_screen_shows_an_output_for_each_colour_that_has_dots():
    park = Driver("playground", "heart", inside=False)
    park.touch("train")
    park.wait(3)
    layout = park.widget("graph").layout
    assert layout.sizes[-1] == 2
    (blue_red, _, blue), (pink_red, pink_green, _) = (
        park.colour_at(layout.neuron(3, neuron).at(*place))
        for neuron, place in enumerate([(0.15, 0.85), (0.5, 0.5)])
    )
    assert blue > blue_red + 40 and pink_red > pink_green + 40
    park.touch("colour.0")
    park.touch("canvas")
    assert park.widget("graph").layout.sizes[-1] == 3
