"""What the dino's controls set. A save holds these as they are, so their names are for ever."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.common.model.settings import Amount, Layers, Toggle, one_of
from game.rooms.dino.model.brain import MOST_LAYERS, MOST_NEURONS
from game.rooms.dino.model.worlds import WORLDS, WorldName
from game.scheduler import FLAT_OUT
from game.text.language import N_, _
from game.text.numbers import percent, plain, whole

Method = Literal["evolution", "reward", "imitation"]
SenseName = Literal[
    "distance",
    "height",
    "width",
    "speed",
    "gap",
    "next_height",
    "bottom",
    "crevasse",
    "roll",
    "fruit",
    "lightness",
]

_SHARE = Meta(ge=0, le=1)

METHOD = one_of(
    "method",
    evolution=(
        N_("Evolution"),
        N_("Many dinos run. The best have children, each a little different."),
    ),
    reward=(N_("Reward"), N_("One dino tries jumps, and learns from how each of them went.")),
    imitation=(N_("Teach it"), N_("Imitation: you run, and a white ghost learns to copy you.")),
)
WORLD = one_of("world", N_("World"), **{name: (world.title, world.help) for name, world in WORLDS.items()})
HERD_SIZE = Amount(
    "dinos",
    N_("Dinos"),
    N_("How many dinos run in each generation. More of them try more things at once."),
    (2, 5, 10, 20, 50, 100, 200, 500, 1000),
    whole,
    Meta(ge=2, le=1000),
)
MUTATION = Amount(
    "mutation",
    N_("Mutation"),
    N_("The share of a child’s weights that are changed. With none, nothing new is tried."),
    (0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.75, 1),
    percent,
    _SHARE,
)
RATE = Amount(
    "rate",
    N_("Learning rate"),
    N_("How far the weights move each time it rehearses. Too small crawls; too large forgets."),
    (0, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3),
    limits=_SHARE,
)
CURIOSITY = Amount(
    "curiosity",
    N_("Curiosity"),
    N_("How far its take-offs stray from what it thinks best, to try other distances."),
    (0, 0.1, 0.2, 0.3, 0.5, 0.75, 1),
    percent,
    _SHARE,
)
TEMPO = Amount(
    "tempo",
    N_("Tempo"),
    N_("Slow motion to flat out: it learns just the same. While you steer, 1× is the most."),
    (0.1, 0.25, 0.5, 1, 2, 4, 10, 30, FLAT_OUT),
    lambda tempo: _("Max") if tempo == FLAT_OUT else f"{plain(tempo)}×",
)
LEVEL = Amount(
    "level",
    N_("Level"),
    N_("At the far left the level climbs by itself with success. Anywhere else it stays put."),
    (),
)
LAYERS = Layers(
    "layers",
    N_("Hidden neurons"),
    N_("Type the neurons in each hidden layer, such as 6 or 8,4. The dino gets a new brain."),
    N_("Hidden neurons: 6, or 8,4"),
    range(1, MOST_LAYERS + 1),
    MOST_NEURONS,
)
PRACTICE = Toggle(
    "practice",
    N_("Practice"),
    N_("Speed and cactus height stay the same, and a mark on the ground shows the learned take-off."),
)
PRACTICE_HEIGHT = Amount(
    "practice_height",
    N_("Cactus height"),
    N_("How high every cactus is in practice. The three highest need a held jump."),
    (30, 45, 60, 115, 130, 145),
    whole,
)


class DinoSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    method: Method = "evolution"
    world: WorldName = "desert"
    hidden: Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_NEURONS)], ...], LAYERS.limits] = (6,)
    muted: tuple[SenseName, ...] = ()
    level: Annotated[int, Meta(ge=1, le=1000)] = 1
    climbs: bool = True
    practice: bool = False
    practice_height: int = 45
    dinos: Annotated[int, HERD_SIZE.limits] = 50
    mutation: Annotated[float, MUTATION.limits] = 0.3
    rate: Annotated[float, RATE.limits] = 0.01
    curiosity: Annotated[float, CURIOSITY.limits] = 0.3

    def __post_init__(self) -> None:
        if self.practice_height not in PRACTICE_HEIGHT.stops:
            raise ValueError(f"`practice_height` must be one of {PRACTICE_HEIGHT.stops}")
