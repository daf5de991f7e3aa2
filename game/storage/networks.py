"""A network's weights and a trainer's checkpoint, as a saved document holds them: bit for bit."""

from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from game.errors import UserError
from game.text.language import _
from nn import Checkpoint, Network
from nn.arrays import Floats
from nn.optimizers import OPTIMIZERS

Count = Annotated[int, Meta(ge=0, le=2**53)]
# JSON numbers are not safe above 2⁵³, and the generator's state has 128 bits.
Hex128 = Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$")]
Number = Annotated[float, Meta(ge=-3e38, le=3e38)]


def weights_for(network: Network, numbers: list[float]) -> Floats:
    if len(numbers) != len(network.parameters):
        message = _("The file is damaged: its network needs {needed} numbers, but it has {found}.")
        raise UserError(message.format(needed=len(network.parameters), found=len(numbers)))
    return np.array(numbers, network.parameters.dtype)


class SavedCheckpoint(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    parameters: list[Number]
    optimizer: str
    memory: list[list[Number]]
    optimizer_updates: Count
    updates: Count
    epoch: Count
    position: Count
    shuffle: tuple[Hex128, Hex128, bool, Annotated[int, Meta(ge=0, lt=2**32)]]

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "SavedCheckpoint":
        shuffle = checkpoint.shuffle
        state, increment = f"{shuffle['state']['state']:x}", f"{shuffle['state']['inc']:x}"
        generator = state, increment, bool(shuffle["has_uint32"]), shuffle["uinteger"]
        counts = checkpoint.optimizer_updates, checkpoint.updates, checkpoint.epoch, checkpoint.position
        parameters, memory = checkpoint.parameters.tolist(), checkpoint.memory.tolist()
        return cls(parameters, checkpoint.optimizer, memory, *counts, generator)

    def checkpoint(self, network: Network) -> Checkpoint:
        rows = [weights_for(network, row) for row in self.memory]
        memory = np.array(rows).reshape(-1, len(network.parameters))
        if self.optimizer not in OPTIMIZERS or len(memory) != OPTIMIZERS[self.optimizer].memories:
            raise UserError(_("The file is damaged: the optimiser's memory does not fit the optimiser."))
        state, increment, has_spare, spare = self.shuffle
        shuffle = {
            "bit_generator": "PCG64",
            "state": {"state": int(state, 16), "inc": int(increment, 16)},
            "has_uint32": int(has_spare),
            "uinteger": spare,
        }
        counts = self.optimizer_updates, self.updates, self.epoch, self.position
        return Checkpoint(weights_for(network, self.parameters), self.optimizer, memory, *counts, shuffle)
