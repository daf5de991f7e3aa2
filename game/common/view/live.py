"""What a page of the guide asks of the experiment that runs beside its text."""

from collections.abc import Callable, Mapping
from pathlib import Path

from game.common.view.room import Mode
from game.ui.layout import Node
from game.ui.screen import Host


class LiveExperiment(Mode):
    """It is made when its page is opened, and its `jobs` run while the page is shown.

    `layout` gets the inside of a panel, about 790 by 540 units. Making one must be quick, since a config
    makes them all to learn their controls' names.
    """

    def __init__(self, host: Host) -> None:
        self.host = host

    def outcome(self) -> str:
        """What has come out so far, from the real numbers, in up to about 220 letters. Asked every frame."""
        raise NotImplementedError

    def has_come_out(self) -> bool:
        """If not, the `outcome` says what to watch for."""
        return True

    def open(self, file: Path) -> None:
        """A file that it `takes`."""
        raise NotImplementedError

    def actions(self) -> Node:
        """The buttons under the page's text, in 370 by 56 units. One of them is the green main button."""
        raise NotImplementedError


LiveExperiments = Mapping[str, Callable[[Host], LiveExperiment]]
