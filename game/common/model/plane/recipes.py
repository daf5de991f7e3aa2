"""How a level file asks for dots and for a network."""

from dataclasses import replace
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from game.common.model.plane import settings
from game.common.model.plane.dots import Dots
from game.common.model.plane.outlines import Coordinate
from game.common.model.plane.patterns import MOST_CLASSES, shipped_patterns
from game.common.model.plane.settings import Architecture, Sampling, Tuning
from game.common.model.settings import ActivationName, OptimizerName

S = TypeVar("S", Architecture, Tuning)
# x, y and the class, counted from 1.
Placed = Annotated[
    tuple[tuple[Coordinate, Coordinate, Annotated[int, Meta(ge=1, le=MOST_CLASSES)]], ...],
    Meta(max_length=1000),
]


class DotsRecipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """No `pattern` means an empty canvas. `strays` is the share of the training dots in a wrong colour."""

    pattern: str = ""
    count: settings.Count = Sampling.count
    noise: settings.Share = 0
    test_share: settings.Share = 0
    strays: settings.Share = 0

    def __post_init__(self) -> None:
        if self.pattern and self.pattern not in shipped_patterns().levels:
            raise ValueError(f"`pattern` must be one of {', '.join(shipped_patterns().levels)}")

    @property
    def sampling(self) -> Sampling:
        return Sampling(self.count, self.noise, self.test_share)

    def dots(self, seed: int) -> Dots:
        if not self.pattern:
            return Dots()
        dots = Dots.of_pattern(shipped_patterns().find(self.pattern), self.sampling, seed)
        return dots.with_strays(self.strays, seed)


class NetworkRecipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Whatever is left out stays as it is."""

    hidden: settings.Hidden | None = None
    activation: ActivationName | None = None
    extras: settings.Extras | None = None
    rate: settings.Rate | None = None
    optimizer: OptimizerName | None = None
    batch: settings.Count | None = None
    penalty: settings.Penalty | None = None
    strength: settings.Rate | None = None

    def given(self) -> dict[str, Any]:
        fields = NetworkRecipe.__struct_fields__
        return {name: getattr(self, name) for name in fields if getattr(self, name) is not None}

    def applied_to(self, base: S) -> S:
        return replace(base, **{name: value for name, value in self.given().items() if hasattr(base, name)})
