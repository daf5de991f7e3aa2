"""What a column means. It is guessed, as far as its `Reading` does not say."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from nn.arrays import Flags, Floats

FEW_CATEGORIES, MOST_CATEGORIES = 50, 100
# The category of the empty cells, in a column of ticks.
NO_TICK = "–"
ColumnKind = Literal["number", "category", "date", "text"]
Mark = Literal["", ".", ","]


class Reading(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What is known of a column besides its cells. Whatever is None or empty is guessed."""

    kind: ColumnKind | None = None
    # The decimal mark, for numbers like 1,234.
    mark: Mark = ""
    # The mark that the rest of its file suggests. With "" a point is the likelier, and with "?" neither is.
    usual_mark: Literal["", ".", ",", "?"] = ""
    day_first: bool | None = None
    # The words that are gaps. With `strays_are_gaps`, so is all that does not fit among numbers or dates.
    gaps: tuple[str, ...] | None = None
    strays_are_gaps: bool = False
    # Whether spellings that differ in letter case are one category.
    merges: bool | None = None
    # Categories that come first, even if no cell has them.
    listed: tuple[str, ...] = ()
    # The unit of numbers that stand bare.
    unit: str = ""
    # For tables saved by version 1: why it left the column out, and that it told "a" from "a" with an
    # invisible character.
    left_out: Literal["", "ids", "names", "dates"] = ""
    keeps_invisible: bool = False

    def but(self, **changes: object) -> "Reading":
        return msgspec.structs.replace(self, **changes)


class Doubt(NamedTuple):
    """What only the user can settle, and the first row where it arises."""

    about: Literal["mark", "order", "stray", "units"]
    row: int
    units: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Meaning:
    """`values` has each row's number, days since 1970 or place among the categories, and nan for a gap.
    The `reason` is untranslated."""

    kind: ColumnKind
    reason: str
    values: Floats
    # How often each word that is a gap stands. An empty cell is the word "".
    gaps: dict[str, int]
    # Each category, and its spellings.
    spellings: dict[str, list[str]] = field(default_factory=dict)
    merges: bool = True
    is_id: bool = False
    unit: str = ""
    mark: Mark = ""
    day_first: bool | None = None
    is_clock: bool = False
    doubt: Doubt | None = None

    @cached_property
    def filled(self) -> Flags:
        return ~np.isnan(self.values)

    @cached_property
    def known(self) -> Floats:
        """The values without the gaps."""
        return self.values if self.filled.all() else self.values[self.filled]

    @property
    def is_constant(self) -> bool:
        return len(self.known) > 1 and not np.ptp(self.known)
