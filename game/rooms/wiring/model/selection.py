"""What the user has picked on screen, shared by the room's widgets."""

from game.rooms.wiring.model.circuit import OUTPUT
from game.rooms.wiring.model.wiring import Wiring


class Selection:
    """What was picked in the hidden layer counts only while it is there."""

    def __init__(self, model: Wiring) -> None:
        self._model = model
        self.cutting = False
        self._hidden_space, self._picked = False, OUTPUT

    @property
    def hidden_space(self) -> bool:
        """Whether the plane shows the hidden layer's values instead of the inputs."""
        return self._hidden_space and bool(self._model.hidden)

    @hidden_space.setter
    def hidden_space(self, shown: bool) -> None:
        self._hidden_space = shown

    @property
    def picked(self) -> str:
        """The neuron whose sum is shown: the last one pointed at or focused."""
        return self._picked if self._picked in self._model.circuit.hidden else OUTPUT

    @picked.setter
    def picked(self, neuron: str) -> None:
        self._picked = neuron
