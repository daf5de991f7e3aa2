"""The staff's way in: a PIN pad, and behind it the visit counts and the way out."""

import secrets
from collections.abc import Iterator, Sequence
from functools import partial

import pygame

from game.exhibit.visits import ALL
from game.language import _
from game.numbers import whole
from game.ui.controls import Action, Button
from game.ui.dialogs import Dialog
from game.ui.door import Door
from game.ui.geometry import Box, Column
from game.ui.screen import Host
from game.ui.widget import ENTER, Label, Widget, pressed

_TRIES, _LOCKED_SECONDS = 3, 30
_LONGEST = 8
_DAYS = 7


class Lock:
    """It outlasts the idle reset, so that waiting for one gains no tries."""

    def __init__(self, pin: str) -> None:
        self._pin, self._failures = pin, 0
        self.closed_for = 0.0

    def tick(self, seconds: float) -> None:
        self.closed_for = max(self.closed_for - seconds, 0)

    def opens(self, guess: str) -> bool:
        if self.closed_for:
            return False
        self._failures = 0 if secrets.compare_digest(guess, self._pin) else self._failures + 1
        if self._failures >= _TRIES:
            self.closed_for = _LOCKED_SECONDS
        return not self._failures


class PinPad(Dialog):
    def __init__(self, host: Host, lock: Lock, opened: Action) -> None:
        super().__init__(host, _("Staff PIN"), (340, 470))
        self._lock, self._opened = lock, opened
        self._typed, self._was_wrong = "", False

    def _type(self, digit: str) -> None:
        self._typed, self._was_wrong = (self._typed + digit)[:_LONGEST], False

    def _rub_out(self) -> None:
        self._typed = self._typed[:-1]

    def _submit(self) -> None:
        guess, self._typed = self._typed, ""
        self._was_wrong = not self._lock.opens(guess)
        if not self._was_wrong:
            self._opened()

    def _problem(self) -> str:
        if self._lock.closed_for:
            return _("Too many tries. Wait {seconds} s.").format(seconds=whole(self._lock.closed_for + 0.5))
        return _("That is not the PIN.") if self._was_wrong else ""

    def key(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT and event.text.isascii() and event.text.isdigit():
            self._type(event.text)
        elif pressed(event, *ENTER):
            self._submit()
        elif pressed(event, pygame.K_BACKSPACE):
            self._rub_out()
        return super().key(event)

    def contents(self, box: Box) -> Iterator[Widget]:
        column = Column(box, 4)
        yield Label(column.take(48), lambda: " ".join("●" * len(self._typed)), 24, align="centre")
        yield Label(column.take(30), self._problem, 15, "negative", align="centre")
        *digits, back, zero, done = column.rest.grid(3, 4)
        for cell, digit in zip((*digits, zero), "1234567890", strict=True):
            yield Button(
                f"pin.{digit}", cell, digit, partial(self._type, digit), _("Types this character."), size=22
            )
        yield Button("pin.back", back, "⌫", self._rub_out, _("Rubs out the last character."), size=22)
        yield Button("pin.ok", done, _("OK"), self._submit, _("Uses what you typed."), style="main", size=20)


class StaffPanel(Dialog):
    def __init__(
        self, host: Host, days: dict[str, dict[str, int]], doors: Sequence[Door], leave: Action
    ) -> None:
        super().__init__(host, _("Visits"), (860, 440))
        self._days, self._doors, self._leave = days, doors, leave

    def contents(self, box: Box) -> Iterator[Widget]:
        buttons, table = box.cut_bottom(52, 16)
        names = {ALL: _("All"), **{door.name: _(door.tab) for door in self._doors}}
        days = list(self._days.items())[::-1][:_DAYS]
        rows = [[day, *(whole(counts.get(name, 0)) for name in names)] for day, counts in days]
        for index, (row, texts) in enumerate(
            zip(table.rows(_DAYS + 1, 0), [[_("Day"), *names.values()], *rows], strict=False)
        ):
            for place, (cell, words) in enumerate(zip(row.columns(len(texts)), texts, strict=True)):
                yield Label(cell, words, 15, "text" if index else "quiet", align="right" if place else "left")
        leave, stay = buttons.columns(2)
        yield Button(
            "staff.leave", leave, _("End the exhibit"), self._leave, _("Closes the program."), size=17
        )
        yield Button(
            "staff.stay",
            stay,
            _("Go on"),
            self.close,
            _("Closes this and changes nothing."),
            style="main",
            size=17,
        )
