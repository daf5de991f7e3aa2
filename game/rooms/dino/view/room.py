"""The dino's room. It leads through the journey's missions and map, and to free training."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pygame

from game.common.model.handover import DinoName
from game.common.model.settings import Setting
from game.common.view.play import Tile
from game.common.view.room import Mode, RoomOfModes
from game.common.view.saver import Saver
from game.rooms.dino.model.journey.journey import Journey
from game.rooms.dino.model.journey.missions import missions
from game.rooms.dino.model.levels import shipped_levels
from game.rooms.dino.model.looks import Look, generated_name
from game.rooms.dino.model.player_dino import PlayerDino
from game.rooms.dino.model.saving import DINOS, SavedDino
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.view.art.portraits import draw_look
from game.rooms.dino.view.builder import CourseBuilder
from game.rooms.dino.view.buttons import BUILD
from game.rooms.dino.view.free_training import FreeTraining
from game.rooms.dino.view.journey.map import JourneyMap
from game.rooms.dino.view.journey.mission import MissionScreen
from game.rooms.dino.view.wardrobe import Wardrobe
from game.storage.levels import is_level_file
from game.storage.progress import Progress
from game.text.language import _, short
from game.ui.geometry import Box
from game.ui.layout import Node, Pages
from game.ui.screen import Host


class DinoRoom(RoomOfModes):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.journey = Journey(Progress("missions", host.remembers, host.notify), short=host.is_exhibit)
        self.free = FreeTraining(
            host,
            self.play if self.journey.names else None,
            lambda: self._show(self.free),
            lambda: self._show(self.builder),
        )
        self.model = self.free.model
        self._mine = PlayerDino(self.model, host.remembers, host.notify)
        if host.is_exhibit:
            # Each visitor gets another name, though the seed may be the same.
            self._mine.dress(Look(generated_name(np.random.default_rng())))
        self.map = JourneyMap(host, self.journey, self.play, self._others, lambda: self._mine.look)
        self.builder = CourseBuilder(host, self.model, partial(self._show, self.free), self.play)
        self._mode: Mode | None = None
        self._has_moved = self._is_on_journey = False
        self.warn([*shipped_levels().problems, *missions().problems])

    @property
    def mode(self) -> Mode:
        """The first is chosen late, because a config's preset may have set up free training by then."""
        if self._mode is None:
            model = self.model
            is_set_up = model.game or model.running or model.settings != DinoSettings() or model.tempo != 1
            if self.host.inside or is_set_up or not self.journey.names:
                self._mode = self.free
            else:
                self._resume_journey()
                self._mode = self.map if self.journey.won else self._mission(self.journey.current)
        return self._mode

    def _resume_journey(self) -> None:
        """Whoever goes straight to free training meets a newborn, as a class does."""
        self._is_on_journey = True
        if self.journey.won:
            self._mine.recall()

    def _mission(self, name_or_file: str) -> MissionScreen:
        mission, name = missions().find(name_or_file), name_or_file.casefold()
        name = name if name in missions().levels else ""
        return MissionScreen(self.host, self.journey, name, mission, self.play, self._mine, self._adopt)

    def _show(self, mode: Mode) -> None:
        self.leave()
        self._mode, self._has_moved = mode, True

    def play(self, mission: str | None = None) -> None:
        """Without a mission, the map."""
        self._resume_journey()
        self._show(self._mission(mission) if mission else self.map if self.journey.names else self.free)

    def _others(self) -> list[Node]:
        tile, look = partial(Tile, self.host), self._mine.look
        mine = f"{short(look.name, 9)} · ★ {self.journey.won}"
        return [
            tile(
                "my_dino",
                partial(draw_look, look=look),
                mine,
                self._open_wardrobe,
                _("Name your dino, and dress it in what your stars have unlocked."),
            ),
            tile(
                "free",
                "knobs",
                _("Free training"),
                self._train_freely,
                _("Raise a dino in any world, with any method, and race it."),
            ),
            BUILD.tile(self.host, partial(self._show, self.builder)),
            tile(
                "races",
                "flag",
                _("Races"),
                self._race,
                _("Race your dino or a friend, or send it on an endless run."),
            ),
        ]

    def _open_wardrobe(self) -> None:
        self.host.show_dialog(
            Wardrobe(self.host, lambda: self._mine.look, self._mine.dress, self.journey.won)
        )

    def receive(self, document: object) -> None:
        assert isinstance(document, DinoName)
        self._mine.dress(msgspec.structs.replace(self._mine.look, name=document.name))
        self._open_wardrobe()

    def _train_freely(self) -> None:
        self.model.end_game()
        if self.model.dino.own_course:
            self.model.use_course(None)
        self._show(self.free)

    def _race(self) -> None:
        self._train_freely()
        self.model.race()

    def _adopt(self, winner: SavedDino) -> None:
        if self._mine.is_raised:
            # One that came back from last time may by now be in no other file.
            self.model.saved_version = -1
            self.free.files.keep_aside()
        self.free.files.name = ""
        self._mine.adopt(winner)

    def savers(self) -> Sequence[Saver[Any]]:
        return (self.free.files,)

    def open(self, preset_or_file: str) -> None:
        """`journey`, `build`, a mission, or whatever free training opens."""
        word = preset_or_file.casefold()
        if word == "journey":
            self.play()
        elif word == "build":
            self._show(self.builder)
        elif is_level_file(Path(word)) or (
            word in missions().levels and not DINOS.find(preset_or_file).suffix
        ):
            self.play(preset_or_file)
        else:
            self.free.open(preset_or_file)
            self._show(self.free)

    def settings(self) -> Mapping[str, Setting]:
        return self.free.settings()

    def needs_all_controls(self) -> bool:
        return isinstance(self.mode, MissionScreen)

    def layout(self, area: Box) -> Node:
        # Until the room is on show, this is a config looking for names.
        mode = self._mode or self.free
        pages = {"shown": lambda: mode.layout(area), "free": lambda: self.free.layout(area)}
        return Pages(
            "shown", {**pages, "map": lambda: self.map.layout(area)} if self.journey.names else pages
        )

    def key(self, event: pygame.Event) -> bool:
        mode = self.mode
        is_untouched = not self._has_moved and not (isinstance(mode, MissionScreen) and mode.attempt.steps)
        if is_untouched and self.free.is_arcade_button(event):
            # One button cannot make a mission's choices.
            self._mode = self.free
        return self.mode.key(event)

    def leave(self) -> None:
        self.free.scene.let_go()
        if isinstance(self._mode, MissionScreen):
            self._mode.scene.let_go()

    def close(self) -> None:
        self.free.close()
        if self._is_on_journey:
            self._mine.remember()
