"""The user's data folder, and writing to it without ever leaving half a file."""

import os
import re
import secrets
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

from game.errors import UserError, naming
from game.text.language import _

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def data_folder() -> Path:
    return Path(os.environ.get("NEURON_PARK_DATA") or user_data_path("neuron-park", appauthor=False))


def as_file_name(name: str) -> str:
    """A user's words as part of a file name. `urllib.parse.unquote` gives them back."""
    return re.sub(r'[\x00-\x1f/\\:*?"<>|%]', lambda match: quote(match[0], safe=""), name)


def write_whole(path: Path, content: bytes) -> None:
    """The file has either its old content or all of the new, even after a crash or on a full disk."""
    # Follow a link, or the new file would take the link's place.
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        if target.exists() and not target.is_file():
            raise OSError(0, _("it is a folder or a device"))
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        message = _("{file} could not be saved: {cause}.")
        raise UserError(message.format(file=path.name, cause=error.strerror)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while either file is open elsewhere, as in a virus scanner, which soon lets go."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def check_save_target(target: Path, source: Path | None, overwrite: bool) -> None:
    """Before a long run: `--save` may replace only an empty file, or the one that the run goes on from."""
    with naming(target):
        if target.is_dir():
            raise UserError(_("--save needs a file, and {file} is a folder.").format(file=target))
        if not target.exists():
            nearest = next(folder for folder in target.absolute().parents if folder.exists())
            if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
                raise UserError(_("{folder} is not a folder that can be written to.").format(folder=nearest))
        elif target.stat().st_size and not (
            overwrite or (source and source.exists() and target.samefile(source))
        ):
            raise UserError(_("{file} exists already. Add --overwrite to replace it.").format(file=target))


def set_aside(path: Path) -> Path:
    """For a file that cannot be read, before another takes its place. A later release may have written it."""
    return path.rename(path.with_stem(f"{path.stem} unreadable {datetime.now():%Y-%m-%d %H.%M.%S.%f}"))
