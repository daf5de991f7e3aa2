"""A mission's scene: its goal, what is left of the budget, what the dino can do, and how the test goes."""

from collections.abc import Hashable

from game.common.view.stars import draw_stars
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.journey.attempt import MissionAttempt
from game.rooms.dino.model.journey.skills import Skills
from game.rooms.dino.model.journey.thumbs import Thumbs
from game.rooms.dino.view.art import palette, scoreboard
from game.rooms.dino.view.art.samples import draw_sample_tile
from game.rooms.dino.view.scene import Scene
from game.text.language import _
from game.text.numbers import percent, whole
from game.ui.geometry import Box
from game.ui.painter import Painter

_TEST_BANNER = 80
_CARD, _SKILL, _WIDEST_GOAL, _COUNTERS = 96, 58, 700, 250
# In a narrower sky, the other cards stand below the goal.
_ONE_ROW = 1000
_SURE, _SHAKY = 0.95, 0.6


def below_cards(sky: Box) -> Box:
    """What is left for announcements."""
    return sky.cut_top(36 if sky.w >= _ONE_ROW else _CARD + 8)[1]


class MissionScene(Scene):
    covered = 64

    def __init__(self, attempt: MissionAttempt, number: int, best_stars: int) -> None:
        super().__init__(attempt)
        self._attempt, self._number, self.best_stars = attempt, number, best_stars
        self.skills = Skills(attempt)

    def _act(self, holder: object) -> None:
        # A stray tap on the picture must not wipe out a result.
        if self._attempt.phase != "done":
            super()._act(holder)

    def tick(self) -> None:
        super().tick()
        self.skills.tick()

    def look(self) -> Hashable:
        return super().look(), self._attempt.spent, self.best_stars, self.skills.rates

    def _draw_words(self, paint: Painter) -> None:
        row = self.box.inset(12, 10)._replace(h=_CARD)
        width = max(len(self.skills.kinds), 2) * _SKILL + 14
        if self.box.w >= _ONE_ROW:
            skills, rest = row.cut_right(width, 8)
            goal = rest._replace(w=min(rest.w - _COUNTERS, _WIDEST_GOAL))
        else:
            goal, (skills, rest) = row, row.moved(0, _CARD + 8).cut_right(width, 8)
        self._draw_goal(paint, goal)
        self._draw_skills(paint, skills)
        scoreboard.draw_counters(paint, rest.inset(-12, -10), self._counters(), right=True)
        scoreboard.draw_headline(paint, below_cards(self.box), *self._headline())

    def _draw_goal(self, paint: Painter, card: Box) -> None:
        attempt, mission = self._attempt, self._attempt.mission
        paint.rounded(card, palette.DARK, 14)
        progress, top = card.inset(15, 6).cut_bottom(22)
        stars, words = top.cut_right(84, 6)
        title, goal = words.cut_top(18)
        heading = _("Mission {number} · {title}") if self._number else "{title}"
        heading = heading.format(number=self._number, title=_(mission.title))
        paint.clipped_text(heading, title, 14, palette.GOLD, True)
        paint.paragraph(_(mission.goal), goal, 18, palette.LIGHT, True, middle=True)
        draw_stars(paint, stars, max(self.best_stars, attempt.stars), mission.most_stars)
        self._draw_progress(paint, progress)

    def _draw_skills(self, paint: Painter, card: Box) -> None:
        """For each kind of obstacle in the test, how many the dino gets past."""
        kinds, world = self.skills.kinds, self.skills.course.world.name
        paint.rounded(card, palette.DARK, 14)
        title, below = card.inset(7, 4).cut_top(18, 2)
        paint.text(_("It gets past"), title, 13, palette.FAINT, align="centre")
        cells = Box.around(below.centre, len(kinds) * _SKILL, below.h).columns(len(kinds), 0)
        for kind, share, cell in zip(kinds, self.skills.rates.by_kind, cells, strict=True):
            bar, picture = cell.inset(3, 2).cut_bottom(10, 4)
            draw_sample_tile(paint, picture, kind, world)
            mood = palette.MOODS["good" if share >= _SURE else "plain" if share >= _SHAKY else "trouble"]
            paint.bar(bar, share, mood)

    def _counters(self) -> list[tuple[str, str]]:
        attempt, activity = self._attempt, self._attempt.activity
        if attempt.game:
            return [(_("In a row"), f"{whole(activity.streak)} / {whole(attempt.mission.streaks[-1])}")]
        if attempt.mission.shows_practice:
            rates = self.skills.rates
            return [
                (_("In training"), percent(round(rates.in_practice, 2))),
                (_("For the test"), percent(round(rates.overall, 2))),
            ]
        if isinstance(activity, Thumbs):
            return [(_("Thumbs up"), whole(activity.replay.size))]
        counters = scoreboard.scores(activity)
        if isinstance(activity, Evolution) and attempt.plan.rewards and attempt.plan.rewards.flag:
            return [counters[2], (_("At the flag"), whole(activity.finishers))]
        return counters[2:] if isinstance(activity, Evolution) else [counters[0], counters[2]]

    def _draw_progress(self, paint: Painter, box: Box) -> None:
        """The budget drains in training. In the test the bar fills toward the stars."""
        attempt, streaks = self._attempt, self._attempt.mission.streaks
        words, bar = box.cut_left(130, 8)
        bar = bar.inset(4, 7)
        if attempt.game:
            title, share = _("Test"), attempt.game.streak / streaks[-1]
        elif attempt.plan.asks:
            left = round((1 - attempt.spent) * attempt.plan.rounds)
            title, share = _("Turns left: {count}").format(count=whole(left)), 1 - attempt.spent
        else:
            title, share = _("Training time"), 1 - attempt.spent
        paint.text(title, words, 14, palette.FAINT)
        paint.bar(bar, share, palette.GOLD if attempt.game else palette.MOODS["good"])
        for index, streak in enumerate(streaks if attempt.game else ()):
            place = bar.at(streak / streaks[-1], 0.5)
            paint.circle(place, 11, palette.DARK)
            paint.icon("star", place, palette.GOLD if index < attempt.stars else palette.FAINT, 20)

    def _headline(self) -> tuple[str, str]:
        attempt, test = self._attempt, self._attempt.game
        if test and test.halted_at is not None:
            return ("" if test.streak == attempt.mission.streaks[-1] else test.report().words), ""
        if test and attempt.running:
            return (_("The test!"), test.report().words) if test.clock < _TEST_BANNER else ("", "")
        if attempt.activity.player_steers:
            return scoreboard.announcement(attempt, self.arcade)
        return (_("Paused"), "") if attempt.phase != "ready" and not attempt.running else ("", "")
