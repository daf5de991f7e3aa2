"""The list of things to try, ticked off as they happen."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from game.files.progress import Progress
from game.language import _
from game.ui.geometry import FINGER, Box, Column
from game.ui.painter import Painter
from game.ui.widget import Label, Panel, Widget
from game.wiring.handle import Handle
from game.wiring.things import THINGS

HEIGHT = 38 + FINGER * len(THINGS)


class _Row(Handle):
    explains_on_hover = True

    def __init__(
        self, box: Box, name: str, ticks: Progress, chosen: Callable[[], str], choose: Callable[[str], None]
    ) -> None:
        help = _("Tap to set this up. It is ticked off when it happens.")
        super().__init__(box, f"try.{name}", help, partial(choose, name))
        self._thing, self._ticks, self._chosen = name, ticks, chosen

    def look(self) -> Hashable:
        return self._thing in self._ticks, self._chosen() == self._thing, self.hovered

    def draw(self, paint: Painter) -> None:
        done, title = self._thing in self._ticks, _(THINGS[self._thing].title)
        if self._chosen() == self._thing or self.hovered:
            paint.rounded(self.box.inset(0, 1), "rule" if self.hovered else "control", 11)
        tick, words = self.box.inset(8, 0).cut_left(22, 10)
        paint.circle(tick.centre, 11, "positive" if done else "quiet", stroke=0 if done else 1.5)
        if done:
            paint.icon("check", tick.centre, "background", 14)
        else:
            paint.label(str(list(THINGS).index(self._thing) + 1), tick.centre, 12, "quiet", True)
        height = min(paint.paragraph_height(title, words.w, 14), words.h)
        paint.paragraph(title, Box.around(words.centre, words.w, height), 14)


def checklist(
    box: Box, ticks: Progress, chosen: Callable[[], str], choose: Callable[[str], None]
) -> Iterator[Widget]:
    def tally() -> str:
        return _("{done} of {all}").format(done=sum(name in ticks for name in THINGS), all=len(THINGS))

    column = Column(box.inset(6), 0)
    count, title = column.take(26).inset(8, 0).cut_right(64)
    yield Panel(box)
    yield Label(title, _("Things to try"), bold=True)
    yield Label(count, tally, 13, "quiet", align="right", name="tally")
    for name in THINGS:
        yield _Row(column.take(FINGER), name, ticks, chosen, choose)
