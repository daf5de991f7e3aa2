"""The five worlds. Each asks for the senses and outputs of the one before, and for more."""

from typing import Literal, NamedTuple

from game.rooms.dino.model.obstacles import KINDS
from game.rooms.dino.model.physics import EARTH, MOON, Physics
from game.text.language import N_

WorldName = Literal["desert", "canyon", "glacier", "jungle", "moon"]


class World(NamedTuple):
    """`senses` and `outputs` count the first of their tables, and `kinds` those of the obstacles' table."""

    name: WorldName
    title: str
    help: str
    senses: int
    outputs: int
    kinds: int
    physics: Physics = EARTH


_IN_ORDER = (
    World("desert", N_("Desert"), N_("Low cacti and tall ones."), 6, 2, 2),
    World("canyon", N_("Canyon"), N_("Birds at three heights: jump, duck or do nothing."), 7, 3, 5),
    World("glacier", N_("Glacier"), N_("Crevasses, and snowballs that roll at their own speed."), 9, 3, 8),
    World("jungle", N_("Jungle"), N_("Fruit to catch, some of it in dangerous places."), 10, 3, len(KINDS)),
    World("moon", N_("Moon"), N_("Low gravity, and everything mixed."), 11, 3, len(KINDS), MOON),
)
WORLDS: dict[str, World] = {world.name: world for world in _IN_ORDER}
DESERT = WORLDS["desert"]
