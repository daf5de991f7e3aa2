"""What a dino has been through. It changes nothing that the dino learns."""

from typing import Annotated

import msgspec
from msgspec import Meta

from game.rooms.dino.model.firsts import First
from game.rooms.dino.model.settings import Method
from game.rooms.dino.model.worlds import WorldName
from game.storage.networks import Count, Number


class Story(msgspec.Struct, forbid_unknown_fields=True):
    """`best` is the most obstacles in a row in each world, and `furthest` the metres of its longest endless
    run there. `first_brain` has the weights of the first generation's best, or the newborn's,
    laid out like those of today's brain. `charts` are each method's progress, over the dino's whole life."""

    generations: Count = 0
    best: dict[WorldName, Count] = msgspec.field(default_factory=dict)
    furthest: dict[WorldName, Count] = msgspec.field(default_factory=dict)
    firsts: list[First] = msgspec.field(default_factory=list)
    first_brain: list[Annotated[float, Meta(ge=-1e9, le=1e9)]] = msgspec.field(default_factory=list)
    charts: dict[Method, Annotated[list[tuple[Count, Number, Number]], Meta(max_length=1000)]] = (
        msgspec.field(default_factory=dict)
    )
