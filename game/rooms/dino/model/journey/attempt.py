"""One attempt at a mission: the player's choices, training on a budget, and then the test."""

from copy import deepcopy
from typing import Literal

import numpy as np

from game.common.model.goals import stars_earned
from game.common.model.report import Report
from game.errors import UserError
from game.rooms.dino.model.actions import HIGH_JUMP
from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.imitation import Imitation, Steering, Teacher
from game.rooms.dino.model.journey.breeding import Breeding, PlannedEvolution
from game.rooms.dino.model.journey.mission_dino import MissionDino, master_of
from game.rooms.dino.model.journey.missions import Mission, MissionResult, level_of
from game.rooms.dino.model.journey.thumbs import Thumbs
from game.rooms.dino.model.obstacles import KINDS
from game.rooms.dino.model.reward import Reward
from game.rooms.dino.model.runner import Pilot, Runner
from game.rooms.dino.model.saving import SavedBrain, SavedDino
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.model.solo import SoloRun
from game.rooms.dino.model.trainer import DinoTrainer
from game.scheduler import STEPS_PER_SECOND
from game.text.language import _

Phase = Literal["ready", "training", "test", "done"]
# Training that the player only watches takes this many real seconds at most.
_LONGEST_WATCH = 20
# Where they can step in it takes longer, and its tempo leaves them time to.
_LIVE_WATCH, _FASTEST_LIVE = 40, 8
TEST_TEMPO, _BREEDING_TEMPO, _FASTER = 1.5, 2, 4
# The steps for which the end of the test is left to be seen.
LINGER = 60


class FinalTest(SoloRun):
    """The frozen brain on a new course, until it crashes or leaves a fruit that it needs."""

    has_flag = True

    def __init__(self, dino: Dino, mission: Mission, rng: np.random.Generator) -> None:
        self._mission = mission
        self.missed_fruit = False
        super().__init__(dino, rng)

    @property
    def waiting(self) -> bool:
        return False

    def begin(self) -> None:
        level, streaks = level_of(self._mission.test), self._mission.streaks

        def variety(course: Course) -> int:
            return len({obstacle.kind for obstacle in course.obstacles[: streaks[0]]})

        # No star comes from the luck of a course that begins with only the easy kind.
        self._start_course(max((Course(level, streaks[-1], self._rng) for _draw in range(8)), key=variety))
        self.runner = Runner(self.course)

    def _go_on(self) -> None:
        runner = self.runner
        if runner.crashed_at is None and runner.just_cleared and self._mission.needs_fruit:
            index = runner.cleared - 1
            if self.course.safe_fruit[index] and index not in runner.caught:
                self.missed_fruit, self.streak, self.halted_at = True, index, self.clock
        if runner.time == self.course.length:
            self.halted_at = self.clock

    def report(self) -> Report:
        runner = self.runner
        if self.missed_fruit:
            return Report("fruit", _("It left a fruit hanging."), "trouble")
        if runner.crashed_at is None:
            return Report("test", _("A new course, and no more learning."))
        obstacle, doing = self.course.obstacles[runner.cleared], runner.altitudes[-1]
        if runner.cleared in runner.caught and not KINDS[obstacle.kind].has_safe_fruit:
            words = _("It went for a fruit, and crashed.")
        elif obstacle.is_overhead:
            words = _("It jumped into something above it.") if doing else _("It did not duck.")
        elif runner.ducks[-1]:
            words = _("It ducked when it should have jumped.")
        elif not runner.jump or runner.jump.landing < obstacle.first:
            words = _("It did not jump in time.")
        elif KINDS[obstacle.kind].need == HIGH_JUMP and not runner.jump.held:
            words = _("Its jump was too small.")
        else:
            words = _("It jumped at the wrong moment.")
        return Report("crash", words, "trouble")


class MissionAttempt(DinoTrainer):
    """A change of `senses` or `picks` begins it anew, unless the decision is live.

    A `player` steers in the button's place.
    """

    dino: MissionDino

    def __init__(self, mission: Mission, seed: int, player: Steering | None = None) -> None:
        super().__init__(seed, teacher=player)
        self.mission, self.faster = mission, False
        self.picks = [decision.opens_with for decision in mission.decisions]
        self.senses = list(mission.senses.offered[: mission.senses.most]) if mission.senses else []
        self.reset()

    def reset(self) -> None:
        self.plan = self.mission.plan_for(self.picks, self.senses)
        look, self.dino = self.dino.look, MissionDino(self.plan, self.mission.world, self._rng)
        self.dino.look = look
        self.method, self.game, self.running = self._make_planned_method().join_story(), None, False
        self.steps = 0
        # Whether the player has changed something during this training.
        self.steered = False

    def _make_planned_method(self) -> Activity:
        plan, dino = self.plan, self.dino
        if plan.method == "imitation":
            return Imitation(dino, self._teacher())
        if plan.method == "evolution":
            return PlannedEvolution(dino, plan)
        return {"breeding": Breeding, "thumbs": Thumbs, "reward": Reward}[plan.method](dino)

    def _teacher(self) -> Steering:
        if not self.plan.teacher:
            return self._steering
        master = master_of(self.plan.teacher)
        teacher = Teacher(Pilot(master.brain, master.mask), self._rng)
        teacher.mistakes = self.plan.mistakes
        return teacher

    def choose(self, decision: int, pick: int) -> None:
        if self.picks[decision] == pick:
            return
        self.picks[decision] = pick
        if not (self.mission.decisions[decision].live and self.phase == "training"):
            self.reset()
            return
        before, self.plan = self.plan, self.mission.plan_for(self.picks, self.senses)
        self.dino.follow(self.plan)
        self.steered = True
        if isinstance(self.method, PlannedEvolution):
            self.method.plan = self.plan
        elif isinstance(self.method, Imitation):
            self.method.steering = self._teacher()
        if (before.grounds, before.lengths) != (self.plan.grounds, self.plan.lengths) and not self.plan.asks:
            self.method.begin()

    def take_new_course(self) -> None:
        if self.game:
            raise UserError(_("Training is over. Press Again for another try."))
        self.dino.take_new_course()
        self.steered = self.phase == "training"
        self.method.begin()

    def toggle_faster(self) -> None:
        self.faster = not self.faster

    def toggle_sense(self, name: str) -> None:
        offer = self.mission.senses
        if not offer or name not in offer.offered:
            raise UserError(_("In this mission, that sense stays as it is."))
        if name in self.senses:
            self.senses.remove(name)
        else:
            # Where there is no room for it, the one that was chosen last gives way.
            self.senses[offer.most - 1 :] = [next(sense for sense in offer.offered if sense == name)]
        self.reset()

    @property
    def phase(self) -> Phase:
        if (test := self.game) is None:
            return "training" if self.steps or self.running else "ready"
        return "done" if test.halted_at is not None and test.clock >= test.halted_at + LINGER else "test"

    @property
    def asking(self) -> bool:
        method = self.activity
        return (
            bool(method.candidates)
            if isinstance(method, Breeding)
            else isinstance(method, Thumbs) and method.asking
        )

    @property
    def is_hands_on(self) -> bool:
        """Whether the player has a part in the training, and so may end it but not speed it up."""
        return self.plan.asks or self.method.player_steers or self.mission.is_live

    @property
    def spent(self) -> float:
        """The share of the budget that has gone."""
        if self.plan.asks:
            return (
                self.method.rounds - (self.asking and isinstance(self.method, Breeding))
            ) / self.plan.rounds
        return self.steps / (self.plan.seconds * STEPS_PER_SECOND)

    @property
    def result(self) -> MissionResult:
        examples = self.method.shown if isinstance(self.method, Imitation) else self.method.rounds
        return MissionResult(self.game.streak if self.game else 0, self.plan.hidden, examples)

    @property
    def stars(self) -> int:
        return stars_earned(self.mission.stars, self.result)

    @property
    def can_start_race(self) -> bool:
        return False

    @property
    def pace(self) -> float:
        if self.activity.player_steers or isinstance(self.activity, Thumbs):
            return 1
        seconds = self.plan.seconds
        tempo = (
            min(seconds / _LIVE_WATCH, _FASTEST_LIVE) if self.mission.is_live else seconds / _LONGEST_WATCH
        )
        usual = _BREEDING_TEMPO if self.plan.asks else max(tempo, 1)
        is_faster = self.faster and (self.game or not self.is_hands_on)
        return (TEST_TEMPO if self.game else usual) * (_FASTER if is_faster else 1)

    def step(self) -> None:
        if self.game:
            self.game.step()
            self.running &= self.phase != "done"
            return
        self.steps += not self.method.waiting
        super().step()
        if self.spent >= 1:
            self.test()

    def start(self) -> None:
        if self.phase == "done":
            self.reset()
        super().start()

    def test(self) -> None:
        self.game, self.running = FinalTest(self.dino, self.mission, self._game_rng), True

    def winner(self) -> SavedDino:
        """For free training. Its muted senses work again, with weights of 0, so it acts as before."""
        dino = self.dino
        brain = dino.brain.copy()
        brain.layers[0].weights[:] *= dino.mask
        saved = SavedBrain(brain.parameters.tolist(), dino.grown_for.name, story=deepcopy(dino.story))
        return SavedDino(DinoSettings(world=dino.settings.world, hidden=dino.settings.hidden), saved)
