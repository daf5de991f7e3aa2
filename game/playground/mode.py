"""The Playground shows one mode at a time: free play, the challenge map, a challenge or a comparison."""

from collections.abc import Sequence

from game.scheduler import Job
from game.ui.screen import Screen


class Mode(Screen):
    def jobs(self) -> Sequence[Job]:
        return ()

    def start(self) -> None:
        """Do what the main button does."""
