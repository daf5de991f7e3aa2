"""Finding the table among a file's rows: which one names the columns, and where the data begins and ends."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.tables.cells import fold, is_gap_among_numbers, is_number, says_missing
from game.tables.origin import Hints

# A row's number in its file, and its cells.
Record = tuple[int, list[str]]
ARROW = ">"
# A number, a date or an amount with its unit begins like this.
_FIGURE = re.compile(r"[-+−–(<~]?[$€£¥]?\s?[.,]?\d[^\s]*( .{0,12})?$|\d.*\d$")
_YEAR = re.compile(r"(1[89]|20)\d\d\b.*")
_MOST_HEADER_ROWS, _FEWEST_TO_JUDGE = 4, 8


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) + (ARROW in cell) for cell in cells)


def usual_fill(records: Sequence[Record]) -> int:
    counts = Counter(_filled(cells) for _line, cells in records[::-1])
    # Many lines of notes may stand around a short table.
    return max(counts, key=lambda filled: counts[filled] * (4 if filled > 1 else 1))


class Body:
    """What the rows of a table are like, so that one that is unlike them can be told."""

    def __init__(self, records: Sequence[Record]) -> None:
        usual = usual_fill(records)
        self.least = max(min(usual, 2), usual - 1 - usual // 4)
        self._rows = [[cell.strip() for cell in cells] for _line, cells in records if self.is_wide(cells)]
        self.width = Counter(map(len, self._rows[::-1])).most_common(1)[0][0]
        rows = [row for row in self._rows if len(row) == self.width]
        self._counts = [Counter(column) for column in zip(*rows, strict=True)]
        # The columns of figures, and those in which a few words keep coming back.
        self.figures, self.repeating = [], []
        for index, column in enumerate(zip(*rows[min(len(rows) // 2, 30) :][:40], strict=True)):
            cells = [cell for cell in column if not is_gap_among_numbers(cell)]
            if 2 * sum(bool(_FIGURE.match(cell)) for cell in cells) > len(cells):
                self.figures.append(index)
            elif len(rows) >= _FEWEST_TO_JUDGE and 2 * len(self._counts[index]) <= len(rows):
                self.repeating.append(index)

    def is_wide(self, cells: Sequence[str]) -> bool:
        return _filled(cells) >= self.least

    def _at(self, cells: Sequence[str], places: Sequence[int]) -> list[tuple[int, str]]:
        found = ((index, cells[index].strip()) for index in places if index < len(cells))
        return [(index, cell) for index, cell in found if not is_gap_among_numbers(cell)]

    def figures_and_words(self, cells: Sequence[str]) -> tuple[int, int]:
        """How many of each the row has in the columns of figures. A word that recurs there is a gap."""
        found = self._at(cells, self.figures)
        words = [(index, cell) for index, cell in found if not _FIGURE.match(cell)]
        return len(found) - len(words), sum(self._counts[index][cell] < 3 for index, cell in words)

    def _known_and_new(self, cells: Sequence[str]) -> tuple[int, int]:
        """How many of the row's words recur in their columns, and how many do not."""
        own = self.is_wide(cells) and len(cells) == self.width
        found = [self._counts[index][cell] > own for index, cell in self._at(cells, self.repeating)]
        return sum(found), len(found) - sum(found)

    def _has_figures_for_names(self, cells: Sequence[str]) -> bool:
        """Years above columns that hold something else, or 0, 1, 2 and so on."""
        found = [(index, cell) for index, cell in self._at(cells, self.figures) if _FIGURE.match(cell)]
        texts, others = [cell for _index, cell in found], len(self._rows) - 1
        if len(texts) > 2 and texts == [str(k) for k in range(len(texts))]:
            return True

        def is_unlike(index: int, cell: str) -> bool:
            below = self._counts[index].items()
            if _YEAR.match(cell):
                return 2 * sum(count for word, count in below if _YEAR.match(word)) < others
            return not is_number(cell) and 2 * sum(count for word, count in below if is_number(word)) > others

        return others > 2 and all(is_unlike(*each) for each in found)

    def is_data(self, cells: Sequence[str], is_first: bool, follows: Sequence[str] | None) -> bool:
        """The first wide row has to prove that it is data. One further down has to prove that it is not."""
        (figures, words), (known, new) = self.figures_and_words(cells), self._known_and_new(cells)
        if not figures:
            if is_first:
                own = (cells[index].strip() for index in self.figures if index < len(cells))
                has_gaps = any(cell and says_missing(cell) for cell in own)
                return not words and (known > new or (has_gaps and self.is_wide(cells)))
            is_strange = not known and new > (not self.figures and self.is_wide(cells))
            # Names that are merged down two rows recur too.
            return (known > new and known >= words) or not (words or is_strange or self._is_rule(cells))
        is_above_names = (
            follows is not None
            and self.figures_and_words(follows)[0] == 0 < self.figures_and_words(follows)[1]
        )
        if is_first:
            return not (words or new > known or is_above_names or self._has_figures_for_names(cells))
        if is_above_names and words:
            return False
        return figures >= words and (
            known > 0 or len(self.figures) < 3 or not self._has_figures_for_names(cells)
        )

    @staticmethod
    def _is_rule(cells: Sequence[str]) -> bool:
        return all(re.fullmatch(r":?[-=_]{3,}:?|", cell.strip()) for cell in cells)

    def is_note(self, cells: Sequence[str], is_set_apart: bool = False) -> bool:
        """A heading, a comment or a source, among or below the rows."""
        filled = [cell.strip() for cell in cells if cell.strip()]
        figures, words = self.figures_and_words(cells)
        if self.width < 2:
            return False
        if len(cells) != self.width and filled[0].startswith("#"):
            return True
        if len(filled) == 1 and not is_number(filled[0]):
            is_prose = len(filled[0].split()) > 3 or self._is_rule(cells)
            return (
                (len(cells) == 1 and (words > 0 or not figures) and self._known_and_new(cells)[0] == 0)
                or is_set_apart
                or (is_prose and (words > 0 or ":" in filled[0] or self._is_rule(cells)))
            )
        return is_set_apart and (words > 0 or (not figures and len(cells) < self.width))


class Head(NamedTuple):
    """Places among the records: of the header, if there is one, and of the first row of data."""

    header: int | None
    start: int


def _is_title(cells: Sequence[str]) -> bool:
    return any(len(cell.split()) > 2 or is_number(cell) for cell in cells)


def _are_units(cells: Sequence[str]) -> bool:
    return all(len(cell.strip()) < 6 or cell.strip()[0] in "([" for cell in cells)


def _best_names(records: Sequence[Record], places: list[int], body: Body) -> int:
    """Among several rows above the data, the names are the fullest and most varied."""
    near = [places[-1]]
    for place in places[-2::-1]:
        if records[near[0]][0] - records[place][0] > 1 or len(near) == _MOST_HEADER_ROWS:
            break
        near.insert(0, place)
    # Above a narrow table, a title with a comma in it looks like a header too.
    if body.width <= 2 and len(near) > 1:
        above, last = (records[place][1] for place in near[-2:])
        is_second = len(set(last)) == 1 or (_are_units(last) and not _is_title(above))
        return near[-2] if is_second else near[-1]

    def worth(place: int) -> tuple[bool, int]:
        cells = records[place][1]
        names = {cell.strip() for cell in cells} - {""}
        # The first column often has no name.
        return len(cells) >= body.width - 1, len(names) + (not cells[0].strip())

    return max(near, key=worth)


def find_head(records: Sequence[Record], body: Body, hints: Hints) -> Head:
    def first_data(after: int) -> int:
        for place in range(after + 1, min(after + _MOST_HEADER_ROWS + 1, len(records))):
            if body.is_data(records[place][1], False, None):
                return place
        return after + 1

    if hints.header:
        header = next((k for k, (line, _cells) in enumerate(records) if line >= hints.header), 0)
        return Head(header, header + 1 if hints.keeps_footer else first_data(header))
    wide = [place for place, (_line, cells) in enumerate(records) if body.is_wide(cells)]
    if hints.header == 0:
        return Head(None, wide[0])
    if wanted := set(map(fold, hints.expects)):
        for place, (_line, cells) in enumerate(records[:60]):
            if wanted <= set(map(fold, cells)):
                return Head(place, first_data(place))

    def is_data(index: int) -> bool:
        follows = records[wide[index + 1]][1] if index + 2 < len(wide) else None
        # Below an empty line, the table may only just begin.
        is_first = not index or (
            records[wide[index]][0] - records[wide[index - 1]][0] > 1
            and follows is not None
            and body.figures_and_words(records[wide[index - 1]][1])[0] > 0
        )
        return body.is_data(records[wide[index]][1], is_first, follows)

    count = next(filter(is_data, range(len(wide))), 1)
    if count:
        header = _best_names(records, wide[:count], body)
        return Head(header, first_data(max(header, wide[count - 1])) if count < len(wide) else header + 1)
    # A header may leave many of its cells empty.
    above = records[wide[0] - 1][1] if wide[0] else []
    is_sparse_header = len(above) == body.width and _filled(above) > 1 and not body.is_data(above, True, None)
    if is_sparse_header:
        return Head(wide[0] - 1, wide[0])
    start = wide[0]
    while (
        start and len(records[start - 1][1]) == body.width and body.is_data(records[start - 1][1], True, None)
    ):
        start -= 1
    above = records[start - 1][1] if start else []
    return Head(start - 1 if len(above) == body.width and _filled(above) > 1 else None, start)


@dataclass(frozen=True)
class Arrow:
    """The `>` of the plain text form: the cell that holds it, and how many inputs come before it."""

    cell: int
    inputs: int

    @classmethod
    def find(cls, header: Sequence[str], body: Sequence[Sequence[str]]) -> "Arrow | None":
        """A column that is merely called “age > 30” is no arrow: the rows below it do not split there."""
        places = [index for index, cell in enumerate(header) if ARROW in cell]
        if len(places) != 1:
            return None
        place = places[0]
        arrow = cls(place, place + bool(header[place].partition(ARROW)[0].strip()))
        # Nor is a value such as “>50K”.
        if arrow.inputs == place and header[place].strip() != ARROW and any(map(is_number, header)):
            return None
        width = len(arrow.split(list(header)))
        fitting = [len(arrow.split(list(row))) == width for row in body]
        return arrow if 0 < arrow.inputs < width and sum(fitting) >= len(body) / 2 else None

    def split(self, cells: list[str]) -> list[str]:
        if self.cell < len(cells) and ARROW in cells[self.cell]:
            before, _arrow, after = (part.strip().strip('"') for part in cells[self.cell].partition(ARROW))
            parts = [before, after] if self.inputs > self.cell else [after] if after else []
            cells[self.cell : self.cell + 1] = parts
        return cells
