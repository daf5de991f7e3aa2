"""What a user chooses about the whole program: language, colours and motion."""

from collections.abc import Callable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from game.config import ThemeName
from game.errors import UserError
from game.files.folders import data_folder
from game.files.saves import SaveKind
from game.language import ENGLISH, _, languages
from game.ui.controls import Switch, choice
from game.ui.dialogs import Dialog
from game.ui.geometry import Box, Column
from game.ui.screen import Host
from game.ui.widget import Label, Widget


class Preferences(msgspec.Struct, frozen=True):
    """No `language` means the system's."""

    language: str | None = None
    theme: ThemeName = "night"
    reduced_motion: bool = False


_KIND = SaveKind("preferences", Preferences, largest=1_000_000)


def saved_preferences() -> Preferences:
    try:
        return _KIND.read(data_folder() / "preferences.json")
    except UserError:
        # Three switches are quicker to set again than a message about their file is to read.
        return Preferences()


def save_preferences(preferences: Preferences) -> None:
    _KIND.write(data_folder() / "preferences.json", preferences)


class PreferencesDialog(Dialog):
    def __init__(
        self,
        host: Host,
        codes: Sequence[str],
        chosen: Callable[[], Preferences],
        choose: Callable[[Preferences], object],
    ) -> None:
        self._rows = -(-len(codes) // 2) if len(codes) > 1 else 0
        super().__init__(host, "", (460, 250 + 60 * self._rows))
        self._codes, self._chosen, self._choose = codes, chosen, choose

    def _set(self, **changes: object) -> None:
        self._choose(replace(self._chosen(), **changes))

    def build(self, area: Box) -> Iterator[Widget]:
        self.title = _("Language and look")
        return super().build(area)

    def contents(self, box: Box) -> Iterator[Widget]:
        column, chosen = Column(box), self._chosen
        if self._rows:
            options = {
                code: (languages()[code], _("Shows everything in this language.")) for code in self._codes
            }
            cells = column.take(60 * self._rows - 8).grid(2, self._rows)
            yield from choice(
                "language",
                cells,
                options,
                lambda: chosen().language or ENGLISH,
                lambda code: self._set(language=code),
                18,
            )
        note = "" if chosen().language == ENGLISH else _("This translation was made by a language model.")
        yield Label(column.take(30), note, 14, "quiet")
        yield Switch(
            "theme",
            column.take(52),
            _("Light colours"),
            lambda: chosen().theme == "day",
            lambda on: self._set(theme="day" if on else "night"),
            _("A light look with strong contrast, for projectors and bright rooms."),
        )
        yield Switch(
            "reduced_motion",
            column.take(52),
            _("Less motion"),
            lambda: chosen().reduced_motion,
            lambda on: self._set(reduced_motion=on),
            _("Leaves out shimmer, confetti and moving scenery."),
        )
