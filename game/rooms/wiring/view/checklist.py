"""The list of things to try, ticked off as they happen."""

from collections.abc import Callable, Hashable
from functools import partial

from game.rooms.wiring.model.exercises import EXERCISES
from game.storage.progress import Progress
from game.text.language import _
from game.ui.controls import Tappable
from game.ui.geometry import FINGER
from game.ui.layout import Column, Fitted, Node, Overlay
from game.ui.painter import Painter
from game.ui.widget import Label, card


class _Row(Tappable):
    def __init__(
        self, name: str, ticks: Progress, chosen: Callable[[], str], choose: Callable[[str], None]
    ) -> None:
        help = _("Tap to set this up. It is ticked off when it happens.")
        super().__init__(f"try.{name}", help, partial(choose, name))
        self._exercise, self._ticks, self._chosen = name, ticks, chosen

    def look(self) -> Hashable:
        return self._exercise in self._ticks, self._chosen() == self._exercise, self.hovered

    def draw(self, paint: Painter) -> None:
        done, title = self._exercise in self._ticks, _(EXERCISES[self._exercise].title)
        if self._chosen() == self._exercise or self.hovered:
            paint.rounded(self.box.inset(0, 1), "rule" if self.hovered else "control", 11)
        tick, words = self.box.inset(8, 0).cut_left(22, 10)
        paint.circle(tick.centre, 11, "positive" if done else "quiet", stroke=0 if done else 1.5)
        if done:
            paint.icon("check", tick.centre, "background", 14)
        else:
            paint.label(str(list(EXERCISES).index(self._exercise) + 1), tick.centre, 12, "quiet", True)
        paint.paragraph(title, words, 14, middle=True)


def checklist(ticks: Progress, chosen: Callable[[], str], choose: Callable[[str], None]) -> Node:
    def tally() -> str:
        return _("{done} of {all}").format(done=sum(name in ticks for name in EXERCISES), all=len(EXERCISES))

    rows = [_Row(name, ticks, chosen, choose).tall(FINGER) for name in EXERCISES]
    count = Label(tally, 13, "quiet", align="right", name="tally")
    top = Overlay(Label(_("Things to try"), bold=True), Fitted(lambda box: [count.at(box.cut_right(64)[0])]))
    return card(Column(top.inset(8, 0).tall(26), *rows, gap=0), 6).only_with(*rows)
