"""A table as something to learn: its complete rows in numbers, split for testing and scaled."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from game.errors import UserError
from game.rooms.lab.model import fields
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.settings import Task
from game.tables.cells import fold
from game.tables.table import MOST_CELLS, Table, TableColumn
from game.text.language import _, ngettext
from game.text.numbers import whole
from nn.arrays import Floats, Ints
from nn.scaling import Scaling

_TOTALS = re.compile(
    r"(grand )?totals?|sum|summe|(ins)?gesamt|somme|suma|average|mean|mittelwert"
    r"|durchschnitt|moyenne|promedio"
)


@dataclass(frozen=True, eq=False)
class Dataset:
    """`given` and `wanted` have a row for each of the table's `rows`, and a value for each field."""

    inputs: tuple[Field, ...]
    outputs: tuple[Field, ...]
    given: Floats
    wanted: Floats
    rows: Ints
    rows_skipped: int
    totals: int
    left_out: dict[str, str]

    @classmethod
    def of(cls, table: Table, task: Task | None) -> "Dataset":
        """Without a `task`, the outputs decide."""
        if not len(table):
            raise UserError(_("The table has no rows yet."))
        reasons = {c.name: fields.reason_to_leave_out(c) for c in table.columns if c.role == "auto"}
        left_out = {name: reason for name, reason in reasons.items() if reason}
        used = [c for c in table.columns if c.role in ("auto", "input") and c.name not in left_out]
        targets = [column for column in table.columns if column.role == "output"]
        if not targets:
            raise UserError(_("The table needs an output column: something to predict."))
        if not used:
            message = _("The table needs an input column with numbers or a few categories.")
            raise UserError(" ".join([message, *_column_notes(left_out)]))
        inputs = tuple(Field(c.name) if fields.holds_numbers(c) else fields.category_field(c) for c in used)
        outputs = _output_fields(table, targets, task)
        if len(table) * sum(field.width for field in inputs + outputs) > MOST_CELLS:
            message = _("With a column for each category, the table would have over {most} cells.")
            raise UserError(message.format(most=whole(MOST_CELLS)))
        values = np.array([field.values(table) for field in inputs + outputs])
        totals = _totals_at_the_end(table)
        rows = np.flatnonzero(~np.isnan(values[:, : len(table) - totals]).any(axis=0))
        if not len(rows):
            raise UserError(_("Every row has a missing value, so there is nothing to learn from."))
        values = (values if len(rows) == len(table) else values[:, rows]).T
        given, wanted = values[:, : len(inputs)], values[:, len(inputs) :]
        return cls(inputs, outputs, given, wanted, rows, len(table) - len(rows), totals, left_out)

    @property
    def classifies(self) -> bool:
        return bool(self.outputs[0].categories)

    @property
    def task(self) -> Task:
        return "classification" if self.classifies else "regression"

    def notes(self) -> list[str]:
        """What was left out, in sentences."""
        missing = self.rows_skipped - self.totals
        skipped = ngettext(
            "{count} row with a missing value is left out.",
            "{count} rows with a missing value are left out.",
            missing,
        )
        notes = [skipped.format(count=whole(missing))] if missing else []
        summed = ngettext(
            "The last row is a total, and is left out.",
            "The last {count} rows are totals, and are left out.",
            self.totals,
        )
        notes += [summed.format(count=self.totals)] if self.totals else []
        return notes + _column_notes(self.left_out) + self._lone_class_notes()

    def _lone_class_notes(self) -> list[str]:
        """A class with one row among many is most often a typo."""
        classes = self.outputs[0].categories
        if not classes or len(self.rows) < 5 * len(classes):
            return []
        lone = np.flatnonzero(np.bincount(self.wanted[:, 0].astype(np.intp)) == 1)
        words = _("Only one row is “{name}”. Is it misspelt?")
        return [words.format(name=classes[label][:24]) for label in lone[:1].tolist()]


def _totals_at_the_end(table: Table) -> int:
    labels = table.columns[0]

    def is_total(row: int) -> bool:
        is_lone = (labels.codes == labels.codes[row]).sum() == 1
        return bool(_TOTALS.fullmatch(fold(labels.text(row)).rstrip(":")) and is_lone)

    return len(list(takewhile(is_total, reversed(range(len(table))))))


def _column_notes(left_out: dict[str, str]) -> list[str]:
    named = [f"{name[:24]} ({_(reason)})" for name, reason in left_out.items()]
    words = ngettext(
        "{count} column is left out: {names}.", "{count} columns are left out: {names}.", len(named)
    )
    listed = ", ".join(named[:4] + ["…"] * (len(named) > 4))
    return [words.format(count=len(named), names=listed)] if named else []


def _output_fields(table: Table, columns: list[TableColumn], task: Task | None) -> tuple[Field, ...]:
    for column in filter(fields.holds_numbers, columns):
        Field(column.name).values(table)
    if task is None:
        has_words = not all(map(fields.holds_numbers, columns))
        classes = has_words or all(map(fields.looks_like_classes, columns))
        task = "classification" if classes else "regression"
    return tuple(fields.category_field(c) if task == "classification" else Field(c.name) for c in columns)


class Split:
    """A dataset's rows in a random order, those for training first, and scaled by those alone."""

    def __init__(self, data: Dataset, test_share: float, scaling: str, seed: int) -> None:
        self.data = data
        self.order, self.trained = _order(data, test_share, np.random.default_rng([seed, 1]))
        self.given, self.wanted = data.given[self.order], data.wanted[self.order]
        inputs, targets = fields.encode(data.inputs, self.given), fields.encode(data.outputs, self.wanted)
        self.scale_in = Scaling.fit(scaling, inputs[: self.trained])
        self.scale_out = Scaling.fit("none" if data.classifies else scaling, targets[: self.trained])
        with np.errstate(over="ignore"):
            self.inputs: Floats = self.scale_in.apply(inputs).astype(np.float32)
        self.targets: Floats = self.scale_out.apply(targets).astype(np.float32)

    def __len__(self) -> int:
        return len(self.order)

    @property
    def tested(self) -> int:
        """How many rows follow the `trained` ones."""
        return len(self) - self.trained

    @cached_property
    def bounds(self) -> Floats:
        """The least and the greatest value of each input field in training."""
        return np.array([self.given[: self.trained].min(axis=0), self.given[: self.trained].max(axis=0)])

    def typical(self) -> Floats:
        """A value for each input field from the middle of the training rows."""
        rows = np.sort(self.given[self.sample(500)], axis=0)
        middle: Floats = np.clip(rows[len(rows) // 2], *self.bounds)
        return middle

    def training_sample(self, most: int) -> Ints:
        """At most this many of the training rows, evenly spread."""
        return np.linspace(0, self.trained - 1, min(most, self.trained)).astype(np.intp)

    def sample(self, most: int) -> Ints:
        """At most this many rows, training and test in their proportions."""
        return np.linspace(0, len(self) - 1, min(most, len(self))).round().astype(np.intp)


def _order(data: Dataset, test_share: float, rng: np.random.Generator) -> tuple[Ints, int]:
    """Each class gives its share of the test rows. Adding rows moves hardly any of the others across."""
    count = len(data.rows)
    shuffled = np.argsort(rng.random(count))
    tests = min(round(count * test_share), count - 1)
    if not data.classifies:
        return shuffled, count - tests
    labels, depth = data.wanted[shuffled, 0], np.empty(count)
    for label in range(len(data.outputs[0].categories)):
        members = np.flatnonzero(labels == label)
        # A class's only row stays in training.
        depth[members] = (np.arange(len(members)) + 0.5 * (len(members) > 1)) / max(len(members), 1)
    return shuffled[np.argsort(depth, kind="stable")], count - tests
