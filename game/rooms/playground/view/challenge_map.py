"""The map of challenges: a card for each, with the stars won so far."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.common.view.markers import draw_marker
from game.common.view.room import Mode
from game.rooms.playground.model.challenges import Challenge, shipped_challenges
from game.rooms.playground.view.pattern_button import draw_pattern
from game.storage.progress import Progress
from game.text.language import _
from game.ui.controls import Action, Button, Pager
from game.ui.dialogs import Question
from game.ui.geometry import Box
from game.ui.layout import Column, Grid, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, pressed

_ACROSS, _DOWN = 5, 3


def _draw_stars(paint: Painter, box: Box, earned: int, total: int) -> None:
    for index in range(total):
        centre = (box.x + box.h * (index * 1.15 + 0.5), box.centre[1])
        paint.icon("star", centre, "accent" if index < earned else "rule", box.h)


class _Card(Button):
    def __init__(self, name: str, number: int, challenge: Challenge, stars: int, action: Action) -> None:
        super().__init__(name, _(challenge.title), action, _(challenge.goal), style="sunken")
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
        self._pager = Pager(_ACROSS * _DOWN)

    def structure(self) -> Hashable:
        return self._pager.page, sum(self._progress.scores.values())

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self._back()
        return False

    def _ask_to_reset(self) -> None:
        words = _("This removes all the stars that you have won.")
        self._host.show_dialog(
            Question(self._host, _("Start over?"), words, _("Start over"), self._progress.reset)
        )

    def layout(self, area: Box) -> Node:
        challenges, score = list(shipped_challenges().levels.items()), self._progress.score
        cards = [
            _Card(f"challenge.{name}", k + 1, level, score(name), partial(self._play, name))
            for k in self._pager.shown(len(challenges))
            for name, level in [challenges[k]]
        ]
        won = sum(min(score(name), len(level.stars)) for name, level in challenges)
        words = _("Challenges: {won} of {all} stars").format(
            won=won, all=sum(len(level.stars) for _name, level in challenges)
        )
        top = Row(
            Button("back", _("Free play"), self._back, _("Back to your own dots."), icon="left"),
            Space().share(0.6),
            Label(words, 24, bold=True, align="centre").share(3.4),
            (self._pager.button("page.on", "", _("The next page."), "right") or Space()).share(0.6),
            Button(
                "reset",
                _("Start over"),
                self._ask_to_reset,
                _("Removes all your stars. It asks first."),
                icon="restart",
            ),
        )
        return Column(top.tall(52), Grid(cards, _ACROSS, 12, _DOWN), gap=12).at_most(1248, 640)
