"""The way back through a room's changes."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, Generic, Protocol, TypeVar

from game.errors import UserError
from game.text.language import _

T = TypeVar("T")
UNDO_STEPS = 100


class Undo(Generic[T]):
    """`steps` are the states from before each change, oldest first."""

    def __init__(self) -> None:
        self.steps: deque[T] = deque(maxlen=UNDO_STEPS)
        self._gesture: Hashable = None

    def __len__(self) -> int:
        return len(self.steps)

    def remember(self, state: Callable[[], T], gesture: Hashable = None) -> None:
        """Call it before a change. All changes of one `gesture`, such as a drag, are undone together."""
        if gesture is None or gesture != self._gesture:
            self.steps.append(state())
        self._gesture = gesture

    def end_gesture(self) -> None:
        self._gesture = None

    def take_back(self) -> T:
        if not self.steps:
            raise UserError(_("There is nothing to undo."))
        self.end_gesture()
        return self.steps.pop()


class Undoing(Protocol):
    @property
    def past(self) -> Undo[Any]: ...

    def undo(self) -> None: ...
