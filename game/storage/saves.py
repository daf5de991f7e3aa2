"""Saved documents: versioned JSON, checked against a msgspec type before anything is used."""

import codecs
import io
import os
import re
import stat
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any, Generic, TypeVar, cast
from urllib.parse import unquote

import msgspec

from game.errors import UserError
from game.storage.folders import as_file_name, data_folder, write_whole
from game.text.language import _

D = TypeVar("D")

LONGEST_NAME = 40
MOST_INSTRUCTIONS, LONGEST_INSTRUCTION = 8, 200
# JSON holds no NUL.
HOLE: Any = msgspec.Raw(b"\0")
_FORMAT = "neuron-park/"
_NAMED, _GLANCE = re.compile(rb'"format"\s*:\s*"neuron-park\\?/([a-z]+)"'), 200


class _Envelope(msgspec.Struct):
    format: str = ""
    version: int = 0
    content: msgspec.Raw = msgspec.Raw(b"null")


class _Current(msgspec.Struct, Generic[D]):
    format: str
    version: int
    content: D


class _HandedOut(msgspec.Struct):
    assignment: str = ""


@dataclass(frozen=True)
class Saved:
    """A file in the list of saves. One without a `name` is unsaved work that was kept."""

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

    def encode(self, document: D, instructions: str = "") -> bytes:
        head = {"format": _FORMAT + self.name, "version": self.version}
        assignment = {"assignment": instructions} if instructions else {}
        return msgspec.json.encode({**head, **assignment, "content": document}) + b"\n"

    def encode_around(self, hollow: D, parts: Iterable[bytes], instructions: str) -> bytes:
        """For a large document. Its `parts` are JSON already, and each takes the place of a `HOLE`. Encoding
        them would stop the window's thread, and joining bytes does not."""
        first, *rest = SaveKind.encode(self, hollow, instructions).split(bytes(HOLE))
        return b"".join([first, *chain.from_iterable(zip(parts, rest, strict=True))])

    def write(self, path: Path, document: D, instructions: str = "") -> None:
        content = self.encode(document, instructions)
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
            return self._decode(_json_bytes(path))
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

    def _too_large(self) -> str:
        return _("such a file may be {size} MB at most.").format(size=self.largest // 1_000_000)

    def _decode(self, text: bytes) -> D:
        """A sound file of today's version is gone through once. Only another needs a closer look."""
        with suppress(msgspec.ValidationError):
            whole = msgspec.json.decode(text, type=_Current[self.document])  # type: ignore[name-defined]
            if (whole.format, whole.version) == (_FORMAT + self.name, self.version):
                return cast(D, whole.content)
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
        return saves_folder(self.name)

    def path_for(self, name: str, folder: Path | None = None) -> Path:
        """Where a save of this name is, or would be. Without a `folder`, among the user's own."""
        file = named_file(self.name, name, ".json")
        return folder / file if folder else self._named(name) or self.folder / file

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
        """The named ones, newest first."""
        return listed(self.folder, self.name_of)

    def name_of(self, path: Path) -> str:
        return tidy(unquote(path.stem.removeprefix(f"{self.name} - "))) or path.stem


def _json_bytes(path: Path) -> bytes:
    """They stay bytes, since making a text of a large file would hold up the window's thread."""
    content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    if not content.isascii():
        # Raises for what is no UTF-8.
        content.decode()
    return content


def listed(folder: Path, name_of: Callable[[Path], str]) -> list[Saved]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in folder.glob("[!.]*.json"):
            with suppress(OSError):
                found.append(Saved(name_of(path), path, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda saved: (saved.when, saved.path), reverse=True)


def saves_folder(kind: str) -> Path:
    return data_folder() / "saves" / kind


def kind_of(path: Path) -> str:
    """What a saved file says that it holds, or nothing. A tool that sorts keys moves that to the end."""
    with suppress(OSError, ValueError), path.open("rb") if path.is_file() else io.BytesIO() as file:
        head = file.read(_GLANCE)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _GLANCE))
        if head.lstrip(codecs.BOM_UTF8).lstrip().startswith(b"{") and (
            found := _NAMED.search(head + file.read())
        ):
            return found[1].decode()
    return ""


def instructions_of(path: Path) -> str:
    """The steps that a save carries, one a line. The rest of it is skipped."""
    try:
        content = _json_bytes(path)
        text = msgspec.json.decode(content, type=_HandedOut).assignment if b'"assignment"' in content else ""
    except msgspec.ValidationError as error:
        raise UserError(
            _("{file}: its instructions are not one piece of text.").format(file=path.name)
        ) from error
    except (OSError, ValueError, RecursionError):
        # Reading the document reports these.
        return ""
    steps = [step for line in text.splitlines() if (step := " ".join(line.split()))]
    if len(steps) > MOST_INSTRUCTIONS or any(len(step) > LONGEST_INSTRUCTION for step in steps):
        words = _("{file}: instructions may have {most} lines of {longest} characters at most.")
        raise UserError(words.format(file=path.name, most=MOST_INSTRUCTIONS, longest=LONGEST_INSTRUCTION))
    return "\n".join(steps)


def named_file(kind: str, name: str, suffix: str) -> str:
    if not 0 < len(tidy(name)) <= LONGEST_NAME:
        raise UserError(_("A name needs 1 to {most} characters.").format(most=LONGEST_NAME))
    # The prefix keeps names such as "..", ".hidden" and Windows's "CON" harmless.
    return f"{kind} - {as_file_name(tidy(name))}{suffix}"


def tidy(name: str) -> str:
    """A name as it is listed: single spaces, and accents composed, which some disks take apart."""
    return unicodedata.normalize("NFC", " ".join(name.split()))
