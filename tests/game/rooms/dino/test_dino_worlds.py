"""The four worlds beyond the desert."""

import json
from pathlib import Path

import numpy as np
import pytest

from game.errors import UserError
from game.resources import LEVELS
from game.rooms.dino.model.actions import ACTIONS
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.exam import crossings, score
from game.rooms.dino.model.levels import DinoLevel, levels_of
from game.rooms.dino.model.runner import Pilot
from game.rooms.dino.model.saving import DINOS, SavedDino
from game.rooms.dino.model.worlds import WORLDS
from game.storage.levels import read_level
from nn.evolution import mutate
from tests.game.rooms.dino.raising import (
    Rule,
    can_be_cleared,
    finish,
    master,
    master_of,
    passes,
    run,
    trainer,
)

NEW = list(WORLDS)[1:]
RELEASED = Path(__file__).parents[2] / "storage" / "version_1" / "dino.json"


def top_course(world, count=100, seed=0):
    return Course(levels_of(world)[9], count, np.random.default_rng(seed))


@pytest.mark.parametrize("world", NEW)
def test_every_course_of_ten_levels_can_be_cleared(world):
    rng = np.random.default_rng(3)
    assert len(levels_of(world)) == 10
    assert all(can_be_cleared(Course(level, 25, rng)) for level in levels_of(world))


class Crawler(Rule):
    def steer(self, runner):
        super().steer(runner)
        runner.duck()


@pytest.mark.parametrize("world", NEW)
def test_no_trivial_rule_passes(world):
    course = top_course(world)
    for lead in (-99, *range(1, 46, 3), 999):
        for hold in (lambda tall: True), (lambda tall: False), bool:
            for kind in (Rule, Crawler):
                assert finish(course, kind(lambda tall, lead=lead: lead, hold)).crashed_at


@pytest.mark.parametrize("world", NEW)
def test_a_world_breaks_the_master_of_the_one_before_and_has_its_own(world):
    before = list(WORLDS)[NEW.index(world)]
    assert passes(trainer(saved=master_of(before)), world=world) < 2
    assert passes(trainer(saved=master("reward")), world=world) < 2
    assert passes(trainer(saved=master_of(world)), world=world) >= 18


@pytest.mark.parametrize(("method", "seconds"), [("evolution", 400), ("imitation", 120)])
def test_evolution_and_imitation_master_the_canyon(method, seconds):
    model = run(trainer(method=method, world="canyon", taught=method == "imitation"), seconds)
    assert passes(model, world="canyon") >= 18


@pytest.mark.parametrize("world", NEW)
def test_the_exam_the_herd_and_a_single_runner_agree(world):
    model = trainer(saved=master_of(world))
    model.switch("evolution")
    evolution, brain, mask = model.method, model.dino.brain.copy(), model.dino.mask
    evolution.population[:] = mutate(evolution.population, 0.5, (0.2, 1.2), np.random.default_rng(1))
    while evolution.halted_at is None:
        model.step()
    herd = evolution.herd
    assert len(set(herd.cleared())) > 3
    for weights, cleared, caught in zip(evolution.population, herd.cleared(), herd.caught(), strict=True):
        brain.parameters[:] = weights
        runner, examined = finish(herd.course, Pilot(brain, mask)), score(brain, mask, herd.course)
        assert examined.cleared == runner.cleared == cleared
        assert runner.caught == set(np.flatnonzero(caught))
        assert examined.fruit == len(runner.caught - {cleared})


def test_a_master_does_what_each_kind_needs_and_takes_only_safe_fruit():
    dino, course = trainer(saved=master_of("jungle")).dino, top_course("jungle", 200)
    crossed = crossings(dino.brain, dino.mask, course)
    assert np.mean(crossed.caught[course.safe_fruit]) > 0.9 and not crossed.caught[~course.safe_fruit].any()
    jumps = np.array([action.press > 0 for action in ACTIONS])
    assert np.array_equal(jumps[crossed.actions], jumps[course.needs])


def test_a_dino_that_gets_no_fruit_does_not_pass():
    model = trainer(saved=master_of("jungle"))
    dino, course = model.dino, top_course("jungle")
    assert score(dino.brain, dino.mask, course).passed
    # It has sensed the fruit where it was, and now finds it out of reach.
    course.table[-1] *= 500
    assert score(dino.brain, dino.mask, course) == (100, 0, False)


@pytest.mark.parametrize("world", NEW)
def test_a_brain_grows_without_a_change_in_what_it_does(world, tmp_path):
    model, course = trainer(saved=master("reward")), top_course("desert")
    before = crossings(model.dino.brain, model.dino.mask, course)
    model.travel(world)
    DINOS.write(tmp_path / "grown.json", SavedDino.of(model.dino))
    model = trainer(saved=DINOS.read(tmp_path / "grown.json"))
    assert model.settings.level == 1
    model.travel("desert")
    assert model.dino.brain.sizes == (WORLDS[world].senses, 6, 3) and model.settings.level == 10
    after = crossings(model.dino.brain, model.dino.mask, course)
    assert np.array_equal(before.take_offs, after.take_offs) and np.array_equal(before.margins, after.margins)
    assert passes(run(model, 10)) >= 18


def test_a_released_save_keeps_its_weights_and_its_level():
    old, new = json.loads(RELEASED.read_text())["content"]["brain"], DINOS.read(RELEASED)
    assert new.brain.weights == old["weights"] and new.settings.world == "desert"
    assert trainer(saved=new).dino.passed == old["passed_level"] > 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("low_bird", "snowball", "cannot sense `snowball`"),
        ("low_bird = 0.12", "low_bird = 0.9", "more than 1"),
        ("low_bird", "dragon", "mix"),
        ("canyon", "mars", "world"),
    ],
)
def test_an_impossible_mix_is_refused(tmp_path, old, new, cause):
    file = tmp_path / "mine.toml"
    file.write_text((LEVELS / "dino" / "canyon-10.toml").read_text().replace(old, new))
    with pytest.raises(UserError, match=cause):
        read_level(file, DinoLevel)


@pytest.mark.parametrize(("world", "shaken"), [("desert", False), ("moon", True)])
def test_a_stuck_herd_gets_few_but_hard_nudges_only_in_the_hard_worlds(world, shaken):
    evolution, largest = trainer(world=world, muted=("distance",), level=10, climbs=False).method, []
    while len(largest) < 12:
        generation = evolution.generation
        while evolution.generation == generation:
            evolution.step()
        largest.append(np.abs(evolution.mutated(np.zeros_like(evolution.population))).max())
    assert max(largest[:8]) < 2.5 and (max(largest) > 2.5) == shaken
