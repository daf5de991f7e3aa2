"""Look inside: five views of the one drawing on its way through the network."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from game.common.model.settings import one_of
from game.common.view.controls import option_buttons
from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.view.inside.clues import clues_page
from game.rooms.doodles.view.inside.example_map import map_page
from game.rooms.doodles.view.inside.filters import filters_page
from game.rooms.doodles.view.inside.selection import FilterSelection
from game.rooms.doodles.view.inside.sliding import pooling_page, sliding_page
from game.text.language import N_, _
from game.ui.geometry import FINGER
from game.ui.layout import Column, Node, Pages, Row
from game.ui.widget import Label, card

_TAB = one_of(
    "tab",
    filters=(
        N_("Filters"),
        N_(
            "The drawing becomes 32 × 32 pixels. A filter lights up where it finds ink under its green "
            "weights, and paper under its red ones. Tap one."
        ),
    ),
    sum=(
        N_("Sum"),
        N_("A filter is one small neuron that slides over the picture. Tap a place to see its sum there."),
    ),
    pooling=(
        N_("Pooling"),
        N_("Of each four sums only the largest goes on, so a line may move a little and still be found."),
    ),
    clues=(
        N_("Clues"),
        N_("Each part is covered in turn. Violet shows where that costs the answer most. Drag the cover!"),
    ),
    map=(
        N_("Map"),
        N_("Similar codes lie near each other, and each is pulled towards the kind that it is taken for."),
    ),
)
_PAGES: dict[str, Callable[[FilterSelection], Node]] = {
    "filters": filters_page,
    "sum": sliding_page,
    "pooling": pooling_page,
    "clues": clues_page,
    "map": map_page,
}


class InsideTabs:
    def __init__(self, model: Doodles) -> None:
        self._model, self.selection, self.tab = model, FilterSelection(model), "filters"

    def structure(self) -> Hashable:
        return self.tab, self._model.subject is None, self._model.eyes

    def layout(self, buttons: Sequence[Node]) -> Node:
        tabs = Row(*option_buttons(_TAB.on(self), 15), gap=4)
        pages = Pages(self.tab, {name: partial(page, self.selection) for name, page in _PAGES.items()})
        invitation = Label(
            _("Draw something on the pad, and watch it go through the network."),
            20,
            "quiet",
            align="centre",
            wrap=True,
            middle=True,
        )
        caption = Label(_(_TAB.options[self.tab][1]), 15, "quiet", wrap=True, middle=True, name="caption")
        body = (
            Column(caption.tall(40), pages, gap=4)
            if self._model.subject
            else Pages("empty", {"empty": lambda: invitation, "full": lambda: pages})
        )
        return Column(Row(tabs, *buttons, gap=6).tall(FINGER), card(body, 14, 10))
