"""Telling one piece of work from the next, so that each is kept in a file of its own."""

from collections.abc import Callable
from dataclasses import dataclass

from game.common.model.training import Runnable


@dataclass(eq=False)
class Piece:
    """A drawing, a table or a circuit, from its start until something else takes its place."""

    edits: int = 0

    @property
    def worth(self) -> int:
        """It rises by one each time that the edits grow fourfold."""
        return (self.edits.bit_length() + 1) // 2


class Editor(Runnable):
    """A model that works on one `piece` at a time. Its undo steps each remember theirs."""

    def __init__(self) -> None:
        self.piece = Piece()
        self.before_replacing: Callable[[], object] = lambda: None

    def take_up(self, piece: Piece | None = None) -> None:
        """Call it while the model still holds the last piece."""
        if piece is not self.piece:
            self.before_replacing()
            self.piece = piece or Piece()
