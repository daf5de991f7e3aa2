"""The map of challenges: a card for each, with the stars won so far."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.common.model.goals import Campaign
from game.common.view.hand import Hand, NextStep
from game.common.view.play import TILE
from game.common.view.room import Mode
from game.common.view.stars import draw_stars
from game.rooms.playground.model.challenges import Challenge
from game.rooms.playground.view.pattern_button import draw_goal
from game.text.language import _
from game.ui.controls import Action, Button, Pager
from game.ui.dialogs import Question
from game.ui.geometry import Box
from game.ui.layout import Column, Grid, Node, Overlay, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, pressed

_ACROSS, _DOWN = 5, 3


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
        draw_goal(paint, picture, challenge)
        paint.text(str(self._number), beside.cut_top(40)[0], 30, "quiet", bold=True)
        draw_stars(
            paint,
            Box(beside.x, picture.bottom - 28, min(beside.w, 90), 26),
            self._stars,
            len(challenge.stars),
        )
        paint.paragraph(_(challenge.title), title, 17, bold=True, middle=True)


class ChallengeMap(Mode):
    def __init__(
        self, host: Host, campaign: Campaign[Challenge], play: Callable[[str], object], back: Action
    ) -> None:
        self._host, self._campaign, self._play, self._back = host, campaign, play, back
        self._pager, self._hand = Pager(_ACROSS * _DOWN), Hand(host, self._next_step)

    def _next_step(self) -> NextStep | None:
        unwon = (name for name in self._campaign.names if not self._campaign.won_in(name))
        return next((NextStep(f"challenge.{name}", patience=4) for name in unwon), None)

    def fits_upright(self, inside: bool) -> bool:
        return True

    def structure(self) -> Hashable:
        return self._pager.page, self._campaign.won

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self._back()
        return False

    def _ask_to_reset(self) -> None:
        words = _("This removes all the stars that you have won.")
        self._host.show_dialog(
            Question(self._host, _("Start over?"), words, _("Start over"), self._campaign.stars.reset)
        )

    def layout(self, area: Box) -> Node:
        campaign = self._campaign
        challenges = list(campaign.levels.items())
        cards = [
            _Card(f"challenge.{name}", k + 1, level, campaign.won_in(name), partial(self._play, name))
            for k in self._pager.shown(len(challenges))
            for name, level in [challenges[k]]
        ]
        words = _("Challenges: {won} of {all} stars").format(won=campaign.won, all=campaign.most_stars)
        back = Button("back", _("Free play"), self._back, _("Back to your own dots."), icon="left")
        heading, turn = (
            Label(words, 24, bold=True, align="centre"),
            self._pager.button("page.on", "", _("The next page."), "right") or Space(),
        )
        help = _("Removes all your stars. It asks first.")
        # An exhibit has a Start over of its own.
        reset = (
            None
            if self._host.is_exhibit
            else Button("reset", _("Start over"), self._ask_to_reset, help, icon="restart")
        )
        if area.is_upright:
            page = Column(
                heading, Grid(cards, _DOWN, 10, _ACROSS).tall(850), Row(back, turn, reset).tall(TILE), gap=12
            )
            return Overlay(page.at_most(760, 1300), self._hand)
        top = Row(back, Space().share(0.6), heading.share(3.4), turn.share(0.6), reset or Space())
        return Overlay(
            Column(top.tall(52), Grid(cards, _ACROSS, 12, _DOWN), gap=12).at_most(1248, 640), self._hand
        )
