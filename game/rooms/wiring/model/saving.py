"""A circuit as a file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.rooms.wiring.model.circuit import HIDDEN, Circuit, Connection
from game.rooms.wiring.model.wiring import RATE, Wiring
from game.storage.saves import SaveKind
from game.text.language import _

Bit = Literal[0, 1]


class SavedCircuit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each of the `numbers` is a source, a target and the weight between them. A wire without one is cut."""

    targets: tuple[Bit, Bit, Bit, Bit]
    hidden: Annotated[int, Meta(ge=0, le=len(HIDDEN))]
    numbers: Annotated[
        list[tuple[str, str, Annotated[float, Meta(ge=-1e6, le=1e6)]]], Meta(min_length=1, max_length=100)
    ]
    rate: Annotated[float, Meta(ge=RATE.stops[0], le=RATE.stops[-1])]

    def __post_init__(self) -> None:
        if self.values().keys() - Circuit(self.hidden, {}).links.keys():
            raise ValueError(_("a wire joins neurons that this circuit cannot join"))

    @classmethod
    def of(cls, model: Wiring) -> "SavedCircuit":
        numbers = [(*link, value) for link, value in model.circuit.values().items()]
        return msgspec.convert(
            {"targets": model.targets, "hidden": model.hidden, "numbers": numbers, "rate": model.rate}, cls
        )

    def values(self) -> dict[Connection, float]:
        return {Connection(source, target): value for source, target, value in self.numbers}


CIRCUITS = SaveKind("circuit", SavedCircuit, largest=1_000_000)
