"""The dino's levels, as `levels/dino` describes them."""

import math
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta

from game.errors import UserError
from game.rooms.dino.model.physics import FEET, leads
from game.storage.levels import Catalog, LevelFile
from game.text.language import _

# Each course's speed differs from its level's by up to this share.
SPEED_SPREAD = 0.06
# No short jump gets over a cactus of this height.
TALL = 105

Low = Annotated[int, Meta(ge=20, le=75)]
Tall = Annotated[int, Meta(ge=TALL, le=155)]
Width = Annotated[int, Meta(ge=16, le=90)]
Slack = Annotated[int, Meta(ge=0, le=200)]


class DinoLevel(LevelFile, frozen=True, kw_only=True):
    """Pairs are least and most. `slack` is the steps on the ground between two well-timed jumps."""

    speed: Annotated[float, Meta(ge=3, le=16)]
    width: tuple[Width, Width]
    slack: tuple[Slack, Slack]
    low: tuple[Low, Low]
    tall: tuple[Tall, Tall] = (115, 125)
    tall_share: Annotated[float, Meta(ge=0, le=1)] = 0

    def __post_init__(self) -> None:
        for name in ("width", "slack", "low", "tall"):
            least, most = getattr(self, name)
            if least > most:
                raise ValueError(_("`{name}` needs its smaller number first").format(name=name))
        longest = crossing(self.width[1], self.speed * (1 - SPEED_SPREAD))
        if not leads(False, self.low[1], longest) or not leads(True, self.tall[1], longest):
            raise ValueError(_("no jump clears the widest and highest cactus at this `speed`"))

    def steadied(self, height: int) -> "DinoLevel":
        """For practice: every cactus is `height` high and as narrow as can be, with even, easy gaps."""
        kind = {"tall" if height >= TALL else "low": (height, height), "tall_share": float(height >= TALL)}
        slack = self.slack[1]
        return msgspec.structs.replace(
            self, width=(self.width[0],) * 2, slack=(max(slack - 4, 0), slack), **kind
        )


def crossing(width: float, speed: float) -> int:
    """For how many steps after the first the feet are over a cactus."""
    return math.floor((width + FEET) // speed)


@cache
def shipped_levels() -> Catalog[DinoLevel]:
    return Catalog.load("dino", DinoLevel)


@cache
def ladder() -> tuple[DinoLevel, ...]:
    """The levels in order. Level 1 is the first."""
    catalog = shipped_levels()
    if not catalog.levels:
        raise UserError(" ".join([_("The dino has no levels."), *catalog.problems[:1]]))
    return tuple(catalog.levels.values())
