"""The map of challenges: a card for each, with the stars won so far."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

import pygame

from game.files.progress import Progress
from game.language import _
from game.playground.challenges import Challenge, shipped_challenges
from game.playground.mode import Mode
from game.playground.pattern_button import draw_pattern
from game.ui.controls import Action, Button
from game.ui.dialogs import Question
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, Widget, pressed
from game.views.markers import draw_marker

_ACROSS, _DOWN = 5, 3


def _draw_stars(paint: Painter, box: Box, earned: int, total: int) -> None:
    for index in range(total):
        centre = (box.x + box.h * (index * 1.15 + 0.5), box.centre[1])
        paint.icon("star", centre, "accent" if index < earned else "rule", box.h)


class _Card(Button):
    def __init__(
        self, name: str, box: Box, number: int, challenge: Challenge, stars: int, action: Action
    ) -> None:
        super().__init__(name, box, _(challenge.title), action, _(challenge.goal), style="sunken")
        self._number, self._challenge, self._stars = number, challenge, stars

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        challenge = self._challenge
        title, top = self.box.inset(14).cut_bottom(46, 8)
        picture, beside = top.cut_left(min(top.h, top.w * 0.48), 12)
        picture = picture._replace(h=picture.w)
        if challenge.dots.pattern:
            draw_pattern(paint, picture, challenge.dots.pattern)
        else:
            paint.rounded(picture, "control", 10)
            for x, y, label in challenge.solution.placed[:: max(1, len(challenge.solution.placed) // 4)]:
                draw_marker(paint, picture.at(0.5 + x / 2.2, 0.5 - y / 2.4), label - 1, 7)
        paint.text(str(self._number), beside.cut_top(40)[0], 30, "quiet", bold=True)
        _draw_stars(
            paint, Box(beside.x, picture.bottom - 28, beside.w, 26), self._stars, len(challenge.stars)
        )
        paint.paragraph(_(challenge.title), title, 17, bold=True)


class ChallengeMap(Mode):
    def __init__(self, host: Host, progress: Progress, play: Callable[[str], object], back: Action) -> None:
        self._host, self._progress, self._play, self._back = host, progress, play, back
        self._page = 0

    def structure(self) -> Hashable:
        return self._page, sum(self._progress.scores.values())

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self._back()
        return False

    def _ask_to_reset(self) -> None:
        words = _("This removes all the stars that you have won.")
        self._host.show_dialog(
            Question(self._host, _("Start over?"), words, _("Start over"), self._progress.reset)
        )

    def build(self, area: Box) -> Iterator[Widget]:
        challenges, per_page = shipped_challenges().levels, _ACROSS * _DOWN
        top, grid = Box.around(area.centre, 1248, 640).cut_top(52, 12)
        back, _gap, title, pager, reset = top.columns([1, 0.6, 3.4, 0.6, 1])
        yield Button("back", back, _("Free play"), self._back, _("Back to your own dots."), icon="left")
        won = sum(min(self._progress.score(name), len(level.stars)) for name, level in challenges.items())
        words = _("Challenges: {won} of {all} stars")
        total = sum(len(level.stars) for level in challenges.values())
        yield Label(title, words.format(won=won, all=total), 24, bold=True, align="centre")
        first = self._page * per_page
        for index, (cell, name) in enumerate(
            zip(grid.grid(_ACROSS, _DOWN, 12), list(challenges)[first:], strict=False)
        ):
            stars, play = self._progress.score(name), partial(self._play, name)
            yield _Card(f"challenge.{name}", cell, first + index + 1, challenges[name], stars, play)
        if len(challenges) > per_page:
            turn = partial(
                setattr, self, "_page", self._page + 1 if first + per_page < len(challenges) else 0
            )
            yield Button("page.on", pager, "", turn, _("The next page."), icon="right")
        help = _("Removes all your stars. It asks first.")
        yield Button("reset", reset, _("Start over"), self._ask_to_reset, help, icon="restart")
