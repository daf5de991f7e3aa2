"""The live truth table. Pointing at a row feeds that corner through."""

from collections.abc import Hashable
from functools import reduce
from operator import add

import pygame

from game.common.model.printed import rounded
from game.common.view.markers import draw_marker
from game.rooms.wiring.model.circuit import INPUTS, OUTPUT, written
from game.rooms.wiring.model.run import CORNERS
from game.rooms.wiring.model.wiring import Wiring
from game.text.language import _
from game.text.numbers import fixed
from game.ui.geometry import Point
from game.ui.layout import Column, Node
from game.ui.painter import Painter
from game.ui.widget import ARROWS, Label, Pointer, Widget, pressed

_FORMULAS = ("−ln(1 − p)", "−ln p")
_COLUMNS = (0.6, 0.6, 1.3, 1.3, 1.4, 0.9)


def _fed_row(model: Wiring) -> int | None:
    return next((row for row, corner in enumerate(CORNERS) if corner == model.point), None)


def loss_formula(model: Wiring) -> Node:
    """The log loss for each target. The one that the lit row uses is lit too, and worked out."""

    def line(target: int) -> Node:
        def is_used() -> bool:
            row = _fed_row(model)
            return row is not None and model.run.targets[row] == target

        def words() -> str:
            rule = _("Target {target}: loss = {formula}").format(target=target, formula=_FORMULAS[target])
            return f"{rule} ≈ {fixed(model.run.losses[_fed_row(model) or 0], 3)}" if is_used() else rule

        return Label(words, 13, lambda: "accent" if is_used() else "quiet")

    return Column(line(1), line(0), gap=0)


class TruthTable(Widget):
    interactive = True
    explains_on_hover = False

    def __init__(self, model: Wiring) -> None:
        help = _(
            "A row for each corner. Its log loss says how far p is from the target, and a sure mistake "
            "costs by far the most. It is right when p is on the target's side of 0.5."
        )
        super().__init__("table", help)
        self._model = model

    def mount(self, paint: Painter) -> None:
        self._head, *self._rows, self._foot = self.box.rows(len(CORNERS) + 2, 0)

    def _fed(self) -> int | None:
        return _fed_row(self._model)

    def figures(self) -> list[tuple[int, str, str, bool]]:
        """Each row's target, output, loss, and whether it is right."""
        now = self._model.run
        rows = zip(now.targets, now.outputs, now.losses, now.right, strict=True)
        return [(target, fixed(p, 3), fixed(loss, 3), right) for target, p, loss, right in rows]

    def mean(self) -> str:
        run, mean = self._model.run, rounded(self._model.run.loss, 3)
        by_pencil = reduce(add, (rounded(loss, 3) for loss in run.losses)) / rounded(len(CORNERS), 0)
        return f"{by_pencil.sign_for(mean)} {mean}"

    def look(self) -> Hashable:
        return self._model.version, self._fed()

    def draw(self, paint: Painter) -> None:
        titles = (*map(written, INPUTS), _("target"), OUTPUT, _("log loss"), _("right?"))
        for title, cell in zip(titles, self._head.columns(_COLUMNS, 0), strict=True):
            paint.text(title, cell, 13, "quiet", align="centre")
        for index, (row, (target, p, loss, right)) in enumerate(zip(self._rows, self.figures(), strict=True)):
            if index == self._fed():
                paint.rounded(row, "control", 7)
            x1, x2, wanted, output, lost, verdict = row.columns(_COLUMNS, 0)
            texts = (*map(str, CORNERS[index]), str(target), p, loss)
            for words, cell in zip(texts, (x1, x2, wanted.moved(9, 0), output, lost), strict=True):
                paint.text(words, cell, align="centre")
            draw_marker(paint, wanted.moved(-9, 0).centre, target, 5.5)
            paint.icon("check" if right else "close", verdict.centre, "positive" if right else "negative", 16)
        lost = self._foot.columns(_COLUMNS, 0)[4].moved(0, 1)
        paint.fill(self._foot.moved(0, 1).cut_top(1)[0], "rule")
        caption = lost._replace(x=self.box.x, w=lost.x - self.box.x - 10)
        paint.text(_("mean loss"), caption, 14, "quiet", align="right")
        paint.text(self.mean(), lost.moved(-7, 0).inset(-7, 0), bold=True, align="centre")

    def hover(self, pos: Point | None) -> None:
        if pos:
            distances = [abs(row.centre[1] - pos[1]) for row in self._rows]
            self._model.feed(*CORNERS[distances.index(min(distances))])

    def press(self, pointer: Pointer) -> None:
        self.hover(pointer.pos)

    drag = press

    def key(self, event: pygame.Event) -> bool:
        """Past the first and the last row, the arrows move the focus again."""
        if not pressed(event, pygame.K_UP, pygame.K_DOWN):
            return False
        fed = self._fed()
        row = 0 if fed is None else fed + ARROWS[event.key][1]
        if not 0 <= row < len(CORNERS):
            return False
        self._model.feed(*CORNERS[row])
        return True
