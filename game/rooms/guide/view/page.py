"""The parts of a page that are read: its text, what came out, and its tab."""

from game.common.view.live import LiveExperiment
from game.rooms.guide.model.pages import GuidePage
from game.text.language import _
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Role
from game.ui.widget import Widget, now


class Outcome(Widget):
    explains_on_hover = False

    def __init__(self, experiment: LiveExperiment) -> None:
        super().__init__("outcome", _("What the experiment has shown so far."))
        self._experiment = experiment

    def look(self) -> tuple[bool, str]:
        return self._experiment.has_come_out(), self._experiment.outcome()

    def draw(self, paint: Painter) -> None:
        has_come_out, words = self.look()
        ink: Role = "accent" if has_come_out else "quiet"
        paint.rounded(self.box, "background", 12)
        paint.rounded(self.box, "accent" if has_come_out else "rule", 12, stroke=1.5)
        head, body = self.box.inset(14, 10).cut_top(20, 4)
        icon, title = head.cut_left(18, 8)
        paint.icon("hint" if has_come_out else "eye", icon.centre, ink, 18)
        paint.text(_("What came out") if has_come_out else _("Watch for this"), title, 14, ink, bold=True)
        paint.paragraph(words, body, 17)


class PageTab(Button):
    """Its title takes two lines, so that a dozen stand in one row."""

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        ink = self._ink(paint, self.state())
        paint.paragraph(now(self.label), self.box.inset(4, 8), 13, ink, align="centre", middle=True)

    @property
    def length_of_line(self) -> int:
        """In letters, where the title is broken as evenly as it can be."""
        words = now(self.label).split()
        return min(
            (max(len(" ".join(words[:k])), len(" ".join(words[k:]))) for k in range(len(words))), default=1
        )


def draw_more(paint: Painter, box: Box, page: GuidePage) -> None:
    """All paragraphs shrink alike to fit."""
    paragraphs, gap = _(page.more).split("\n"), 10
    for size in range(17, 12, -1):
        heights = [paint.paragraph_height(words, box.w, size) for words in paragraphs]
        if (needed := sum(heights) + gap * (len(heights) - 1)) <= box.h:
            break
    for cell, words in zip(box.cut_top(min(box.h, needed))[0].rows(heights, gap), paragraphs, strict=True):
        paint.paragraph(words, cell, size)
