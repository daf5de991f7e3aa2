"""A table as something to learn: its rows in numbers, split for testing, filled and scaled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.errors import UserError
from game.rooms.lab.model import fields
from game.rooms.lab.model.fields import Field, field_of
from game.rooms.lab.model.settings import Task
from game.tables import roles
from game.tables.meaning import NO_TICK
from game.tables.origin import Refusal
from game.tables.table import MOST_CELLS, Table
from game.text.language import _, ngettext
from game.text.numbers import whole
from nn.arrays import Floats, Ints
from nn.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Dataset:
    """`given` and `wanted` have a row for each of the table's `rows`, and a value for each field.
    A gap in `given` is nan."""

    inputs: tuple[Field, ...]
    outputs: tuple[Field, ...]
    given: Floats
    wanted: Floats
    rows: Ints
    rows_with_gaps: int
    totals: int
    left_out: dict[str, str]

    @classmethod
    def of(cls, table: Table, task: Task | None, fills_gaps: bool = True) -> "Dataset":
        """Without a `task`, the outputs decide."""
        if not len(table):
            raise UserError(_("The table has no rows yet."))
        left_out = roles.left_out(table, fills_gaps)
        used = [c for c in table.columns if c.role in ("auto", "input") and c.name not in left_out]
        targets = [column for column in table.columns if column.role == "output"]
        if not targets:
            raise Refusal(_("The table needs an output column: something to predict."), "--target COLUMN")
        if not used:
            message = _("The table needs an input column with numbers or a few categories.")
            options = ["--use COLUMN"] if left_out else []
            raise Refusal(" ".join([message, *_column_notes(left_out)]), *options)
        has_words = any(column.meaning.kind in ("category", "text") for column in targets)
        classifies = has_words or all(roles.looks_like_classes(column.meaning) for column in targets)
        classifies = task == "classification" if task else classifies
        read = [*(field_of(table, c) for c in used), *(field_of(table, c, classifies) for c in targets)]
        every, count = tuple(field for field, _values in read), len(used)
        if len(table) * sum(field.width for field in every) > MOST_CELLS:
            message = _("With a column for each category, the table would have over {most} cells.")
            raise Refusal(message.format(most=whole(MOST_CELLS)), "--leave-out COLUMN")
        values = np.array([values for _field, values in read])
        rows = np.flatnonzero(~np.isnan(values[count if fills_gaps else 0 :]).any(axis=0))
        if not len(rows):
            message = _("Every row has a missing value, so there is nothing to learn from.")
            raise Refusal(message, "--target COLUMN" if fills_gaps else "--gaps fill")
        values = (values if len(rows) == len(table) else values[:, rows]).T
        totals = sum(line.why == "total" for line in table.origin.skipped)
        given, wanted = values[:, :count], values[:, count:]
        return cls(
            every[:count], every[count:], given, wanted, rows, len(table) - len(rows), totals, left_out
        )

    @property
    def classifies(self) -> bool:
        return bool(self.outputs[0].categories)

    @property
    def task(self) -> Task:
        return "classification" if self.classifies else "regression"

    @property
    def rows_skipped(self) -> int:
        return self.rows_with_gaps + self.totals

    @cached_property
    def gaps(self) -> int:
        """How many input cells have to be filled."""
        return int(np.count_nonzero(np.isnan(self.given)))

    def notes(self) -> list[str]:
        """What was left out or filled, in sentences."""
        skipped = ngettext(
            "{count} row with a missing value is left out.",
            "{count} rows with a missing value are left out.",
            self.rows_with_gaps,
        )
        summed = ngettext(
            "{count} row sums up the others, and is left out.",
            "{count} rows sum up the others, and are left out.",
            self.totals,
        )
        counted = (skipped, self.rows_with_gaps), (filled_words(self.gaps), self.gaps), (summed, self.totals)
        notes = [words.format(count=whole(count)) for words, count in counted if count]
        return notes + _column_notes(self.left_out) + self._lone_class_notes()

    def _lone_class_notes(self) -> list[str]:
        """A class with one row among many is most often a typo."""
        classes = self.outputs[0].categories
        if not classes or len(self.rows) < 5 * len(classes):
            return []
        lone = np.flatnonzero(np.bincount(self.wanted[:, 0].astype(np.intp)) == 1)
        words = _("Only one row is “{name}”. Is it misspelt?")
        return [words.format(name=classes[label][:24]) for label in lone[:1].tolist()]


def filled_words(count: int) -> str:
    """With `{count}` still to fill in."""
    return ngettext(
        "{count} gap is filled from the training rows.",
        "{count} gaps are filled from the training rows.",
        count,
    )


def _column_notes(left_out: dict[str, str]) -> list[str]:
    named = [f"{name[:24]} ({_(reason)})" for name, reason in left_out.items()]
    words = ngettext(
        "{count} column is left out: {names}.", "{count} columns are left out: {names}.", len(named)
    )
    listed = ", ".join(named[:4] + ["…"] * (len(named) > 4))
    return [words.format(count=len(named), names=listed)] if named else []


class Split:
    """A dataset's rows in a random order, those for training first, filled and scaled by those alone."""

    def __init__(self, data: Dataset, test_share: float, scaling: str, seed: int) -> None:
        self.data = data
        self.order, self.trained = _order(data, test_share, np.random.default_rng([seed, 1]))
        self.given, self.wanted = data.given[self.order], data.wanted[self.order]
        self.given = self.filled(self.given)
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

    @property
    def judged(self) -> slice:
        """The rows that a result is judged on: the test rows or, without any, all."""
        return slice(self.trained if self.tested else 0, len(self))

    @cached_property
    def fills(self) -> Floats:
        """What stands in for a gap in each input field: no tick, the commonest category, or the median."""

        def fill(field: Field, values: Floats) -> float:
            if field.categories[:1] == (NO_TICK,) or not len(known := values[~np.isnan(values)]):
                return 0
            return float(
                np.bincount(known.astype(np.intp)).argmax() if field.categories else np.median(known)
            )

        return np.array(list(map(fill, self.data.inputs, self.data.given[self.order[: self.trained]].T)))

    def filled(self, given: Floats) -> Floats:
        return np.where(gaps, self.fills, given) if (gaps := np.isnan(given)).any() else given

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
