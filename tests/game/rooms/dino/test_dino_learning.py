from itertools import permutations

import numpy as np
import pytest

from game.rooms.dino.model.actions import HIGH_JUMP
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.diagnosis import diagnose
from game.rooms.dino.model.exam import cleared, crossings
from game.rooms.dino.model.feedback import judge_crash, judge_landing
from game.rooms.dino.model.levels import levels_of
from game.rooms.dino.model.replay import CAPACITY
from game.rooms.dino.model.runner import Runner
from game.rooms.dino.model.saving import SavedDino
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.model.trainer import DinoTrainer
from game.scheduler import FLAT_OUT, STEP, Scheduler
from nn.scaling import METHODS
from tests.game.rooms.dino.raising import Rule, good_lead, master, passes, run, trainer


@pytest.mark.parametrize("method", METHODS)
def test_each_method_raises_a_master(method):
    assert passes(trainer(method=method)) == 0
    model = trainer(saved=master(method))
    assert passes(model) >= 18 and passes(model, level=1) >= 18


@pytest.mark.parametrize(("first", "second"), list(permutations(METHODS, 2)))
def test_a_master_stays_one_after_any_switch(first, second):
    model = trainer(saved=master(first), taught=True)
    model.switch(second)
    for seconds in (0, 1, 5, 40):
        assert passes(run(model, seconds)) >= 18
    assert model.unsaved


@pytest.mark.parametrize("method", ["evolution", "reward"])
@pytest.mark.parametrize(
    "detour", [{"level": 1, "climbs": False}, {"practice": True}, {"muted": ("distance",)}]
)
def test_a_detour_does_not_cost_a_master_its_skill(method, detour):
    model = trainer(saved=master(method))
    model.change(**detour)
    run(model, 90)
    if method == "reward" and "muted" in detour:
        # Rehearsing blind does change the weights, but the lessons are still in its memory.
        model.change(muted=())
        run(model, 15)
    assert passes(model) >= 18


@pytest.mark.parametrize("method", ["evolution", "reward"])
def test_a_newborn_fails_and_can_jump_within_a_minute(method):
    model = trainer(5, method=method)
    while model.method.halted_at is None:
        model.step()
    assert model.method.best < 10
    dino = run(model, 55).dino
    assert cleared(dino.brain, dino.mask, Course(levels_of()[0], 20, np.random.default_rng(9))) == 20


def test_a_brain_that_knows_nothing_is_not_held_back_by_its_own_answers():
    model = run(trainer(muted=("distance",)), 12)
    model.change(muted=())
    model.switch("reward")
    assert passes(run(model, 60), level=1) >= 18


@pytest.mark.parametrize("method", METHODS)
def test_tempo_changes_nothing_that_is_learned(method):
    weights = []
    for tempo in (1, FLAT_OUT):
        model, steps = trainer(method=method, taught=True), []

        def step(model=model, steps=steps):
            steps.append(model.step())
            model.running = len(steps) < 1200

        model.tempo, model.job.step, model.running = tempo, step, True
        while model.running:
            Scheduler().advance([model.job], STEP, 0.006)
        weights.append(model.dino.brain.parameters)
    assert model.unsaved and np.array_equal(*weights)


@pytest.mark.parametrize("dinos", [2, 1000])
def test_generations_end_even_when_the_champion_is_perfect(dinos):
    model = trainer(saved=master("evolution"))
    model.change(dinos=dinos)
    assert run(model, 45).method.generation >= 3
    assert model.method.population.shape[0] == dinos


def test_without_mutation_children_are_copies_and_it_says_so():
    model = trainer(mutation=0)
    first = {row.tobytes() for row in model.method.population}
    assert {row.tobytes() for row in run(model, 20).method.population} < first
    assert "mutation is zero" in diagnose(model).words


def test_muting_acts_at_once_on_a_running_herd():
    model = run(trainer(saved=master("evolution")), 0.1)
    model.toggle_sense("distance")
    assert run(model, 3).method.best <= 1
    assert "Distance is muted" in diagnose(model).words


def test_the_level_climbs_with_success_unless_it_is_frozen():
    assert run(trainer(method="reward"), 60).settings.level > 2
    assert run(trainer(method="reward", level=2, climbs=False), 60).settings.level == 2


@pytest.mark.parametrize(
    ("height", "lead", "held", "feedback"),
    [
        (45, 0, False, ("crash", "earlier")),
        (45, 2, False, ("crash", "earlier")),
        (45, 5, False, ("tight", "earlier")),
        (45, 10, False, ("safe",)),
        (45, 17, False, ("tight", "later")),
        (45, 22, False, ("crash", "later")),
        (45, 45, False, ("wasted", "later")),
        (45, 20, True, ("wasted", "lower")),
        (130, 15, False, ("crash", "higher")),
    ],
)
def test_feedback(height, lead, held, feedback):
    runner = Runner(trainer(practice=True, practice_height=height).dino.course(2))
    while runner.crashed_at is None and not (runner.jump and runner.on_ground):
        Rule(lambda tall: lead, lambda tall: held).steer(runner)
        runner.step()
    assert (judge_crash if runner.crashed_at else judge_landing)(runner)[: len(feedback)] == feedback


def test_reward_improves_without_crashing_and_its_memory_is_bounded():
    clumsy = Rule(lambda tall: 5, bool)
    model = run(DinoTrainer(2, SavedDino(DinoSettings(method="imitation", climbs=False)), clumsy), 30)
    course = Course(levels_of()[0], 50, np.random.default_rng(0))

    def margins():
        return crossings(model.dino.brain, model.dino.mask, course).margins.mean()

    before = margins()
    model.switch("reward")
    run(model, 400)
    assert margins() > before + 10
    assert model.method.crashes <= 4
    assert model.method.replay.lessons > model.method.replay.size == CAPACITY


def test_a_player_who_never_holds_raises_a_dino_that_never_holds():
    saved = SavedDino(DinoSettings(method="imitation", level=4, climbs=False))
    model = run(DinoTrainer(3, saved, Rule(good_lead, lambda tall: False)), 120)
    jumps = crossings(model.dino.brain, model.dino.mask, model.dino.course(100))
    assert HIGH_JUMP not in jumps.actions
    assert (jumps.margins >= 0).sum() > 50


def test_the_student_copies_the_players_own_timing():
    for lead in (6, 14):
        saved = SavedDino(DinoSettings(method="imitation", climbs=False))
        model = run(DinoTrainer(3, saved, Rule(lambda tall, lead=lead: lead, bool)), 20)
        course = model.dino.course(20)
        jumps = crossings(model.dino.brain, model.dino.mask, course)
        leads = course.table[0] - jumps.take_offs
        assert np.mean(leads) == pytest.approx(lead, abs=1.5)


def test_nothing_is_learned_while_the_ai_steers_or_in_a_game():
    model = run(trainer(method="imitation", taught=True), 30)
    weights = model.dino.brain.parameters.copy()
    model.take_over(True)
    tries = model.method.rounds
    assert run(model, 20).method.rounds > tries + 5
    model.race()
    run(model, 8)
    assert np.array_equal(weights, model.dino.brain.parameters)
