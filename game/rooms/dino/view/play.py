"""The dino's Play screen: a world, three ways to raise it, a race, and Train."""

from collections.abc import Hashable
from functools import partial

from game.common.view.hand import Hand, NextStep
from game.common.view.play import Tile, closing_card
from game.rooms.dino.model.games import Game
from game.rooms.dino.model.settings import METHOD, TEMPO
from game.rooms.dino.model.solo import CourseTrial
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.buttons import MAP, RACE, run_button
from game.rooms.dino.view.worlds import world_tile
from game.text.language import N_, _
from game.ui.controls import Action
from game.ui.geometry import GAP, Box
from game.ui.layout import Column, Node, Overlay, Row
from game.ui.screen import Host

_ICONS = {"evolution": "dots", "reward": "star", "imitation": "person"}
_TEMPOS = (1, 4, 30)
_CLOSING = {
    "evolution": N_(
        "Nobody told it when to jump: the best of each generation had children. "
        "Engineers have bred antennas for spacecraft this way."
    ),
    "reward": N_("It learned by trying, and from how each try went. Robots learn to walk that way too."),
    "imitation": N_("It learned by copying you. Chatbots learn to write by copying people, too."),
}


class DinoPlay:
    def __init__(self, host: Host, model: DinoTrainer, to_map: Action | None) -> None:
        self._host, self._model, self._to_map = host, model, to_map
        self.hand = Hand(host, self._next_step)

    def _next_step(self) -> NextStep | None:
        model = self._model
        is_still = not model.running or model.activity.waiting
        if model.game:
            return self._next_in_game(model.game) if is_still else None
        if is_still:
            return NextStep("train", patience=2)
        return NextStep("race", _("Can you beat it?"), 12) if model.dino.passed else None

    def _next_in_game(self, game: Game) -> NextStep | None:
        if game.waiting and isinstance(game, CourseTrial):
            return NextStep("build" if game.runner.crashed_at is None else "train_on_it", patience=4)
        if game.waiting and not (game.player_steers or game.dino.trained):
            return NextStep("end_game", patience=4)
        scene = self._host.box_of("scene")
        return NextStep(scene.at(0.6, 0.62), patience=4) if scene else None

    def _faster(self) -> Node:
        model = self._model

        def speed_up() -> None:
            model.tempo = next((tempo for tempo in _TEMPOS if tempo > model.tempo), 1)

        return Tile(
            self._host,
            TEMPO.name,
            "step",
            lambda: TEMPO.show(model.tempo) if model.tempo > 1 else _("Faster"),
            speed_up,
            _("Makes time pass faster. It learns just the same."),
            selected=lambda: model.tempo > 1,
            dim=model.method.player_steers,
        )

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
        race, world, run = RACE.tile(host, model.race), world_tile(host, model), run_button(host, model, 34)
        to_map = MAP.tile(host, self._to_map) if self._to_map else None
        closing = (
            closing_card(host, lambda: _(_CLOSING[model.settings.method])) if model.dino.passed else None
        )
        if area.is_upright:
            buttons = [Row(world, methods.share(3), race), Row(to_map, self._faster(), run.share(3))]
            rows = [row.tall(108) for row in buttons]
            page = Column(brain.tall(308), stage, closing and closing.tall(84), *rows, gap=GAP)
        else:
            row = Row(to_map, world, methods.share(3.3), race, self._faster(), run.share(2.3), gap=16)
            page = Column(stage, closing and closing.tall(52), row.tall(108), gap=GAP)
        return Overlay(page, self.hand)
