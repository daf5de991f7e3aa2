"""The Predict tab: ask the network about any inputs."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from game.common.model.memo import Memo
from game.common.model.settings import Setting, Toggle
from game.common.view.controls import lit_button
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.new_rows import outside, range_warning, typed_value
from game.rooms.lab.model.pictures import picture_shape
from game.rooms.lab.model.remarks import miss_text
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.working import prediction_working
from game.rooms.lab.view import plotting
from game.rooms.lab.view.calculation import CalculationView
from game.rooms.lab.view.histogram import Histogram
from game.rooms.lab.view.pad import PixelPad, fitted_to
from game.rooms.lab.view.tab import Tab, picture, with_tools
from game.text.language import N_, _, short
from game.text.numbers import as_typed, percent
from game.ui.controls import Button, Pager
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box, Stack
from game.ui.layout import Column, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, card
from nn.arrays import Floats

_A_PAGE, _MOST_BARS, _MOST_ANSWERS = 8, 5, 8


def warning(run: Run, query: Floats) -> str:
    """Why the answer may not be trusted, if there is a reason."""
    if run.is_fresh:
        return _("The network has not been trained here yet. Press Train.")
    beyond = outside(run, query)
    return range_warning(run, int(beyond.argmax())) if beyond.any() else ""


_EXPLAIN = Toggle(
    "predict.explain",
    N_("Show the calculation"),
    N_("Every sum from the inputs to the answer, scaling included."),
)


class PredictTab(Tab):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.shows_calculation, self._pager, self._examples = False, Pager(_A_PAGE), 0
        self.pad = PixelPad(lab)
        self._histogram: Memo[Histogram] = Memo()
        self.calculation = CalculationView(
            "predict.sheet", self._version, lambda: prediction_working(lab.ready().pipeline, lab.query)
        )

    def _version(self) -> Hashable:
        return self.lab.version, self.lab.query.tobytes()

    def structure(self) -> Hashable:
        return self.shows_calculation, self._pager.page

    def _example(self, run: Run) -> None:
        """A test row if there are any. The stride is a prime, so that it comes to each in turn."""
        split, self._examples = run.split, self._examples + 1
        first = split.trained if split.tested else 0
        row = first + self._examples * 1_000_003 % (len(split) - first)
        self.lab.query, field = split.given[row].copy(), run.pipeline.outputs[0]
        words = _("In this row, {name} really is {value}.")
        self.host.notify(words.format(name=short(field.name), value=short(field.show(split.wanted[row, 0]))))

    @property
    def setting(self) -> Setting:
        return _EXPLAIN.on(self, "shows_calculation")

    def show(self, run: Run) -> Node:
        help = _("Fills in the inputs of a row from the table.")
        example = Button("predict.example", _("Try a row"), partial(self._example, run), help, icon="dice")
        main, first = (self.calculation, None) if self.shows_calculation else self.question_and_answer(run)
        return with_tools(main, first or Space(), example, lit_button(self.setting).share(2), gap=8)

    def is_blank(self, run: Run) -> bool:
        return bool(picture_shape(run.pipeline.inputs)) and not self.lab.query.any()

    def question_and_answer(self, run: Run) -> tuple[Node, Node | None]:
        """And the button that goes with the question."""
        inputs = run.pipeline.inputs
        button: Node | None
        if shape := picture_shape(inputs):
            question = self.pad.fit(shape, float(run.split.bounds.max())).fitted(partial(fitted_to, shape))
            wipe = partial(setattr, self.lab, "query", np.zeros(len(inputs)))
            button = Button("predict.clear", _("Clear"), wipe, _("Wipes the pad."), icon="erase")
        else:
            rows = [self._input(run, index) for index in self._pager.shown(len(inputs))]
            question = Column(*rows, Space()).inset(8, 6)
            label = _("Next inputs ({page} of {pages})")
            button = self._pager.button("predict.page", label, _("Lists the next inputs."))
        help = _("What the network answers for these inputs.")
        answer = picture("predict.answer", self._version, partial(self._draw_answer, run), help)
        note = Label(lambda: warning(run, self.lab.query), 15, "accent", wrap=True, name="predict.warning")
        return Row(question, card(Column(answer, note.tall(44), gap=4), 20, 14, "background", 12)), button

    def _input(self, run: Run, index: int) -> Node:
        field, name, label = run.pipeline.inputs[index], f"predict.{index}", partial(self._shown, run, index)
        help = _("Tap to change this input.")
        if field.categories:
            button = self.picker(name, label, field.categories, partial(self.lab.set_query, index), help)
        else:
            button = Button(name, label, partial(self._ask, field, index), help, size=17)
        return Row(Label(short(field.name, 24), 15, "quiet"), button.wide(190)).tall(FINGER)

    def _shown(self, run: Run, index: int) -> str:
        field, value = run.pipeline.inputs[index], float(self.lab.query[index])
        return short(field.show(value, 7), 17)

    def _ask(self, field: Field, index: int) -> None:
        def accept(text: str) -> None:
            self.lab.set_query(index, typed_value(field, text))

        value = float(self.lab.query[index])
        now = (
            field.cell(value)
            if field.form
            else as_typed(round(value * 100, 10) if field.unit == "%" else value)
        )
        Prompt(self.host, short(f"{field.name} {field.unit}".strip()), now, accept, bool(field.form)).ask()

    def _draw_among_rows(self, run: Run, answer: float, paint: Painter, box: Box) -> None:
        """A lone number looks surer than it is."""
        field, miss = run.pipeline.outputs[0], run.test_scores.miss
        words, box = box.cut_top(44, 8)
        if not run.is_fresh and np.isfinite(miss):
            text = _("On the test rows, {name} is typically {score} off.")
            paint.paragraph(text.format(name=short(field.name, 20), score=miss_text(field, miss)), words, 15)
        histogram = self._histogram.get(run.split, lambda: Histogram(field, run.split.wanted[:, 0]))
        histogram.draw(paint, box.cut_top(min(box.h, 220))[0], answer)

    def _draw_answer(self, run: Run, paint: Painter, box: Box) -> None:
        pipeline, column = run.pipeline, Stack(box, 2)
        if self.is_blank(run):
            paint.paragraph(_("Draw something on the pad."), box, 18, "quiet", align="centre", middle=True)
            return
        prediction = pipeline.ask(pipeline.scaled(self.lab.query[None]))
        answers = list(zip(pipeline.outputs, pipeline.answers(prediction)[0].tolist(), strict=True))[
            :_MOST_ANSWERS
        ]
        height = min(box.h / len(answers), 130)
        for field, value in answers:
            name, shown = column.take(height - 2).cut_top(min(24, height * 0.4))
            paint.clipped_text(field.name, name, min(16, name.h * 0.8), "quiet")
            paint.clipped_text(field.show(value), shown, min(56, shown.h * 0.7), bold=True)
        if len(answers) == 1 and not pipeline.classifies:
            self._draw_among_rows(run, answers[0][1], paint, box.cut_top(height)[1])
        if len(answers) == 1 and pipeline.classifies:
            probabilities = np.nan_to_num(pipeline.probabilities(prediction, 0)[:, 0])
            theme = plotting.many_coloured(paint).theme
            for label in np.argsort(-probabilities, kind="stable")[:_MOST_BARS].tolist():
                if probabilities[label] < 0.005 and len(probabilities) > _MOST_BARS:
                    break
                name, rest = column.take(38).cut_left(110, 8)
                number, bar = rest.cut_right(52, 8)
                paint.clipped_text(pipeline.outputs[0].categories[label], name, 15)
                paint.bar(bar.inset(0, 11), float(probabilities[label]), theme.classes[label])
                paint.text(percent(float(probabilities[label])), number, 15, bold=True, align="right")
