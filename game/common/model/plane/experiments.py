"""Experiments on the plane, as `levels/experiments` describes them."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.common.model.plane.findings import FINDINGS
from game.common.model.plane.recipes import DotsRecipe, NetworkRecipe
from game.common.model.plane.settings import Speed
from game.storage.levels import Catalog, LevelFile

MOST_SIDES, MANY_STARTS = 3, 12
View = Literal["loss", "network", "gradients", "backprop", "landscape", "corners", "starts"]


class Side(NetworkRecipe, frozen=True):
    """Sides with the same shape and the same `start` begin from the same weights."""

    start: Annotated[int, Meta(ge=0, le=99)] = 0


class ComparisonLevel(LevelFile, frozen=True, kw_only=True):
    """`claim` says what to expect. `network` is what the sides have in common. They open after
    `head_start` steps. The guide stops after `steps`, and tells the `finding`."""

    claim: str
    dots: DotsRecipe
    sides: Annotated[tuple[Side, ...], Meta(min_length=1, max_length=MOST_SIDES)]
    network: NetworkRecipe = NetworkRecipe()
    view: View = "loss"
    speed: Speed = 60
    head_start: Annotated[int, Meta(ge=0, le=50)] = 0
    steps: Annotated[int, Meta(ge=1, le=100_000)] = 600
    finding: str = "scores"

    def __post_init__(self) -> None:
        if len(self.dots.dots(0).training.present) < 2:
            raise ValueError("`dots` needs a pattern that leaves two classes to learn from")
        shapes = {(side.hidden, side.activation, side.extras) for side in self.sides}
        if self.view == "landscape" and (len(self.sides) != MOST_SIDES or len(shapes) > 1):
            raise ValueError("the landscape `view` needs three sides of one shape")
        if (self.view in ("network", "backprop", "starts")) != (len(self.sides) == 1):
            raise ValueError(
                "the network, backprop and starts `view`s take one side, and the others two or three"
            )
        if self.finding not in FINDINGS:
            raise ValueError(f"`finding` must be one of {', '.join(FINDINGS)}")
        if (wanted := FINDINGS[self.finding].sides) not in (None, len(self.entrants)):
            raise ValueError(f"this `finding` speaks of {wanted} of the `sides`")
        if self.finding == "ridges" and self.view != "landscape":
            raise ValueError("this `finding` needs the landscape `view`")

    @property
    def entrants(self) -> tuple[Side, ...]:
        """The starts view runs its one side many times over."""
        if self.view == "starts":
            return tuple(replace(self.sides[0], start=start) for start in range(1, MANY_STARTS + 1))
        return self.sides


@cache
def shipped_experiments() -> Catalog[ComparisonLevel]:
    return Catalog.load("experiments", ComparisonLevel)
