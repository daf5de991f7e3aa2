"""A challenge: the pad and the kinds, with a goal above them and stars to win."""

import math
from collections.abc import Callable, Hashable, Mapping

from game.common.model.settings import Setting
from game.common.view.hand import NextStep
from game.common.view.play import Tile, closing_card
from game.common.view.stars import StarBurst, celebration, draw_stars
from game.rooms.doodles.model.challenge import ChallengeAttempt
from game.rooms.doodles.model.shelves import sketches
from game.rooms.doodles.view.mode import DoodleMode
from game.rooms.doodles.view.pictures import draw_thumbnail
from game.text.language import _
from game.text.numbers import whole
from game.ui.controls import Action, Button
from game.ui.geometry import Box
from game.ui.layout import Cell, Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card

# Steps for which the winning answer stays in sight before the stars cover it.
_BEFORE_THE_STARS = 80


class DoodleChallengeMode(DoodleMode):
    """`record` hears of the stars that are won, and `best` is how many were won before."""

    def __init__(
        self,
        host: Host,
        attempt: ChallengeAttempt,
        best: int,
        record: Callable[[int], object],
        back: Action,
        onward: Action,
    ) -> None:
        super().__init__(host, attempt.model, self._ways_out, lambda: [self._back_button()])
        self.attempt, self._record, self._back, self._onward = attempt, record, back, onward
        self.best, self._won, self._held = best, 0, 0
        self._shows_hint = self._has_cheered = False
        self._burst: StarBurst | None = None
        self.coach.ideas = tuple(kind.sketch or kind.shelf for kind in attempt.level.kinds)

    def settings(self) -> Mapping[str, Setting]:
        return {}

    def _tick(self) -> None:
        super()._tick()
        stars = self.attempt.stars
        if stars > self._won:
            self._won, self.best, self._shows_hint = stars, max(self.best, stars), False
            self._record(stars)
            self.host.speaker.play("point")
            self.confetti.throw()
        self._held += self._won == 3 and not self.model.is_drawing
        if self._held == _BEFORE_THE_STARS and not self._has_cheered:
            self._burst, self._has_cheered, self._shows_hint = StarBurst(self.host, 3), True, False
        elif self.model.is_drawing or self._shows_hint:
            self._burst = None

    def _next_step(self) -> NextStep | None:
        model, attempt, pad = self.model, self.attempt, self.host.box_of("pad")
        if self._has_cheered:
            return NextStep("next", patience=6)
        if model.is_busy or self._held or not pad:
            return None
        if attempt.fools:
            return (
                NextStep("clear", patience=9)
                if attempt.ink
                else NextStep(pad.at(0.3, 0.25), _("Add some lines!"), 2)
            )
        if self.coach.empty_kind or not model.classifier.is_done:
            return self.coach.next_step()
        if model.is_editing and model.pad and attempt.has_accident(model.pad):
            line = next(stroke for stroke in reversed(model.pad.strokes) if attempt.is_accident(stroke))
            return NextStep(
                pad.at(*line[len(line) // 2].tolist()) if self.pad.is_erasing else "erase", patience=2.5
            )
        for kind in model.kinds:
            for drawing in filter(attempt.has_accident, kind.examples):
                if not self.rows.has_new_drawing and (cell := self.rows.cell_of(kind.number, drawing)):
                    return NextStep(
                        cell.at(0.6, 0.6),
                        _("What do all of these have?") * (not model.past),
                        3 if model.past else 9,
                    )
        return None if self._shows_hint or model.pad else NextStep("hint", patience=6)

    def structure(self) -> Hashable:
        return super().structure(), self._burst, self._has_cheered

    def screen(self) -> Hashable:
        return self, self._burst

    @property
    def _is_closing(self) -> bool:
        return False

    def _back_button(self) -> Node:
        return Button("back", _("Free play"), self._back, _("Back to your own drawings."), icon="left").wide(
            150
        )

    def _ways_out(self) -> list[Node]:
        def hint() -> None:
            self._shows_hint = not self._shows_hint

        return [
            Tile(
                self.host,
                "hint",
                "hint",
                _("Hint"),
                hint,
                _("Shows a hint."),
                selected=lambda: self._shows_hint,
            ),
            Tile(self.host, "back", "left", _("Free play"), self._back, _("Back to your own drawings.")),
        ]

    def _words(self) -> str:
        challenge, tests = self.attempt.challenge, sum(len(kind.tests) for kind in self.model.kinds)
        if self._shows_hint or not 0 < self._won < 3:
            return _(challenge.hint if self._shows_hint else challenge.goal)
        if self.attempt.fools:
            return _("Fooled! Now do it with less ink.")
        words = _("For the next star it needs {right} of {all} right. Can you give it better examples?")
        return words.format(
            right=whole(math.ceil(challenge.stars[self._won] * tests - 1e-9)), all=whole(tests)
        )

    def _beside_pad(self, pad: Cell | None = None) -> Node:
        if self._burst:
            moral = closing_card(self.host, lambda: _(self.attempt.challenge.moral))
            return Column(
                pad,
                celebration(self._burst, moral.tall(96), self._onward, _("Goes on to the next challenge.")),
            )
        stars = Drawing(
            lambda: self.best, lambda paint, box, best: draw_stars(paint, box, best, 3), "stars.won"
        )
        words = Label(self._words, 18, bold=True, wrap=True, middle=True, name="goal")
        return Column(
            card(Row(self._aim(), words, stars.wide(120), gap=12), 16, 6, radius=16).tall(72),
            super()._beside_pad(pad),
        )

    def _aim(self) -> Node | None:
        """For those who cannot read: which drawing is to be taken for which kind."""

        def draw(paint: Painter, box: Box, _state: None) -> None:
            start, arrow, end = box.columns((2, 1, 2), 0)
            draw_thumbnail(paint, start.square(), sketches()[self.attempt.challenge.sketch])
            paint.icon("right", arrow.centre, "accent", 22)
            draw_thumbnail(paint, end.square(), self.model.kinds[0].examples[0])

        return Drawing(lambda: None, draw).wide(140) if self.attempt.fools else None

    def _panel(self) -> Node:
        if not self.attempt.fools:
            return super()._panel()
        return Drawing(
            lambda: round(self.attempt.ink, 2),
            self._draw_ink,
            "ink",
            _("The less ink you add, the more stars you win."),
        )

    def _draw_ink(self, paint: Painter, box: Box, ink: float) -> None:
        paint.rounded(box, "panel", 16)
        marks, inner = self.attempt.challenge.stars, Box.around(box.centre, box.w - 48, 76)
        (bar, above), most = inner.cut_bottom(22, 6), 1.5 * marks[1]
        paint.text(_("Your ink"), above.cut_top(22)[0], 15, "quiet")
        paint.bar(bar, min(ink / most, 1), "slider", bar.h if ink else 0)
        for count, mark in enumerate(marks, 1):
            x = bar.at(min(mark / most, 1), 0)[0]
            draw_stars(
                paint, Box(x - 26 * count, above.bottom - 24, 26 * count, 24), count * (ink <= mark), count
            )
            if mark < most:
                paint.fill(Box(x - 1, bar.y - 4, 2, bar.h + 8), "text")

    def _main(self) -> Node | None:
        if self._has_cheered and not self._burst:
            help = _("Goes on to the next challenge.")
            return Button("next", _("Next"), self._onward, help, icon="right", style="main", size=34).share(3)
        return None if self._burst or self.attempt.fools else super()._main()
