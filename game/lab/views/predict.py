"""The Predict tab: ask the network about any inputs."""

import math
from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np

from game.errors import UserError
from game.files.cells import LARGEST_NUMBER
from game.lab.editing import as_typed
from game.lab.model import Lab
from game.lab.pictures import picture_shape
from game.lab.run import Run
from game.lab.views import plotting
from game.lab.views.pad import Pad
from game.lab.views.plotting import cut_text
from game.lab.views.sheet import Sheet
from game.lab.views.view import View, picture, short
from game.lab.working import prediction_working
from game.language import _
from game.numbers import parse_number, percent, plain
from game.ui.controls import Button
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box, Column
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, Panel, Widget
from nn.arrays import Floats

_A_PAGE, _MOST_BARS, _MOST_ANSWERS = 8, 5, 8


def warning(run: Run, query: Floats) -> str:
    """Why the answer may not be trusted, if there is a reason."""
    if run.is_fresh:
        return _("The network has not been trained here yet. Press Train.")
    lows, highs = run.split.bounds.copy()
    if picture_shape(run.brain.inputs):
        lows[:], highs[:] = lows.min(), highs.max()
    if window := run.window():
        lows[0], highs[0] = window
    for field, value, low, high in zip(run.brain.inputs, query, lows, highs, strict=True):
        if not field.categories and not low <= value <= high:
            words = _("{name} lies outside the training range, {low} to {high}. The answer is a guess.")
            return words.format(name=short(field.name), low=short(plain(low, 4)), high=short(plain(high, 4)))
    return ""


class PredictView(View):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.explains, self._page, self._examples = False, 0, 0
        self.pad = Pad(lab)
        self.sheet = Sheet(
            "predict.sheet", self._version, lambda: prediction_working(lab.ready().brain, lab.query)
        )

    def _version(self) -> Hashable:
        return self.lab.version, self.lab.query.tobytes()

    def structure(self) -> Hashable:
        return self.explains, self._page

    def _set(self, index: int, value: float) -> None:
        if abs(value) > LARGEST_NUMBER:
            raise UserError(_("That number is too large."))
        self.lab.query = self.lab.query.copy()
        self.lab.query[index] = value

    def _example(self, run: Run) -> None:
        """A test row if there are any. The stride is a prime, so that it comes to each in turn."""
        split, self._examples = run.split, self._examples + 1
        first = split.trained if split.trained < len(split) else 0
        row = first + self._examples * 1_000_003 % (len(split) - first)
        self.lab.query, field = split.given[row].copy(), run.brain.outputs[0]
        words = _("In this row, {name} really is {value}.")
        self.host.notify(words.format(name=short(field.name), value=short(field.show(split.wanted[row, 0]))))

    def show(self, box: Box, run: Run) -> Iterator[Widget]:
        tools, rest = box.cut_bottom(FINGER, 8)
        first, example, explain = tools.columns([1, 1, 2], 8)
        help = _("Fills in the inputs of a row from the table.")
        yield Button(
            "predict.example", example, _("Try a row"), partial(self._example, run), help, icon="dice"
        )
        label, toggle = _("Show the calculation"), partial(setattr, self, "explains", not self.explains)
        help = _("Every sum from the inputs to the answer, scaling included.")
        yield Button("predict.explain", explain, label, toggle, help, selected=self.explains)
        if self.explains:
            yield self.sheet.at(rest)
            return
        left, right = rest.columns(2, 8)
        if shape := picture_shape(run.brain.inputs):
            cell = min(left.w / shape[1], left.h / shape[0])
            yield self.pad.fit(shape, float(run.split.bounds.max())).at(
                Box.around(left.centre, cell * shape[1], cell * shape[0])
            )
            wipe = partial(setattr, self.lab, "query", np.zeros(len(run.brain.inputs)))
            yield Button("predict.clear", first, _("Clear"), wipe, _("Wipes the pad."), icon="erase")
        else:
            yield from self._inputs(left, first, run)
        yield Panel(right, "background", 12)
        note, answer = right.inset(20, 14).cut_bottom(44, 4)
        yield picture(
            "predict.answer",
            answer,
            self._version,
            partial(self._draw_answer, run),
            _("What the network answers for these inputs."),
        )
        yield Label(
            note, lambda: warning(run, self.lab.query), 15, "accent", wrap=True, name="predict.warning"
        )

    def _inputs(self, box: Box, pager: Box, run: Run) -> Iterator[Widget]:
        inputs = run.brain.inputs
        pages = math.ceil(len(inputs) / _A_PAGE)
        page, column = self._page % pages, Column(box.inset(8, 6), 8)
        for index in range(page * _A_PAGE, min(len(inputs), (page + 1) * _A_PAGE)):
            field, (cell, name) = inputs[index], column.take(FINGER).cut_right(190, 8)
            yield Label(name, short(field.name, 24), 15, "quiet")
            help, choose = _("Tap to change this input."), partial(self._set, index)
            if field.categories:
                button = self.picker(f"predict.{index}", cell, "", field.categories, choose, help)
            else:
                button = Button(
                    f"predict.{index}", cell, "", partial(self._ask, field.name, index), help, size=17
                )
            button.label = partial(self._shown, run, index)
            yield button
        if pages > 1:
            label = _("Next inputs ({page} of {pages})").format(page=page + 1, pages=pages)
            yield Button(
                "predict.page",
                pager,
                label,
                partial(setattr, self, "_page", page + 1),
                _("Lists the next inputs."),
            )

    def _shown(self, run: Run, index: int) -> str:
        field, value = run.brain.inputs[index], float(self.lab.query[index])
        return short(field.show(value) if field.categories else plain(value, 7), 16)

    def _ask(self, name: str, index: int) -> None:
        now = as_typed(float(self.lab.query[index]))
        Prompt(self.host, short(name), now, lambda text: self._set(index, parse_number(text))).ask()

    def _draw_answer(self, run: Run, paint: Painter, box: Box) -> None:
        brain, column = run.brain, Column(box, 2)
        prediction = brain.ask(brain.scaled(self.lab.query[None]))
        answers = list(zip(brain.outputs, brain.answers(prediction)[0].tolist(), strict=True))[:_MOST_ANSWERS]
        height = min(box.h / len(answers), 130)
        for field, value in answers:
            name, shown = column.take(height - 2).cut_top(min(24, height * 0.4))
            cut_text(paint, field.name, name, min(16, name.h * 0.8), "quiet")
            cut_text(paint, field.show(value), shown, min(56, shown.h * 0.7), bold=True)
        if len(answers) == 1 and brain.classifies:
            chances = np.nan_to_num(brain.chances(prediction, 0)[:, 0])
            theme = plotting.many_coloured(paint).theme
            for label in np.argsort(-chances, kind="stable")[:_MOST_BARS].tolist():
                if chances[label] < 0.005 and len(chances) > _MOST_BARS:
                    break
                name, rest = column.take(38).cut_left(110, 8)
                number, bar = rest.cut_right(52, 8)
                cut_text(paint, brain.outputs[0].categories[label], name, 15)
                paint.rounded(bar.inset(0, 11), "control", 8)
                paint.rounded(
                    bar.inset(0, 11)._replace(w=bar.w * float(chances[label])), theme.classes[label], 8
                )
                paint.text(percent(float(chances[label])), number, 15, bold=True, align="right")
