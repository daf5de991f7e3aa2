"""What a user chooses about the whole program: language, colours, motion, sound and depth."""

from collections.abc import Callable, Sequence

import msgspec

from game.common.model.settings import Choice, Toggle
from game.common.view.controls import option_buttons, switch
from game.errors import UserError
from game.shell.config import ThemeName
from game.storage.folders import data_folder
from game.storage.saves import SaveKind
from game.text.language import ENGLISH, N_, _, languages
from game.ui.dialogs import Dialog
from game.ui.layout import Column, Grid, Node, Space
from game.ui.screen import Host
from game.ui.widget import Label


class Preferences(msgspec.Struct, frozen=True):
    """No `language` means the system's."""

    language: str | None = None
    theme: ThemeName = "night"
    reduced_motion: bool = False
    inside: bool = False
    muted: bool = False


_KIND = SaveKind("preferences", Preferences, largest=1_000_000)


def saved_preferences() -> Preferences:
    try:
        return _KIND.read(data_folder() / "preferences.json")
    except UserError:
        # A few switches are quicker to set again than a message about their file is to read.
        return Preferences()


def save_preferences(preferences: Preferences) -> None:
    _KIND.write(data_folder() / "preferences.json", preferences)


_LIGHT = Toggle(
    "theme", N_("Light colours"), N_("A light look with strong contrast, for projectors and bright rooms.")
)
_CALM = Toggle("reduced_motion", N_("Less motion"), N_("Leaves out shimmer, confetti and moving scenery."))


class PreferencesDialog(Dialog):
    def __init__(
        self,
        host: Host,
        codes: Sequence[str],
        chosen: Callable[[], Preferences],
        choose: Callable[..., object],
    ) -> None:
        self._rows = -(-len(codes) // 2) if len(codes) > 1 else 0
        super().__init__(host, lambda: _("Language and look"), (460, 250 + 60 * self._rows))
        self._codes, self._chosen, self._choose = codes, chosen, choose

    def contents(self) -> Node:
        chosen = self._chosen
        options = {
            code: (languages()[code], N_("Shows everything in this language.")) for code in self._codes
        }
        language = Choice("language", "", "", options).within(chosen, self._choose)
        theme = _LIGHT.bound(
            lambda: chosen().theme == "day", lambda on: self._choose(theme="day" if on else "night")
        )
        note = "" if chosen().language == ENGLISH else _("This translation was made by a language model.")
        return Column(
            Grid(option_buttons(language, 18), 2).tall(60 * self._rows - 8) if self._rows else None,
            Label(note, 14, "quiet").tall(30),
            switch(theme).tall(52),
            switch(_CALM.within(chosen, self._choose)).tall(52),
            Space(),
        )
