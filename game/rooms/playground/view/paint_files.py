"""Saving a painting, and writing it out as a picture."""

from collections.abc import Callable

from PIL import Image

from game.common.model.keeper import Draft
from game.common.view.saver import Saver
from game.errors import UserError
from game.rooms.playground.model.paint import PAINTINGS, Paint, SavedPainting
from game.rooms.playground.view import summaries
from game.storage.pictures import PICTURE_SUFFIXES, as_png
from game.text.language import _
from game.ui.screen import Host

# Loading Pillow's formats at the first save would hold up a frame.
Image.preinit()


class PaintFiles(Saver[SavedPainting]):
    suffixes = (".json", *PICTURE_SUFFIXES)

    def __init__(self, host: Host, model: Paint) -> None:
        super().__init__(host, PAINTINGS, summaries.of_painting)
        self._model, model.before_replacing = model, self.keeper.keep

    def _capture(self) -> Callable[[], SavedPainting]:
        pixels = self._model.artwork.pixels.copy()
        return lambda: SavedPainting(as_png(pixels))

    def draft(self) -> Draft[SavedPainting] | None:
        piece, artwork = self._model.piece, self._model.artwork
        is_work = piece.edits and not artwork.is_blank
        return Draft(piece, artwork.version, piece.worth, self._capture) if is_work else None

    def save_now(self) -> None:
        self.save_later(self._capture(), self.draft())

    def export_picture(self) -> None:
        if self._model.artwork.is_blank:
            raise UserError(_("Paint something first, or pick a picture."))
        self.export(".png", self._model.side_by_side)

    def load(self, saved: SavedPainting) -> None:
        self._model.load(saved)
