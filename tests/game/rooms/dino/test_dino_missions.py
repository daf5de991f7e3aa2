"""The missions' claims on one seed each. `tests.benchmarks.dino_missions` counts them over many."""

import json

import numpy as np
import pytest

from game.cli import main
from game.resources import LEVELS
from game.rooms.dino.model.actions import DUCKING
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.exam import cleared, crossings
from game.rooms.dino.model.journey.missions import level_of, missions
from tests.game.rooms.dino.players import OPENING, play
from tests.game.rooms.dino.raising import can_be_cleared

MISSIONS = missions().levels
SEED = 2024
# Their openings take a second or more each, as do the traps of all that learn by reward or imitation.
LEFT_TO_THE_BENCHMARK = ("graduation", "look-out", "easy-steps", "step-size", "snowballs", "small-brain")


def test_there_are_twenty_in_all_five_worlds_and_every_test_can_be_passed():
    assert len(MISSIONS) >= 20 and len({mission.world for mission in MISSIONS.values()}) == 5
    rng = np.random.default_rng(SEED)
    assert all(can_be_cleared(Course(level_of(mission.test), 15, rng)) for mission in MISSIONS.values())


def _hops(attempt):
    herd = attempt.method._last_herd
    return herd.jumps().max() > herd.cleared().max() + 1


def _dives(attempt):
    course = attempt.dino.course(40)
    crossed = crossings(attempt.dino.brain, attempt.dino.mask, course)
    return (crossed.caught & (crossed.margins < 0)).sum() > 20


def _knows_its_own_course(attempt):
    return cleared(attempt.dino.brain, attempt.dino.mask, attempt.dino.course(10)) == 3


def _never_ducks(attempt):
    course = attempt.dino.course(40)
    return DUCKING not in crossings(attempt.dino.brain, attempt.dino.mask, course).actions


def _fails_the_desert(attempt):
    course = Course(level_of({"level": "03"}), 40, np.random.default_rng(SEED))
    return cleared(attempt.dino.brain, attempt.dino.mask, course) < 10


def _is_good_where_it_trained(attempt):
    return cleared(attempt.dino.brain, attempt.dino.mask, attempt.dino.course(15)) == 15


# What a closing sentence says about how the opening fails.
FAILS_BECAUSE = {
    "hopper": _hops,
    "greedy": _dives,
    "by-heart": _knows_its_own_course,
    "teacher": _never_ducks,
    "forgetting": _fails_the_desert,
    "wrong-world": _is_good_where_it_trained,
    "examples": lambda attempt: attempt.method.shown <= 4,
}


@pytest.mark.parametrize("name", MISSIONS)
def test_the_solution_earns_three_stars_and_the_opening_and_the_traps_none(name):
    mission = MISSIONS[name]
    solved, waited = play(mission, mission.solution, SEED)
    assert solved.stars == 3 and waited <= 45
    if name not in ("first-jump", *LEFT_TO_THE_BENCHMARK):
        traps = () if mission.plan_for(solved.picks).method in ("reward", "imitation") else mission.traps
        opened, *trapped = (play(mission, approach, SEED)[0] for approach in (OPENING, *traps))
        assert not any(attempt.stars for attempt in (opened, *trapped))
        assert name not in FAILS_BECAUSE or FAILS_BECAUSE[name](opened)


def test_a_mission_with_bare_numbers_for_stars_and_plain_options_opens(tmp_path):
    (tmp_path / "mine.toml").write_text(
        """
        title = "Mine"
        world = "desert"
        goal = "Jump."
        hint = "Points."
        moral = "Points count."
        test = { level = "01" }
        stars = [2, 4, 6]
        solution = { picks = [2] }
        plan = { grounds = [{ level = "01" }], rewards = { fruit = 3 } }
        [[decisions]]
        title = "Points?"
        options = [{ title = "Fruit" }, { title = "Far", plan = { rewards = { near_miss = 0.2 } } }]
        """
    )
    mission = missions().find(str(tmp_path / "mine.toml"))
    solved, _waited = play(mission, mission.solution, SEED)
    assert (solved.stars, solved.result.in_a_row, solved.plan.rewards.fruit) == (3, 6, 0)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("picks = [3]", "picks = [7]", "`picks` needs"),
        ("{ in_a_row = 5 }, ", "{ most_neurons = 9 }, ", "needs `in_a_row`"),
        ("most_neurons", "most_neuron", "most_neurons"),
        ("options = [", "live = true\noptions = [", "can change only"),
        ("options = [", "opens_with = 7\noptions = [", "`opens_with` needs"),
        ("plan.hidden = [8]", "plan.hiden = [8]", "hidden"),
        ('world = "canyon"', 'world = "desert"', "later `world`"),
        ('"canyon-04"', '"canyon-40"', "Did you mean"),
        ("tall_share = 0.5", "tall_share = 5", "tall_share"),
    ],
)
def test_check_counts_missions_and_names_a_mistake(tmp_path, capsys, old, new, cause):
    (tmp_path / "mine.toml").write_text(
        (LEVELS / "missions" / "small-brain.toml").read_text().replace(old, new)
    )
    assert main(["check", str(tmp_path), "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["missions"] == 1 and cause in json.dumps(report["problems"])
