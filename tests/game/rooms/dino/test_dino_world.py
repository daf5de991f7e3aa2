from itertools import pairwise

import numpy as np
import pytest

from game.errors import UserError
from game.resources import LEVELS
from game.rooms.dino.model.actions import HIGH_JUMP, SHORT_JUMP
from game.rooms.dino.model.brain import newborn, take_off_lead
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.exam import cleared
from game.rooms.dino.model.levels import DinoLevel, levels_of, shipped_levels
from game.rooms.dino.model.obstacles import TALL
from game.rooms.dino.model.physics import EARTH
from game.rooms.dino.model.runner import JumpButton, Pilot, Runner
from game.rooms.dino.model.settings import LAYERS
from game.storage.levels import read_level
from tests.game.rooms.dino.raising import Rule, can_be_cleared, finish, good_lead, master, run, trainer


def distance(course, steering):
    return finish(course, steering).cleared


def courses(level, count=5, cacti=100):
    return [Course(levels_of()[level - 1], cacti, np.random.default_rng(seed)) for seed in range(count)]


@pytest.mark.parametrize("level", range(1, 11))
def test_every_course_can_be_cleared(level):
    assert all(map(can_be_cleared, courses(level, 4, 14)))


def test_the_search_notices_an_impossible_course():
    [course] = courses(10, 1, 5)
    course.obstacles[2] = course.obstacles[2]._replace(top=180)
    assert not can_be_cleared(course)


def test_ten_levels_get_faster_tighter_and_bigger():
    levels = levels_of()
    assert len(levels) == 10 and not shipped_levels().problems
    for easier, harder in pairwise(levels):
        assert (
            harder.speed > easier.speed and harder.slack[1] < easier.slack[1] and harder.width > easier.width
        )
    assert [bool(level.tall_share) for level in levels[:3]] == [False, False, True]
    assert max(EARTH.flights[SHORT_JUMP]) < TALL


def test_no_trivial_rule_passes_level_10_but_a_sensible_one_does():
    always, never = (lambda tall: True), (lambda tall: False)
    rules = [Rule(lambda tall: 999, hold) for hold in (always, never, bool)]
    rules += [Rule(good_lead, hold) for hold in (always, never)]
    rules += [
        Rule(lambda tall, lead=lead: lead, hold) for lead in range(1, 46) for hold in (always, never, bool)
    ]
    tracks = courses(10)
    assert max(distance(course, rule) for rule in rules for course in tracks) < 100
    assert [distance(course, Rule(good_lead, bool)) for course in tracks] == [100] * 5


def test_the_exam_the_herd_and_a_single_runner_agree():
    model = run(trainer(4, level=6, climbs=False, dinos=60), 14)
    evolution = model.method
    assert isinstance(evolution, Evolution)
    evolution.begin()
    while evolution.halted_at is None:
        model.step()
    brain, mask, scores = model.dino.brain.copy(), model.dino.mask, evolution.herd.cleared().tolist()
    assert len(set(scores)) > 3
    for weights, score in zip(evolution.population, scores, strict=True):
        brain.parameters[:] = weights
        assert (
            cleared(brain, mask, evolution.course) == distance(evolution.course, Pilot(brain, mask)) == score
        )


def play(presses, steps=110):
    """Altitudes, with the button down in each (from, to) of `presses`."""
    runner, button = Runner(Course(levels_of()[0], 1, np.random.default_rng(0), run_up=500)), JumpButton()
    for step in range(steps):
        for down, up in presses:
            if step == down:
                button.press("key")
            if step == up:
                button.release("key")
        button.steer(runner)
        runner.step()
    return runner.altitudes


def test_a_press_answers_at_once_and_a_longer_one_goes_higher():
    assert play([(5, 5)])[5:7] == [0, EARTH.flights[SHORT_JUMP][1]]
    peaks = [max(play([(0, up)])) for up in (0, 8, 12, 18, 40)]
    assert (
        peaks[0]
        == peaks[1]
        == max(EARTH.flights[SHORT_JUMP])
        < peaks[2]
        < peaks[3]
        < peaks[4]
        == max(EARTH.flights[HIGH_JUMP])
    )


def test_a_press_just_before_landing_counts_and_an_old_one_does_not():
    landing = len(EARTH.flights[SHORT_JUMP]) - 1
    assert play([(0, 1), (landing - 6, landing - 4)])[landing + 1] > 0
    assert not any(play([(0, 1), (landing - 15, landing - 13)])[landing:])


def test_practice_keeps_speed_and_height_constant():
    dino = trainer(level=7, practice=True, practice_height=130).dino
    tracks = [dino.course(10) for _ in range(3)]
    assert {course.speed for course in tracks} == {levels_of()[6].speed}
    assert {cactus.top for course in tracks for cactus in course.obstacles} == {130}


def test_the_take_off_mark_is_where_the_dino_takes_off():
    dino = trainer(saved=master("reward")).dino
    runner, pilot = Runner(course := dino.course(3)), Pilot(dino.brain, dino.mask)
    while not runner.jump:
        pilot.run_on(runner)
    first = course.obstacles[0].first
    assert take_off_lead(dino.brain, dino.mask, course.senses(6)[first]) == first - runner.jump.take_off


@pytest.mark.parametrize(
    ("text", "layers"), [("6", (6,)), ("8,4", (8, 4)), (" 8, 4 ,", (8, 4)), ("3 3 3", (3, 3, 3))]
)
def test_layers_as_people_type_them(text, layers):
    assert LAYERS.from_text(text) == layers
    assert newborn(layers, np.random.default_rng(0)).sizes == (6, *layers, 2)


@pytest.mark.parametrize("text", ["", "0", "17", "six", "1,1,1,1", "9" * 5000, "²", "-3", "2.5"])
def test_impossible_layers_are_refused(text):
    with pytest.raises(UserError, match="such as 6 or 8,4"):
        LAYERS.from_text(text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("speed = 12", "speed = 3", "no jump clears"),
        ("[4, 24]", "[24, 4]", "smaller number first"),
        ("146", "300", "tall"),
    ],
)
def test_an_impossible_level_is_refused(tmp_path, old, new, cause):
    file = tmp_path / "mine.toml"
    file.write_text((LEVELS / "dino" / "10.toml").read_text().replace(old, new))
    with pytest.raises(UserError, match=cause):
        read_level(file, DinoLevel)
