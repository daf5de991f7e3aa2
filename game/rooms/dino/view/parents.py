"""The last generation's best, and what changed in one of them."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from game.common.view.network_graph import GraphScene, NetworkGraph
from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.changes import changes
from game.rooms.dino.model.evolution import Evolution, Parent
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.portraits import draw_portrait
from game.text.language import _
from game.text.numbers import whole
from game.ui.controls import Tappable
from game.ui.dialogs import Dialog
from game.ui.geometry import Box
from game.ui.layout import Column, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label

_SHOWN, _EACH, _TITLE = 5, 46, 84
PARENTS_WIDTH = _TITLE + _SHOWN * _EACH + 22


class _ChangesDialog(Dialog):
    def __init__(self, host: Host, evolution: Evolution, parent: Parent) -> None:
        super().__init__(host, lambda: _("What changed?"), (680, 420))
        self._dino, self._parent, self._course = evolution.dino, parent, evolution.last_course
        self._difference = evolution.dino.brain.copy()
        self._difference.parameters[:] = 4 * (
            parent.weights - (0 if parent.origin is None else parent.origin)
        )

    def contents(self) -> Node:
        help = _("Each line is a weight that changed: green went up, and red, dashed, went down.")
        graph = NetworkGraph("changes", lambda: GraphScene(self._difference, 0), help, lambda spot: None)
        words = "\n".join(changes(self._dino, self._parent, self._course))
        portrait = Drawing(lambda: self._parent.family, draw_portrait)
        story = Column(portrait.tall(90), Label(words, 17, wrap=True, name="changes.words"))
        return Row(Column(graph, Label(help, 13, "quiet", wrap=True).tall(54)), story, gap=24)


class _ParentButton(Tappable):
    explains_on_hover = takes_focus_on_press = False

    def __init__(self, host: Host, evolution: Evolution, rank: int) -> None:
        def show() -> None:
            host.show_dialog(_ChangesDialog(host, evolution, evolution.parents[rank]))

        super().__init__(
            f"parent.{rank + 1}", _("Shows which of its weights changed, and what that did."), show
        )
        self._evolution, self._rank = evolution, rank

    def look(self) -> Hashable:
        return self._evolution.rounds, self.hovered

    def draw(self, paint: Painter) -> None:
        parents = self._evolution.parents
        if self.hovered:
            paint.rounded(self.box, palette.LIGHT, 10, alpha=0.15)
        # Parents chosen for the nearest miss have no score to show.
        score, picture = self.box.inset(3).cut_bottom(16 if any(parent.cleared for parent in parents) else 0)
        draw_portrait(paint, picture, parents[self._rank].family)
        if score.h:
            paint.label(whole(parents[self._rank].cleared), score.centre, 12, palette.LIGHT, bold=True)


def parents_shown(activity: Activity) -> int:
    return min(len(activity.parents), _SHOWN) if isinstance(activity, Evolution) else 0


def parents_card(host: Host, evolution: Evolution) -> Node:
    def draw(paint: Painter, box: Box, are_new: bool) -> None:
        paint.rounded(box, palette.DARK, 14)
        if are_new:
            paint.rounded(box, palette.GOLD, 14, stroke=2)
        words, ink = (_("New parents"), palette.GOLD) if are_new else (_("Parents"), palette.FAINT)
        paint.paragraph(words, box.inset(12, 4).cut_left(_TITLE - 4)[0], 14, ink, True, "centre", middle=True)

    count = parents_shown(evolution)
    buttons = Row(*map(partial(_ParentButton, host, evolution), range(count)), gap=0)
    face = Drawing(lambda: evolution.halted_at is not None, draw)
    card = Overlay(face, buttons.fitted(lambda box: box.inset(8, 3).cut_right(count * _EACH)[0]))
    return card.at_most(PARENTS_WIDTH - (_SHOWN - count) * _EACH, np.inf)
