"""What a won mission offers: its stars and moral, its dino, and anything new to wear."""

from collections.abc import Callable, Hashable
from functools import partial

import msgspec

from game.common.view.play import Tile
from game.common.view.stars import StarBurst, celebration
from game.rooms.dino.model.journey.attempt import MissionAttempt
from game.rooms.dino.model.looks import WEAR, Look
from game.rooms.dino.model.player_dino import PlayerDino
from game.rooms.dino.model.saving import SavedDino
from game.rooms.dino.view.art.portraits import draw_look
from game.rooms.dino.view.buttons import MAP
from game.text.language import _
from game.ui.controls import Action
from game.ui.layout import Column, Node, Row
from game.ui.screen import Host
from game.ui.widget import Label


class Prize:
    """`totals` are the numbers of stars that the player has reached with this win."""

    def __init__(
        self,
        host: Host,
        attempt: MissionAttempt,
        mine: PlayerDino,
        adopt: Callable[[SavedDino], None],
        totals: range,
    ) -> None:
        self._host, self._attempt, self._mine, self._adopt = host, attempt, mine, adopt
        self._burst = StarBurst(host, attempt.stars)
        self._unlocked = [wear for wear, (_title, stars) in WEAR.items() if stars in totals]
        self._is_kept = False
        if attempt.stars == attempt.mission.most_stars and attempt.dino.mask.all() and not mine.is_raised:
            self._keep()

    def _keep(self) -> None:
        if not self._is_kept:
            self._adopt(self._attempt.winner())
        self._is_kept = True

    def _put_on(self, look: Look) -> None:
        self._attempt.dino.look = look
        self._mine.dress(look)

    def structure(self) -> Hashable:
        return self._is_kept, self._mine.look

    def _tiles(self, to_map: Action) -> Node:
        host, look = self._host, self._mine.look
        keep = Tile(
            host,
            "keep",
            "check" if self._is_kept else "save",
            _("Your dino now") if self._is_kept else _("Keep it"),
            self._keep,
            _("Makes this dino yours, for races and free training."),
            selected=self._is_kept,
            framed=True,
        )
        gifts = [
            Tile(
                host,
                f"wear.{dressed.wear}",
                partial(draw_look, look=dressed),
                _("New: {thing}").format(thing=_(WEAR[dressed.wear][0])),
                partial(self._put_on, dressed),
                _("Gives your dino this look."),
                selected=look == dressed,
                framed=True,
            )
            for dressed in (msgspec.structs.replace(look, wear=wear) for wear in self._unlocked)
        ]
        return Row(MAP.tile(host, to_map), keep, *gifts)

    def layout(self, onward: Action, to_map: Action) -> Node:
        attempt, stars = self._attempt, self._attempt.mission.stars
        words = partial(Label, align="centre", wrap=True, middle=True)
        parts: list[Node] = [words(_(attempt.mission.moral), 20, name="moral")]
        if attempt.stars < len(stars):
            wanted = stars[attempt.stars].wording(attempt.result, " · ")
            wanted = _("For the next star: {wanted}").format(wanted=wanted)
            parts.append(words(wanted, 18, "accent", bold=True, name="wanted").tall(48))
        again = Tile(
            self._host, "again", "restart", _("Again"), attempt.reset, _("Starts this mission afresh.")
        )
        middle = Column(*parts, self._tiles(to_map).tall(88)).share(2.8)
        return celebration(self._burst, middle, onward, _("Goes on with the journey."), again.wide(120))
