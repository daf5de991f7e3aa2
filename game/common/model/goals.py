"""What challenges and missions share: a goal, stars that each ask for more, and the player's way through."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Meta

from game.storage.levels import LevelFile
from game.storage.progress import Progress
from game.text.language import _
from game.text.numbers import plain

Whole = Annotated[int, Meta(ge=0, le=20_000)]
ONE_TO_THREE = Meta(min_length=1, max_length=3)
Judged = TypeVar("Judged")


class Demand(NamedTuple):
    """`words` have a place for the `number`."""

    met: bool
    words: str
    number: str = ""


def at_most(most: int | None, used: float, words: str) -> Iterator[Demand]:
    if most is not None:
        yield Demand(used <= most, words, plain(most))


class Star(msgspec.Struct, Generic[Judged], frozen=True, forbid_unknown_fields=True):
    """What one star asks for, on top of all that the stars before it ask. A room adds its own fields."""

    most_neurons: Whole | None = None

    def __post_init__(self) -> None:
        if not any(value is not None and value is not False for value in msgspec.structs.astuple(self)):
            raise ValueError("a star has to ask for something")

    def demands(self, judged: Judged) -> Iterator[Demand]:
        raise NotImplementedError

    def few_neurons(self, hidden: Sequence[int]) -> Iterator[Demand]:
        return at_most(self.most_neurons, sum(hidden), _("At most {number} hidden neurons"))

    def wording(self, judged: Judged, between: str = "\n") -> str:
        return between.join(words.format(number=number) for _met, words, number in self.demands(judged))


def stars_earned(stars: Sequence[Star[Judged]], judged: Judged) -> int:
    met = [all(demand.met for demand in star.demands(judged)) for star in stars]
    return [*met, False].index(False)


class GoalLevel(LevelFile, frozen=True, kw_only=True):
    """A room adds `stars` of its own kind, and a `solution` that earns them."""

    goal: str
    hint: str

    @property
    def most_stars(self) -> int:
        raise NotImplementedError


class Starred(Protocol):
    @property
    def most_stars(self) -> int: ...


Level = TypeVar("Level", bound=Starred)


class Campaign(Generic[Level]):
    """Levels in order, and the `stars` that the player has won in them."""

    def __init__(self, levels: Mapping[str, Level], stars: Progress) -> None:
        self.levels, self.stars, self.names = levels, stars, list(levels)

    def won_in(self, name: str) -> int:
        return min(self.stars.score(name), self.levels[name].most_stars) if name in self.levels else 0

    @property
    def won(self) -> int:
        return sum(map(self.won_in, self.names))

    @property
    def most_stars(self) -> int:
        return sum(level.most_stars for level in self.levels.values())

    def record(self, name: str, stars: int) -> None:
        """A level that was opened as a file is not part of it, and keeps no stars."""
        if name in self.levels:
            self.stars.record(name, stars)

    def after(self, name: str) -> str | None:
        later = self.names[self.names.index(name) + 1 :] if name in self.levels else []
        return later[0] if later else None
