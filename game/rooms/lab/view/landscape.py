"""The Landscape tab: the error over a slice of the weights, with the path that training took."""

from collections.abc import Generator, Hashable, Sequence
from functools import partial

import numpy as np

from game.common.model.settings import Setting, one_of
from game.common.model.work import Latest
from game.common.view.axes import Axes, Axis
from game.common.view.controls import choice
from game.common.view.relief import Relief
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.landscape import Landscape, survey_of
from game.rooms.lab.model.long_answer import in_bursts
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.step_working import parameter_name
from game.rooms.lab.view.plotting import inside, placed
from game.rooms.lab.view.tab import Tab, with_tools
from game.scheduler import Job
from game.text.language import N_, _, short
from game.text.numbers import compact, percent, whole
from game.text.parsing import parse_number
from game.ui.controls import Button, between_arrows
from game.ui.dialogs import Prompt
from game.ui.geometry import Box
from game.ui.layout import Column, Node, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import RGB, Theme
from game.ui.widget import Drawing, Label
from nn.arrays import Floats

# Wide enough for any usual numbers, since a picture that changes its width is painted again all at once.
_MARGIN = 44
# Seconds of measuring in each frame.
_BESIDE_TRAINING, _ALONE = 0.0013, 0.004
_OVER = one_of(
    "landscape.over",
    path=(N_("Along the path"), N_("The two directions in which training moved the weights most.")),
    weights=(N_("Two weights"), N_("Two weights change, and all others stay as they are now.")),
)


def _height_ink(theme: Theme, height: float) -> RGB:
    """Dark valleys and bright peaks."""
    low, middle = theme.mix("background", "slider", 0.12), theme.mix("panel", "slider", 0.6)
    if height < 0.5:
        return theme.mix(low, middle, height * 2)
    return theme.mix(middle, "error", (height * 2 - 1) * 0.6)


def _heights(landscape: Landscape) -> Floats:
    """Equal steps are equal ratios, like the contours of a map."""
    logs = np.log(landscape.errors + 1e-30)
    heights: Floats = (logs - logs.min()) / (np.ptp(logs) or 1)
    return heights


class _Map(Drawing[tuple[Landscape | None, bool]]):
    explains_on_hover = False

    def solid(self) -> Box | None:
        """Well within the relief, whatever room the axes' numbers take."""
        return self.box.cut_left(3 * _MARGIN)[1].inset(8, 24) if self.look()[0] else None


class LandscapeTab(Tab):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.over, self._weights = "path", [0, 1]
        self._subject: Hashable = None
        self._relief = Relief(14, _height_ink)
        self._survey = Latest(self._wanted, self._measure)

    @property
    def landscape(self) -> Landscape | None:
        return self._survey.result

    def jobs(self) -> Sequence[Job]:
        return (self._survey.job,)

    def structure(self) -> Hashable:
        return self.over, *self._weights

    def _pair(self, run: Run) -> tuple[int, int] | None:
        count = len(run.network.parameters)
        first, second = (index % count for index in self._weights)
        return None if self.over == "path" else (first, second if second != first else (first + 1) % count)

    def _wanted(self) -> Hashable:
        run = self.lab.run
        if not run or self._subject != (run, self._pair(run)):
            return None
        return run.trainer.updates if self.over == "weights" or len(run.path.items) > 1 else None

    def _measure(self) -> Generator[None, None, Landscape]:
        def work(run: Run) -> Generator[None, None, Landscape]:
            land = yield from survey_of(run, self._pair(run))
            yield from self._relief.prepare(_heights(land))
            return land

        land = yield from in_bursts(work(self.lab.ready()), _BESIDE_TRAINING if self.lab.running else _ALONE)
        # The frame that shows it has enough to do.
        yield
        return land

    def _draw(self, run: Run, paint: Painter, box: Box, _state: Hashable) -> None:
        if not (land := self.landscape):
            waiting = self.over == "path" and not run.has_trained
            words = _("Press Train: there is no path yet.") if waiting else _("Measuring the landscape…")
            paint.text(words, box, 18, "quiet", align="centre")
            self._relief.expect(
                paint, Axes(paint, box, Axis("", 0, 1), Axis("", 0, 1), least_margin=_MARGIN).plot
            )
            return
        across, up = _("main direction 1"), _("main direction 2")
        if land.weights:
            across, up = (parameter_name(run.pipeline, index) for index in land.weights)
        axes = Axes(
            paint,
            box,
            Axis(across, *land.xs[[0, -1]].tolist()),
            Axis(up, *land.ys[[0, -1]].tolist()),
            least_margin=_MARGIN,
        )
        axes.draw(paint)
        self._relief.draw(paint, axes.plot, _heights(land))
        path = placed(axes, *land.path.T)
        with inside(paint, axes.plot):
            paint.curve(path, "accent", 2.4)
            for (x, y), words, stroke, lift in ((path[0], _("start"), 2, -18), (path[-1], _("now"), 0, 18)):
                paint.circle((x, y), 7, "text", stroke)
                paint.label(words, (x, y + lift), 13, bold=True)
        most, rest = box.cut_top(16)[0].cut_right(70, 6)
        bar, rest = rest.cut_right(140, 6)
        self._relief.draw_key(paint, bar.inset(0, 3).columns(self._relief.bands, 0))
        paint.clipped_text(compact(land.errors.max()), most, 13, "quiet")
        least = _("error {least}").format(least=compact(land.errors.min()))
        paint.clipped_text(least, rest.cut_right(200)[0], 13, "quiet", align="right")

    def _caption(self, run: Run) -> str:
        if not (land := self.landscape):
            return ""
        words = _(
            "A flat slice through {count} dimensions, at the present weights. It holds "
            "{share} of the path's movement."
        )
        words = words.format(count=whole(len(run.network.parameters)), share=percent(land.explained))
        sampled = _("The error is that of {rows} training rows.").format(rows=whole(land.rows))
        return words if land.rows == run.split.trained else f"{words} {sampled}"

    @property
    def setting(self) -> Setting:
        return _OVER.on(self, "over")

    def show(self, run: Run) -> Node:
        if self._subject != (subject := (run, self._pair(run))):
            self._subject = subject
            self._survey.drop()
        help = _(
            "The training error for other weights. The path is its shadow on this slice, so "
            "its heights there may differ."
        )
        land = _Map(lambda: (self.landscape, run.has_trained), partial(self._draw, run), "landscape", help)
        caption = Label(partial(self._caption, run), 13, "quiet")
        main = Column(land.inset(6, 2), caption.inset(6, 0).tall(22), gap=2)
        choosers = [self._weight_chooser(run, *each) for each in enumerate(self._pair(run) or ())]
        return with_tools(main.then(4), choice(self.setting).wide(270), *choosers or [Space()])

    def _weight_chooser(self, run: Run, axis: int, index: int) -> Node:
        count = len(run.network.parameters)

        def choose(chosen: int, direction: int = 1) -> None:
            taken = chosen % count == self._weights[1 - axis] % count
            self._weights[axis] = (chosen + direction * taken) % count

        def ask() -> None:
            title = _("Weight 1 to {count}").format(count=whole(count))
            Prompt(self.host, title, str(index + 1), lambda text: choose(int(parse_number(text)) - 1)).ask()

        name, label = f"landscape.{'xy'[axis]}", short(parameter_name(run.pipeline, index), 28)
        help = _("The weight along this axis. Tap to choose one by number.")
        helps = _("The weight before."), _("The next weight.")
        middle = Button(name, label, ask, help, size=13)
        return between_arrows(name, middle, lambda by: choose(index + by, by), helps)
