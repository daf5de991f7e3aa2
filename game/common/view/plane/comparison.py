"""A comparison on screen: a heatmap for each side, and the picture that its experiment is about."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from game.common.model.plane.comparison import SIDE_NAMES, Comparison, difference, parameter_count, sizes_name
from game.common.model.plane.experiments import View
from game.common.model.plane.learner import Learner
from game.common.view.chart import Chart, Plot, Series
from game.common.view.heatmap import HeatmapStyle, to_screen
from game.common.view.network_graph import GraphScene, NetworkGraph
from game.common.view.plane.backprop import BackpropStep
from game.common.view.plane.gradient_bars import GradientBars
from game.common.view.plane.landscape import BlendLandscape
from game.common.view.plane.picture import LearnerNeurons, LearnerPicture, live_cells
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

    def __init__(self, comparison: Comparison, side: int, marked: Callable[[], int | None]) -> None:
        help = _("The colours are the network's answer: the stronger, the surer. Ringed dots are wrong.")
        super().__init__(name=f"picture.{side}", help=help)
        self._comparison, self._side, self._marked = comparison, side, marked
        self._picture = LearnerPicture()

    def look(self) -> Hashable:
        return self._comparison.learners[self._side].version, self._marked()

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
        apart = difference(comparison.entrants[side], comparison.entrants)
        paint.text(apart or sizes, title, 16, bold=True)
        count = parameter_count(learner.network)
        paint.text(f"{sizes} · {count}" if apart and picture.w > 220 else count, subtitle, 13, "quiet")
        cells = int(min(live_cells(learner) / sides**0.5, picture.w / 3.4))
        self._picture.draw(paint, picture, learner, HeatmapStyle(cells), zoom=(picture.w / 568) ** 0.6)
        paint.round_off(picture, "panel", 10)
        paint.rounded(picture, "rule", 10, stroke=1)
        if (marked := self._marked()) is not None:
            x, y = learner.dots.training.places[marked].tolist()
            paint.circle(to_screen(picture, (x, y)), 15, "error", stroke=3.5)
        paint.text(_result(learner), foot, 14, "negative" if learner.blown_up else "text")


def _result(learner: Learner) -> str:
    score = learner.score()
    if learner.blown_up:
        return _("blew up")
    right = percent(score.right / score.total)
    if score.test_total:
        test = percent(score.test_right / score.test_total)
        return _("{share} right, test {test}").format(share=right, test=test)
    return _("{share} right, loss {loss}").format(share=right, loss=fixed(score.loss))


class ComparisonView:
    """It stands on a panel, wide or tall."""

    def __init__(self, comparison: Comparison, kind: View) -> None:
        self.comparison, self.kind = comparison, kind
        self.backprop = BackpropStep(comparison)
        sides = range(len(comparison.learners))
        self._cards = [SideCard(comparison, side, self.backprop.marked) for side in sides]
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
        count, is_wide = len(self._cards), box.w > box.h * 1.4
        if self.kind in ("network", "backprop"):
            side = min(box.w * 0.42, box.h - _TITLE - _FOOT) if is_wide else box.h * 0.3
            cards, rest = box.cut_left(side, 24) if is_wide else box.cut_top(side + _TITLE + _FOOT, 8)
            first, beside = cards.cut_left(side, 20)
            yield self._cards[0].at(Box.around(first.centre, side, side + _TITLE + _FOOT))
            if not is_wide:
                yield self._chart().at(beside.inset(0, 10))
            yield self.backprop.at(rest) if self.kind == "backprop" else self._graph().at(rest)
            return
        if is_wide and (self.kind == "landscape" or (count == 2 and self.kind == "loss")):
            rest, cards = box.cut_right(box.w * (0.3 if count == 2 else 0.4), 20)
            side = min(cards.columns(count, 14)[0].w, box.h - _TITLE - _FOOT)
            cards = Box.around(cards.centre, cards.w, side + _TITLE + _FOOT)
            rest = Box.around(rest.centre, rest.w, max(cards.h, rest.w + 30))
        else:
            side = min(box.columns(count, 14)[0].w, box.h - _TITLE - _FOOT - 160)
            cards, rest = box.cut_top(side + _TITLE + _FOOT, 10)
        for card, cell in zip(self._cards, cards.columns(count, 14), strict=True):
            yield card.at(Box.around(cell.centre, side, cell.h))
        if self.kind == "gradients":
            yield GradientBars(self.comparison, SIDE_NAMES, SIDE_INKS).at(rest)
        else:
            yield self._landscape.at(rest) if self.kind == "landscape" else self._chart().at(rest)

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
        return Chart("chart", lambda: self.comparison.version, partial(_losses, self.comparison), help)


def _losses(comparison: Comparison) -> Plot:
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
    return Plot(_("epoch"), y_name, series, 5 if comparison.entrants[0].tuning.batch else 100, log)
