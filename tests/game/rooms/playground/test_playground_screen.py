import numpy as np
import pygame
import pytest

from game.common.model.plane.settings import Architecture
from game.common.view.graph_layout import Spot
from game.common.view.heatmap import to_screen
from game.scheduler import FLAT_OUT
from game.ui.widget import Label
from nn import predict
from tests.driver import Driver

GOLD, BLUE = [(-0.6, 0.5), (-0.5, -0.4)], [(0.6, 0.4), (0.5, -0.5)]


@pytest.fixture
def park():
    return Driver("playground")


@pytest.fixture
def spiral():
    return Driver("playground", "spiral")


def at(park, place):
    return to_screen(park.widget("canvas").box, place)


def place_dots(park):
    for place in GOLD:
        park.tap(at(park, place))
    for place in BLUE:
        park.tap(at(park, place), button=3)


def test_placing_dots_and_training_colours_the_canvas(park):
    place_dots(park)
    np.testing.assert_allclose(park.room.free.model.dots.places, GOLD + BLUE, atol=0.005)
    park.tap("train")
    park.wait(4)
    for label, places in enumerate((GOLD, BLUE)):
        for x, y in places:
            np.testing.assert_allclose(
                park.colour_at(at(park, (x, y + 0.08))), park.app.theme.fields[label], atol=12
            )
    assert park.widget("happening").shown.kind == "solved"
    assert park.widget("accuracy").look()[0] == "4 of 4 right"


def test_solving_is_celebrated_once(park):
    place_dots(park)
    park.key(pygame.K_SPACE)
    confetti = park.room.free.dashboard.confetti
    park.wait_until(lambda: confetti.steps_left, 3)
    park.wait(2.5)
    park.key(pygame.K_SPACE)
    park.key(pygame.K_SPACE)
    park.wait(0.5)
    assert not confetti.steps_left


def test_train_without_dots_says_so(park):
    park.tap("train")
    assert "no dots" in park.notice


def test_shift_places_the_other_colour(park):
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    park.tap("canvas")
    pygame.key.set_mods(0)
    park.tap("colour.1")
    park.tap("canvas", button=3)
    assert park.room.free.model.dots.labels.tolist() == [1, 0]


def test_a_finger_places_one_dot_and_leaves_nothing_lit(park):
    finger = {"x": 0.2, "y": 0.4, "finger_id": 1, "touch_id": 1}
    park.send(pygame.Event(pygame.FINGERDOWN, finger))
    park.tap((256, 288), touch=True)
    park.send(pygame.Event(pygame.FINGERUP, finger))
    park.tap("erase", touch=True)
    assert len(park.room.free.model.dots) == 1
    assert not park.widget("erase").hovered


def test_a_spray_and_an_erasure_are_one_undo_each(park):
    model = park.room.free.model
    park.drag(at(park, (-0.8, 0)), at(park, (0, 0)), at(park, (0.8, 0)))
    sprayed = len(model.dots)
    assert sprayed > 20
    park.tap("erase")
    park.drag(at(park, (0, 0)), at(park, (0.9, 0)))
    assert len(model.dots) > 5
    assert model.dots.places[:, 0].max() < 0
    park.tap("undo")
    assert len(model.dots) == sprayed
    park.key(pygame.K_z, pygame.KMOD_LCTRL)
    assert not len(model.dots)


def test_four_colours(park):
    for label, place in enumerate(GOLD + BLUE):
        park.tap(f"colour.{label}" if label < 2 else "colour.add")
        park.tap(at(park, place))
        park.check_screen()
    assert not park.has("colour.add")
    park.tap("train")
    park.wait(5)
    for label, (x, y) in enumerate(GOLD + BLUE):
        np.testing.assert_allclose(
            park.colour_at(at(park, (x, y + 0.08))), park.app.theme.fields[label], atol=12
        )


@pytest.mark.parametrize("interruption", ["clear", "room.home", "undo"])
def test_interrupting_a_drag_is_harmless(spiral, interruption):
    model, far = spiral.room.free.model, at(spiral, (0.9, 0.9))
    spiral.press("canvas")
    spiral.widget(interruption).action()
    count = len(model.dots)
    spiral.move(far)
    spiral.release(far)
    assert len(model.dots) == count


def test_leaving_and_coming_back_keeps_everything(spiral):
    model = spiral.room.free.model
    spiral.tap("train")
    spiral.wait(1)
    spiral.tap("room.home")
    spiral.wait(1)
    spiral.tap("room.playground")
    assert (spiral.room.free.model, model.learner.whole_epochs, model.running) == (model, 30, True)


def test_step_and_speed(spiral):
    model = spiral.room.free.model
    spiral.tap("step")
    spiral.wait(1)
    assert model.learner.whole_epochs == 1
    spiral.slide("speed", 1)
    spiral.tap("train")
    spiral.wait(3)
    assert model.learner.whole_epochs == 4
    spiral.slide("speed", FLAT_OUT)
    assert model.speed == FLAT_OUT


def test_the_heatmap_is_fresh_after_every_step(spiral):
    pictures = set()
    for _ in range(4):
        spiral.room.free.model.step()
        spiral.send()
        canvas = spiral.surface.subsurface(spiral.widget("canvas").box)
        pictures.add(pygame.image.tobytes(canvas, "RGB"))
    assert len(pictures) == 4


def test_dragging_the_chart_rewinds_the_picture(spiral):
    spiral.tap("train")
    spiral.wait(6)
    spiral.tap("train")
    axes, corner = spiral.widget("chart").axes, at(spiral, (0.95, -0.95))
    sure = spiral.colour_at(corner)
    spiral.drag(axes.plot.centre, axes.plot.at(0, 0.5))
    assert spiral.room.free.model.learner.whole_epochs == 0
    assert sum(spiral.colour_at(corner)) < sum(sure) - 60
    spiral.check_screen()
    spiral.tap(axes.plot.centre)
    assert spiral.room.free.model.learner.whole_epochs == 90


def test_pointing_shows_the_networks_answer_and_lights_the_graph(spiral):
    spiral.tap("train")
    spiral.wait(1)
    spiral.tap("train")
    graph = spiral.surface.subsurface(spiral.widget("graph").box)
    unlit = pygame.image.tobytes(graph, "RGB")
    spiral.move(at(spiral, (0.5, 0.25)))
    blue = predict(spiral.room.free.model.learner.network, spiral.room.free.dashboard.canvas.pointed)[0, 0]
    assert spiral.room.free.dashboard.canvas.prediction() == (
        int(blue > 0.5),
        pytest.approx(max(blue, 1 - blue)),
    )
    assert pygame.image.tobytes(graph, "RGB") != unlit


def test_a_neuron_an_edge_and_a_bias_can_be_read_and_changed(spiral):
    layout, layers = spiral.widget("graph").layout, spiral.room.free.model.learner.network.layers
    spiral.tap(layout.neuron(1, 3).centre)
    assert spiral.room.free.dashboard.network.pinned == Spot(1, 3)
    spiral.check_screen()
    start, end = layout.edge(Spot(3, 0, 0))
    spiral.tap(tuple(np.add(start, np.subtract(end, start) * 0.3)))
    spiral.slide("inspector.value", -8)
    assert layers[2].weights[0, 0] == -8
    assert spiral.widget("inspector.sum").look()[0].terms[0].working.startswith("−8.00 ×")
    spiral.check_screen()
    spiral.tap(layout.bias(2, 5).centre)
    spiral.tap("inspector.type")
    spiral.check_screen()
    spiral.type("many")
    spiral.key(pygame.K_RETURN)
    assert "not a number" in spiral.app.dialog.problem
    for key in "⌫⌫⌫⌫−1/2":
        spiral.tap(f"key.{key}")
    spiral.tap("dialog.ok")
    assert layers[1].biases[5] == -0.5
    spiral.tap("layers.fewer")
    spiral.tap("layers.fewer")
    assert spiral.has("pattern.xor")


def test_layers_and_neurons_are_added_on_the_graph(spiral):
    spiral.tap("neurons.0.fewer")
    spiral.tap("neurons.1.more")
    for _ in range(5):
        spiral.tap("layers.more")
    assert "0 to 6" in spiral.notice
    spiral.tap("layer.4")
    spiral.tap("neurons.4.more")
    assert spiral.room.free.model.learner.network.sizes == (2, 11, 13, 13, 13, 14, 13, 1)
    spiral.check_screen()


def test_the_settings_behind_more_reach_the_model(spiral):
    model = spiral.room.free.model
    for name in ("activation.relu", "more", "optimizer.sgd", "penalty.l2"):
        spiral.tap(name)
    spiral.slide("strength", 0.1)
    spiral.slide("batch", 8)
    spiral.tap("page.inputs")
    spiral.tap("input.sin y")
    spiral.tap("page.dots")
    spiral.slide("count", 100)
    spiral.slide("test_share", 0.5)
    assert (model.tuning.optimizer, model.tuning.batch, model.tuning.strength_of("l2")) == ("sgd", 8, 0.1)
    assert model.shape == Architecture(activation="relu", extras=("sin y",))
    assert (len(model.dots), model.dots.is_test.sum()) == (100, 50)
    spiral.tap("hard")
    assert spiral.colour_at(at(spiral, (0.93, 0.93))) in spiral.app.theme.fields


def test_a_blow_up_offers_smaller_steps(spiral):
    spiral.slide("rate", 10)
    spiral.tap("train")
    spiral.wait(1)
    assert spiral.widget("happening").shown.kind == "blown up"
    spiral.check_screen()
    spiral.tap("smaller_steps")
    spiral.wait(1)
    assert spiral.room.free.model.running
    assert not spiral.has("smaller_steps")


def test_the_keyboard_alone_places_dots_and_trains(park):
    while park.app.stage.focused is not park.widget("canvas"):
        park.key(pygame.K_TAB)
    for key in (pygame.K_RETURN, *[pygame.K_LEFT] * 9, pygame.K_2, pygame.K_RETURN, pygame.K_SPACE):
        park.key(key)
    park.wait(2)
    assert park.room.free.model.learner.score().right == 2


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720), (1280, 1024), (1920, 1080), (2560, 1080)])
def test_every_page_keeps_the_look_rules(size):
    park = Driver("playground", "target", size)
    for name in ("train", "more", "penalty.l1", "page.dots", "page.inputs", "input.xy", "input.sin x"):
        park.tap(name)
        park.wait(0.2)
        park.check_screen()
    park.room.free.model.reshape(Architecture((32,) * 6))
    park.send()
    park.tap(park.widget("graph").layout.neuron(7, 2).centre)
    park.check_screen()


def test_the_inspector_rounds_a_place_alike_above_and_in_its_sum(spiral):
    spiral.tap(spiral.widget("graph").layout.neuron(1, 0).centre)
    # As a double this rounds to −0.04, and as the network's float to −0.05.
    spiral.room.free.dashboard.canvas.last_pointed = (0.5, -0.045)
    [place] = [w.look()[0] for w in spiral.app.in_room if isinstance(w, Label) and "y = " in w.look()[0]]
    assert "y = −0.05" in place and "(−0.05)" in spiral.widget("inspector.sum").look()[0].terms[1].working
