"""The "What is happening" card."""

from collections.abc import Callable, Hashable

from game.common.model.report import Mood, Report
from game.scheduler import STEP
from game.text.language import _, anew, current_language
from game.ui.painter import Painter
from game.ui.theme import Role
from game.ui.widget import Widget

MOOD_INKS: dict[Mood, Role] = {"plain": "accent", "good": "positive", "trouble": "negative"}
_LOOK_EVERY = 6
_LETTERS_A_SECOND = 30


class StatusCard(Widget):
    """Make it once. A report stays long enough to read, unless `occasion`
    changes: the user did something, so the old words may no longer be true."""

    explains_on_hover = False

    def __init__(self, report: Callable[[], Report], occasion: Callable[[], Hashable]) -> None:
        super().__init__(
            name="happening", help=_("This is worked out from what the network is really doing.")
        )
        self._report, self._occasion = report, occasion
        self._shown, self._shown_for, self._steps = report(), self._moment(), 0

    def _moment(self) -> Hashable:
        return self._occasion(), current_language()

    @property
    def shown(self) -> Report:
        if self._moment() != self._shown_for:
            self._shown, self._shown_for, self._steps = self._report(), self._moment(), 0
        return self._shown

    def tick(self) -> None:
        self._steps += 1
        if self._steps % _LOOK_EVERY:
            return
        shown, report = self.shown, self._report()
        if report.kind == shown.kind:
            self._shown = report
        elif report.urgent or self._steps * STEP > len(shown.words) / _LETTERS_A_SECOND:
            self._shown, self._steps = report, 0

    def look(self) -> Hashable:
        return self.shown

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "control")
        zoom = max(min(self.box.h / 180, self.box.w / 240, 1.6), 1)
        title, words = self.box.inset(13 * zoom, 10 * zoom).cut_top(20 * zoom, 3)
        paint.text(_("What is happening"), title, 14 * zoom, MOOD_INKS[self.shown.mood], bold=True)
        paint.paragraph(anew(self.shown.words), words, 15 * zoom)
