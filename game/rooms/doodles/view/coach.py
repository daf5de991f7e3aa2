"""What the hand shows someone who cannot read: a drawing to trace, where it goes, Train, and a guess."""

import numpy as np

from game.common.model.memo import Memo
from game.common.model.paths import evenly
from game.common.view.hand import NextStep
from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.drawing import Doodle, DoodleKind, ink_of
from game.rooms.doodles.model.shelves import sketches
from game.rooms.doodles.view.kinds import KindRows
from game.text.language import _, short
from game.ui.screen import Host

_IDEAS = ("sun", "house", "fish")
# In widths of the pad.
_NEAR, _SOME_INK, _STRIDE = 0.06, 0.1, 0.022
_STRIDES_A_SECOND, _EXPERIENCED = 30, 3


class DoodleCoach:
    """`guesses` counts the drawings that it has answered. `ideas` name a sketch to offer for each kind."""

    def __init__(self, host: Host, model: Doodles, rows: KindRows) -> None:
        self._host, self._model, self._rows = host, model, rows
        self.guesses, self._is_counted = 0, False
        self.ideas: tuple[str, ...] = _IDEAS
        self._guide, self._ink = Memo[Doodle | None](), Memo[float]()
        self._path = Memo[list[list[float]]]()

    def watch(self) -> None:
        is_answered = bool(self._model.guess and not self._model.owner)
        self.guesses += is_answered and not self._is_counted
        self._is_counted = is_answered

    @property
    def empty_kind(self) -> DoodleKind | None:
        return next((kind for kind in self._model.kinds if not kind.examples), None)

    def guide(self) -> Doodle | None:
        """It goes as soon as the child draws something else."""
        model = self._model
        return self._guide.get(
            (model.kinds, model.pad and len(model.pad.strokes), model.owner), self._choose_guide
        )

    def _choose_guide(self) -> Doodle | None:
        model, kind = self._model, self.empty_kind
        is_wanted = not model.owner and (model.rules.fixes_kinds or not model.classifier.can_learn)
        sketch = (
            sketches().get(self.ideas[kind.number])
            if is_wanted and kind and kind.number < len(self.ideas)
            else None
        )
        if not (sketch and model.pad):
            return sketch
        dots = np.concatenate([evenly(stroke, _NEAR / 2) for stroke in sketch.strokes])
        is_traced = all(np.hypot(*(dots - stroke[0]).T).min() < _NEAR for stroke in model.pad.strokes)
        return sketch if model.pad.strokes and is_traced else None

    def _show(self, drawing: Doodle | None, words: str, patience: float) -> NextStep | None:
        """The hand draws it in the air, twice."""
        strokes, box = drawing.strokes if drawing else (), self._host.box_of("pad")
        path = self._path.get(
            drawing, lambda: [point for s in strokes for point in evenly(s, _STRIDE).tolist()] or [[0.5, 0.5]]
        )
        step = int(max(self._host.hesitation - patience, 0) * _STRIDES_A_SECOND)
        return box and NextStep(
            box.at(*path[step % len(path) if step < 2 * len(path) else 0]), words, patience
        )

    def _is_drawn(self, pad: Doodle) -> bool:
        """Whether there is more on it than a few dots and, if the guide is being traced, most of that."""
        guide = self.guide()
        ink = self._ink.get(pad, lambda: ink_of(pad.strokes) - (0.5 * ink_of(guide.strokes) if guide else 0))
        return not pad.strokes or ink > _SOME_INK or self._host.hesitation > 6

    def next_step(self) -> NextStep | None:
        model, kind, pad = self._model, self.empty_kind, self._model.pad
        patience, later = 0 if self._rows.wants_drawing else 1.2, 8 * (self.guesses >= _EXPERIENCED)
        if model.is_editing and (owner := model.owner):
            return NextStep(f"add.{owner.number}", _("Done? Tap here."), 5)
        if kind and pad and not model.owner and self._is_drawn(pad):
            return NextStep(f"add.{kind.number}", _("Done? Put it here."), 1.8)
        if kind and not model.is_busy:
            words = (
                _("Go on!")
                if pad
                else _("Now something else!")
                if model.classifier.kinds
                else _("Draw something!")
            )
            words = _("Draw this: {name}").format(name=short(kind.title)) if kind.title and not pad else words
            return self._show(self.guide(), words, 2.5 if pad or model.classifier.can_learn else patience)
        if not model.running and not model.classifier.is_done:
            return NextStep("train", patience=1.5)
        if model.is_busy or model.owner:
            return None
        if not pad:
            asked = model.kinds[self.guesses % len(model.kinds)]
            like = asked.examples[0] if asked.examples[0].strokes else sketches().get(asked.name.lower())
            return self._show(like, _("Draw one, and it guesses!"), patience and patience + later)
        if (guess := model.guess) and guess.is_unfamiliar and model.can_add_kind:
            return NextStep("another", _("Something new? Give it a kind of its own."), 3 + later)
        if guess and not guess.is_sure:
            # It goes back and forth, since only the child knows which is right.
            either = guess.ranked[int(self._host.hesitation / 1.5) % 2]
            return NextStep(f"add.{either.number}", _("Which is it? Tap its +."), 3 + later)
        return NextStep("clear", _("Wrong? Tap the right +. Or clear the pad."), 4 + later)
