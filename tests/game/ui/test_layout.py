import pytest

from game.shell.config import Config
from game.shell.rooms import ROOMS
from game.ui.geometry import Box
from game.ui.layout import Column, Filter, Row
from game.ui.widget import Label, Panel, Widget, card, now
from tests.driver import Driver


def placed(node, *hidden):
    widgets = node.widgets(Box(0, 0, 100, 100), Filter(hidden.__contains__))
    return {widget.name or type(widget).__name__: tuple(widget.box) for widget in widgets}


def test_a_row_shares_what_its_fixed_parts_leave():
    row = Row(Widget("a").wide(20), Widget("b"), Widget("c").share(2), gap=10)
    assert placed(row) == {"a": (0, 0, 20, 100), "b": (30, 0, 20, 100), "c": (60, 0, 40, 100)}
    assert placed(row, "b") == {"a": (0, 0, 20, 100), "c": (30, 0, 70, 100)}
    assert placed(row, "b", "c") == {"a": (0, 0, 100, 100)}


def test_a_panel_shrinks_to_what_is_left_and_goes_with_its_last_control():
    panel = card(Column(Label("Title").tall(10), Widget("number").tall(10), Widget("chart"), gap=0), 5)
    column = Column(panel, Widget("rest"), gap=0)
    assert placed(column)["Panel"] == (0, 0, 100, 50)
    assert placed(column, "chart")["rest"] == (0, 30, 100, 70)
    assert placed(column, "chart", "number") == {"rest": (0, 0, 100, 100)}


def shown_words(park):
    return [now(widget.words) for widget in park.app.stage.widgets if isinstance(widget, Label)]


def test_the_playground_without_its_pictures_has_no_empty_box_and_no_caption_for_them():
    hide = tuple(f"playground.{name}" for name in ("graph", "layers", "neurons", "chart"))
    park = Driver("playground", "xor", config=Config(hide=hide, controls="full"))
    assert not {"2 hidden layers", "The network"} & set(shown_words(park))
    assert park.has("accuracy") and park.has("train")
    park.check_screen()


@pytest.mark.parametrize("room", [info.name for info in ROOMS])
def test_whatever_is_hidden_no_panel_is_left_empty_and_no_control_leaves_the_window(room):
    def opened(*hide):
        return Driver(room, config=Config(hide=hide, controls="full")).app.stage

    for group in {
        widget.name.split(".")[0] for widget in opened().widgets if widget.name and widget.box.y > 60
    }:
        stage = opened(f"{room}.{group}")
        named = [widget.box for widget in stage.widgets if widget.name]
        for panel in (widget.box for widget in stage.widgets if isinstance(widget, Panel)):
            assert any(panel.holds(box.centre) for box in named), group
        assert all(box.kept_in(stage.window) == box and min(box.w, box.h) > 0 for box in named), group
