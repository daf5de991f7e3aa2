"""The controls that settings make."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any

from game.common.model.settings import Amount, Choice, Layers, Setting
from game.text.language import _, short
from game.ui.controls import SLIDER, Button, Slider, Style, Switch
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box
from game.ui.layout import Node, Row
from game.ui.screen import Host


def bare_slider(setting: Setting) -> Slider[Any]:
    assert isinstance(setting, Amount)
    return Slider(
        setting.name,
        lambda: setting.title,
        setting.stops,
        setting.get,
        setting.set,
        setting.show,
        _(setting.help),
    )


def slider(setting: Setting) -> Node:
    return bare_slider(setting).fitted(lambda box: Box.around(box.centre, box.w, SLIDER)).tall(SLIDER)


def switch(setting: Setting) -> Node:
    return Switch(setting.name, setting.title, setting.get, setting.set, _(setting.help)).tall(FINGER)


def lit_button(setting: Setting, **look: Any) -> Button:
    """A toggle as a button that is lit while it is on."""
    return Button(
        setting.name,
        setting.title,
        lambda: setting.set(not setting.get()),
        _(setting.help),
        selected=setting.get,
        **look,
    )


def option_buttons(setting: Setting, size: float = 14, style: Style = "plain") -> list[Button]:
    """Of which one is lit."""
    assert isinstance(setting, Choice)

    def button(value: object, label: str, help: str) -> Button:
        name, choose = f"{setting.name}.{value}", partial(setting.set, value)
        return Button(
            name, _(label), choose, _(help), selected=lambda: setting.get() == value, size=size, style=style
        )

    return [button(value, *words) for value, words in setting.options.items()]


def choice(setting: Setting, shares: Sequence[float] = (), gap: float = 4, size: float = 14) -> Node:
    buttons = zip(option_buttons(setting, size), chain(shares, repeat(1)), strict=False)
    return Row(*(button.share(share) for button, share in buttons), gap=gap).tall(FINGER)


def layers_button(host: Host, setting: Setting, comma: str = ",") -> Node:
    assert isinstance(setting, Layers)

    def written() -> str:
        return comma.join(map(str, setting.get()))

    def ask() -> None:
        Prompt(host, _(setting.prompt), written(), lambda text: setting.set(setting.from_text(text))).ask()

    return Button(setting.name, lambda: short(written(), 18) or _("none"), ask, _(setting.help), size=17)
