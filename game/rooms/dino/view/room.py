"""The dino trainer's layout, its keys and its sounds."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import pygame

from game.common.model.settings import Setting, by_name
from game.common.view.confetti import Confetti
from game.common.view.play import by_depth
from game.common.view.room import Room
from game.common.view.saver import Saver
from game.errors import UserError
from game.rooms.dino.model.games import Play
from game.rooms.dino.model.levels import ladder, shipped_levels
from game.rooms.dino.model.saving import DINOS
from game.rooms.dino.model.settings import METHOD
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.brain_panel import BrainPanel
from game.rooms.dino.view.control_panel import ControlPanel
from game.rooms.dino.view.files import DinoFiles
from game.rooms.dino.view.play import DinoPlay
from game.rooms.dino.view.progress_panel import VIEW, ProgressPanel
from game.rooms.dino.view.scene import Scene
from game.scheduler import Job
from game.storage.progress import Progress
from game.text.language import _
from game.ui.controls import Button
from game.ui.geometry import FINGER, GAP, Box
from game.ui.layout import Column, Node, Overlay, Row
from game.ui.screen import Host
from game.ui.widget import ENTER

_PANELS, _TALLEST_SCENE, _WIDEST = 308, 400, 1700
_JUMP_KEYS = (pygame.K_SPACE, pygame.K_UP)
# Above this tempo the sounds would be a buzz.
_AUDIBLE = 2


class DinoRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.model = model = DinoTrainer(host.seed)
        self.speaker = host.speaker
        self.files = DinoFiles(host, model)
        self.scene = Scene(model)
        self.confetti = Confetti(host.seed)
        self.brain = BrainPanel(model)
        self.progress = ProgressPanel(model)
        self.panel = ControlPanel(host, model, self.files, self.speaker)
        self.play = DinoPlay(host, model)
        self._records = Progress("dino", host.remembers, host.notify)
        model.best_score = self._records.score("best")
        self._watch = Job(self._react)
        self.warn(shipped_levels().problems)

    def jobs(self) -> Sequence[Job]:
        return self.model.job, self._watch

    def open(self, preset_or_file: str) -> None:
        """A method, `race`, `play`, a level's number, or a saved dino."""
        model, word = self.model, preset_or_file.casefold()
        path = DINOS.find(preset_or_file)
        if word in METHOD.options:
            self.settings()["method"].set(word)
        elif word in ("race", "play"):
            (model.race if word == "race" else model.play)()
        elif word in map(str, range(1, len(ladder()) + 1)):
            model.set_level(int(word))
        elif path.suffix or len(path.parts) > 1:
            self.files.open(path)
        else:
            message = _(
                "There is no “{name}”. Name a saved dino, a level from 1 to {top}, or one of: {names}."
            )
            names = ", ".join([*METHOD.options, "race", "play"])
            raise UserError(message.format(name=preset_or_file, top=len(ladder()), names=names))

    def start(self) -> None:
        self.model.start()

    def leave(self) -> None:
        self.scene.keys_down.clear()
        self.model.let_go()

    def close(self) -> None:
        self._records.record("best", self.model.best_score)

    def savers(self) -> Sequence[Saver[Any]]:
        return (self.files,)

    def _react(self) -> None:
        """Sound and confetti for what has just happened."""
        model, activity = self.model, self.model.activity
        cues = set(activity.cues)
        activity.cues.clear()

        if isinstance(activity, Play) and "crash" in cues:
            self._records.record("best", model.best_score)
        if model.pace > _AUDIBLE:
            return
        for cue in cues:
            self.speaker.play(cue)
        # Not while the player runs: it would hide the cacti.
        if "fanfare" in cues and (activity.halted_at is not None or not activity.player_steers):
            self.confetti.throw()

    def key(self, event: pygame.Event) -> bool:
        model = self.model
        self.scene.arcade |= self._is_arcade_button(event)
        if event.type == pygame.JOYBUTTONDOWN:
            model.press((event.instance_id, event.button))
        elif event.type == pygame.JOYBUTTONUP:
            model.button.release((event.instance_id, event.button))
        elif event.type == pygame.KEYUP and event.key in (*_JUMP_KEYS, *ENTER):
            self.scene.release_key(event.key)
        elif event.type != pygame.KEYDOWN:
            return False
        elif event.key == pygame.K_SPACE or (event.key == pygame.K_UP and self._up_jumps()):
            self.scene.press_key(event.key)
        elif event.key == pygame.K_p:
            model.toggle()

        elif event.key == pygame.K_ESCAPE:
            self.panel.more = False
            model.end_game()
        else:
            return False
        return True

    def _is_arcade_button(self, event: pygame.Event) -> bool:
        """In an exhibit, Space is a button too."""
        if event.type == pygame.KEYDOWN:
            return event.key == pygame.K_SPACE and self.host.is_exhibit
        return event.type == pygame.JOYBUTTONDOWN

    def _up_jumps(self) -> bool:
        """Otherwise Up moves the keyboard focus, as in every room."""
        return self.model.activity.player_steers

    def structure(self) -> Hashable:
        model = self.model
        pages = self.panel.more, self.progress.view, self.play.structure()
        return model.method, model.game, model.activity.player_steers, model.settings.practice, pages

    def settings(self) -> Mapping[str, Setting]:
        return self.panel.settings | by_name(VIEW.on(self.progress))

    def has_play(self) -> bool:
        return True

    def layout(self, area: Box) -> Node:
        return by_depth(
            self.host, lambda: self.play.layout(area, self._stage(False), self.brain.layout()), self._inside
        )

    def _stage(self, has_sound_button: bool) -> Node:
        icon, help = "mute" if self.speaker.muted else "sound", _("Switches the sound off and on (M).")
        sound = Button("sound", "", self.host.toggle_sound, help, icon=icon)
        return Overlay(
            self.scene,
            self.confetti,
            sound.fitted(lambda box: Box(box.right - FINGER - 12, box.y + 12, FINGER, FINGER))
            if has_sound_button and self.speaker.loudest
            else None,
        )

    def _inside(self) -> Node:
        panels = Row(
            self.brain.layout().share(452),
            self.progress.layout().share(390),
            self.panel.layout().share(382),
            gap=GAP,
        )
        whole = Column(self._stage(True).only_with(self.scene), panels.tall(_PANELS), gap=GAP)
        return whole.at_most(_WIDEST, _PANELS + GAP + _TALLEST_SCENE)
