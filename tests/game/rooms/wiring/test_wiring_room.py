import math
import random

import pygame
import pytest

from game.errors import UserError
from game.rooms.wiring.model.circuit import BIAS_SOURCE, Connection
from game.rooms.wiring.model.exercises import EXERCISES
from game.rooms.wiring.model.run import GATES
from game.rooms.wiring.view.picture import spot
from game.rooms.wiring.view.wires import Wires
from tests.driver import Driver


@pytest.fixture
def ui():
    return Driver("wiring")


def shown_sum(ui):
    return " ".join(ui.widget("sum").look())


def finger_drag(ui, start, end):
    ui.press(start, touch=True)
    ui.move(end, touch=True)
    ui.release(end, touch=True)


def beside(ui, name, dx, dy):
    return ui.widget(name).box.moved(dx, dy).centre


def tab_to(ui, name):
    for _ in range(80):
        ui.key(pygame.K_TAB)
        if ui.app.stage.focused.name == name:
            return
    raise AssertionError(f"Tab never reaches {name}")


def enter(ui, *names):
    for name in names:
        tab_to(ui, name)
        ui.key(pygame.K_RETURN)


def train(ui, seconds=5):
    ui.tap("train", touch=True)
    ui.wait_until(lambda: not ui.room.model.running, seconds)
    ui.wait(0.2)


def test_it_opens_on_one_neuron_and_the_table_of_and(ui):
    assert shown_sum(ui) == "p = σ(0.60×1.00 + 0.90×0.00 − 0.40) = σ(0.20) = 0.550"
    assert ui.widget("table").figures() == [
        (0, "0.401", "0.513", True),
        (0, "0.622", "0.974", False),
        (0, "0.550", "0.798", False),
        (1, "0.750", "0.287", True),
    ]
    assert ui.widget("table").mean() == "= 0.643"
    ui.wait(1)
    assert not ui.room.ticks.scores


def test_every_thing_can_be_done_by_finger_and_is_remembered(ui):
    finger_drag(ui, "bias.p", beside(ui, "bias.p", 0, 29))
    ui.wait(0.2)
    assert list(ui.room.ticks.scores) == ["and_by_hand"]
    for exercise in list(EXERCISES)[1:]:
        ui.tap(f"try.{exercise}", touch=True)
        assert ui.room.status.shown.words == EXERCISES[exercise].advice
        assert exercise not in ui.room.ticks
        ui.check_screen()
        train(ui, 10)
        for _ in range(10):
            if exercise == "stuck" and exercise not in ui.room.ticks:
                ui.tap("new_weights", touch=True)
                train(ui, 10)
        assert exercise in ui.room.ticks
        ui.check_screen()
    assert Driver("wiring").widget("tally").look()[0] == "6 of 6"


def test_wiring_by_finger(ui):
    model = ui.room.model
    ui.tap("hidden.add", touch=True)
    assert not any(map(model.circuit.has, model.circuit.wires))
    ui.tap("train", touch=True)
    assert "No wires" in ui.notice and not model.running
    finger_drag(ui, "neuron.x1", "neuron.p")
    assert "next column" in ui.notice
    ui.press("neuron.x1", touch=True)
    ui.move(beside(ui, "neuron.h1", -20, -70), touch=True)
    ui.check_screen()
    ui.release("neuron.h1", touch=True)
    finger_drag(ui, "neuron.p", "neuron.h1")
    assert model.circuit.cut_wires() == [Connection("x2", "h1")]
    ui.tap("x2.h1", touch=True)
    assert not model.circuit.cut_wires()
    ui.check_screen()


def test_the_scissors_cut_by_tap_and_by_swipe_and_one_swipe_is_one_undo(ui):
    model = ui.room.model
    above, below = beside(ui, "x1.p", -80, -40), beside(ui, "x2.p", -80, 40)
    finger_drag(ui, above, below)
    assert not model.circuit.cut_wires()
    ui.tap("cut", touch=True)
    finger_drag(ui, above, below)
    assert len(model.circuit.cut_wires()) == 2
    ui.tap("undo", touch=True)
    assert not model.circuit.cut_wires()
    ui.tap(beside(ui, "x2.p", -80, 9), touch=True)
    assert model.circuit.cut_wires() == [Connection("x2", "p")]
    assert shown_sum(ui).startswith("p = σ(0.60×1.00 − 0.40)")
    ui.tap("x1.p", touch=True)
    assert len(model.circuit.cut_wires()) == 2
    ui.tap("bias.p", touch=True)
    assert "no wire" in ui.notice
    ui.check_screen()


def test_wiring_cutting_and_training_by_keyboard(ui):
    model = ui.room.model
    tab_to(ui, "bias.p")
    ui.key(pygame.K_DOWN, pygame.KMOD_SHIFT)
    ui.key(pygame.K_UP)
    ui.wait(0.1)
    assert model.circuit[Connection("bias", "p")] == -1.3 and "and_by_hand" in ui.room.ticks
    enter(ui, "target.xor", "hidden.add", "x1.h1", "x2.h1", "h1.p")
    assert not model.circuit.cut_wires()
    ui.key(pygame.K_DELETE)
    assert model.circuit.cut_wires() == [Connection("h1", "p")]
    enter(ui, "hidden.add", "hidden.add", "hidden.add", "connect_all", "view.True")
    ui.key(pygame.K_SPACE)
    ui.wait(5)
    assert "hidden_succeed" in ui.room.ticks and "pulled_apart" in ui.room.ticks
    tab_to(ui, "neuron.h3")
    assert shown_sum(ui).startswith("h₃ = σ(")
    ui.check_screen()


def test_a_typed_number_is_checked_and_the_focus_comes_back(ui):
    enter(ui, "x1.p")
    ui.type("900")
    ui.key(pygame.K_RETURN)
    assert "−50 to 50" in ui.app.dialog.problem
    for _ in range(3):
        ui.key(pygame.K_BACKSPACE)
    ui.type("-2,25")
    ui.key(pygame.K_RETURN)
    assert ui.room.model.circuit[Connection("x1", "p")] == -2.25
    assert ui.app.stage.focused.name == "x1.p"


def test_a_drag_pauses_training_and_is_one_undo(ui):
    model = ui.room.model
    ui.tap("train")
    ui.wait(0.5)
    before = model.circuit.values()
    ui.drag("x1.p", *(beside(ui, "x1.p", 0, -dy) for dy in (10, 40, 72)))
    assert not model.running
    assert model.circuit[Connection("x1", "p")] == round(before[Connection("x1", "p")] + 2, 1)
    ui.key(pygame.K_z, pygame.KMOD_CTRL)
    assert model.circuit.values() == before


def test_every_way_to_feed_a_point_through(ui):
    model, plane = ui.room.model, ui.widget("plane").box
    ui.move(spot(plane, (0.5, 0.25)))
    assert shown_sum(ui).startswith("p = σ(0.60×0.50 + 0.90×0.25 − 0.40)")
    ui.tap(spot(plane, (-0.2, 0.5)), touch=True)
    assert "0.60×(−0.20)" in shown_sum(ui)
    ui.key(pygame.K_UP)
    assert model.point == (-0.2, 0.6)
    ui.tap(ui.widget("table").box.at(0.5, 0.75), touch=True)
    assert model.point == (1, 1)
    ui.tap("neuron.x1", touch=True)
    assert model.point == (0, 1)
    ui.move("corner.0")
    assert model.point == (0, 0) and model.targets == GATES["and"]


def test_corners_set_the_targets_and_the_plane_shows_what_was_learned(ui):
    for corner in (1, 2):
        ui.tap(f"corner.{corner}", touch=True)
    assert ui.widget("target.or").state() == "selected"
    ui.tap("target.nand", touch=True)
    train(ui)
    gold, blue = (ui.colour_at(spot(ui.widget("plane").box, place)) for place in ((1.2, 1.2), (0.2, 0.2)))
    assert gold[0] > 2 * gold[2] and blue[2] > 2 * blue[0]


def test_a_negative_wire_is_dashed_and_a_positive_one_is_not(ui):
    def gaps():
        line = (ui.colour_at(beside(ui, "x1.p", dx, 0)) for dx in range(-110, -60))
        return sum(colour == ui.app.theme["panel"] for colour in line)

    assert gaps() == 0
    ui.drag("x1.p", beside(ui, "x1.p", 0, 100))
    assert gaps() > 3


def test_the_hidden_space_needs_a_hidden_neuron(ui):
    ui.tap("view.True")
    assert "no hidden layer" in ui.notice
    for name in ("hidden.add", "view.True"):
        ui.tap(name)
    ui.wait(1)
    assert not ui.has("corner.0")
    ui.check_screen()
    ui.tap("hidden.remove")
    assert ui.has("corner.0") and not ui.room.model.circuit.cut_wires()


def test_presets():
    assert Driver("wiring", "XOR").room.model.targets == GATES["xor"]
    assert Driver("wiring", "hidden_succeed").room.model.hidden == 4
    with pytest.raises(UserError, match="nand"):
        Driver("wiring", "nor")


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080), (2560, 1080), (900, 1200)])
def test_every_circuit_fits_with_the_longest_numbers(size):
    ui = Driver("wiring", size=size)
    model = ui.room.model
    for hidden in range(5):
        model.set_up(GATES["xor"], hidden)
        for link in model.circuit.links:
            model.set_value(link, -48.88)
        ui.send()
        ui.check_screen()
        names = [f"neuron.{name}" for name in model.circuit.places] + [
            ".".join(k) for k in model.circuit.links
        ]
        boxes = [pygame.FRect(ui.widget(name).box.inset(0.1)) for name in [*names, "cut", "hidden.add"]]
        assert all(len(box.collidelistall(boxes)) == 1 for box in boxes)


def test_random_use_breaks_nothing(ui):
    rng = random.Random(1)
    keys = (pygame.K_TAB, pygame.K_UP, pygame.K_LEFT, pygame.K_RETURN, pygame.K_DELETE, pygame.K_SPACE)

    def somewhere():
        stage = ui.app.stage
        usable = [w for w in stage.widgets if w.interactive and w.box.y > 60]
        widget = rng.choice([w for w in usable if stage.find(w.name) is w or isinstance(w, Wires)])
        return widget.box.at(rng.random(), rng.random())

    for turn in range(250):
        rng.choice((ui.tap, ui.tap, ui.press, ui.move, ui.release))(somewhere(), touch=rng.random() < 0.5)
        ui.key(pygame.K_ESCAPE if ui.app.dialog else rng.choice(keys))
        ui.wait(0.03)
        if ui.app.current != "wiring":
            ui.app.go("wiring")
            ui.send()
        circuit = ui.room.model.circuit
        assert all(circuit[wire] == 0 for wire in circuit.cut_wires())
        if turn % 50 == 0:
            ui.check_screen()


def test_the_home_screen_picture_learns():
    ui = Driver()
    preview = next(w for w in ui.app.stage.widgets if type(w).__name__ == "WiringPreview")
    before = pygame.image.tobytes(ui.surface.subsurface(preview.box), "RGB")
    ui.wait(1)
    assert pygame.image.tobytes(ui.surface.subsurface(preview.box), "RGB") != before


def test_a_long_sum_near_zero_fits_with_its_extra_decimals():
    driver = Driver("wiring", size=(1024, 640))
    hidden, value, weight = ("h1", "h2", "h3", "h4"), 0.123449, -12.345678
    values = {Connection(source, neuron): 0.0 for neuron in hidden for source in ("x1", "x2")}
    values |= {Connection(BIAS_SOURCE, neuron): math.log(value / (1 - value)) for neuron in hidden}
    values |= {Connection(neuron, "p"): weight for neuron in hidden}
    values[Connection(BIAS_SOURCE, "p")] = -4 * value * weight - 0.0021
    driver.room.model.set_up(GATES["xor"], 4, values)
    driver.wait(1)
    assert "12.34568×0.12345" in driver.widget("sum").look()[0]
    driver.check_screen()
