"""What the dino's controls set. A save holds these as they are, so their names are for ever."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.dino.brain import MOST_LAYERS, MOST_NEURONS
from game.scheduler import FLAT_OUT

Method = Literal["evolution", "reward", "imitation"]
SenseName = Literal["distance", "height", "width", "speed", "gap", "next_height"]
Share = Annotated[float, Meta(ge=0, le=1)]

METHODS: tuple[Method, ...] = ("evolution", "reward", "imitation")
DINOS = (2, 5, 10, 20, 50, 100, 200, 500, 1000)
MUTATIONS = (0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.75, 1)
RATES = (0, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
CURIOSITIES = (0, 0.1, 0.2, 0.3, 0.5, 0.75, 1)
HEIGHTS = (30, 45, 60, 115, 130, 145)
TEMPOS = (0.1, 0.25, 0.5, 1, 2, 4, 10, 30, FLAT_OUT)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    method: Method = "evolution"
    hidden: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=MOST_NEURONS)], ...], Meta(min_length=1, max_length=MOST_LAYERS)
    ] = (6,)
    muted: tuple[SenseName, ...] = ()
    level: Annotated[int, Meta(ge=1, le=1000)] = 1
    climbs: bool = True
    practice: bool = False
    practice_height: int = 45
    dinos: Annotated[int, Meta(ge=DINOS[0], le=DINOS[-1])] = 50
    mutation: Share = 0.3
    rate: Share = 0.01
    curiosity: Share = 0.3

    def __post_init__(self) -> None:
        if self.practice_height not in HEIGHTS:
            raise ValueError(f"`practice_height` must be one of {HEIGHTS}")
