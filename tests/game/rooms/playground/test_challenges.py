import msgspec
import pytest

from game.common.view.heatmap import to_screen
from game.rooms.playground.model.challenges import (
    ChallengeRun,
    ChallengeStar,
    Solution,
    challenge_problems,
    shipped_challenges,
)
from tests.driver import Driver

CHALLENGES = shipped_challenges().levels


def test_all_challenges_load():
    assert len(CHALLENGES) >= 12
    assert not shipped_challenges().problems


@pytest.mark.parametrize("name", CHALLENGES)
def test_the_reference_solution_earns_three_stars_and_doing_nothing_does_not(name):
    challenge = CHALLENGES[name]
    solved, idle = ChallengeRun(challenge), ChallengeRun(challenge)
    solved.follow(challenge.solution)
    assert (solved.best, idle.stars()) == (3, 0)
    assert not list(challenge_problems(challenge))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"solution": Solution(epochs=100)}, "does not earn"),
        ({"solution": Solution(hidden=(3,), rate=0.1, epochs=900)}, "does not offer: rate"),
        ({"stars": (ChallengeStar(accuracy=0.9),)}, "just pressing Train"),
    ],
)
def test_a_faulty_challenge_is_found_out(change, problem):
    challenge = msgspec.structs.replace(CHALLENGES["small-circle"], **change)
    assert problem in " ".join(challenge_problems(challenge))


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_shows_only_its_own_controls(name):
    park, controls = Driver("playground", name, size=(1024, 640)), CHALLENGES[name].controls
    widgets = {"dots": "erase", "colours": "colour.add", "layers": "layers.more", "neurons": "neurons.0.more"}
    widgets |= {"activation": "activation.relu", "extras": "input.xy"}
    widgets |= {control: control for control in ("train", "rate", "batch", "strength")}
    assert {control for control, widget in widgets.items() if park.has(widget)} == controls - {"weights"}
    count = len(park.room.mode.attempt.model.dots)
    park.tap("canvas")
    assert len(park.room.mode.attempt.model.dots) == count + ("dots" in controls)
    park.tap("hint")
    assert park.notice == CHALLENGES[name].hint
    park.check_screen()


def test_stars_won_by_finger_are_saved_and_free_play_waits():
    park = Driver("playground", "moons")
    park.tap("challenges")
    park.check_screen()
    park.tap("challenge.trick")
    for x, y, label in CHALLENGES["trick"].solution.placed:
        park.tap(f"colour.{label - 1}", touch=True)
        park.tap(to_screen(park.widget("canvas").box, (x, y)), touch=True)
    park.tap("train")
    park.wait(2)
    assert park.widget("happening").shown.kind == "all stars"
    park.tap("back")
    park.tap("back")
    assert len(park.room.free.model.dots) == 250

    again = Driver("playground", "challenges")
    assert again.room.stars.scores == {"trick": 3}
    again.tap("reset")
    again.tap("dialog.yes")
    assert not Driver("playground").room.stars.scores


def test_the_test_dots_of_a_challenge_cannot_be_removed_and_weights_cannot_be_set():
    park = Driver("playground", "teacher")
    model = park.room.mode.attempt.model
    park.tap("canvas")
    park.tap("erase")
    park.drag("canvas", park.widget("canvas").box.at(0.9, 0.5))
    assert (len(model.dots), model.dots.is_test.all()) == (100, True)
    park.tap(park.widget("graph").layout.neuron(1, 0).centre)
    park.tap("inspector.zero")
    assert "only training" in park.notice


def test_stacking_two_colours_is_no_trick_and_it_says_so():
    park = Driver("playground", "trick")
    park.tap("canvas")
    park.tap("canvas", button=3)
    park.tap("train")
    park.wait(2)
    assert (park.room.mode.attempt.best, park.widget("happening").shown.kind) == (0, "stacked")
