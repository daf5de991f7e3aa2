"""Saving, opening and replacing the dino, without ever losing a trained one unasked."""

from functools import partial

from game.common.model.keeper import Draft
from game.common.view.saver import Saver
from game.rooms.dino.model.saving import DINOS, SavedDino
from game.rooms.dino.model.trainer import DinoTrainer
from game.text.language import _
from game.ui.dialogs import Question
from game.ui.screen import Host


class DinoFiles(Saver[SavedDino]):
    def __init__(self, host: Host, model: DinoTrainer) -> None:
        super().__init__(host, DINOS)
        self._model = model

    def save_now(self, with_brain: bool) -> None:
        self.save(SavedDino.of(self._model.pupil, with_brain), is_whole=with_brain)

    def saved(self, draft: Draft[SavedDino] | None) -> None:
        super().saved(draft)
        if draft:
            self._model.saved_version = self._model.pupil.version

    def draft(self) -> Draft[SavedDino] | None:
        pupil = self._model.pupil
        if not self._model.unsaved:
            return None
        return Draft.of(pupil, pupil.version, pupil.passed, partial(SavedDino.of, pupil))

    def load(self, saved: SavedDino) -> None:
        if self.keeper.keep():
            self._host.notify(_("The dino you had before is in the Open list, under “Kept for you”."))
        self._model.load(saved)

    def set_layers(self, hidden: tuple[int, ...]) -> None:
        if hidden != self._model.settings.hidden:
            self.ask_for_newborn(hidden)

    def ask_for_newborn(self, hidden: tuple[int, ...] | None = None) -> None:
        replace = partial(self._replace, hidden or self._model.settings.hidden)
        if not self._model.unsaved:
            return replace()
        words = _("The new dino knows nothing, and takes this one's place.")
        return self._host.show_dialog(Question(self._host, _("A new dino?"), words, _("New dino"), replace))

    def _replace(self, hidden: tuple[int, ...]) -> None:
        self.keeper.keep()
        self._model.start_afresh(hidden=hidden)
        self.name = ""
