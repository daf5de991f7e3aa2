"""The dino trainer: one dino, the method that is raising it, and the game that may interrupt."""

from typing import Any

import numpy as np

from game.common.model.settings import Setting, by_name
from game.common.model.training import Runnable
from game.errors import UserError
from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.dino import Dino, OwnCourse
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.games import Game, PlayAlone
from game.rooms.dino.model.imitation import Imitation, Steering
from game.rooms.dino.model.race import Race, Racer
from game.rooms.dino.model.reward import Reward
from game.rooms.dino.model.runner import JumpButton, Pilot
from game.rooms.dino.model.saving import SavedDino
from game.rooms.dino.model.settings import (
    CURIOSITY,
    HERD_SIZE,
    LEVEL,
    METHOD,
    MUTATION,
    PRACTICE,
    PRACTICE_HEIGHT,
    RATE,
    TEMPO,
    WORLD,
    DinoSettings,
    Method,
)
from game.rooms.dino.model.solo import CourseTrial, EndlessRun
from game.rooms.dino.model.worlds import WorldName
from game.scheduler import STEPS_PER_SECOND, Job
from game.text.language import N_, _
from game.text.numbers import whole

# Where nobody attends it, a finished game gives way to training after this many steps.
_RESULT_STAYS = 12 * STEPS_PER_SECOND
# A press this soon after a crash was meant as a jump.
_LATE_JUMP = 8
_NEW_COURSE = {"level", "practice", "practice_height", "dinos"}


def _racer(dino: Dino) -> Racer:
    return Racer(dino.look.name, Pilot(dino.brain, dino.mask), dino.look)


class DinoTrainer(Runnable):
    """With a `teacher`, that steers in imitation instead of the player's button."""

    def __init__(self, seed: int, saved: SavedDino | None = None, teacher: Steering | None = None) -> None:
        self._rng, self._game_rng = np.random.default_rng(seed).spawn(2)
        self.button, self.second_button = JumpButton(), JumpButton()
        self._steering = teacher or self.button
        self.tempo: float = 1
        # The player's own, in each world.
        self.best_scores: dict[str, int] = {}
        self.unattended = self._again = False
        self.job = Job(self.step, self._rate)
        self.load(saved or SavedDino(DinoSettings()))

    @property
    def settings(self) -> DinoSettings:
        return self.dino.settings

    @property
    def activity(self) -> Activity:
        return self.game or self.method

    @property
    def pace(self) -> float:
        """The tempo, as far as it applies: nobody can steer faster than life, and a game is always 1×."""
        return 1 if self.game else min(self.tempo, 1) if self.method.player_steers else self.tempo

    @property
    def can_start_race(self) -> bool:
        """Whether the dino is training by itself, so that the player's button is free to call for a race."""
        return self.running and not (self.game or self.method.player_steers)

    @property
    def unsaved(self) -> bool:
        return self.dino.version != self.saved_version or self.dino.built != self.saved_course

    def controls(self) -> dict[str, Setting]:
        def show_tempo(tempo: float) -> str:
            words = TEMPO.show(tempo)
            return words if self.pace == tempo else _("{tempo}, now 1×").format(tempo=words)

        fields = (HERD_SIZE, MUTATION, RATE, CURIOSITY, PRACTICE, PRACTICE_HEIGHT)
        return by_name(
            *(setting.within(lambda: self.settings, self.change) for setting in fields),
            METHOD.bound(lambda: self.settings.method, self.switch),
            WORLD.bound(lambda: self.settings.world, self.travel),
            TEMPO.on(self, show=show_tempo),
            LEVEL.bound(
                lambda: 0 if self.settings.climbs else self.settings.level,
                lambda level: self.set_level(level or None),
                stops=range(len(self.dino.levels) + 1),
                show=lambda level: (
                    whole(level) if level else _("{level} · auto").format(level=self.settings.level)
                ),
            ),
        )

    def _rate(self) -> float:
        return STEPS_PER_SECOND * self.pace if self.running else 0

    def step(self) -> None:
        game = self.game
        if self._again and self.activity.waiting:
            self.start()
        if game is None:
            self.method.step()
            return
        game.step()
        if isinstance(game, PlayAlone):
            self.best_scores[self.settings.world] = game.best
        if self.unattended and game.halted_at is not None and game.clock > game.halted_at + _RESULT_STAYS:
            self.end_game()

    # The dino

    def load(self, saved: SavedDino) -> None:
        self.dino: Dino = saved.dino(self._rng)
        self.mark_saved()
        self.game: Game | None = None
        self.running = False
        self.method = self._make_method()

    def mark_saved(self) -> None:
        self.saved_version, self.saved_course = self.dino.version, self.dino.built

    def start_afresh(self, **changes: Any) -> None:
        """A newborn brain under the same settings."""
        self.dino.change(**changes)
        saved_course = self.saved_course
        self.load(SavedDino.of(self.dino, with_brain=False))
        self.saved_course = saved_course

    def switch(self, method: Method) -> None:
        was_running = self.running and not self.game
        self.end_game()
        if method != self.settings.method:
            self.dino.change(method=method)
            self.method = self._make_method()
            self.running = was_running and not self.method.player_steers

    def travel(self, world: WorldName) -> None:
        """The dino keeps what it knows. One that knows nothing is born anew for the world."""
        if world == self.settings.world:
            return
        was_running = self.running and not self.game
        self.end_game()
        self.dino.travel(world)
        if self.dino.trained:
            self.method = self._make_method()
        else:
            self.start_afresh()
        self.running = was_running and not self.method.player_steers

    def _make_method(self) -> Activity:
        if self.settings.method == "imitation":
            return Imitation(self.dino, self._steering).join_story()
        return (Evolution if self.settings.method == "evolution" else Reward)(self.dino).join_story()

    def change(self, **changes: Any) -> None:
        before = self.settings
        self.dino.change(**changes)
        if any(getattr(before, name) != getattr(self.settings, name) for name in _NEW_COURSE):
            self.method.begin()

    def set_level(self, level: int | None) -> None:
        """Freeze the level, or with None let it climb from where it is."""
        self.change(level=level or self.settings.level, climbs=level is None)

    def toggle_sense(self, name: str) -> None:
        self.change(muted=tuple(sorted({name} ^ set(self.settings.muted))))

    # Running and playing

    def start(self) -> None:
        if self.activity.waiting:
            self.activity.begin()
        self.running, self._again = True, False

    def toggle(self) -> None:
        if self.running and not self.activity.waiting:
            self.running = False
        else:
            self.start()

    def take_over(self, taken_over: bool) -> None:
        if isinstance(self.method, Imitation):
            self.method.take_over(taken_over)
            self.running = taken_over

    def race(self) -> None:
        self._race("brain", Racer(N_("You"), self.button), _racer(self.dino))

    def race_two_people(self) -> None:
        second = Racer(N_("Player 2"), self.second_button)
        self._race("people", Racer(N_("Player 1"), self.button, self.dino.look), second)

    def race_against(self, rival: Dino) -> None:
        self._race("saved", _racer(self.dino), _racer(rival))

    def race_its_past(self) -> None:
        dino = self.dino
        if not dino.story.first_brain:
            raise UserError(_("It has no past yet. Train it first."))
        then = dino.brain.copy()
        then.parameters[:] = dino.story.first_brain
        now = Racer(N_("Now"), Pilot(dino.brain, dino.mask), dino.look)
        self._race("past", now, Racer(N_("Then"), Pilot(then, dino.mask)))

    def _race(self, kind: str, first: Racer, second: Racer) -> None:
        self._enter(Race(self.dino, kind, (first, second), self._game_rng))

    def run_endlessly(self) -> None:
        self._enter(EndlessRun(self.dino, self._game_rng))

    def use_course(self, course: OwnCourse | None) -> None:
        """Train on the player's own course or, with None, on the levels again."""
        self.end_game()
        self.dino.own_course = course
        self.method.begin()

    def train_on_course(self) -> None:
        self.end_game()
        self.running = not self.method.player_steers

    def try_course(self) -> None:
        self._enter(CourseTrial(self.dino, self._game_rng))

    def play(self) -> None:
        game = PlayAlone(self.dino, self.button, self._game_rng)
        game.best = game.record = self.best_scores.get(self.settings.world, 0)
        self._enter(game)

    def _enter(self, game: Game) -> None:
        if not self.game:
            self._resume = self.running and not self.method.player_steers
        self.game, self.running, self._again = game, not game.player_steers, False

    def end_game(self) -> None:
        if self.game:
            self.game, self.running = None, self._resume

    def press(self, holder: object, second: bool = False) -> None:
        """The one button: it starts what is still, jumps for the player, and after a crash plays again."""
        activity = self.activity
        if not self.running or activity.waiting:
            self.button.clear()
            self.second_button.clear()
            self.start()
        elif activity.player_steers and activity.halted_at is None:
            (self.second_button if second else self.button).press(holder)
        elif activity.player_steers and activity.halted_at is not None:
            self._again |= activity.clock > activity.halted_at + _LATE_JUMP

    def release(self, holder: object) -> None:
        self.button.release(holder)
        self.second_button.release(holder)

    def let_go(self) -> None:
        """The player has gone elsewhere: a run that they steer must not go on without them."""
        self.button.clear()
        self.second_button.clear()
        if self.activity.player_steers and self.activity.halted_at is None:
            self.running = False
