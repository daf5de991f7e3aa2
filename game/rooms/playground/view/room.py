"""The Playground room: it leads from free play to Paint, challenges and comparisons, and back."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pygame
from PIL import Image

from game.common.model.goals import Campaign
from game.common.model.plane.comparison import Comparison
from game.common.model.plane.experiments import ComparisonLevel, shipped_experiments
from game.common.model.plane.patterns import shipped_patterns
from game.common.model.settings import Setting
from game.common.view.room import Mode, RoomOfModes
from game.common.view.saver import Saver
from game.rooms.playground.model.artwork import SHOWN, ReadyPainting, on_paper, shipped_paintings
from game.rooms.playground.model.challenges import Challenge, shipped_challenges
from game.rooms.playground.model.document import PLAYGROUNDS
from game.rooms.playground.model.paint import PAINTINGS
from game.rooms.playground.view.challenge_map import ChallengeMap
from game.rooms.playground.view.challenge_play import ChallengePlay
from game.rooms.playground.view.comparison_screen import ComparisonScreen
from game.rooms.playground.view.free_play import FreePlay
from game.rooms.playground.view.paint_mode import PaintMode
from game.storage.levels import is_level_file, read_toml
from game.storage.pictures import PICTURE_SUFFIXES, read_picture
from game.storage.progress import Progress
from game.storage.saves import kind_of
from game.ui.geometry import Box
from game.ui.layout import Node, Pages
from game.ui.screen import Host


class PlaygroundRoom(RoomOfModes):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.free = FreePlay(host, self._show, self._compare, lambda: sum(self.stars.scores.values()))
        self._mode: Mode = self.free
        self.stars = Progress("challenges", host.remembers, host.notify)
        self._attempts: dict[Challenge, ChallengePlay] = {}
        self.warn(shipped_patterns().problems)

    @property
    def mode(self) -> Mode:
        return self._mode

    @cached_property
    def paint(self) -> PaintMode:
        self.warn(shipped_paintings().problems)
        return PaintMode(self.host, self._show)

    @cached_property
    def _campaign(self) -> Campaign[Challenge]:
        return Campaign(shipped_challenges().levels, self.stars)

    def _show(self, mode: str) -> None:
        if mode == "challenges":
            self._show_challenges()
        elif mode == "paint":
            model = self.paint.model
            if self.free.play.canvas.holds_a_drawing and model.artwork.is_blank and not model.past:
                model.trace(self.free.model.dots)
            self._mode = self.paint
        else:
            self._mode = self.free

    def needs_all_controls(self) -> bool:
        return not isinstance(self.mode, FreePlay | PaintMode)

    def key(self, event: pygame.Event) -> bool:
        return self.mode.key(event)

    def settings(self) -> Mapping[str, Setting]:
        return self.mode.settings()

    def layout(self, area: Box) -> Node:
        return Pages(
            "shown", {"shown": lambda: self.mode.layout(area), "paint": lambda: self.paint.layout(area)}
        )

    def savers(self) -> Sequence[Saver[Any]]:
        return (self.free.files, self.paint.files) if "paint" in vars(self) else (self.free.files,)

    def open(self, preset_or_file: str) -> None:
        """Paint, a pattern, painting, photo, challenge, experiment or save, by name or as a file."""
        name, path = preset_or_file.casefold(), Path(preset_or_file)
        keys = read_toml(path) if is_level_file(path) else {}
        if name in shipped_patterns().levels:
            self._open_pattern(name)
        elif name in ("challenges", "paint"):
            self._show(name)
        elif name in shipped_paintings().levels or "strokes" in keys:
            self._paint(shipped_paintings().find(preset_or_file))
        elif path.suffix.lower() in (*PICTURE_SUFFIXES, ".heic"):
            self._paint(on_paper(read_picture(path, SHOWN)))
        elif not keys and kind_of(save := PAINTINGS.find(preset_or_file)) == PAINTINGS.name:
            self.paint.files.open(save)
            self._show("paint")
        elif name in shipped_challenges().levels or "goal" in keys or "stars" in keys:
            self._play(preset_or_file)
        elif name in shipped_experiments().levels or "claim" in keys or "sides" in keys:
            self.receive(shipped_experiments().find(preset_or_file))
        elif not is_level_file(path) and ((save := PLAYGROUNDS.find(preset_or_file)) != path or path.suffix):
            self.free.files.open(save)
            self._free_play()
        else:
            self._open_pattern(preset_or_file)

    def _paint(self, picture: ReadyPainting | Image.Image) -> None:
        self.paint.model.take(picture)
        self._show("paint")

    def _open_pattern(self, name_or_file: str) -> None:
        # The Play screen has nothing that would explain hollow dots.
        self.free.model.choose_pattern(shipped_patterns().find(name_or_file), test_dots=self.host.inside)
        self._free_play()

    def receive(self, document: object) -> None:
        assert isinstance(document, ComparisonLevel)
        self._mode = ComparisonScreen(Comparison.of(document, self.host.seed), document, self._back_to_guide)

    def _free_play(self) -> None:
        self._mode = self.free

    def _back_to_guide(self) -> None:
        self._free_play()
        self.host.go("guide")

    def _compare(self, comparison: Comparison) -> None:
        self._mode = ComparisonScreen(comparison, None, self._free_play)

    def _show_challenges(self) -> None:
        self._mode = ChallengeMap(self.host, self._campaign, self._play, self._free_play)
        self.warn(shipped_challenges().problems)

    def _play(self, name_or_file: str) -> None:
        """An attempt waits as it was left."""
        challenge, name = shipped_challenges().find(name_or_file), name_or_file.casefold()
        following, record = self._campaign.after(name), partial(self._campaign.record, name)
        onward = partial(self._play, following) if following else self._show_challenges
        if challenge not in self._attempts:
            self._attempts[challenge] = ChallengePlay(
                self.host, challenge, record, self._show_challenges, onward
            )
        self._mode = self._attempts[challenge]
        self.host.notify("")
