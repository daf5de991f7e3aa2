"""The dino's levels, as `levels/dino` describes them."""

import math
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta

from game.errors import UserError
from game.rooms.dino.model.actions import ACTIONS, HIGH_JUMP, SHORT_JUMP, UPRIGHT
from game.rooms.dino.model.obstacles import KIND_NUMBERS, KINDS, TALL, KindName
from game.rooms.dino.model.physics import FEET
from game.rooms.dino.model.worlds import WORLDS, WorldName
from game.storage.levels import Catalog, LevelFile
from game.text.language import _

# Each course's speed differs from its level's by up to this share.
SPEED_SPREAD = 0.06
Low = Annotated[int, Meta(ge=20, le=75)]
Tall = Annotated[int, Meta(ge=TALL, le=155)]
Width = Annotated[int, Meta(ge=16, le=90)]
Slack = Annotated[int, Meta(ge=0, le=200)]
Roll = Annotated[int, Meta(ge=-25, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]


class DinoLevel(LevelFile, frozen=True, kw_only=True):
    """Pairs are least and most. `slack` is the steps on the ground between two well-timed jumps.

    `mix` gives the share of each kind of obstacle, and the rest are cacti.
    """

    world: WorldName = "desert"
    speed: Annotated[float, Meta(ge=3, le=16)]
    width: tuple[Width, Width]
    slack: tuple[Slack, Slack]
    low: tuple[Low, Low]
    tall: tuple[Tall, Tall] = (115, 125)
    tall_share: Share = 0
    mix: dict[KindName, Share] = msgspec.field(default_factory=dict)
    roll: tuple[Roll, Roll] = (20, 60)

    def __post_init__(self) -> None:
        for name in ("width", "slack", "low", "tall", "roll"):
            least, most = getattr(self, name)
            if least > most:
                raise ValueError(_("`{name}` needs its smaller number first").format(name=name))
        world, slowest = WORLDS[self.world], self.speed * (1 - SPEED_SPREAD)
        leads, longest = world.physics.leads, crossing(self.width[1], slowest)
        if not leads(SHORT_JUMP, self.low[1], longest) or not leads(HIGH_JUMP, self.tall[1], longest):
            raise ValueError(_("no jump clears the widest and highest cactus at this `speed`"))
        if sum(self.mix.values()) > 1 + 1e-9:
            raise ValueError(_("the shares in `mix` add up to more than 1"))
        for name in self.mix:
            kind = KINDS[KIND_NUMBERS[name]]
            if KIND_NUMBERS[name] >= world.kinds:
                raise ValueError(_("a dino cannot sense `{kind}` in this `world`").format(kind=name))
            top = max(kind.bottom[1] + (kind.height or self.low)[1], kind.fruit[1] - UPRIGHT + 1)
            steps = crossing((kind.width or self.width)[1], slowest * (1 + kind.rolls * self.roll[0] / 100))
            if ACTIONS[kind.need].press and not kind.span[1] and not leads(kind.need, top, steps):
                raise ValueError(_("no jump clears `{kind}` at this `speed`").format(kind=name))

    def steadied(self, height: int) -> "DinoLevel":
        """For practice: every cactus is `height` high and as narrow as can be, with even, easy gaps."""
        kind = {"tall" if height >= TALL else "low": (height, height), "tall_share": float(height >= TALL)}
        slack = self.slack[1]
        return msgspec.structs.replace(
            self, width=(self.width[0],) * 2, slack=(max(slack - 4, 0), slack), mix={}, **kind
        )


def crossing(width: float, speed: float) -> int:
    """For how many steps after the first the feet are over a cactus."""
    return math.floor((width + FEET) // speed)


@cache
def shipped_levels() -> Catalog[DinoLevel]:
    return Catalog.load("dino", DinoLevel)


@cache
def levels_of(world: str = "desert") -> tuple[DinoLevel, ...]:
    """A world's levels in order. Level 1 is the first."""
    catalog = shipped_levels()
    if levels := tuple(level for level in catalog.levels.values() if level.world == world):
        return levels
    raise UserError(" ".join([_("The dino has no levels."), *catalog.problems[:1]]))
