"""Where people keep their files, and which folder they chose last."""

import ctypes
import os
import string
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

import msgspec
import platformdirs

from game.errors import UserError, naming
from game.storage.folders import data_folder
from game.storage.saves import SaveKind
from game.text.language import _

_MOUNTS = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*", "mnt/*")


class _Chosen(msgspec.Struct, frozen=True):
    """Percent-encoded, since a name may be in any encoding. Empty, it is the user's own list of saves."""

    folder: str = ""


_KIND = SaveKind("folder", _Chosen, largest=1_000_000)


def usual_folders() -> dict[str, Path]:
    folders = {
        _("Documents"): platformdirs.user_documents_path(),
        _("Desktop"): platformdirs.user_desktop_path(),
        _("Downloads"): platformdirs.user_downloads_path(),
        _("Home folder"): Path.home(),
    }
    with suppress(OSError):
        if Path.cwd() not in folders.values():
            folders[_("Current folder")] = Path.cwd()
    return {name: path for name, path in folders.items() if os.path.isdir(path)}  # noqa: PTH112


def drives() -> list[Path]:
    """Disks, USB sticks and network drives."""
    if sys.platform == "win32":
        # Looking at each letter would wait for every network drive that is away.
        present = ctypes.windll.kernel32.GetLogicalDrives()
        return [
            Path(f"{letter}:/") for bit, letter in enumerate(string.ascii_uppercase) if present >> bit & 1
        ]
    mounted = (path for pattern in _MOUNTS for path in sorted(Path("/").glob(pattern)))
    return [*filter(os.path.ismount, mounted), Path("/")]


def show_folder(folder: Path) -> None:
    """In the system's file manager. It is made if it is not there yet."""
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        _launch(folder.absolute())
    except OSError as error:
        raise UserError(
            _("No file manager could be started. The folder is {folder}").format(folder=folder)
        ) from error


def _launch(folder: Path) -> None:
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        program = "open" if sys.platform == "darwin" else "xdg-open"
        subprocess.Popen([program, folder], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def last_folder() -> Path | None:
    """Nothing if it has gone, as a USB stick may."""
    with suppress(UserError):
        chosen = os.fsdecode(unquote_to_bytes(_KIND.read(data_folder() / "folder.json").folder))
        return Path(chosen) if os.path.isdir(chosen) else None  # noqa: PTH112
    return None


def remember_folder(folder: Path | None) -> None:
    # A full home disk must not stop anyone from saving elsewhere.
    with suppress(UserError):
        _KIND.write(data_folder() / "folder.json", _Chosen(quote(os.fsencode(folder or ""))))
