"""The dino's room. It leads through the journey's missions and map, and to free training."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

import pygame

from game.common.model.settings import Setting
from game.common.view.play import Tile
from game.common.view.room import Mode, Room
from game.rooms.dino.model.journey.journey import Journey
from game.rooms.dino.model.journey.missions import missions
from game.rooms.dino.model.levels import shipped_levels
from game.rooms.dino.model.saving import DINOS
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.view.free_training import FreeTraining
from game.rooms.dino.view.journey.map import JourneyMap
from game.rooms.dino.view.journey.mission import MissionScreen
from game.scheduler import Job
from game.storage.levels import is_level_file
from game.storage.progress import Progress
from game.text.language import _
from game.ui.geometry import Box
from game.ui.layout import Node, Pages
from game.ui.screen import Host


class DinoRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.journey = Journey(Progress("missions", host.remembers, host.notify), short=host.is_exhibit)
        self.free = FreeTraining(host, self.play if self.journey.names else None)
        self.model = self.free.model
        self.map = JourneyMap(host, self.journey, self.play, self._others)
        self._mode: Mode | None = None
        self._has_moved = False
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
                self._mode = self.map if self.journey.total else self._mission(self.journey.current)
        return self._mode

    def _mission(self, name_or_file: str) -> MissionScreen:
        mission, name = missions().find(name_or_file), name_or_file.casefold()
        return MissionScreen(
            self.host, self.journey, name if name in missions().levels else "", mission, self.play
        )

    def _show(self, mode: Mode) -> None:
        self.leave()
        self._mode, self._has_moved = mode, True

    def play(self, mission: str | None = None) -> None:
        """Without a mission, the map."""
        self._show(self._mission(mission) if mission else self.map if self.journey.names else self.free)

    def _others(self) -> list[Node]:
        help = _("Raise a dino in any world, with any method, and race it.")
        return [Tile(self.host, "free", "knobs", _("Free training"), lambda: self._show(self.free), help)]

    def open(self, preset_or_file: str) -> None:
        """`journey`, a mission, or whatever free training opens."""
        word = preset_or_file.casefold()
        if word == "journey":
            self.play()
        elif is_level_file(Path(word)) or (
            word in missions().levels and not DINOS.find(preset_or_file).suffix
        ):
            self.play(preset_or_file)
        else:
            self.free.open(preset_or_file)
            self._show(self.free)

    def jobs(self) -> Sequence[Job]:
        return self.mode.jobs()

    def start(self) -> None:
        self.mode.start()

    def settings(self) -> Mapping[str, Setting]:
        return self.free.settings()

    def needs_all_controls(self) -> bool:
        return isinstance(self.mode, MissionScreen)

    def has_play(self) -> bool:
        return self.mode.has_play()

    def fits_upright(self, inside: bool) -> bool:
        return self.mode.fits_upright(inside)

    def screen(self) -> Hashable:
        return self.mode.screen()

    def structure(self) -> Hashable:
        return self.mode, self.mode.structure()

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
