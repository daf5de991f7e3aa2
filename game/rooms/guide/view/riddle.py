"""A game: which of two names is in the list, and which did the network make up?"""

from collections.abc import Hashable
from functools import partial

import numpy as np

from game.errors import UserError
from game.rooms.guide.model.name_maker import NameMaker
from game.text.language import _
from game.text.numbers import whole
from game.ui.controls import Button
from game.ui.dialogs import Dialog
from game.ui.layout import Column, Node, Row, Space
from game.ui.screen import Host
from game.ui.widget import Label


class Riddle(Dialog):
    def __init__(self, host: Host, maker: NameMaker) -> None:
        super().__init__(host, lambda: _("Real or made up?"), (760, 370))
        self._maker, self._rng = maker, np.random.default_rng((host.seed, maker.model.steps))
        self.right = self.asked = 0
        self._ask()

    def _ask(self) -> None:
        if not (pair := self._maker.riddle()):
            raise UserError(_("It only repeats its list. Turn the temperature up, or start again."))
        self.real, self.words = pair[0], pair[:: self._rng.choice((1, -1))]
        self._chosen = ""

    def _choose(self, word: str) -> None:
        if not self._chosen:
            self._chosen, self.asked, self.right = word, self.asked + 1, self.right + (word == self.real)
            self.host.speaker.play("chime" if word == self.real else "hmm")

    def structure(self) -> Hashable:
        return self.words, self._chosen

    def _option(self, place: int, word: str) -> Node:
        help, is_real = _("Chooses this one as the real name."), word == self.real
        button = Button(
            f"riddle.{place}",
            word.capitalize(),
            partial(self._choose, word),
            help,
            selected=word == self._chosen,
            size=22,
        )
        truth = "" if not self._chosen else _("from the list") if is_real else _("made up")
        return Column(
            button,
            Label(truth, 16, "positive" if is_real else "accent", bold=True, align="centre").tall(24),
            gap=4,
        )

    def contents(self) -> Node:
        if not self._chosen:
            words = _("One is from the list. The network made up the other. Tap the real one.")
        elif self._chosen == self.real:
            words = _("Right! The network itself never checks whether a name is real.")
        else:
            words = _("Fooled! A chatbot's answer can sound just as right, and be made up too.")
        score = _("{right} of {all} right").format(right=whole(self.right), all=whole(self.asked))
        next_one = Button(
            "riddle.next", _("Next"), self._ask, _("Shows two more names."), style="main", size=18
        )
        foot = Row(
            Label(score if self.asked else "", 17, "quiet", name="riddle.score"),
            (next_one if self._chosen else Space()).wide(200),
        )
        options = Row(*(self._option(place, word) for place, word in enumerate(self.words)), gap=16)
        return Column(Label(words, 18, wrap=True, name="riddle.words").tall(52), options, foot.tall(52))
