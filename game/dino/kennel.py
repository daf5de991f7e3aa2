"""Saving, opening and replacing the dino, without ever losing a trained one unasked."""

from functools import partial

from game.dino.brain import parse_layers
from game.dino.model import DinoTrainer
from game.dino.saving import DINOS, SavedDino
from game.files.save_dialogs import Saver
from game.language import _
from game.ui.dialogs import Prompt, Question
from game.ui.screen import Host


class Kennel:
    """`offer` is the dino that was kept when the window last closed."""

    def __init__(self, host: Host, model: DinoTrainer) -> None:
        self._host, self._model = host, model
        self.saver = Saver(host, DINOS, self._load)
        self.offer = DINOS.last_kept() if host.remembers else None

    @property
    def layers(self) -> str:
        return ", ".join(map(str, self._model.settings.hidden))

    def save(self, with_brain: bool) -> None:
        model, version = self._model, self._model.pupil.version

        def saved() -> None:
            if with_brain:
                model.saved_version = version

        self.saver.save(SavedDino.of(model.pupil, with_brain), saved)

    def keep(self) -> bool:
        """True if there was unsaved training, and it is now in the list of saves."""
        model = self._model
        if not (model.unsaved and self._host.remembers):
            return False
        DINOS.keep(SavedDino.of(model.pupil))
        model.saved_version = model.pupil.version
        return True

    def take_offer(self) -> None:
        offer, self.offer = self.offer, None
        if offer:
            self.saver.open(offer.path)

    def _load(self, saved: SavedDino) -> None:
        if self.keep():
            self._host.notify(_("The dino you had before is in the Open list, under “Kept for you”."))
        self._model.load(saved)
        self.offer = None

    def ask_for_layers(self) -> None:
        title = _("Hidden layers: 6, or 8,4")
        Prompt(self._host, title, self.layers, self._set_layers, longest=20).ask()

    def _set_layers(self, text: str) -> None:
        if (hidden := parse_layers(text)) != self._model.settings.hidden:
            self.ask_for_newborn(hidden)

    def ask_for_newborn(self, hidden: tuple[int, ...] | None = None) -> None:
        replace = partial(self._replace, hidden or self._model.settings.hidden)
        if not self._model.unsaved:
            return replace()
        words = _("The new dino knows nothing. What this one has learned is not saved, and will be lost.")
        return self._host.show_dialog(Question(self._host, _("A new dino?"), words, _("New dino"), replace))

    def _replace(self, hidden: tuple[int, ...]) -> None:
        self._model.start_afresh(hidden=hidden)
        self.saver.name = ""
