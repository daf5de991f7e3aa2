"""How hard each layer's weights are being pushed, as bars on a logarithmic scale."""

from collections.abc import Hashable, Sequence

from game.common.model.plane.comparison import Comparison
from game.common.model.plane.measures import gradient_sizes
from game.common.view.axes import Axes, Axis
from game.text.language import _
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Role
from game.ui.widget import Widget

_SMALLEST = 1e-7


class GradientBars(Widget):
    def __init__(self, comparison: Comparison, names: str, inks: Sequence[Role]) -> None:
        help = _(
            "The size of each layer's gradient. Layer 1 is next to the inputs, and the last is the output."
        )
        super().__init__("gradients", help)
        self._comparison, self._names, self._inks = comparison, names, inks

    def look(self) -> Hashable:
        return self._comparison.version

    def draw(self, paint: Painter) -> None:
        sizes = [gradient_sizes(learner) for learner in self._comparison.learners]
        layers = max(map(len, sizes))
        across = Axis(_("layer"), 0.4, layers + 0.9, show=lambda tick: f"{tick:g}" if tick % 1 == 0 else "")
        axes = Axes(paint, self.box, across, Axis(_("gradient size"), _SMALLEST, 1, log=True))
        axes.draw(paint)
        width = axes.plot.w / (layers + 1) * 0.6 / len(sizes)
        for side, row in enumerate(sizes):
            tops = axes.to_screen(range(1, len(row) + 1), [min(size, 1) for size in row])
            for x, y in tops.tolist():
                bar = Box(x + (side - len(sizes) / 2) * width, y, width - 2, axes.plot.bottom - y)
                paint.rounded(bar, self._inks[side], 2)
                paint.label(self._names[side], (bar.centre[0], y - 8), 11, "quiet")
