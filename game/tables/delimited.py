"""From the bytes of a text file to its rows: the encoding, the comments, and what separates the cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from game.errors import UserError
from game.tables.cells import fold, is_number
from game.tables.layout import ARROW, Record
from game.tables.origin import Refusal
from game.text.language import _

# With more code pages on offer, one umlaut above many numbers is taken for Japanese or Cyrillic.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_COMMENT_STARTS = ("#", "%", "//", "```")
_LINES_LOOKED_AT, _LETTERS_LOOKED_AT = 300, 100_000
_SPACES, _ONE_COLUMN = " ", "\x1f"
_ATTRIBUTE = re.compile(r"(?i)\s*@attribute\s+('[^']*'|\"[^\"]*\"|[^\s{]+)")


class Text(NamedTuple):
    """The `records` are the rows that are not empty. `comments` are the lines above them."""

    records: Iterator[Record]
    delimiter: str
    comments: list[Record]


def decoded(content: bytes) -> str | None:
    """Nothing, for what is no text in a known encoding. An export may leave a stray NUL."""
    from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    # In a short file, the library may think “â‚¬” likelier than €.
    is_utf_8 = (each for each in matches if "utf_8" in each.could_be_from_charset and b"\0" not in content)
    match = next(is_utf_8, None) or matches.best()
    return (
        None
        if match is None or 200 * str(match).count("\0") > len(str(match))
        else str(match).replace("\0", " ")
    )


def text_of(content: bytes, encoding: str | None) -> str:
    try:
        text = content.decode(encoding) if encoding else decoded(content)
    except (LookupError, ValueError) as error:
        raise UserError(_("It cannot be read in the encoding {name}.").format(name=encoding)) from error
    if text is None and b"\0" in content:
        raise UserError(_("This is not a table. Save it as CSV in UTF-8, or as xlsx."))
    if text is None:
        raise Refusal(_("Its encoding is not known. Save it as CSV in UTF-8, or as xlsx."), "--encoding NAME")
    return text


def _spaced(line: str) -> str:
    return line.replace("\t", " ").strip()


def _split(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    try:
        ready = map(_spaced, lines) if delimiter == _SPACES else lines
        return list(csv.reader(ready, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def _evenness(rows: Sequence[Sequence[str]]) -> tuple[int, float]:
    """The usual number of cells, if that is more than one, and the share of the rows that have it."""
    width, count = max(Counter(map(len, rows)).most_common() or [(1, 0)], key=lambda e: e[1] * (e[0] > 1))
    return width, count / len(rows) if width > 1 else 0


def find_delimiter(lines: Sequence[str]) -> str:
    """Commas come late, since a table that is separated otherwise may use them in its numbers."""
    split = {mark: _split(lines, mark) for mark in "\t;|," + _SPACES}
    spaced = split.pop(_SPACES)
    shares = {mark: sum(len(row) > 1 for row in rows) / max(len(rows), 1) for mark, rows in split.items()}
    best = next((mark for mark, share in shares.items() if share > max(shares.values()) * 0.75), ",")
    (width, share), (spaced_width, spaced_share) = _evenness(split[best]), _evenness(spaced)
    if spaced_share < 0.6 or any(ARROW in row for row in spaced[:3]):
        return best
    if share < 0.5 or (best == "\t" and width == spaced_width and share < spaced_share):
        return _SPACES
    # Numbers in aligned columns may have a tab or decimal commas among them.
    last = spaced[len(spaced) * 3 // 4]
    are_numbers = [is_number(cell) and cell[-1] != "," for cell in last]
    if best == ",":
        return _SPACES if all(are_numbers) and spaced_width > 1 and width > 2 else best
    return _SPACES if best == "\t" and sum(are_numbers) > 2 * width and spaced_share > 0.9 else best


def _take_comments(lines: list[str]) -> list[Record]:
    """Empties the lines above the table, since a comment may hold any marks. The last may be the header."""

    def is_comment(line: str) -> bool:
        return not line.strip() or line.lstrip('" ').startswith(_COMMENT_STARTS)

    count = len(list(takewhile(is_comment, lines)))
    # Colours and ranks begin with a # too.
    if count >= len(lines) - 2:
        return []
    comments = [(number, [line]) for number, line in enumerate(lines[:count], 1) if line.strip()]
    lines[:count] = [""] * count
    return comments


def _take_attributes(lines: list[str]) -> bool:
    """Turns the declarations of an ARFF file into a header."""
    first = next(filter(str.strip, lines), "")
    if not first.lstrip().casefold().startswith("@relation"):
        return False
    end = next((k for k, line in enumerate(lines) if line.strip().casefold() == "@data"), 0)
    names = [match[1].strip("'\"") for match in map(_ATTRIBUTE.match, lines[:end]) if match]
    lines[: end + 1] = [*[""] * end, ",".join(f"'{name}'" for name in names)]
    lines[:] = ["" if line.startswith("%") else line for line in lines]
    return True


def _sample(lines: Sequence[str]) -> list[str]:
    sample: list[str] = []
    size = 0
    for line in islice(filter(str.strip, lines), _LINES_LOOKED_AT):
        if (size := size + len(line)) > _LETTERS_LOOKED_AT and len(sample) > 9:
            break
        sample.append(line)
    return sample


def split_text(text: str, expects: Sequence[str] = ()) -> Text:
    lines = text.removeprefix("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    comments = _take_comments(lines)
    quote = "'" if _take_attributes(lines) else '"'
    sample = _sample(lines)
    is_lone = len(expects) == 1 and sample and fold(sample[0].strip('" ')) == fold(expects[0])
    delimiter = _ONE_COLUMN if is_lone else find_delimiter(sample)
    if comments and quote == '"':
        number, (line,) = comments[-1]
        bare = line if line[1:2] == delimiter != _SPACES or line[0] == '"' else line.lstrip("#%/ ")
        if [len(row) for row in _split([bare], delimiter)] == [_evenness(_split(sample, delimiter))[0]]:
            lines[number - 1] = bare if line[:2] != "% " or delimiter == _SPACES else line
            comments.pop()

    def records() -> Iterator[Record]:
        ready = map(_spaced, lines) if delimiter == _SPACES else lines
        ended = (line + "\n" for line in ready)
        reader = csv.reader(ended, delimiter=delimiter, quotechar=quote, skipinitialspace=True)
        number = read = 0
        try:
            for number, cells in enumerate(reader, 1):
                if reader.line_num == len(lines) > read + 1 and cells[-1].endswith("\n"):
                    number -= 1
                    raise csv.Error
                read = reader.line_num
                if any(map(str.strip, cells)):
                    yield number, cells
        except csv.Error as error:
            message = _(
                "Row {row} has a quotation mark that is never closed, or a cell that is far too long."
            )
            raise UserError(message.format(row=number + 1)) from error

    return Text(records(), delimiter, comments)
