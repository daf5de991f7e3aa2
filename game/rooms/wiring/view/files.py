"""Saving and opening circuits."""

from functools import partial

from game.common.model.keeper import Draft
from game.common.view.saver import Saver
from game.rooms.wiring.model.saving import CIRCUITS, SavedCircuit
from game.rooms.wiring.model.wiring import Wiring
from game.text.language import _
from game.ui.controls import Button
from game.ui.layout import Node
from game.ui.screen import Host


class WiringFiles(Saver[SavedCircuit]):
    def __init__(self, host: Host, model: Wiring) -> None:
        super().__init__(host, CIRCUITS)
        self._model, model.before_replacing = model, self.keeper.keep

    def draft(self) -> Draft[SavedCircuit] | None:
        model, piece = self._model, self._model.piece
        if not piece.edits:
            return None
        return Draft.of(piece, (model.version, model.rate), piece.worth, partial(SavedCircuit.of, model))

    def load(self, saved: SavedCircuit) -> None:
        self._model.set_up(saved.targets, saved.hidden, saved.values())
        self._model.set_rate(saved.rate)

    def buttons(self) -> list[Node]:
        help = _("Saves the circuit and its targets.")
        save = Button("files.save", "", lambda: self.save(SavedCircuit.of(self._model)), help, icon="save")
        return [
            save,
            Button("files.open", "", self.choose, _("Opens something that you saved."), icon="open"),
        ]
