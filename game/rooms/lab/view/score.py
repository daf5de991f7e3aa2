"""The Score tab: the result beside simpler ways, what it may hide, and which columns matter."""

from collections.abc import Hashable, Sequence
from functools import partial

import numpy as np
import pygame

from game.rooms.lab.model.importance import ranking
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.long_answer import LongAnswer
from game.rooms.lab.model.pictures import picture_shape
from game.rooms.lab.model.remarks import cautions, guess_text, miss_text, quality_text, remarks, summary
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.score import Scores
from game.rooms.lab.view.pad import draw_pixels, fitted_to
from game.rooms.lab.view.tab import Tab, footnote, picture
from game.scheduler import Job
from game.text.language import _, short
from game.text.numbers import fixed
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box, Stack
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.scrolling import Scrolling
from game.ui.theme import Role
from game.ui.widget import Label, card, pressed

_LINE = 32


class _Ranking(Scrolling):
    pitch = 36

    def __init__(self, tab: "ScoreTab") -> None:
        help = _("A long bar is a column that the network leans on. That does not show that it is a cause.")
        super().__init__("score.ranking", help)
        self._tab = tab

    def count(self) -> int:
        return len(self._tab.importances.answer or ())

    def look(self) -> Hashable:
        return tuple(self._tab.importances.answer or ()), self.top, self._tab.waiting()

    def draw(self, paint: Painter) -> None:
        run, importances = self._tab.lab.run, self._tab.importances.answer
        if not (run and importances):
            return paint.paragraph(self._tab.waiting(), self.box, 16, "quiet", align="centre", middle=True)
        most = max(importances[0].loss, 0.05)
        if shape := picture_shape(run.pipeline.inputs):
            losses = np.array([loss for _field, loss in sorted(importances)])
            return draw_pixels(paint, fitted_to(shape, self.box), shape, losses / max(losses.max(), 1e-9))
        for index in self.rows:
            field, loss = importances[index]
            name, rest = self.row_box(index).cut_left(self.rows_box.w * 0.38, 8)
            number, bar = rest.cut_right(58, 6)
            ink: Role = "text" if loss >= 0.005 else "quiet"
            paint.clipped_text(run.pipeline.inputs[field].name, name, 14, ink, align="right")
            paint.bar(bar.inset(0, 9), max(loss, 0) / most, "slider")
            shown = fixed(loss * 100, 1) if run.pipeline.classifies else fixed(loss, 2)
            paint.clipped_text(shown, number, 14, ink, True, "right")
        return self.draw_bar(paint)

    def key(self, event: pygame.Event) -> bool:
        if is_used := pressed(event, pygame.K_UP, pygame.K_DOWN):
            self.scroll(1 if event.key == pygame.K_DOWN else -1)
        return is_used


class ScoreTab(Tab):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.importances = LongAnswer(self._weights, lambda: ranking(lab.ready()))
        self._ranking = _Ranking(self)

    def _weights(self) -> Hashable:
        """Nothing while they are new, or change."""
        run = self.lab.run
        return None if not run or run.is_fresh or self.lab.running else (run, run.trainer.updates)

    def jobs(self) -> Sequence[Job]:
        return (self.importances.job,)

    def structure(self) -> Hashable:
        return self.lab.baselines.answer and self.lab.baselines.answer.giveaway

    def waiting(self) -> str:
        return _("Shuffling the columns…") if self._weights() else _("They are ranked when training is over.")

    def _draw_baselines(self, run: Run, paint: Painter, box: Box) -> None:
        if not (baselines := self.lab.baselines.answer):
            return
        guess = _("Always “{answer}”") if run.pipeline.classifies else _("Always the mean, {answer}")
        ways: list[tuple[str, Scores, Role]] = [
            (_("The network"), run.scores, "error"),
            (_("A straight line"), baselines.line, "slider"),
            (guess.format(answer=guess_text(run, baselines)), baselines.guessing, "quiet"),
        ]
        for (name, scores, ink), row in zip(ways, box.rows(3, 12), strict=True):
            words, below = row.cut_top(_LINE, 2)
            bar, below = below.cut_top(16, 2)
            number = quality_text(run.pipeline.classifies, scores.quality)
            if not run.pipeline.classifies:
                number, miss = f"{_('R²')} {number}", miss_text(run.pipeline.outputs[0], scores.miss)
                paint.clipped_text(_("typically {miss} off").format(miss=miss), below, 14, "quiet")
            right, left = words.cut_right(paint.text_width(number, 20, True) + 2, 8)
            paint.clipped_text(name, left, 15)
            paint.clipped_text(number, right, 20, "text", True, "right")
            paint.bar(bar, float(np.clip(np.nan_to_num(scores.quality), 0, 1)), ink)

    def _draw_remarks(self, run: Run, paint: Painter, box: Box) -> None:
        if not (baselines := self.lab.baselines.answer):
            return
        found: list[tuple[str, Role]] = [(remark.words, "negative") for remark in remarks(run, baselines)]
        found = found or [(summary(run, baselines), "text")]
        found += [(words, "quiet") for words in cautions(run, baselines)]
        stack = Stack(box, 8)
        for words, ink in found[:3]:
            paint.paragraph(words, stack.take(paint.paragraph_height(words, box.w, 15)), 15, ink)

    def _leave_out(self, names: tuple[str, ...]) -> None:
        table = self.lab.table
        for name in names:
            table = table.with_role(name, "ignored")
        self.lab.edit(table)

    def show(self, run: Run) -> Node:
        def version() -> Hashable:
            return run.version, self.lab.baselines.answer is None

        title = _("On the test rows") if run.split.tested else _("On its own rows, with none to test")
        help = _("A network is only worth its trouble where it beats the two simpler ways.")
        bars = picture("score.rivals", version, partial(self._draw_baselines, run), help)
        help = _("This is worked out from what the network is really doing.")
        words = picture("score.remarks", version, partial(self._draw_remarks, run), help)
        remedy = None
        if names := (baselines := self.lab.baselines.answer) and baselines.giveaway:
            label = _("Leave out {names}").format(names=short(", ".join(names), 24))
            remedy = Button(
                "score.leave_out", label, partial(self._leave_out, names), _("Undo takes this back.")
            ).tall(FINGER)
        left = Column(
            Label(title, 17, bold=True).tall(26),
            bars.tall(186 if run.pipeline.classifies else 234, 16),
            words,
            remedy,
        )
        how = _("How many points of accuracy are lost when a column is shuffled.")
        if not run.pipeline.classifies:
            how = _("How much R² is lost when a column is shuffled.")
        if picture_shape(run.pipeline.inputs):
            how = _("The brighter a pixel, the more is lost when it is shuffled.")
        right = Column(
            Label(_("Which columns matter?"), 17, bold=True).tall(26), self._ranking, footnote(how).tall(40)
        )
        return Row(*(card(side, 16, 12, "background", 12) for side in (left, right)), gap=10)
