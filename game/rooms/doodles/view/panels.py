"""What stands beside the kinds on the Play screen: its answer in words, its first neurons, and its test."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.drawing import Doodle, DoodleKind
from game.rooms.doodles.model.evaluation import Answers, mixed
from game.rooms.doodles.view.pictures import colour_of, draw_answers, draw_thumbnail
from game.text.language import _, short
from game.text.numbers import whole
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Ink
from game.ui.widget import Pointer, Widget
from nn import Convolution, as_maps


class Message(NamedTuple):
    """The `kinds` that it names are shown as pictures too, for those who cannot read."""

    words: str
    kinds: tuple[DoodleKind, ...] = ()
    icon: str = ""


def message_of(model: Doodles) -> Message:
    guess, owner = model.guess, model.owner
    if model.is_busy and (not guess or owner):
        return Message(_("I am learning…"))
    if owner and model.is_editing:
        words = _("Rub out a line, move it with a +, or bin it.")
        return Message(words if model.can_erase else _("Move it with a +, or bin it."), (owner,))
    is_missing = model.rules.fixes_kinds and len(model.classifier.kinds) < len(model.kinds)
    if not model.classifier.has_answers or (is_missing and not guess):
        if model.pad and not owner:
            return Message(_("Tap a + to show it to me."))
        if model.classifier.can_learn and not is_missing:
            return Message(_("Press Train, and I will learn them."))
        return Message(_("Draw something, then tap a + to show it to me."))
    if not guess and model.rules.fixes_kinds:
        return Message(_("Tap an example, or draw a new one."), icon="brush")
    if not guess:
        return Message(_("Draw something, and I will guess!"), icon="brush")
    if guess.is_unfamiliar:
        return Message(
            _("Go on!") if model.is_drawing else _("I have seen nothing like this."), icon="question"
        )
    first, second = guess.ranked[:2]
    if not guess.is_sure:
        words = _("{first} or {second}?").format(first=short(first.title, 12), second=short(second.title, 12))
        return Message(words if first.title and second.title else _("Which one?"), (first, second))
    if owner is first:
        return Message(_("Now I know it!"), (first,))
    return Message(
        _("{name}, I think!").format(name=short(first.title, 14)) if first.title else _("This one, I think!"),
        (first,),
    )


class AnswerCard(Widget):
    explains_on_hover = False

    def __init__(self, model: Doodles) -> None:
        super().__init__("verdict", _("What the network makes of the drawing on the pad."))
        self._model = model

    def look(self) -> tuple[Message, float]:
        return message_of(self._model), self._model.is_busy and round(self._model.classifier.progress, 2)

    def draw(self, paint: Painter) -> None:
        (words, kinds, icon), progress = self.look()
        paint.rounded(self.box, "panel", 16)
        rest = self.box.inset(14)
        side = min(rest.h, 72 if len(kinds) < 2 else 60)
        for kind in kinds:
            place, rest = rest.cut_left(side, 10)
            draw_thumbnail(paint, place.square(), kind.examples[0])
            paint.rounded(place.square(), colour_of(kind.number), side / 7, stroke=5)
        if icon:
            place, rest = rest.cut_left(44, 10)
            paint.icon(icon, place.centre, "accent", 40)
        ink: Ink = colour_of(kinds[0].number) if len(kinds) == 1 and not paint.theme.is_light else "text"
        paint.paragraph(
            words, rest, 27 if len(kinds) == 1 and len(words) < 30 else 21, ink, True, "centre", middle=True
        )
        if progress:
            paint.bar(self.box.inset(16, 6).cut_bottom(6)[0], progress, "positive", 6)


def _cells(box: Box, side: float, below: float = 0) -> list[Box]:
    """As many squares of about this side as fit, in rows."""
    down = max(round(box.h / (side + below + 6)), 1)
    side = (box.h - 6 * (down - 1)) / down - below
    across = max(int((box.w + 6) // max(side + 6, 62)), 1)
    return [Box.around((cell.centre[0], cell.y + side / 2), side) for cell in box.grid(across, down, 6)]


class FirstNeurons(Widget):
    explains_on_hover = False

    def __init__(self, model: Doodles) -> None:
        help = _(
            "Each neuron looks at every small piece of the drawing, and lights up for lines of one sort."
        )
        super().__init__("neurons", help)
        self._model = model

    def look(self) -> Hashable:
        return self._model.eyes_version

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "panel", 16)
        title, rest = self.box.inset(14, 10).cut_top(20, 6)
        paint.text(_("What its first neurons see"), title, 15, "quiet")
        layer, run = self._model.classifier.network.layers[0], self._model.run
        assert isinstance(layer, Convolution)
        maps = as_maps(run.values[1], layer.after)[..., 0] if run else np.zeros((layer.after.channels, 1, 1))
        for cell, values in zip(_cells(rest, 76), maps, strict=False):
            draw_answers(paint, cell, values, max(float(values.max()), 0.3 * float(maps.max())))
            paint.round_off(cell, "panel", 9)


class UnseenDrawings(Widget):
    """Drawings that it has not learned from, each with its answer. A tap puts one on the pad."""

    interactive = True
    explains_on_hover = False

    def __init__(self, model: Doodles) -> None:
        super().__init__(
            "tests",
            _("It never learns from these, so they show what it really knows. Tap one to see it large."),
        )
        self._model = model

    @property
    def answers(self) -> Answers | None:
        model = self._model
        return model.evaluation.tests if model.evaluation and model.evaluation.has_answers else None

    def _shown(self) -> list[tuple[Box, Doodle, int | None, bool]]:
        cells, answers = _cells(self.box.inset(14, 8).cut_top(22, 4)[1], 50, 17), self.answers
        if not answers:
            kinds = self._model.kinds
            tests = mixed([kind.tests[: len(cells)] for kind in kinds], kinds)
            return [
                (cell, drawing, None, False) for cell, (drawing, _kind) in zip(cells, tests, strict=False)
            ]
        right = answers.kinds == answers.given
        order = list(range(len(right)))
        if self._model.classifier.is_done:
            # As many mistakes as are its share, and at least a few, so that they can be looked at.
            wrong = np.flatnonzero(~right)[: max(round((1 - right.mean()) * len(cells)), 3)].tolist()
            order = [*wrong, *np.flatnonzero(right).tolist(), *np.flatnonzero(~right)[len(wrong) :].tolist()]
        return [
            (cell, answers.drawings[k], int(answers.given[k]), bool(right[k]))
            for cell, k in zip(cells, order, strict=False)
        ]

    def look(self) -> Hashable:
        answers = self.answers
        return self._model.kinds, self._model.classifier.is_done, answers and answers.given.tobytes()

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "panel", 16)
        title, answers = self.box.inset(14, 8).cut_top(22)[0], self.answers
        words = (
            _("{right} of {all} right").format(right=whole(answers.right), all=whole(len(answers.drawings)))
            if answers
            else ""
        )
        score, title = title.cut_right(paint.text_width(words, 18, True) + 2, 8)
        paint.text(_("Drawings that it has never seen"), title, 15, "quiet")
        paint.text(words, score, 18, bold=True, align="right")
        names: dict[int | None, str] = {kind.number: kind.label for kind in self._model.kinds}
        for cell, drawing, given, is_right in self._shown():
            draw_thumbnail(paint, cell, drawing)
            ink: Ink = "quiet" if given is None else "positive" if is_right else "negative"
            paint.clipped_text(
                names.get(given, "?"),
                Box.around((cell.centre[0], cell.bottom + 8.5), max(cell.w + 4, 60), 17),
                13,
                ink,
                True,
                "centre",
            )
            if given is not None:
                paint.circle(corner := (cell.right - 6, cell.y + 6), 8, ink)
                paint.icon("check" if is_right else "close", corner, "background", 11)

    def release(self, pointer: Pointer) -> None:
        for cell, drawing, _given, _is_right in self._shown():
            if cell.inset(-3).holds(pointer.pos):
                self._model.pick_up(drawing)
