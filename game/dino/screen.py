"""The dino trainer's layout, its keys and its sounds."""

from collections.abc import Hashable, Iterator, Sequence

import pygame

from game.dino.brain_panel import BrainPanel
from game.dino.games import Play
from game.dino.kennel import Kennel
from game.dino.knobs import Knobs
from game.dino.levels import ladder, shipped_levels
from game.dino.model import DinoTrainer
from game.dino.progress_panel import ProgressPanel
from game.dino.saving import DINOS
from game.dino.scene import Scene
from game.dino.settings import METHODS
from game.errors import UserError
from game.files.progress import Progress
from game.language import _
from game.scheduler import Job
from game.ui.controls import Button
from game.ui.geometry import FINGER, GAP, Box
from game.ui.screen import Host, Room
from game.ui.sound import Speaker
from game.ui.widget import ENTER, Widget

_PANELS, _TALLEST_SCENE, _WIDEST = 308, 400, 1700
_JUMP_KEYS = (pygame.K_SPACE, pygame.K_UP)
# Above this tempo the sounds would be a buzz.
_AUDIBLE = 2


class DinoRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.model = model = DinoTrainer(host.seed)
        self.speaker = Speaker(host.volume)
        self.kennel = Kennel(host, model)
        self.scene = Scene(model, host.seed)
        self.brain = BrainPanel(model)
        self.progress = ProgressPanel(model)
        self.knobs = Knobs(model, self.kennel, self.speaker)
        self._records = Progress("dino", host.remembers, host.notify)
        model.best_score = self._records.score("best")
        self._watch = Job(self._react)
        if problems := shipped_levels().problems:
            host.notify(problems[0])

    def jobs(self) -> Sequence[Job]:
        return self.model.job, self._watch

    def open(self, preset_or_file: str) -> None:
        """A method, `race`, `play`, a level's number, or a saved dino."""
        model, word = self.model, preset_or_file.casefold()
        path = DINOS.find(preset_or_file)
        if word in METHODS:
            model.switch(METHODS[METHODS.index(word)])
        elif word in ("race", "play"):
            (model.race if word == "race" else model.play)()
        elif word in map(str, range(1, len(ladder()) + 1)):
            model.set_level(int(word))
        elif path.suffix or len(path.parts) > 1:
            self.kennel.saver.open(path)
        else:
            message = _(
                "There is no “{name}”. Name a saved dino, a level from 1 to {top}, or one of: {names}."
            )
            names = ", ".join([*METHODS, "race", "play"])
            raise UserError(message.format(name=preset_or_file, top=len(ladder()), names=names))

    def start(self) -> None:
        self.model.start()

    def leave(self) -> None:
        self.scene.keys_down.clear()
        self.model.let_go()

    def close(self) -> None:
        self._records.record("best", self.model.best_score)
        self.kennel.keep()

    def _react(self) -> None:
        """Sound and confetti for what has just happened."""
        model, activity = self.model, self.model.activity
        cues = set(activity.cues)
        activity.cues.clear()
        if model.running:
            self.kennel.offer = None
        if isinstance(activity, Play) and "crash" in cues:
            self._records.record("best", model.best_score)
        if model.pace > _AUDIBLE:
            return
        for cue in cues:
            self.speaker.play(cue)
        # Not while the player runs: it would hide the cacti.
        if "fanfare" in cues and (activity.halted_at is not None or not activity.player_steers):
            self.scene.confetti.throw()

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
        elif event.key == pygame.K_m:
            self._toggle_sound()
        elif event.key == pygame.K_ESCAPE:
            self.knobs.more = False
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

    def _toggle_sound(self) -> None:
        self.speaker.muted = not self.speaker.muted

    def structure(self) -> Hashable:
        model = self.model
        pages = self.knobs.more, self.progress.view, self.speaker.muted, self.kennel.offer
        return model.method, model.game, model.activity.player_steers, model.settings.practice, pages

    def build(self, area: Box) -> Iterator[Widget]:
        area = Box.around(area.centre, min(area.w, _WIDEST), min(area.h, _PANELS + GAP + _TALLEST_SCENE))
        panels, scene = area.cut_bottom(_PANELS, GAP)
        brain, progress, knobs = panels.columns([452, 390, 382], GAP)
        yield self.scene.at(scene)
        if self.speaker.loudest:
            corner = Box(scene.right - FINGER - 12, scene.y + 12, FINGER, FINGER)
            icon, help = "mute" if self.speaker.muted else "sound", _("Switches the sound off and on (M).")
            yield Button("sound", corner, "", self._toggle_sound, help, icon=icon)
        if self.kennel.offer:
            place = Box.around((scene.at(0.55, 0)[0], scene.y + 40), 330, 48)
            help = _("Opens the dino that you were training when the window last closed.")
            yield Button(
                "files.resume",
                place,
                _("Bring back your last dino"),
                self.kennel.take_offer,
                help,
                icon="undo",
                selected=True,
                size=16,
            )
        yield from self.brain.build(brain)
        yield from self.progress.build(progress)
        yield from self.knobs.build(knobs)
