"""The dino's Play screen: a world, three ways to raise it, a race, and Train."""

from collections.abc import Hashable
from functools import partial

from game.common.view.hand import Hand, NextStep
from game.common.view.play import Tile, closing_card
from game.rooms.dino.model.settings import METHOD
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.buttons import RACE, run_button
from game.rooms.dino.view.worlds import world_tile
from game.text.language import N_, _
from game.ui.geometry import GAP, Box
from game.ui.layout import Column, Node, Overlay, Row
from game.ui.screen import Host

_ICONS = {"evolution": "dots", "reward": "star", "imitation": "person"}
_CLOSING = {
    "evolution": N_(
        "Nobody told it when to jump: the best of each generation had children. "
        "Engineers have bred antennas for spacecraft this way."
    ),
    "reward": N_("It learned by trying, and from how each try went. Robots learn to walk that way too."),
    "imitation": N_("It learned by copying you. Chatbots learn to write by copying people, too."),
}


class DinoPlay:
    def __init__(self, host: Host, model: DinoTrainer) -> None:
        self._host, self._model = host, model
        self.hand = Hand(host, self._next_step)

    def _next_step(self) -> NextStep | None:
        model = self._model
        if not model.running or model.activity.waiting:
            return NextStep("train", patience=2)
        return NextStep("race", _("Can you beat it?"), 12) if model.dino.passed and not model.game else None

    def structure(self) -> Hashable:
        return self._model.dino.passed > 0

    def layout(self, area: Box, stage: Node, brain: Node) -> Node:
        host, model = self._host, self._model

        def method(name: str, label: str, help: str) -> Node:
            action = partial(model.controls()["method"].set, name)
            return Tile(
                host,
                f"method.{name}",
                _ICONS[name],
                _(label),
                action,
                _(help),
                selected=model.settings.method == name and not model.game,
            )

        methods = Row(*(method(name, *words) for name, words in METHOD.options.items()))
        race, world, run = RACE.tile(host, model.race), world_tile(host, model), run_button(model, 34)
        closing = (
            closing_card(host, lambda: _(_CLOSING[model.settings.method])) if model.dino.passed else None
        )
        if area.is_upright:
            buttons = [Row(methods.share(3), race).tall(108), Row(world, run.share(3)).tall(108)]
            page = Column(brain.tall(308), stage, closing and closing.tall(84), *buttons, gap=GAP)
        else:
            buttons = [
                Row(world.share(1.2), methods.share(3.6), race.share(1.2), run.share(3), gap=20).tall(108)
            ]
            page = Column(stage, closing and closing.tall(52), *buttons, gap=GAP)
        return Overlay(page, self.hand)
