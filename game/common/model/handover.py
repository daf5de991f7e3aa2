"""What one room can hand to another through `Host.go`."""

from dataclasses import dataclass

from nn import Network
from nn.arrays import Floats


@dataclass(frozen=True)
class Handover:
    """A table for the Lab, one row a sample, and the network that belongs to it.

    With `classes`, `targets` is one column of indexes into those names; otherwise it holds numbers. The
    network, if there is one, takes the inputs unscaled and keeps its weights.
    """

    title: str
    input_names: tuple[str, ...]
    inputs: Floats
    target_names: tuple[str, ...]
    targets: Floats
    classes: tuple[str, ...] = ()
    network: Network | None = None
    optimizer: str = "adam"
    rate: float | None = None
    batch: int | None = None
    # Of its hidden layers, and of any that are added later.
    activation: str = "tanh"


@dataclass(frozen=True)
class DinoName:
    """A new name for the player's dino."""

    name: str
