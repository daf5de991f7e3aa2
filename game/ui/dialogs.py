"""Cards that stand in front of a room until they are answered."""

from collections.abc import Callable, Iterator

import pygame

from game.errors import UserError
from game.language import _
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER, Box, Column
from game.ui.keypad import LETTER_KEYS, NUMBER_KEYS, TextField, keypad
from game.ui.painter import Painter
from game.ui.screen import Host, Screen
from game.ui.widget import Label, Panel, Widget, pressed


class _Veil(Widget):
    modal = True

    def draw(self, paint: Painter) -> None:
        paint.fill(self.box, "background", 0.72)


class Dialog(Screen):
    """A titled card of a given size. Subclasses fill it in `contents`. Escape closes it."""

    def __init__(self, host: Host, title: str, size: tuple[float, float]) -> None:
        self.host, self.title, self._size = host, title, size

    def contents(self, box: Box) -> Iterator[Widget]:
        raise NotImplementedError

    def close(self) -> None:
        self.host.show_dialog(None)

    def build(self, area: Box) -> Iterator[Widget]:
        card = Box.around(area.centre, *self._size)
        top, body = card.inset(20, 16).cut_top(FINGER, 8)
        corner, title = top.cut_right(FINGER, 8)
        yield _Veil(area)
        yield Panel(card.inset(-1.5), "rule", 17)
        yield Panel(card, radius=16)
        yield Label(title, self.title, 20, bold=True)
        yield from self.contents(body)
        yield Button(
            "dialog.close", corner, "", self.close, _("Closes this and changes nothing."), icon="close"
        )

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self.close()
            return True
        return False


class Prompt(Dialog):
    """Asks for a number or, with `letters`, for words. `accept` may refuse them with a `UserError`."""

    def __init__(
        self,
        host: Host,
        title: str,
        text: str,
        accept: Callable[[str], object],
        letters: bool = False,
        longest: int = 80,
    ) -> None:
        super().__init__(host, title, (680, 520) if letters else (400, 470))
        self._accept, self._keys = accept, LETTER_KEYS if letters else NUMBER_KEYS
        self._field = TextField(
            "dialog.text", _("Type here, or use the keys below."), self._submit, text, longest
        )
        self.problem = ""

    def ask(self) -> None:
        self.host.show_dialog(self)
        self.host.focus(self._field.name)

    def _submit(self) -> None:
        # Closing first lets `accept` put up a dialog of its own.
        self.close()
        try:
            self._accept(self._field.text)
        except UserError as error:
            self.problem = str(error)
            self.ask()

    def contents(self, box: Box) -> Iterator[Widget]:
        done, rest = box.cut_bottom(52, 10)
        column = Column(rest, 4)
        yield self._field.at(column.take(52))
        yield Label(column.take(38), lambda: self.problem, 14, "negative", wrap=True, name="dialog.problem")
        yield from keypad(self._field, column.rest, self._keys)
        yield Button(
            "dialog.ok", done, _("OK"), self._submit, _("Uses what you typed."), style="main", size=20
        )


class Question(Dialog):
    """Asks before something that cannot be undone."""

    def __init__(self, host: Host, title: str, words: str, yes: str, action: Action) -> None:
        super().__init__(host, title, (480, 250))
        self._words, self._yes, self._action = words, yes, action

    def _agree(self) -> None:
        self.close()
        self._action()

    def contents(self, box: Box) -> Iterator[Widget]:
        buttons, words = box.cut_bottom(52, 10)
        no, yes = buttons.columns(2)
        yield Label(words, self._words, 16, "quiet", wrap=True)
        yield Button("dialog.no", no, _("Cancel"), self.close, _("Closes this and changes nothing."))
        yield Button("dialog.yes", yes, self._yes, self._agree, self._words, style="main", size=17)
