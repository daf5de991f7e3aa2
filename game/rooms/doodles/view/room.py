"""The Doodles room: it leads from free play to ready-made kinds, challenges and files, and back."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.common.model.goals import Campaign
from game.common.model.piece import Piece
from game.common.model.settings import Setting
from game.common.view.play import Tile
from game.common.view.room import RoomOfModes
from game.common.view.saver import Saver
from game.errors import UserError
from game.rooms.doodles.model.challenge import ChallengeAttempt
from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.folders import read_drawing
from game.rooms.doodles.model.saving import DOODLES, SavedDoodles
from game.rooms.doodles.model.sets import DoodleChallenge, DoodleSet, shipped_sets
from game.rooms.doodles.model.sketchbook import NO_KINDS
from game.rooms.doodles.view.challenge import DoodleChallengeMode
from game.rooms.doodles.view.files import DoodleFiles
from game.rooms.doodles.view.menu import Menu, MenuItem
from game.rooms.doodles.view.mode import DoodleMode
from game.scheduler import Job
from game.storage.levels import is_level_file
from game.storage.pictures import PICTURE_SUFFIXES
from game.storage.progress import Progress
from game.text.language import N_, _
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import Node
from game.ui.screen import Host

_READY_HELP = N_("Kinds that other people have drawn for you.")


class DoodlesRoom(RoomOfModes):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.model = Doodles(host.seed)
        self.free = self._mode = DoodleMode(host, self.model, self._tiles, self._buttons)
        self.files = DoodleFiles(host, self.model)
        self._attempts: dict[DoodleSet, DoodleChallengeMode] = {}
        # The ready-made set that is in use, and what was there before it.
        self._ready: Piece | None = None
        self._own: Callable[[], SavedDoodles] | None = None
        catalog = shipped_sets()
        faults = {
            name: f"{name}.toml: {fault}"
            for name, level in catalog.levels.items()
            for fault in level.problems()
        }
        self._levels = {name: level for name, level in catalog.levels.items() if name not in faults}
        challenges = {name: level for name, level in self._levels.items() if level.challenge}
        self.campaign = Campaign(challenges, Progress("doodles", host.remembers, host.notify))
        self.warn([*catalog.problems, *faults.values()])

    @property
    def mode(self) -> DoodleMode:
        return self._mode

    def jobs(self) -> Sequence[Job]:
        return *self.mode.jobs(), self.files.worker.job

    def settings(self) -> Mapping[str, Setting]:
        return self.mode.settings()

    def needs_all_controls(self) -> bool:
        return self.mode is not self.free

    def key(self, event: pygame.Event) -> bool:
        return self.mode.key(event)

    def layout(self, area: Box) -> Node:
        return self.mode.layout(area)

    def savers(self) -> Sequence[Saver[Any]]:
        return (self.files,)

    def takes(self, file: Path) -> bool:
        """A folder of saves is a class's progress."""
        is_folder = os.path.isdir(file) and not any(file.glob("*.json"))  # noqa: PTH112
        return is_folder or file.suffix.lower() in PICTURE_SUFFIXES

    def leave(self) -> None:
        self.mode.model.lift()

    def _tiles(self) -> list[Node]:
        return [
            Tile(self.host, "ready", "grid", _("Ready-made"), self._offer_sets, _(_READY_HELP)),
            Tile(
                self.host,
                "challenges",
                "star",
                _("Challenges"),
                self._offer_challenges,
                _("Tasks that win stars."),
            ),
        ]

    def _buttons(self) -> list[Node]:
        files, help = self.files, _("Reads a folder that has a subfolder of drawings for each kind.")
        return [
            Button("ready", "", self._offer_sets, _(_READY_HELP), icon="grid").wide(FINGER),
            Button("files.folder", _("Folder"), files.choose_folder, help, icon="plus").wide(110),
            Button(
                "files.save", "", files.save_now, _("Saves the drawings and the network."), icon="save"
            ).wide(FINGER),
            Button("files.open", "", files.choose, _("Opens something that you saved."), icon="open").wide(
                FINGER
            ),
        ]

    def _offer_sets(self) -> None:
        sets = [
            MenuItem(name, level, partial(self._take, level))
            for name, level in self._levels.items()
            if not level.challenge
        ]
        self.host.show_dialog(
            Menu(self.host, _("Ready-made"), [*sets, MenuItem("own", None, self._take_own)])
        )

    def _take_own(self) -> None:
        """Back to the user's own kinds or, if those are here already, to empty ones."""
        if self.model.piece is not self._ready or not self._own:
            return self.model.take(NO_KINDS)
        self.model.load(self._own())
        self.model.piece.edits += 1
        return None

    def _offer_challenges(self) -> None:
        levels, won_in = self.campaign.levels, self.campaign.won_in
        items = [
            MenuItem(name, level, partial(self._take, level), won_in(name)) for name, level in levels.items()
        ]
        self.host.show_dialog(Menu(self.host, _("Challenges"), items))

    def _free_play(self) -> None:
        self._mode = self.free

    def _take(self, level: DoodleSet) -> None:
        if problems := level.problems():
            raise UserError(str(problems[0]))
        if level.challenge:
            self._play(level, level.challenge)
        else:
            self._own = self._own if self.model.piece is self._ready else self.model.capture()
            self.model.take(level.made(), level.eyes)
            self._ready = self.model.piece
            self._free_play()

    def _play(self, level: DoodleSet, challenge: DoodleChallenge) -> None:
        """An attempt waits as it was left, until it is won."""
        campaign = self.campaign
        name = next((name for name, each in campaign.levels.items() if each == level), "")

        def onward() -> None:
            del self._attempts[level]
            if later := campaign.after(name):
                self._take(campaign.levels[later])
            else:
                self._free_play()

        if level not in self._attempts:
            attempt, record = (
                ChallengeAttempt(level, challenge, self.host.seed),
                partial(campaign.record, name),
            )
            self._attempts[level] = DoodleChallengeMode(
                self.host, attempt, campaign.won_in(name), record, self._free_play, onward
            )
        self._mode = self._attempts[level]

    def open(self, preset_or_file: str) -> None:
        """A set or challenge, a save, a folder of drawings to learn, or one drawing to ask about."""
        path, is_named = Path(preset_or_file), preset_or_file.casefold() in self._levels
        if os.path.isdir(path) and not is_named:  # noqa: PTH112
            self.files.read(path)
        elif path.suffix.lower() in PICTURE_SUFFIXES:
            self.model.pick_up(read_drawing(path))
        elif not (is_named or is_level_file(path)) and (
            (save := DOODLES.find(preset_or_file)) != path or path.suffix
        ):
            self.files.open(save)
        else:
            return self._take(shipped_sets().find(preset_or_file))
        return self._free_play()
