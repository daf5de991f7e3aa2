"""Reading and writing picture files."""

import io
import warnings
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.text.language import _

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
Bytes = NDArray[np.uint8]
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_MOST_PIXELS = 64_000_000


def holds_drawings(folder: Path) -> bool:
    """Whether it is a folder with pictures in its subfolders."""
    with suppress(OSError, ValueError):
        return any(path.suffix.lower() in PICTURE_SUFFIXES for path in islice(folder.glob("*/*"), 1000))
    return False


def _in_eight_bits(picture: "Image") -> "Image":
    """Converting would clip deeper greys. They may run from 0 to 1, or to any larger number."""
    from PIL import Image

    if picture.mode != "F" and not picture.mode.startswith("I"):
        return picture
    grey = np.nan_to_num(np.asarray(picture, np.float32), posinf=0).clip(0)
    white = 65535 if picture.mode.startswith("I;16") else float(grey.max()) or 1
    return Image.fromarray((grey / white * 255).astype(np.uint8))


def read_picture(file: Path | BinaryIO, side: int) -> "Image":
    """In RGBA, upright as a camera meant it, and with its shorter side shrunk to about `side`."""
    from PIL import Image, ImageOps

    name = f"{file.name}: " if isinstance(file, Path) else ""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as picture:
            picture.draft(None, (side, side))
            if picture.width * picture.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(picture)
            return _in_eight_bits(upright).convert("RGBA").reduce(max(1, min(upright.size) // side))
    except Image.DecompressionBombError as error:
        raise UserError(name + _("a picture may have 64 million pixels at most.")) from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or _(
            "this is not a whole picture in PNG, JPEG, WebP, GIF, BMP or TIFF."
        )
        raise UserError(name + cause) from error


def as_png(pixels: Bytes, dots_an_inch: int = 96) -> bytes:
    from PIL import Image

    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG", compress_level=1, dpi=(dots_an_inch,) * 2)
    return file.getvalue()
