"""What a dino can meet. Every obstacle has a bottom and a top, and some have a fruit."""

from typing import Literal, NamedTuple

from game.rooms.dino.model.actions import DUCKED, DUCKING, HIGH_JUMP, RUNNING, SHORT_JUMP

# No short jump gets over a cactus of this height.
TALL = 105
# Birds at head height fly in a flock that no jump gets over.
_BIRD, _FLOCK = 52, 128

KindName = Literal[
    "low_bird",
    "middle_bird",
    "high_bird",
    "crevasse",
    "wide_crevasse",
    "snowball",
    "fruit",
    "high_fruit",
    "cactus_fruit",
    "thorn_fruit",
]
Pair = tuple[int, int]


class ObstacleKind(NamedTuple):
    """Pairs are least and most. Without a `height` or `width`, it has those of the level's cacti.

    `need` is the least that gets a dino past, with the fruit if that is safe. `span` is a crevasse's length
    in steps, under the Earth's gravity.
    """

    name: str
    need: int
    height: Pair | None = None
    width: Pair | None = None
    bottom: Pair = (0, 0)
    fruit: Pair = (0, 0)
    span: Pair = (0, 0)
    rolls: bool = False
    has_safe_fruit: bool = False


KINDS = (
    ObstacleKind("cactus", SHORT_JUMP),
    ObstacleKind("tall_cactus", HIGH_JUMP),
    ObstacleKind("low_bird", SHORT_JUMP, (_BIRD, _BIRD), (30, 40), bottom=(2, 4)),
    ObstacleKind("middle_bird", DUCKING, (_FLOCK, _FLOCK), (30, 40), bottom=(47, 55)),
    ObstacleKind("high_bird", RUNNING, (_BIRD, _BIRD), (30, 40), bottom=(116, 132)),
    ObstacleKind("crevasse", SHORT_JUMP, (1, 1), span=(7, 12)),
    ObstacleKind("wide_crevasse", HIGH_JUMP, (1, 1), span=(29, 31)),
    ObstacleKind("snowball", SHORT_JUMP, (36, 50), (36, 36), rolls=True),
    ObstacleKind("fruit", SHORT_JUMP, (0, 0), (24, 24), fruit=(100, 118), has_safe_fruit=True),
    ObstacleKind("high_fruit", HIGH_JUMP, fruit=(182, 196), has_safe_fruit=True),
    ObstacleKind("cactus_fruit", SHORT_JUMP, fruit=(2, 6)),
    ObstacleKind("thorn_fruit", RUNNING, (300, 300), (30, 40), bottom=(82, 96), fruit=(100, 118)),
)
KIND_NUMBERS = {kind.name: number for number, kind in enumerate(KINDS)}


class Obstacle(NamedTuple):
    """The dino is level with it from step `first` to step `last`.

    It rolls toward the dino at `roll` percent of the dino's speed. `fruit` is the altitude of its fruit,
    which is caught at step `first`, or 0. A fruit that hangs alone is an obstacle with no height.
    """

    first: int
    last: int
    top: int
    width: int
    bottom: int
    kind: int
    roll: int
    fruit: int

    @property
    def name(self) -> str:
        return KINDS[self.kind].name

    @property
    def is_crevasse(self) -> bool:
        return KINDS[self.kind].span[1] > 0

    @property
    def is_overhead(self) -> bool:
        return self.bottom >= DUCKED


FIRST, LAST, TOP, WIDTH, BOTTOM, KIND, ROLL, FRUIT = range(len(Obstacle._fields))
