"""What a room is to the app, and its live picture on the home screen."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from game.common.model.settings import Setting
from game.common.view.saver import Saver
from game.errors import UserError
from game.scheduler import STEPS_PER_SECOND, Job
from game.text.language import _
from game.ui.screen import Host, Screen
from game.ui.widget import Widget


class Mode(Screen):
    """A screen on which something runs: a room, or one of several that a room leads through."""

    def jobs(self) -> Sequence[Job]:
        return ()

    def settings(self) -> Mapping[str, Setting]:
        """By name. Its controls are made from these, and a config's preset sets them."""
        return {}

    def has_play(self) -> bool:
        """Whether it has a Play screen, with its full screen behind Look inside."""
        return False

    def fits_upright(self, inside: bool) -> bool:
        """Whether `layout` can use an upright area. If not, it gets a wide one, drawn smaller."""
        return self.has_play() and not inside

    def screen(self) -> Hashable:
        """It changes when another screen takes this one's place."""
        return self

    def takes(self, file: Path) -> bool:
        """Whether a dropped file is for this screen, though its kind belongs in another room."""
        return False

    def start(self) -> None:
        """Do what the main button does."""


class Room(Mode):
    """A room is made on the first visit and kept. Its jobs run only while it is shown."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def open(self, preset_or_file: str) -> None:
        """Open what was named on the command line or dropped on the window."""
        raise UserError(_("This room cannot open “{name}”.").format(name=preset_or_file))

    def receive(self, document: object) -> None:
        """Take over a document from another room."""
        raise NotImplementedError

    def warn(self, problems: Sequence[str]) -> None:
        """Tell of the first level file that did not load."""
        if problems:
            self.host.notify(problems[0])

    def needs_all_controls(self) -> bool:
        """True during a task that has chosen its own controls, so that a config hides none of them."""
        return False

    def leave(self) -> None:
        """Another room is about to be shown, or the window has lost the keyboard."""

    def savers(self) -> Sequence[Saver[Any]]:
        """Whose unsaved work is kept every few seconds."""
        return ()

    def close(self) -> None:
        """The program is about to end, and its savers to keep their work for the last time."""


class RoomOfModes(Room):
    """It shows one `mode` at a time, and answers for it."""

    @property
    def mode(self) -> Mode:
        raise NotImplementedError

    def jobs(self) -> Sequence[Job]:
        return self.mode.jobs()

    def start(self) -> None:
        self.mode.start()

    def has_play(self) -> bool:
        return self.mode.has_play()

    def fits_upright(self, inside: bool) -> bool:
        return self.mode.fits_upright(inside)

    def screen(self) -> Hashable:
        return self.mode.screen()

    def structure(self) -> Hashable:
        return self.mode, self.mode.structure()


class Preview(Widget):
    """`step` is called `rate` times a second, and each step is drawn."""

    rate: float = STEPS_PER_SECOND

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.seed, self.steps = seed, 0
        self.job = Job(self._advance, lambda: self.rate)
        self.begin()

    def begin(self) -> None:
        raise NotImplementedError

    def step(self) -> None:
        raise NotImplementedError

    def _advance(self) -> None:
        self.steps += 1
        self.step()

    def look(self) -> Hashable:
        return self.steps
