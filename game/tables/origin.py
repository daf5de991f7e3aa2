"""Where a table was found in its file, so that this can be shown and corrected."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.errors import UserError


class Hints(NamedTuple):
    """What the user says about where the table is. A `header` of 0 is none."""

    sheet: str | None = None
    header: int | None = None
    encoding: str | None = None
    skips_ragged: bool = False
    keeps_footer: bool = False
    # Names that the header should have.
    expects: tuple[str, ...] = ()


NO_HINTS = Hints()


class Skipped(NamedTuple):
    """A line of the file that is no row of the table."""

    line: int
    why: Literal["title", "header", "note", "ragged", "total", "footer"]
    text: str


class Source(NamedTuple):
    """A file's name and bytes, to read again in another way. Pasted text has no name."""

    name: str
    content: bytes


@dataclass(frozen=True, eq=False)
class Origin:
    """`header` is the line with the names, 0 if there is none, and None for a table that came from no file.
    `top` has the first lines, among which another header can be chosen."""

    source: Source | None = None
    hints: Hints = NO_HINTS
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    header: int | None = None
    top: tuple[tuple[int, str], ...] = ()
    skipped: tuple[Skipped, ...] = ()
    # Why the target is the target, untranslated.
    why_target: str = ""


class Refusal(UserError):
    """`options` are those of the command line that get past it."""

    def __init__(self, message: str, *options: str) -> None:
        super().__init__(message)
        self.options = options


class Ragged(Refusal):
    """A row with too few or too many cells."""
