"""The staff's way in: a PIN pad, and behind it the visits, the volume and the ways out."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import pygame

from game.exhibit.supervisor import RESTART, STAFF_LEFT
from game.exhibit.visits import ALL, DAYS, Visits
from game.shell.rooms import RoomInfo
from game.text.language import _
from game.text.numbers import percent, whole
from game.ui.controls import Action, Button, Slider
from game.ui.dialogs import Dialog
from game.ui.layout import Column, Grid, Node, Row
from game.ui.screen import Host
from game.ui.theme import Ink
from game.ui.widget import ENTER, Label, card, pressed

_TRIES, _LOCKED_SECONDS = 3, 30
_LONGEST = 8
_VOLUMES = tuple(tenths / 10 for tenths in range(11))


class PinLock:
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
    def __init__(self, host: Host, lock: PinLock, opened: Action) -> None:
        super().__init__(host, lambda: _("Staff PIN"), (340, 470))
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

    def contents(self) -> Node:
        *digits, zero = (
            Button(f"pin.{n}", n, partial(self._type, n), _("Types this character."), size=22)
            for n in "1234567890"
        )
        back = Button("pin.back", "⌫", self._rub_out, _("Rubs out the last character."), size=22)
        done = Button("pin.ok", _("OK"), self._submit, _("Uses what you typed."), style="main", size=20)
        return Column(
            card(
                Label(lambda: " ".join("●" * len(self._typed)), 24, align="centre"), 6, ink="background"
            ).tall(48),
            Label(self._problem, 15, "negative", align="centre").tall(30),
            Grid([*digits, back, zero, done], 3),
            gap=4,
        )


def _minutes(seconds: float | None) -> str:
    return "–" if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))


class StaffPanel(Dialog):
    """`leave` is given the program's exit status."""

    def __init__(
        self,
        host: Host,
        visits: Visits,
        offered: Sequence[RoomInfo],
        set_volume: Callable[[float], object],
        leave: Callable[[int], object],
    ) -> None:
        super().__init__(host, lambda: _("Visits"), (940, 560))
        self._visits, self._offered, self._set_volume, self._leave = visits, offered, set_volume, leave

    def _table(self) -> Node:
        """A column for each day, so that the rooms' names fit an upright screen too."""
        days = dict(list(self._visits.by_day().items())[::-1][:DAYS])

        def row(title: str, cells: Iterable[str], ink: Ink = "text") -> Node:
            labels = [Label(words, 15, ink, align="right") for words in cells]
            return Row(Label(title, 15, "quiet").wide(124), Grid(labels, DAYS, 4, down=1))

        names = {ALL: _("All"), **{info.name: _(info.tab) for info in self._offered}}
        rows = [
            row(_("Day"), days, "quiet"),
            *(
                row(title, (whole(counts.get(name, 0)) for counts in days.values()))
                for name, title in names.items()
            ),
            row(_("Median length"), (_minutes(self._visits.median_seconds(day)) for day in days)),
        ]
        return Grid(rows, 1, 0, down=max(len(rows), 8))

    def contents(self) -> Node:
        median = _("Median length of a visit on these days: {minutes} min").format(
            minutes=_minutes(self._visits.median_seconds())
        )
        volume = Slider(
            "staff.volume",
            _("Volume"),
            _VOLUMES,
            lambda: self.host.speaker.loudest,
            self._set_volume,
            percent,
            _("The loudest that visitors will hear it."),
        )
        leave = Button(
            "staff.leave",
            _("End the exhibit"),
            partial(self._leave, STAFF_LEFT),
            _("Closes the program."),
            size=17,
        )
        help = _("Starts the program afresh, and reads its settings file again.")
        restart = Button("staff.restart", _("Restart"), partial(self._leave, RESTART), help, size=17)
        stay = Button(
            "staff.stay", _("Go on"), self.close, _("Closes this and changes nothing."), style="main", size=17
        )
        return Column(
            self._table(),
            Label(median, 17, bold=True, name="staff.median").tall(28),
            volume.tall(56),
            Row(leave, restart, stay).tall(52),
            gap=14,
        )
