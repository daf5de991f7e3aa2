"""A neuron's sum, drawn as a column of figures."""

from collections.abc import Callable, Hashable

from game.common.model.neuron_sum import NeuronSum, Term
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.text import shortened
from game.ui.theme import Ink
from game.ui.widget import Pointer, Widget

_SIZE = 14


class SumTable(Widget):
    """With `choose`, a tap on a row hands over its source, and the `chosen` row is lit."""

    def __init__(
        self,
        name: str,
        working: Callable[[], NeuronSum],
        help: str,
        chosen: Callable[[], int | None] = lambda: None,
        choose: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__(name, help)
        self._working, self._chosen, self._choose = working, chosen, choose
        self.interactive = choose is not None

    def _rows(self, working: NeuronSum) -> list[tuple[Box, Term]]:
        terms = (*working.terms, working.total, working.activation)
        area = self.box.cut_top(min(self.box.h, len(terms) * _SIZE * 1.9))[0]
        return list(zip(area.rows(len(terms), 0), terms, strict=True))

    def look(self) -> Hashable:
        return self._working(), self._chosen()

    def draw(self, paint: Painter) -> None:
        working = self._working()
        rows = self._rows(working)
        widest = max(paint.text_width(term.result, _SIZE, bold=True) for _row, term in rows)
        for row, term in rows:
            if term.source is not None and term.source == self._chosen():
                paint.rounded(row, "rule", 6)
            if term is working.total:
                paint.fill(row.cut_top(1)[0], "quiet")
            result, rest = row.inset(5, 0).cut_right(min(max(_SIZE * 3.4, widest), row.w * 0.36), 3)
            middle, name = rest.cut_right(min(paint.text_width(term.working, _SIZE) + 1, rest.w * 0.82), 4)
            if term is working.activation:
                middle = rest
            # A name may be a user's, of any length.
            fitting = shortened(term.name, paint.px((_SIZE - 1) * 0.8), False, paint.px(name.w - 3))
            paint.text(fitting, name, _SIZE - 1, "quiet")
            paint.text(term.working, middle, _SIZE, align="right")
            ink: Ink = "accent" if term is working.activation else "text"
            paint.text(term.result, result, _SIZE, ink, True, "right")

    def press(self, pointer: Pointer) -> None:
        rows = [(row, term.source) for row, term in self._rows(self._working()) if term.source is not None]
        if self._choose:
            self._choose(min(rows, key=lambda entry: abs(entry[0].centre[1] - pointer.pos[1]))[1])
