"""A mission's scene: its goal, what is left of the budget, and how the test goes."""

from collections.abc import Hashable

from game.common.view.stars import draw_stars
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.journey.attempt import MissionAttempt
from game.rooms.dino.model.journey.thumbs import Thumbs
from game.rooms.dino.view.art import palette, scoreboard
from game.rooms.dino.view.scene import Scene
from game.text.language import _
from game.text.numbers import whole
from game.ui.geometry import Box
from game.ui.painter import Painter

_TEST_BANNER = 80


class MissionScene(Scene):
    def __init__(self, attempt: MissionAttempt, number: int, best_stars: int) -> None:
        super().__init__(attempt)
        self._attempt, self._number, self.best_stars = attempt, number, best_stars

    def _act(self, holder: object) -> None:
        # A stray tap on the picture must not wipe out a result.
        if self._attempt.phase != "done":
            super()._act(holder)

    def look(self) -> Hashable:
        return super().look(), self._attempt.spent, self.best_stars

    def _draw_words(self, paint: Painter) -> None:
        attempt, mission, sky = self._attempt, self._attempt.mission, self.box
        card = Box(sky.x + 12, sky.y + 10, min(sky.w - 250, 700), 68)
        paint.rounded(card, palette.DARK, 14)
        stars, words = card.inset(15, 6).cut_right(84, 6)
        title, goal = words.cut_top(18)
        heading = _("Mission {number} · {title}") if self._number else "{title}"
        paint.clipped_text(
            heading.format(number=self._number, title=_(mission.title)), title, 14, palette.GOLD, True
        )
        paint.paragraph(_(mission.goal), goal, 18, palette.LIGHT, True, middle=True)
        draw_stars(paint, stars, max(self.best_stars, attempt.stars), 3)
        scoreboard.draw_counters(paint, sky, self._counters(), right=True)
        self._draw_progress(paint, Box(sky.right - 392, sky.bottom - 34, 380, 26))
        scoreboard.draw_headline(paint, sky.moved(0, 14), *self._headline())

    def _counters(self) -> list[tuple[str, str]]:
        activity, counters = self._attempt.activity, scoreboard.scores(self._attempt.activity)
        if self._attempt.game:
            return [(_("In a row"), f"{whole(activity.streak)} / {whole(self._attempt.mission.stars[-1])}")]
        if isinstance(activity, Thumbs):
            return [(_("Thumbs up"), whole(activity.memory.size))]
        return counters[2:] if isinstance(activity, Evolution) else [counters[0], counters[2]]

    def _draw_progress(self, paint: Painter, box: Box) -> None:
        """The budget drains in training. In the test the bar fills toward the stars."""
        attempt, goals = self._attempt, self._attempt.mission.stars
        paint.rounded(box, palette.DARK, 13)
        words, bar = box.inset(14, 0).cut_left(130, 8)
        bar = bar.inset(4, 9)
        if attempt.game:
            title, share = _("Test"), attempt.game.streak / goals[-1]
        elif attempt.plan.asks:
            left = round((1 - attempt.spent) * attempt.plan.rounds)
            title, share = _("Turns left: {count}").format(count=whole(left)), 1 - attempt.spent
        else:
            title, share = _("Training time"), 1 - attempt.spent
        paint.text(title, words, 14, palette.LIGHT, bold=True)
        paint.bar(bar, share, palette.GOLD if attempt.game else palette.MOODS["good"])
        for index, goal in enumerate(goals if attempt.game else ()):
            place = bar.at(goal / goals[-1], 0.5)
            paint.circle(place, 11, palette.DARK)
            paint.icon("star", place, palette.GOLD if index < attempt.stars else palette.FAINT, 20)

    def _headline(self) -> tuple[str, str]:
        attempt, test = self._attempt, self._attempt.game
        if test and test.halted_at is not None:
            return ("" if attempt.stars == len(attempt.mission.stars) else test.report().words), ""
        if test and attempt.running:
            return (_("The test!"), test.report().words) if test.clock < _TEST_BANNER else ("", "")
        if attempt.activity.player_steers:
            return scoreboard.announcement(attempt, self.arcade)
        return (_("Paused"), "") if attempt.phase != "ready" and not attempt.running else ("", "")
