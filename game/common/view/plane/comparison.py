"""A comparison on screen: a heatmap for each side, and the picture that its experiment is about."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from game.common.model.memo import Memo
from game.common.model.plane.comparison import Comparison, difference, parameter_count, sizes_name
from game.common.model.plane.experiments import View
from game.common.model.plane.findings import SIDE_NAMES, right
from game.common.model.plane.learner import Learner
from game.common.model.plane.measures import corners
from game.common.view.chart import Chart, Plot, Series
from game.common.view.heatmap import HeatmapStyle, to_screen
from game.common.view.network_graph import GraphScene, NetworkGraph
from game.common.view.plane.backprop import BackpropStep, StepCode
from game.common.view.plane.gradient_bars import GradientBars
from game.common.view.plane.landscape import BlendLandscape
from game.common.view.plane.picture import MOVING, LearnerNeurons, LearnerPicture, live_cells
from game.scheduler import Job
from game.text.language import _
from game.text.numbers import fixed, percent
from game.ui.geometry import Box
from game.ui.layout import Fitted, Node
from game.ui.painter import Painter
from game.ui.theme import Role
from game.ui.widget import Widget

SIDE_INKS: tuple[Role, ...] = ("text", "positive", "error")
_TITLE, _FOOT = 42, 24


class SideCard(Widget):
    """`marked` gives the index of a training dot to point out, if any."""

    explains_on_hover = False

    def __init__(
        self, comparison: Comparison, side: int, marked: Callable[[], int | None], shows_corners: bool
    ) -> None:
        help = _("The colours are the network's answer: the stronger, the surer. Ringed dots are wrong.")
        super().__init__(name=f"picture.{side}", help=help)
        self._comparison, self._side, self._marked = comparison, side, marked
        self._picture, self._shows_corners = LearnerPicture(), shows_corners

    def look(self) -> Hashable:
        return self._comparison.learners[self._side].version, self._marked(), self._comparison.running

    def mount(self, paint: Painter) -> None:
        self._apart = Memo[str]()

    def solid(self) -> Box:
        return self.box.cut_top(_TITLE)[1].cut_top(self.box.w)[0]

    def draw(self, paint: Painter) -> None:
        comparison, side = self._comparison, self._side
        learner, sides = comparison.learners[side], len(comparison.learners)
        head, rest = self.box.cut_top(_TITLE)
        picture, foot = rest.cut_top(rest.w, 2)
        title, subtitle = head.cut_top(20)
        if sides > 1:
            badge, title = title.cut_left(20, 6)
            paint.circle(badge.centre, 10, SIDE_INKS[side])
            paint.label(SIDE_NAMES[side], badge.centre, 13, "background", bold=True)
        sizes = sizes_name(learner.network.sizes)
        entrants = comparison.entrants
        apart = self._apart.get(entrants, lambda: difference(entrants[side], entrants))
        paint.text(apart or sizes, title, 16, bold=True)
        count = parameter_count(learner.network)
        paint.text(f"{sizes} · {count}" if apart and picture.w > 220 else count, subtitle, 13, "quiet")
        asked = int(live_cells(learner) / sides**0.4) if comparison.running else None
        style = HeatmapStyle(int(min(MOVING, picture.w / 3.4)), asked=asked)
        self._picture.draw(paint, picture, learner, style, zoom=(picture.w / 568) ** 0.6)
        paint.round_off(picture, "panel", 10)
        paint.rounded(picture, "rule", 10, stroke=1)
        if (marked := self._marked()) is not None:
            x, y = learner.dots.training.places[marked].tolist()
            paint.circle(to_screen(picture, (x, y)), 15, "error", stroke=3.5)
        for x, y in corners(learner).tolist() if self._shows_corners and not comparison.running else ():
            paint.circle(to_screen(picture, (x, y)), 7, "background")
            paint.circle(to_screen(picture, (x, y)), 5, "positive")
        paint.text(_result(learner), foot, 14, "negative" if learner.blown_up else "text")


class StartCard(Widget):
    """One of many starts: a small picture, and its score."""

    explains_on_hover = False

    def __init__(self, comparison: Comparison, side: int) -> None:
        super().__init__(
            f"picture.{side}", _("The same network and the same dots, from other starting weights.")
        )
        self._comparison, self._side, self._picture = comparison, side, LearnerPicture()

    def look(self) -> Hashable:
        # Each is drawn anew at every fourth step, and they take turns.
        comparison = self._comparison
        learner = comparison.learners[self._side]
        return (
            learner,
            comparison.running,
            (comparison.steps + self._side) // 4 if comparison.running else learner.version,
        )

    def draw(self, paint: Painter) -> None:
        learner, picture = self._comparison.learners[self._side], self.box.square()
        self._picture.draw(paint, picture, learner, HeatmapStyle(48), zoom=0.55)
        paint.round_off(picture, "panel", 10)
        is_solved = right(learner) == 1
        paint.rounded(picture, "positive" if is_solved else "rule", 10, stroke=3 if is_solved else 1)
        words = _("blew up") if learner.blown_up else percent(right(learner))
        place = picture.centre[0], picture.bottom - 14
        paint.tag(
            words, place, "positive" if is_solved else "background", "background" if is_solved else "text"
        )


def _result(learner: Learner) -> str:
    score = learner.score()
    if learner.blown_up:
        return _("blew up")
    share = percent(right(learner))
    if score.test_total:
        test = percent(score.test_right / score.test_total)
        return _("{share} right, test {test}").format(share=share, test=test)
    return _("{share} right, loss {loss}").format(share=share, loss=fixed(score.loss))


class ComparisonView:
    """It stands on a panel, wide or tall. With `rewinds`, dragging along its chart goes back in time."""

    def __init__(self, comparison: Comparison, kind: View, rewinds: bool = False) -> None:
        self.comparison, self.kind, self._rewinds = comparison, kind, rewinds
        self.backprop = BackpropStep(comparison)
        sides = range(len(comparison.learners))
        self._cards = [
            StartCard(comparison, side)
            if kind == "starts"
            else SideCard(comparison, side, self.backprop.marked, kind == "corners")
            for side in sides
        ]
        self._landscape = BlendLandscape(comparison, SIDE_NAMES, SIDE_INKS)
        self._neurons = LearnerNeurons()

    def jobs(self) -> Sequence[Job]:
        return self.comparison.job, *([self._landscape.job] if self.kind == "landscape" else [])

    def start(self) -> None:
        if self.kind == "backprop":
            self.backprop.play()
        else:
            self.comparison.start()

    def layout(self) -> Node:
        return Fitted(self._place)

    def _place(self, box: Box) -> Iterator[Widget]:
        if self.kind == "starts":
            side = min(box.w / 4, box.h / 3)
            cells = Box.around(box.centre, 4 * side, 3 * side).grid(4, 3)
            yield from (card.at(cell) for card, cell in zip(self._cards, cells, strict=True))
        elif self.kind == "backprop":
            side = min(box.h * 0.44 - _FOOT, box.w * 0.24)
            card = Box(box.x, box.y, side, side + _TITLE + _FOOT)
            yield self._cards[0].at(card)
            yield self.backprop.at(box._replace(x=card.right + 16, w=box.w - side - 16, h=box.h * 0.66))
            yield StepCode(self.backprop).at(box.cut_bottom(box.h * 0.34 - 6)[0])
        elif self.kind == "network":
            side = min(box.w * 0.42, box.h - _TITLE - _FOOT - 140)
            left, graph = box.cut_left(side, 24)
            card, chart = left.cut_top(side + _TITLE + _FOOT, 10)
            yield from (self._cards[0].at(card), self._graph().at(graph), self._chart().at(chart))
        elif self.kind == "landscape":
            side = min(box.w * 0.22, box.h / 2 - _TITLE - _FOOT)
            left, rest = box.cut_left(2 * side + 14, 16)
            top, bottom = left.rows(2, 4)
            for side_card, cell in zip(self._cards, [top, *bottom.columns(2, 14)], strict=True):
                yield side_card.at(Box.around(cell.centre, side, side + _TITLE + _FOOT))
            yield self._landscape.at(rest)
        else:
            yield from self._place_in_row(box)

    def _place_in_row(self, box: Box) -> Iterator[Widget]:
        count = len(self._cards)
        side = min(box.columns(count, 14)[0].w, box.h - _TITLE - _FOOT - 140)
        cards, rest = box.cut_top(side + _TITLE + _FOOT, 10)
        for card, cell in zip(self._cards, cards.columns(count, 14), strict=True):
            yield card.at(Box.around(cell.centre, side, cell.h))
        is_gradients = self.kind == "gradients"
        yield (GradientBars(self.comparison, SIDE_NAMES, SIDE_INKS) if is_gradients else self._chart()).at(
            rest
        )

    def _graph(self) -> Widget:
        def scene() -> GraphScene:
            learner = self.comparison.learners[0]
            pictures, names = self._neurons.of(learner), learner.shape.input_names
            return GraphScene(learner.network, learner.version, pictures, input_names=names)

        return NetworkGraph("graph", scene, _("Each square shows what one neuron responds to."), largest=54)

    def _chart(self) -> Widget:
        help = _(
            "Each network's loss over time. Where there are test dots, the thick line is the loss on those."
        )
        comparison = self.comparison
        version, plot = (
            lambda: (comparison.version, comparison.running),
            partial(_losses, comparison, self._rewinds),
        )
        if not self._rewinds:
            return Chart("chart", version, plot, help)
        help += " " + _("Drag along it to go back in time.")
        return Chart("chart", version, plot, help, comparison.rewind, self._nudge)

    def _nudge(self, way: int) -> None:
        first = self.comparison.learners[0]
        self.comparison.rewind(first.epochs + way * first.history.table()[0].max(initial=0) / 20)


def _losses(comparison: Comparison, is_marked: bool) -> Plot:
    series, is_tested = [], bool(comparison.dots.is_test.any())
    for name, ink, learner in zip(SIDE_NAMES, SIDE_INKS, comparison.learners, strict=False):
        epochs, losses, test_losses = learner.history.table()
        name = name if len(comparison.learners) > 1 else ""
        if is_tested:
            series += [Series(name, ink, epochs, test_losses, 2.5), Series("", ink, epochs, losses, 1)]
        else:
            series.append(Series(name, ink, epochs, losses))
    y_name = _("test loss (thin: training)") if is_tested else _("loss")
    # One wild side would squash the others flat.
    log = not is_tested and any(line.ys.max(initial=0) > 2 for line in series)
    whole_run = comparison.limit if math.isfinite(comparison.limit) else 100
    marker = (
        max(each.epochs for each in comparison.learners) if is_marked and not comparison.running else None
    )
    return Plot(
        _("epoch"), y_name, series, 5 if comparison.entrants[0].tuning.batch else whole_run, log, marker
    )
