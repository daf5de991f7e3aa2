"""Free training: any world and any method, with all the controls."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

import pygame

from game.common.model.settings import Setting, by_name
from game.common.view.confetti import Confetti
from game.common.view.play import by_depth
from game.common.view.room import Mode
from game.errors import UserError
from game.rooms.dino.model.best_of_day import BestOfDay
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.games import PlayAlone
from game.rooms.dino.model.saving import DINOS
from game.rooms.dino.model.settings import METHOD
from game.rooms.dino.model.solo import EndlessRun
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.model.worlds import DESERT, WORLDS
from game.rooms.dino.view.brain_panel import BrainPanel
from game.rooms.dino.view.buttons import MAP
from game.rooms.dino.view.control_panel import ControlPanel
from game.rooms.dino.view.files import DinoFiles
from game.rooms.dino.view.games import best_of_day_card, game_page
from game.rooms.dino.view.parents import PARENTS_WIDTH, parents_card, parents_shown
from game.rooms.dino.view.play import DinoPlay
from game.rooms.dino.view.progress_panel import VIEW, ProgressPanel
from game.rooms.dino.view.scene import Scene
from game.rooms.dino.view.sounds import AUDIBLE, play_cues
from game.scheduler import Job
from game.storage.progress import Progress
from game.text.language import _
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER, GAP, Box
from game.ui.layout import Column, Node, Overlay, Pages, Row
from game.ui.screen import Host
from game.ui.widget import pressed

_PANELS, _TALLEST_SCENE, _WIDEST = 308, 400, 1700


def _record_name(world: str) -> str:
    return "best" if world == DESERT.name else f"best.{world}"


class FreeTraining(Mode):
    def __init__(self, host: Host, to_map: Action | None, show: Action, build: Action) -> None:
        self.host, self._to_map, self._build = host, to_map, build
        self.model = model = DinoTrainer(host.seed)
        self.speaker = host.speaker
        self.files = DinoFiles(host, model, show)
        self.scene = Scene(model)
        self.confetti = Confetti(host.seed)
        self.brain = BrainPanel(model)
        self.progress = ProgressPanel(model)
        self.panel = ControlPanel(host, model, self.files, self.speaker)
        self.play = DinoPlay(host, model, to_map)
        self._records = Progress("dino", host.remembers, host.notify)
        model.best_scores = {world: self._records.score(_record_name(world)) for world in WORLDS}
        model.unattended = host.is_exhibit
        self._board = BestOfDay() if host.is_exhibit else None
        self._watch = Job(self._react)

    def jobs(self) -> Sequence[Job]:
        return self.model.job, self._watch

    def open(self, preset_or_file: str) -> None:
        """A method, a world, `race`, `play`, a level's number, or a saved dino."""
        model, word = self.model, preset_or_file.casefold()
        path = DINOS.find(preset_or_file)
        if word == "free":
            return
        if word in METHOD.options:
            self.settings()["method"].set(word)
        elif word in WORLDS:
            self.settings()["world"].set(word)
        elif word in ("race", "play"):
            (model.race if word == "race" else model.play)()
        elif word in map(str, range(1, len(model.dino.levels) + 1)):
            model.set_level(int(word))
        elif path.suffix or len(path.parts) > 1:
            self.files.open(path)
        else:
            message = _(
                "There is no “{name}”. Name a saved dino, a level from 1 to {top}, or one of: {names}."
            )
            names = ", ".join([*METHOD.options, *WORLDS, "race", "play", "free", "journey", "build"])
            raise UserError(message.format(name=preset_or_file, top=len(model.dino.levels), names=names))

    def start(self) -> None:
        self.model.start()

    def close(self) -> None:
        self._keep_records()

    def _keep_records(self) -> None:
        for world, score in self.model.best_scores.items():
            self._records.record(_record_name(world), score)

    def _react(self) -> None:
        """Sound and confetti for what has just happened."""
        model, activity = self.model, self.model.activity
        cues = play_cues(self.speaker, model)
        if isinstance(activity, PlayAlone) and "crash" in cues:
            self._keep_records()
        if self._board and isinstance(activity, EndlessRun) and "crash" in cues:
            self._board.record(model.dino.look.name, activity.metres)
        # Not while the player runs: it would hide the obstacles.
        if (
            "fanfare" in cues
            and model.pace <= AUDIBLE
            and (activity.halted_at is not None or not activity.player_steers)
        ):
            self.confetti.throw()

    def key(self, event: pygame.Event) -> bool:
        self.scene.arcade |= self.is_arcade_button(event)
        self.model.unattended = self.host.is_exhibit or self.scene.arcade
        if pressed(event, pygame.K_p):
            self.model.toggle()
        elif pressed(event, pygame.K_ESCAPE):
            self.panel.more = False
            self.model.end_game()
        else:
            return self.scene.steer(event)
        return True

    def is_arcade_button(self, event: pygame.Event) -> bool:
        """In an exhibit, Space is a button too."""
        if event.type == pygame.KEYDOWN:
            return event.key == pygame.K_SPACE and self.host.is_exhibit
        return event.type == pygame.JOYBUTTONDOWN

    def structure(self) -> Hashable:
        model = self.model
        pages = (
            self.panel.more,
            self.progress.view,
            model.dino.own_course,
            self.play.structure(),
            parents_shown(model.activity),
        )
        return model.method, model.game, model.activity.player_steers, model.settings.practice, pages

    def settings(self) -> Mapping[str, Setting]:
        return self.panel.settings | by_name(VIEW.on(self.progress))

    def has_play(self) -> bool:
        return True

    def layout(self, area: Box) -> Node:
        def training() -> Node:
            return by_depth(
                self.host,
                lambda: self.play.layout(area, self._stage(False), self.brain.layout()),
                self._inside,
            )

        def game() -> Node:
            stage = self._stage(self.host.inside)
            page = game_page(self.model, self.files, stage, area.is_upright, self._build, self._to_map)
            return Overlay(page, self.play.hand)

        return Pages("game" if self.model.game else "training", {"training": training, "game": game})

    def screen(self) -> Hashable:
        return self, self.model.game is None

    def _course_button(self) -> Node | None:
        if self.model.game or not self.model.dino.own_course:
            return None
        help = _("Leaves your course, and trains on the levels again.")
        button = Button(
            "levels", _("Back to the levels"), partial(self.model.use_course, None), help, icon="close"
        )
        return button.fitted(lambda sky: Box(sky.right - 232, sky.y + 64, 220, FINGER))

    def _stage(self, has_sound_button: bool, has_map_button: bool = False) -> Node:
        icon, help = "mute" if self.speaker.muted else "sound", _("Switches the sound off and on (M).")
        sound = Button("sound", "", self.host.toggle_sound, help, icon=icon)
        has_sound_button &= self.speaker.loudest > 0
        corner: list[Node] = []
        if has_map_button and self._to_map:
            right = 124 + (FINGER + 8) * has_sound_button
            to_map = MAP.button(self._to_map).fitted(
                lambda box: Box(box.right - right, box.y + 12, 112, FINGER)
            )
            corner.append(to_map.only_with(self.scene))
        if has_sound_button:
            corner.append(sound.fitted(lambda box: Box(box.right - FINGER - 12, box.y + 12, FINGER, FINGER)))
        board = self._board if isinstance(self.model.game, EndlessRun) else None
        return Overlay(
            self.scene,
            self.confetti,
            self.scene.pads(),
            best_of_day_card(board) if board else None,
            self._course_button(),
            self._parents(),
            *corner,
        )

    def _parents(self) -> Node | None:
        def place(sky: Box) -> Box:
            """Beside the counters or, in a narrow sky, below them."""
            x, y = (sky.centre[0] + 60, sky.y + 10) if sky.w > 1000 else (sky.x + 180, sky.y + 76)
            return Box(x - PARENTS_WIDTH / 2, y, PARENTS_WIDTH, 58)

        activity = self.model.activity
        if isinstance(activity, Evolution) and activity.parents:
            return Overlay(parents_card(self.host, activity)).fitted(place).only_with(self.scene)
        return None

    def _inside(self) -> Node:
        panels = Row(
            self.brain.layout().share(452),
            self.progress.layout().share(390),
            self.panel.layout().share(382),
            gap=GAP,
        )
        whole = Column(
            self._stage(True, has_map_button=True).only_with(self.scene), panels.tall(_PANELS), gap=GAP
        )
        return whole.at_most(_WIDEST, _PANELS + GAP + _TALLEST_SCENE)
