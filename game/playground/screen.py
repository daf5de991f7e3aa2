"""The Playground room: it leads from free play to challenges and comparisons, and back."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.files.levels import is_level_file, read_toml
from game.files.patterns import shipped_patterns
from game.files.progress import Progress
from game.plane.comparison import Comparison
from game.plane.experiments import Experiment, shipped_experiments
from game.playground.challenge_map import ChallengeMap
from game.playground.challenge_play import ChallengePlay
from game.playground.challenges import Challenge, shipped_challenges
from game.playground.comparison_screen import ComparisonScreen
from game.playground.document import PLAYGROUNDS
from game.playground.free_play import FreePlay
from game.playground.mode import Mode
from game.scheduler import Job
from game.ui.geometry import Box
from game.ui.screen import Host, Room
from game.ui.widget import Widget


class PlaygroundRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.free = FreePlay(host, self._show_challenges, self._compare)
        self.mode: Mode = self.free
        self.stars = Progress("challenges", host.remembers, host.notify)
        self._attempts: dict[Challenge, ChallengePlay] = {}
        self._warn(shipped_patterns().problems)

    def _warn(self, problems: Sequence[str]) -> None:
        if problems:
            self.host.notify(problems[0])

    def jobs(self) -> Sequence[Job]:
        return self.mode.jobs()

    def start(self) -> None:
        self.mode.start()

    def needs_all_controls(self) -> bool:
        return self.mode is not self.free

    def key(self, event: pygame.Event) -> bool:
        return self.mode.key(event)

    def structure(self) -> Hashable:
        return self.mode, self.mode.structure()

    def build(self, area: Box) -> Iterable[Widget]:
        return self.mode.build(area)

    def close(self) -> None:
        self.free.keep()

    def open(self, preset_or_file: str) -> None:
        """A pattern, a challenge, an experiment or a save, by name or as a file."""
        name, path = preset_or_file.casefold(), Path(preset_or_file)
        keys = read_toml(path) if is_level_file(path) else {}
        if name in shipped_patterns().levels:
            self._open_pattern(name)
        elif name == "challenges":
            self._show_challenges()
        elif name in shipped_challenges().levels or "goal" in keys or "stars" in keys:
            self._play(preset_or_file)
        elif name in shipped_experiments().levels or "claim" in keys or "sides" in keys:
            self.receive(shipped_experiments().find(preset_or_file))
        elif not is_level_file(path) and ((save := PLAYGROUNDS.find(preset_or_file)) != path or path.suffix):
            self.free.saver.open(save)
            self._free_play()
        else:
            self._open_pattern(preset_or_file)

    def _open_pattern(self, name_or_file: str) -> None:
        self.free.bench.choose_pattern(shipped_patterns().find(name_or_file))
        self._free_play()

    def receive(self, document: object) -> None:
        assert isinstance(document, Experiment)
        self.mode = ComparisonScreen(Comparison.of(document, self.host.seed), document, self._back_to_guide)

    def _free_play(self) -> None:
        self.mode = self.free

    def _back_to_guide(self) -> None:
        self._free_play()
        self.host.go("guide")

    def _compare(self, comparison: Comparison) -> None:
        self.mode = ComparisonScreen(comparison, None, self._free_play)

    def _show_challenges(self) -> None:
        self.mode = ChallengeMap(self.host, self.stars, self._play, self._free_play)
        self._warn(shipped_challenges().problems)

    def _play(self, name_or_file: str) -> None:
        """An attempt waits as it was left."""
        shelf, name = shipped_challenges(), name_or_file.casefold()
        challenge, names = shelf.find(name_or_file), list(shelf.levels)
        later = names[names.index(name) + 1 :] if name in names else []
        onward = partial(self._play, later[0]) if later else self._show_challenges
        record = partial(self.stars.record, name) if name in names else lambda stars: None
        if challenge not in self._attempts:
            self._attempts[challenge] = ChallengePlay(
                self.host, challenge, record, self._show_challenges, onward
            )
        self.mode = self._attempts[challenge]
        self.host.notify("")
