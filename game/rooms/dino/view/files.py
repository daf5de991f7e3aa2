"""Saving, opening and replacing the dino, without ever losing a trained one unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from game.common.model.keeper import Draft
from game.common.view.saver import Saver
from game.common.view.summary import Summary
from game.rooms.dino.model.looks import Look
from game.rooms.dino.model.saving import DINOS, SavedDino, read_trained
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.model.worlds import WORLDS
from game.rooms.dino.view.art.portraits import draw_look
from game.storage.saves import LONGEST_NAME, Saved
from game.text.language import _, printable, readable
from game.text.numbers import whole
from game.ui.dialogs import ListDialog, Question
from game.ui.screen import Host


def summary(path: Path) -> Summary:
    """The dino's portrait, name and records."""
    saved, notes = DINOS.read(path), []
    if saved.brain and (level := saved.brain.passed.get(saved.settings.world)):
        notes.append(f"{_(WORLDS[saved.settings.world].title)} {level}")
    if saved.brain and (metres := max(saved.brain.story.furthest.values(), default=0)):
        notes.append(f"{whole(metres)} m")
    look = saved.look or Look()
    return Summary(partial(draw_look, look=look), look.name * (look.name != Look().name), tuple(notes))


class DinoFiles(Saver[SavedDino]):
    def __init__(self, host: Host, model: DinoTrainer, show: Callable[[], object]) -> None:
        """`show` brings free training to the front, once a dino has been opened."""
        super().__init__(host, DINOS, summary)
        self._model, self._show = model, show

    def save_now(self, with_brain: bool) -> None:
        self.save(SavedDino.of(self._model.dino, with_brain), is_whole=with_brain)

    def saved(self, draft: Draft[SavedDino] | None) -> None:
        super().saved(draft)
        if draft:
            self._model.mark_saved()

    def draft(self) -> Draft[SavedDino] | None:
        dino = self._model.dino
        if not self._model.unsaved:
            return None
        document = partial(SavedDino.of, dino, dino.trained)
        return Draft.of(dino, (dino.version, dino.built), sum(dino.records.values()), document)

    def open(self, path: Path) -> None:
        """A dino that was never given a name is called what it was saved as."""
        saved = DINOS.read(path)
        self.load(saved)
        self.name_after(path)
        if (saved.look or Look()).name == Look().name and (name := printable(self.name).strip()):
            self._model.dino.look = msgspec.structs.replace(self._model.dino.look, name=name)

    def keep_aside(self) -> None:
        """Another dino is about to take this one's place."""
        if self.keeper.keep():
            self._host.notify(_("The dino you had before is in the Open list, under “Kept for you”."))

    def load(self, saved: SavedDino) -> None:
        self.keep_aside()
        self._model.load(msgspec.structs.replace(saved, look=saved.look or self._model.dino.look))
        self._show()

    def choose_rival(self) -> None:
        def race(saved: Saved) -> None:
            rival = read_trained(str(saved.path))
            rival.look = msgspec.structs.replace(
                rival.look, name=readable(saved.name)[:LONGEST_NAME] or rival.look.name
            )
            self._model.race_against(rival)

        entries = [
            self.entry(saved)._replace(choose=partial(race, saved), remove=None) for saved in DINOS.saves()
        ]
        footer = "" if entries else _("No dino is saved yet. Save one under More, in free training.")
        self._host.show_dialog(ListDialog(self._host, _("Saved dino"), entries, footer))

    def set_layers(self, hidden: tuple[int, ...]) -> None:
        if hidden != self._model.settings.hidden:
            self.ask_for_newborn(hidden)

    def ask_for_newborn(self, hidden: tuple[int, ...] | None = None) -> None:
        replace = partial(self._replace, hidden or self._model.settings.hidden)
        if self._model.dino.version == self._model.saved_version:
            return replace()
        words = _("The new dino knows nothing, and takes this one's place.")
        return self._host.show_dialog(Question(self._host, _("A new dino?"), words, _("New dino"), replace))

    def _replace(self, hidden: tuple[int, ...]) -> None:
        self.keeper.keep()
        self._model.start_afresh(hidden=hidden)
        self.name = ""
