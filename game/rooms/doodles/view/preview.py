"""Doodles on the home screen and in the attract loop: a real network guesses a drawing as it is made."""

from collections.abc import Hashable, Iterator
from itertools import cycle, islice, repeat

import numpy as np

from game.common.model.paths import evenly
from game.common.model.work import finish
from game.common.view.room import Preview
from game.rooms.doodles.model.classifier import Classifier
from game.rooms.doodles.model.drawing import Doodle, DoodleKind, rows_of
from game.rooms.doodles.model.guess import Guess, Guesser
from game.rooms.doodles.model.shelves import freehand, sketches
from game.rooms.doodles.view.canvas import InkCanvas
from game.rooms.doodles.view.pictures import colour_of, draw_thumbnail
from game.ui.painter import Painter
from game.ui.theme import paper

_SHOWN, _EXAMPLES = ("cat", "house", "fish"), 3
_PACE, _PAUSE = 0.035, 40


class DoodlesPreview(Preview):
    rate = 30

    def begin(self) -> None:
        self._canvas, self._script = InkCanvas(), self._play()
        self._drawing: Doodle | None = None
        self._guess: Guess | None = None

    def _play(self) -> Iterator[None]:
        rng = np.random.default_rng(self.seed)
        kinds = [
            DoodleKind(number, "", tuple(freehand(sketches()[name], rng) for _example in range(_EXAMPLES)))
            for number, name in enumerate(_SHOWN)
        ]
        yield
        classifier = Classifier("practised", kinds, (self.seed, 0))
        guesser = Guesser(classifier)
        for name in cycle(_SHOWN):
            strokes = [evenly(stroke, _PACE / 2) for stroke in freehand(sketches()[name], rng).strokes]
            for index, stroke in enumerate(strokes):
                for end in (*range(1, len(stroke), 2), len(stroke)):
                    yield
                    # It learns while the first drawing is being made.
                    finish(islice(classifier.work, 3 if classifier.has_answers else 1))
                    self._drawing = Doodle((*strokes[:index], stroke[:end]))
                    self._guess = guesser.read(rows_of([self._drawing])) if classifier.has_answers else None
            yield from repeat(None, _PAUSE)

    def step(self) -> None:
        next(self._script)

    def look(self) -> Hashable:
        return self._drawing

    def draw(self, paint: Painter) -> None:
        side, guess = self.box.w, self._guess
        row, top = self.box.cut_bottom(side * 0.19, side * 0.025)
        paint.rounded(top, paper()["panel"], 12)
        self._canvas.draw(paint, top.square(), self._drawing)
        for number, cell in enumerate(row.columns(len(_SHOWN), side * 0.03)):
            picture, bar = cell.cut_left(cell.h, side * 0.015)
            draw_thumbnail(paint, picture, sketches()[_SHOWN[number]])
            paint.rounded(bar, "control", side * 0.02)
            paint.rounded(
                bar.cut_bottom(bar.h * (guess.chances[number] if guess else 0))[0],
                colour_of(number),
                side * 0.02,
            )
