"""The Landscape tab: the error over a slice of the weights, with the path that training took."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import pygame

from game.lab.landscape import Landscape, survey
from game.lab.model import Lab
from game.lab.run import Run
from game.lab.step_working import parameter_name
from game.lab.views.plotting import cut_text, inside, placed
from game.lab.views.relief import BANDS, Canvas, draw_relief, height_ink
from game.lab.views.view import View, picture, short
from game.lab.work import Work, burst, finish
from game.language import _
from game.numbers import compact, parse_number, percent, whole
from game.scheduler import STEPS_PER_SECOND, Job
from game.ui.controls import Button, choice
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, Widget
from game.views.axes import Axes, Axis


class LandscapeView(View):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.over, self._weights = "path", [0, 1]
        self.landscape: Landscape | None = None
        self._survey: Work | None = None
        self._subject: Hashable = None
        self._surveyed: Hashable = None
        self._relief: tuple[Canvas, pygame.Surface] | None = None
        self._finished: tuple[Landscape, tuple[Canvas, pygame.Surface] | None] | None = None
        self._job = Job(self._advance, lambda: STEPS_PER_SECOND * self._is_due())

    def jobs(self) -> Sequence[Job]:
        return (self._job,)

    def structure(self) -> Hashable:
        return self.over, *self._weights

    def _pair(self, run: Run) -> tuple[int, int] | None:
        count = len(run.network.parameters)
        first, second = (index % count for index in self._weights)
        return None if self.over == "path" else (first, second if second != first else (first + 1) % count)

    def _is_due(self) -> bool:
        run = self.lab.run
        if (
            not run
            or self._subject != (run, self._pair(run))
            or (self.over == "path" and len(run.path.items) < 2)
        ):
            return False
        return bool(self._survey) or self._surveyed != run.trainer.updates

    def _advance(self) -> None:
        run = self.lab.ready()
        if not self._survey:
            self._survey, self._surveyed = self._renew(run), run.trainer.updates
        if self._finished:
            # Showing it takes a frame's time, so nothing else is done in this one.
            (self.landscape, self._relief), self._finished, self._survey = self._finished, None, None
        else:
            burst(partial(next, self._survey, None), lambda: not self._finished)

    def _renew(self, run: Run) -> Work:
        land, relief = (yield from survey(run, self._pair(run))), None
        if self._relief:
            canvas = self._relief[0]
            relief = canvas, (yield from draw_relief(land, canvas))
        self._finished = land, relief

    def _paint_relief(self, land: Landscape, canvas: Canvas) -> Work:
        self._relief = canvas, (yield from draw_relief(land, canvas))

    def _draw(self, run: Run, paint: Painter, box: Box) -> None:
        if not (land := self.landscape):
            waiting = self.over == "path" and not run.has_trained
            words = _("Press Train: there is no path yet.") if waiting else _("Measuring the landscape…")
            paint.text(words, box, 18, "quiet", align="centre")
            return
        names = (
            [parameter_name(run.brain, k) for k in land.weights]
            if land.weights
            else [_("main direction 1"), _("main direction 2")]
        )
        axes = Axes(
            paint,
            box,
            *(
                Axis(name, float(at[0]), float(at[-1]))
                for name, at in zip(names, (land.xs, land.ys), strict=True)
            ),
        )
        axes.draw(paint)
        rect = paint.rect(axes.plot)
        if not self._relief or self._relief[0] != (rect.size, paint.theme):
            finish(self._paint_relief(land, (rect.size, paint.theme)))
        assert self._relief
        paint.surface.blit(self._relief[1], rect)
        path = placed(axes, *land.path.T)
        with inside(paint, axes.plot):
            paint.curve(path, "accent", 2.4)
            for (x, y), words, stroke, lift in ((path[0], _("start"), 2, -18), (path[-1], _("now"), 0, 18)):
                paint.circle((x, y), 7, "text", stroke)
                paint.label(words, (x, y + lift), 13, bold=True)
        most, rest = box.cut_top(16)[0].cut_right(70, 6)
        bar, rest = rest.cut_right(140, 6)
        for band, cell in enumerate(bar.inset(0, 3).columns(BANDS, 0)):
            paint.fill(cell, height_ink(paint.theme, band / BANDS))
        cut_text(paint, compact(land.errors.max()), most, 13, "quiet")
        cut_text(
            paint,
            _("error {least}").format(least=compact(land.errors.min())),
            rest.cut_right(200)[0],
            13,
            "quiet",
            align="right",
        )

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

    def show(self, box: Box, run: Run) -> Iterator[Widget]:
        if self._subject != (subject := (run, self._pair(run))):
            self._subject, self._survey, self._surveyed, self.landscape = subject, None, None, None
            self._finished = None
        tools, rest = box.cut_bottom(FINGER, 4)
        caption, rest = rest.cut_bottom(22, 2)
        help = _(
            "The training error for other weights. The path is its shadow on this slice, so "
            "its heights there may differ."
        )
        yield picture(
            "landscape",
            rest.inset(6, 2),
            lambda: (self.landscape, run.has_trained),
            partial(self._draw, run),
            help,
        )
        yield Label(caption.inset(6, 0), partial(self._caption, run), 13, "quiet")
        kinds, tools = tools.cut_left(270, 12)
        options = {
            "path": (_("Along the path"), _("The two directions in which training moved the weights most.")),
            "weights": (_("Two weights"), _("Two weights change, and all others stay as they are now.")),
        }
        yield from choice(
            "landscape.over", kinds.columns(2, 4), options, lambda: self.over, partial(setattr, self, "over")
        )
        for axis, (cell, index) in enumerate(zip(tools.columns(2, 12), self._pair(run) or (), strict=False)):
            yield from self._weight_chooser(cell, run, axis, index)

    def _weight_chooser(self, box: Box, run: Run, axis: int, index: int) -> Iterator[Widget]:
        count = len(run.network.parameters)

        def choose(chosen: int, direction: int = 1) -> None:
            taken = chosen % count == self._weights[1 - axis] % count
            self._weights[axis] = (chosen + direction * taken) % count

        def ask() -> None:
            title = _("Weight 1 to {count}").format(count=whole(count))
            Prompt(self.host, title, str(index + 1), lambda text: choose(int(parse_number(text)) - 1)).ask()

        back, rest = box.cut_left(FINGER, 4)
        on, middle = rest.cut_right(FINGER, 4)
        name, label = f"landscape.{'xy'[axis]}", short(parameter_name(run.brain, index), 28)
        yield Button(
            f"{name}.back", back, "", partial(choose, index - 1, -1), _("The weight before."), icon="left"
        )
        yield Button(
            name, middle, label, ask, _("The weight along this axis. Tap to choose one by number."), size=13
        )
        yield Button(f"{name}.on", on, "", partial(choose, index + 1), _("The next weight."), icon="right")
