"""The list of a teacher's own lessons, which follows their folder while it is open."""

from collections.abc import Callable, Hashable
from functools import partial

from game.rooms.lessons.model.syllabus import FOLDER, Syllabus
from game.storage.levels import own_levels
from game.storage.places import show_folder
from game.text.language import _, readable, tail
from game.ui.controls import Button
from game.ui.dialogs import Entry, ListDialog
from game.ui.geometry import FINGER
from game.ui.layout import Column, Node
from game.ui.screen import Host


class OwnLessons(ListDialog):
    def __init__(self, host: Host, course: Syllabus, play: Callable[[str], object]) -> None:
        self._course, self._play, self._folder = course, play, own_levels() / FOLDER
        footer = _("Drop a lesson file on this window, or put it in {folder}")
        footer = footer.format(folder=tail(readable(self._folder), 60)) if host.remembers else ""
        super().__init__(host, _("Your own lessons"), [], footer)
        self._size = self._size[0], self._size[1] + FINGER + 4

    def structure(self) -> Hashable:
        return super().structure(), self._course.version

    def _entry(self, key: str) -> Entry:
        stars = "★" * self._course.stars(key)[0]
        return Entry(self._course.catalog.levels[key].title, stars, partial(self._play, key))

    def contents(self) -> Node:
        broken = (
            Entry(readable(problem), "", partial(self.host.notify, problem), icon="close", stays=True)
            for problem in self._course.catalog.problems
        )
        self._entries = [*map(self._entry, self._course.own), *broken]
        help = _("Shows the folder in your file manager. A lesson that you put there appears here at once.")
        show = Button(
            "files.folder", _("Open the folder"), partial(show_folder, self._folder), help, icon="open"
        )
        return Column(super().contents(), show.tall(FINGER), gap=4)
