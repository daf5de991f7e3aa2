"""Naming and dressing the dino."""

from collections.abc import Callable, Hashable
from functools import partial

import msgspec

from game.common.view.play import Tile
from game.errors import UserError
from game.rooms.dino.model.looks import COLOURS, WEAR, Look, Wear
from game.rooms.dino.view.art.portraits import draw_look
from game.storage.saves import LONGEST_NAME, tidy
from game.text.language import _
from game.ui.controls import Button
from game.ui.dialogs import Dialog, Prompt
from game.ui.layout import Column, Node, Row
from game.ui.screen import Host
from game.ui.widget import Drawing


class Wardrobe(Dialog):
    def __init__(
        self, host: Host, look: Callable[[], Look], dress: Callable[[Look], None], stars: int
    ) -> None:
        super().__init__(host, lambda: _("My dino"), (690, 470))
        self._look, self._dress, self._stars = look, dress, stars

    def structure(self) -> Hashable:
        return self._look()

    def _with(self, **changes: str) -> Look:
        return msgspec.structs.replace(self._look(), **changes)

    def _rename(self, text: str) -> None:
        name = tidy("".join(letter if letter.isprintable() else " " for letter in text))
        if not 0 < len(name) <= LONGEST_NAME:
            raise UserError(_("A name needs 1 to {most} characters.").format(most=LONGEST_NAME))
        self._dress(self._with(name=name))
        self.host.show_dialog(self)

    def _ask_for_name(self) -> None:
        Prompt(self.host, _("Its name"), self._look().name, self._rename, True, LONGEST_NAME).ask()

    def _put_on(self, wear: Wear) -> None:
        if self._stars < WEAR[wear][1]:
            words = _("That takes {needed} stars from missions, and you have {stars}.")
            raise UserError(words.format(needed=WEAR[wear][1], stars=self._stars))
        self._dress(self._with(wear=wear))

    def _tile(
        self, name: str, look: Look, label: str, action: Callable[[], None], locked: bool = False
    ) -> Node:
        picture, help = partial(draw_look, look=look), _("Gives your dino this look.")
        return Tile(
            self.host,
            name,
            picture,
            label,
            action,
            help,
            selected=look == self._look(),
            dim=locked,
            framed=True,
        )

    def contents(self) -> Node:
        colours = [
            self._tile(
                f"colour.{name}",
                self._with(colour=name),
                _(title),
                partial(self._dress, self._with(colour=name)),
            )
            for name, title in COLOURS.items()
        ]
        wear = []
        for name, (title, stars) in WEAR.items():
            locked = self._stars < stars
            label = f"★ {stars}" if locked else _(title)
            wear.append(
                self._tile(f"wear.{name}", self._with(wear=name), label, partial(self._put_on, name), locked)
            )
        name_tag = Drawing(
            lambda: self._look().name,
            lambda paint, box, name: paint.clipped_text(name, box, 30 if len(name) < 14 else 20, bold=True),
        )
        rename = Button(
            "rename", _("Rename"), self._ask_for_name, _("Gives your dino another name."), size=17
        )
        top = Row(
            Drawing(self._look, draw_look).wide(170),
            name_tag,
            None if self.host.is_exhibit else rename.at_most(160, 52).wide(160),
            gap=16,
        )
        return Column(top, Row(*colours).tall(112), Row(*wear).tall(112))
