"""Saving doodles, and reading a folder of drawings."""

from functools import partial
from pathlib import Path

from game.common.model.keeper import Draft
from game.common.model.work import Worker
from game.common.view.browser import FolderChooser
from game.common.view.saver import Saver
from game.common.view.summary import Summary
from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.drawing import Doodle
from game.rooms.doodles.model.folders import DrawingFolder, read_folder
from game.rooms.doodles.model.saving import DOODLES, SavedDoodles
from game.rooms.doodles.view.pictures import draw_thumbnail
from game.storage.places import last_folder
from game.text.language import _, ngettext, short
from game.text.numbers import whole
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.screen import Host

_NAMED = 3


def summary(path: Path) -> Summary:
    doodles = DOODLES.read(path)
    cover, count = doodles.cover(), sum(len(kind.examples) for kind in doodles.kinds)
    names = ", ".join(kind.name for kind in doodles.kinds if kind.name)
    drawings = ngettext("{count} drawing", "{count} drawings", count).format(count=whole(count))
    return Summary(partial(_draw_cover, cover) if cover else None, names, (drawings,))


def _draw_cover(cover: Doodle, paint: Painter, box: Box) -> None:
    draw_thumbnail(paint, box.inset(4), cover, "control")


class DoodleFiles(Saver[SavedDoodles]):
    def __init__(self, host: Host, model: Doodles) -> None:
        super().__init__(host, DOODLES, summary)
        self._model, model.before_replacing = model, self.keeper.keep
        self.worker = Worker(host.notify)

    def draft(self) -> Draft[SavedDoodles] | None:
        model = self._model
        version = model.kinds, None if model.owner else model.pad, model.eyes, model.classifier.is_done
        is_work = model.piece.edits and (model.pad or model.classifier.kinds)
        return Draft(model.piece, version, model.piece.worth, model.capture) if is_work else None

    def save_now(self) -> None:
        self.save_later(self._model.capture(), self.draft())

    def load(self, saved: SavedDoodles) -> None:
        self._model.load(saved)

    def choose_folder(self) -> None:
        self._host.show_dialog(
            FolderChooser(self._host, last_folder(), lambda folder: self.read(folder or DOODLES.folder))
        )

    def read(self, folder: Path) -> None:
        self._host.notify(words := _("Reading the drawings…"))
        self.worker.do(words, partial(read_folder, folder, self._host.seed), self._take_folder, is_long=True)

    def _take_folder(self, contents: DrawingFolder) -> None:
        self._model.take(contents.kinds)
        skipped = list(contents.skipped)
        names = ", ".join(short(name, 30) for name in skipped[:_NAMED]) + "…" * (len(skipped) > _NAMED)
        words = _("These could not be used as drawings ({count}): {names}").format(
            count=whole(len(skipped)), names=names
        )
        self._host.notify(words if skipped else "")
