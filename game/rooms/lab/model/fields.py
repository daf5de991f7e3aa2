"""How a column becomes numbers for the network, and which columns are better left out."""

import re
from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from game.errors import UserError
from game.tables.cells import fold
from game.tables.table import Table, TableColumn
from game.text.language import N_, _
from game.text.numbers import plain
from nn.arrays import Flags, Floats, Ints

MOST_CATEGORIES = 100
_FEW_CATEGORIES = 50
_ID = re.compile(
    r"(?i:(^|[\W_])(id|uuid|no|code|phone|isbn|ssn)\.?$|((^|[\W_]|\w{3})nr|\wnummer)\.?$|^(id|nr)[\W_]|^unnamed|^#\d*$"
    r"|^(matrikel|identif|kennung|telefon|c[oó]digo$)|(account|serial|phone|ticket|order|student)[\W_]?number)"
    r"|[a-z](Id|ID)$"
)
_PEOPLE = re.compile(
    r"(?i)((first|last|full|sur|vor|nach|student|pupil)[\W_]?)?name|(pré)?nom|nombre|apellidos?"
    r"|pupil|student|person|schüler(in)?|élève|alumno"
)
_COUNTER = re.compile(
    r"(?i)(index|idx|row|rowid|rownames|key|n°|nº|num|number|nummer|serial|sample|subject|patient|record|case"
    r"|participant|student|customer|obs|observation|lfd\.?|pos\.?|zeile|entry|item|person|pupil|schüler"
    r"|proband|teilnehmer|respondent|num[eé]ro|número)([\W_]?(id|number))?"
)
_DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|datum|fecha|timestamp)($|[\W_])")
_DATE = re.compile(
    r"\d\d?:\d\d|\d{1,4}([-/.])(\d\d?|[^\W\d]{3,9})\1\d{1,4}\b|\d{4}-\d\d$|.*[^\W\d]{3}.*\b\d\d?,? \d{4}$"
)


class CellError(UserError):
    def __init__(self, message: str, table: Table, column: TableColumn, row: int) -> None:
        text = column.text(row)[:40]
        super().__init__(message.format(row=table.lines[row], column=column.name, text=text))
        self.cell = row, table.columns.index(column)


class Field(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A column as the network meets it: a number, one 0-or-1 for two categories, or one for each of more."""

    name: str
    categories: tuple[str, ...] = ()

    @property
    def neuron_names(self) -> list[str]:
        lit = self.categories[1:] if len(self.categories) == 2 else self.categories
        return [f"{self.name}: {category}" for category in lit] or [self.name]

    @property
    def width(self) -> int:
        return len(self.categories) if len(self.categories) > 2 else 1

    def show(self, value: float) -> str:
        return self.categories[int(value)] if self.categories else plain(value, 4)

    def values(self, table: Table) -> Floats:
        """The column's numbers, or its places among the categories. An empty cell gives nan."""
        column = table.columns[table.index(self.name)]
        if self.categories:
            labels, names = column.labels
            places = {fold(category): place for place, category in enumerate(self.categories)}
            values = np.array([*(places.get(fold(name), np.nan) for name in names), np.nan])[labels]
            message = _("Row {row}, column “{column}”: the network has never met “{text}”.")
        else:
            values, message = column.numbers, _("Row {row}, column “{column}”: “{text}” is not a number.")
        if (unread := np.isnan(values) & column.filled).any():
            raise CellError(message, table, column, int(unread.argmax()))
        return values


def spans(fields: Sequence[Field]) -> Iterator[tuple[Field, slice]]:
    """Each field with its neurons."""
    start = 0
    for field in fields:
        yield field, slice(start, start + field.width)
        start += field.width


def encode(fields: Sequence[Field], values: Floats) -> Floats:
    """From one value a field to one a neuron."""
    if all(field.width == 1 for field in fields):
        return values
    columns = [
        value[:, None] == np.arange(field.width) if field.width > 1 else value[:, None]
        for field, value in zip(fields, values.T, strict=True)
    ]
    return np.hstack(columns, dtype=float)


def winners(fields: Sequence[Field], sums: Floats) -> Ints:
    """Each field's likeliest category, a row a sample, from the output layer's sums."""
    chosen = [sums[at].argmax(axis=0) if field.width > 1 else sums[at][0] > 0 for field, at in spans(fields)]
    return np.array(chosen, np.intp).T


def holds_numbers(column: TableColumn) -> bool:
    """Mostly numbers make a number column, so that a typo in it is reported and not learned."""
    numbers = np.count_nonzero(~np.isnan(column.numbers))
    return column.categories is None and bool(2 * numbers >= np.count_nonzero(column.filled))


def _is_id(column: TableColumn, filled: Flags) -> bool:
    if not (_ID.search(column.name) or _COUNTER.fullmatch(column.name)):
        return False
    if not holds_numbers(column):
        return len(column.labels[1]) > int(filled.sum()) / 2
    numbers = column.numbers[~np.isnan(column.numbers)]
    distinct = len(np.unique(numbers))
    if _COUNTER.fullmatch(column.name):
        return bool(distinct == len(numbers) == np.ptp(numbers) + 1)
    return bool((numbers % 1 == 0).all() and distinct > min(len(numbers) / 2, _FEW_CATEGORIES))


def reason_to_leave_out(column: TableColumn) -> str:
    """Untranslated, and empty for a column that makes a good input."""
    filled = column.filled
    count = int(np.count_nonzero(filled))
    if not count or 2 * count < len(filled):
        return N_("mostly empty")
    if _is_id(column, filled):
        return N_("ids")
    if holds_numbers(column):
        is_stamp = _DATE_NAME.search(column.name) and np.nanmin(column.numbers) > 10_000
        return N_("dates") if is_stamp else ""
    words = [column.words[code] for code in column.codes[filled][:20].tolist()]
    if 2 * sum(bool(_DATE.match(word[:40])) for word in words) > len(words):
        return N_("dates")
    # Telling spellings apart is slow, and needless when there are very many.
    many = len(column.words) > 20 * _FEW_CATEGORIES and np.count_nonzero(np.bincount(column.codes)) > 1000
    distinct = count if many else len(column.labels[1])
    if distinct > _FEW_CATEGORIES or distinct > max(4, count / 2) or distinct == count > 3:
        return N_("names")
    # In a class, some children share a name. The iris's species is also often called "Name".
    if _PEOPLE.fullmatch(column.name) and distinct > max(4, count / 5):
        return N_("names")
    return N_("always the same") if distinct == 1 else ""


def looks_like_classes(column: TableColumn) -> bool:
    """Words, or a few whole numbers that keep coming back."""
    if not holds_numbers(column):
        return True
    numbers = column.numbers[~np.isnan(column.numbers)]
    if (numbers[:200] % 1).any():
        return False
    values = np.unique(numbers)
    if (values % 1).any() or len(values) < 2:
        return False
    in_a_row = np.ptp(values) + 1 == len(values) and values[0] in (0, 1)
    return len(values) == 2 < len(numbers) or len(values) <= min(12 if in_a_row else 7, len(numbers) / 5)


def category_field(column: TableColumn) -> Field:
    message = _("“{column}” has over {most} different values, which is too many for classes.")
    if len(np.unique(column.numbers)) > MOST_CATEGORIES + 1 or len(column.labels[1]) > MOST_CATEGORIES:
        raise UserError(message.format(column=column.name, most=MOST_CATEGORIES))
    if len(column.labels[1]) < 2:
        raise UserError(_("“{column}” needs at least two different values.").format(column=column.name))
    return Field(column.name, column.labels[1])
