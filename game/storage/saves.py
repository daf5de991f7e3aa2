"""Saved documents: versioned JSON, checked against a msgspec type before anything is used."""

import io
import os
import re
import stat
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import unquote

import msgspec

from game.errors import UserError
from game.storage.folders import as_file_name, data_folder, write_whole
from game.text.language import _

D = TypeVar("D")

LONGEST_NAME = 40
KEPT_ON_CLOSING = 10
_FORMAT = "neuron-park/"


class _Envelope(msgspec.Struct):
    format: str = ""
    version: int = 0
    content: msgspec.Raw = msgspec.Raw(b"null")


@dataclass(frozen=True)
class Saved:
    """A file in the list of saves. One without a `name` was kept when the window closed."""

    name: str
    path: Path
    when: datetime


@dataclass(frozen=True)
class SaveKind(Generic[D]):
    """One kind of document. `migrations[n]` turns the content of version n into that of version n + 1."""

    name: str
    document: type[D]
    version: int = 1
    largest: int = 20_000_000
    migrations: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)

    def encode(self, document: D) -> bytes:
        envelope = {"format": _FORMAT + self.name, "version": self.version, "content": document}
        return msgspec.json.encode(envelope) + b"\n"

    def write(self, path: Path, document: D) -> None:
        content = self.encode(document)
        if len(content) > self.largest:
            raise UserError(f"{path.name}: {self._too_large()}")
        write_whole(path, content)

    def read(self, path: Path) -> D:
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise UserError(_("this is a folder or a device, not a file."))
            if status.st_size > self.largest:
                raise UserError(self._too_large())
            if not status.st_size:
                raise UserError(_("the file is empty."))
            return self._decode(path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            cause = error.strerror
        except UserError as error:
            cause = str(error)
        except msgspec.ValidationError as error:
            detail = re.sub(r" - at `\$\.?", " in `", str(error))
            cause = _("the file is damaged: {cause}.").format(cause=detail)
        except UnicodeDecodeError:
            cause = _("this is not a Neuron Park file, or it is not UTF-8 text any more.")
        except (msgspec.DecodeError, RecursionError):
            cause = _("this is not a Neuron Park file, or it is damaged: it is not complete JSON.")
        raise UserError(f"{path.name or path}: {cause}")

    def is_in(self, path: Path) -> bool:
        """Whether the file begins as one of this kind."""
        with suppress(OSError, ValueError), path.open("rb") if path.is_file() else io.BytesIO() as file:
            return f'"{_FORMAT}{self.name}"'.encode() in file.read(200)
        return False

    def _too_large(self) -> str:
        return _("such a file may be {size} MB at most.").format(size=self.largest // 1_000_000)

    def _decode(self, text: str) -> D:
        try:
            envelope = msgspec.json.decode(text, type=_Envelope)
        except msgspec.ValidationError:
            envelope = _Envelope()
        if not envelope.format.startswith(_FORMAT) or envelope.version < 1:
            raise UserError(_("this is not a Neuron Park file."))
        if (found := envelope.format.removeprefix(_FORMAT)) != self.name:
            message = _("this file is of the kind “{found}”, and this needs the kind “{wanted}”.")
            raise UserError(message.format(found=found[:40], wanted=self.name))
        if envelope.version > self.version:
            raise UserError(_("a newer Neuron Park saved this. Update the program to open it."))
        if envelope.version == self.version:
            return msgspec.json.decode(envelope.content, type=self.document)
        content = msgspec.json.decode(envelope.content)
        try:
            for version in range(envelope.version, self.version):
                content = self.migrations[version](content)
        except (LookupError, TypeError, AttributeError) as error:
            message = _("the file is damaged: it is not as version {version} wrote it.")
            raise UserError(message.format(version=envelope.version)) from error
        return msgspec.convert(content, self.document)

    # The user's own list

    @property
    def folder(self) -> Path:
        return data_folder() / "saves" / self.name

    def path_for(self, name: str) -> Path:
        """Where a save of this name is, or would be."""
        name = tidy(name)
        if not 0 < len(name) <= LONGEST_NAME:
            raise UserError(_("A name needs 1 to {most} characters.").format(most=LONGEST_NAME))
        # The prefix keeps names such as "..", ".hidden" and Windows's "CON" harmless.
        return self._named(name) or self.folder / f"{self.name} - {as_file_name(name)}.json"

    def find(self, name_or_file: str) -> Path:
        """A file if there is one, and otherwise the save of that name."""
        is_file = os.path.isfile(name_or_file)  # noqa: PTH113
        return Path(name_or_file) if is_file else self._named(name_or_file) or Path(name_or_file)

    def _named(self, name: str) -> Path | None:
        """Letter case makes no difference, as on many disks."""
        wanted = tidy(name).casefold()
        paths = (saved.path for saved in self.saves() if wanted and saved.name.casefold() == wanted)
        return next(paths, None)

    def saves(self) -> list[Saved]:
        """Newest first."""
        found = []
        for folder in (self.folder, self._kept):
            with suppress(OSError):
                for path in folder.glob("[!.]*.json"):
                    name = tidy(unquote(path.stem.removeprefix(f"{self.name} - "))) or path.stem
                    with suppress(OSError):
                        when = datetime.fromtimestamp(path.stat().st_mtime)
                        found.append(Saved(name if folder == self.folder else "", path, when))
        return sorted(found, key=lambda saved: (saved.when, saved.path), reverse=True)

    @property
    def _kept(self) -> Path:
        return self.folder / "kept"

    def keep(self, document: D) -> None:
        """Keep unsaved work. Several are kept, so passing over an offer loses nothing."""
        newest = self._kept / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}.json"
        self.write(newest, document)
        # The new one stays even where the clock has been set back.
        older = [saved.path for saved in self.saves() if not saved.name and saved.path != newest]
        for path in older[KEPT_ON_CLOSING - 1 :]:
            with suppress(OSError):
                path.unlink()

    def last_kept(self) -> Saved | None:
        return next((saved for saved in self.saves() if not saved.name), None)


def tidy(name: str) -> str:
    """A name as it is listed: single spaces, and accents composed, which some disks take apart."""
    return unicodedata.normalize("NFC", " ".join(name.split()))
