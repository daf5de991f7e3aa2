import pygame
import pytest

from game.check.command import check_file
from game.common.model.plane.experiments import shipped_experiments
from game.common.model.plane.findings import right
from game.rooms.guide.model.pages import shipped_pages
from game.rooms.guide.view.page import draw_more
from game.text.numbers import percent
from game.ui.geometry import Box
from tests.driver import Driver


@pytest.mark.parametrize("name", [name for name, page in shipped_pages().levels.items() if page.experiments])
def test_a_page_says_what_came_out_and_leads_to_its_experiment_and_back(name):
    park, page = Driver("guide", name, size=(1024, 640)), shipped_pages().find(name)
    demonstration = park.room.experiment
    for experiment in page.experiments:
        if len(page.experiments) > 1:
            park.tap(f"show.{experiment}")
        assert park.widget("outcome").look() == (False, shipped_experiments().find(experiment).claim)
        park.wait_until(demonstration.has_come_out, 10)
        last = demonstration.view.comparison.learners[-1]
        numbers = park.widget("outcome").look()[1]
        assert experiment in ("one-step", "three-starts", "twelve-starts") or percent(right(last)) in numbers
        park.check_screen()
    park.tap(f"try.{experiment}")
    learners = park.room.mode.comparison.learners
    started = learners[0].epochs
    park.tap("train")
    park.wait(0.2)
    park.tap("train")
    assert learners[0].epochs > started
    assert len({learner.epochs for learner in learners if not learner.blown_up}) == 1
    park.tap("back")
    assert park.room.page == page


def test_every_longer_text_fits_in_every_language():
    park = Driver("guide", size=(1024, 640))
    for code in park.app.languages:
        park.app.prefer(language=code)
        for page in shipped_pages().levels.values():
            draw_more(park.app.stage.paint, Box(0, 0, 370, 386), page)
    assert not park.app.stage.paint.overflows


def test_the_chart_goes_back_in_time_and_run_again_brings_new_dots():
    park = Driver("guide", "overview")
    park.wait(2)
    first = park.room.experiment.view.comparison
    park.tap(park.widget("chart").box.at(0.1, 0.5))
    assert first.learners[0].epochs < 10
    assert "before the end" in park.widget("outcome").look()[1]
    park.tap("more")
    park.tap("again")
    assert park.room.experiment.view.comparison.dots.places.tolist() != first.dots.places.tolist()


def test_twelve_starts_are_changed_as_one():
    park = Driver("playground", "twelve-starts", size=(1024, 640))
    park.tap("neurons.more")
    park.slide("rate", 0.03)
    entrants = park.room.mode.comparison.entrants
    assert [(each.shape.hidden, each.tuning.rate) for each in entrants] == [((4,), 0.03)] * 12
    park.check_screen()


def test_the_reader_adds_pears_by_button_finger_and_keyboard():
    park = Driver("guide", "unfair", size=(1024, 640))
    sorter = park.room.experiment.sorter
    park.wait(3)
    before = sorter.right[1]
    park.tap("add.pears")
    park.tap("add.pears")
    park.tap(park.widget("examples").area.at(0.8, 0.5))
    park.key(pygame.K_RIGHT)
    park.key(pygame.K_RETURN)
    park.wait(3)
    assert sorter.counts == (100, 24)
    assert (
        f"Pears: {percent(sorter.right[1])}. Before, it was {percent(before)}."
        in park.widget("outcome").look()[1]
    )
    park.check_screen()


def test_a_dropped_ball_rolls_to_the_valley_on_its_side():
    park = Driver("guide", "plateaus", size=(1024, 640))
    park.tap(park.widget("land").area.at(0.45, 0.9))
    park.tap("momentum")
    park.wait_until(park.room.experiment.has_come_out, 10)
    own = park.room.experiment.descents.runs[3]
    assert own.path[-1, :2].max() < 0
    assert f"D\N{NO-BREAK SPACE}{own.steps}" in park.widget("outcome").look()[1]
    park.check_screen()


def test_users_compare_their_own_set_up():
    park = Driver("playground", "moons")
    for name in ("neurons.0.fewer", "more", "page.share", "compare", "train"):
        park.tap(name)
    park.wait(1)
    assert [line[0] for line in park.widget("happening").shown.words.splitlines()] == ["A", "B"]
    comparison = park.room.mode.comparison
    first, second = (learner.network.parameters.tolist() for learner in comparison.learners)
    assert first == second
    assert comparison.dots is park.room.free.model.dots
    for name in ("activation.relu", "layers.more", "side.0", "neurons.more"):
        park.tap(name)
    assert [(e.shape.hidden, e.shape.activation) for e in comparison.entrants] == [
        ((12, 13), "tanh"),
        ((11, 12, 12), "relu"),
    ]
    assert not comparison.learners[0].has_trained
    park.check_screen()
    park.tap("back")
    assert park.room.free.model.shape.hidden == (11, 12)


def test_a_page_that_names_no_known_live_experiment_is_refused(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('title = "Mine"\nsimple = "a"\nmore = "b"\nlive = "nothing"')
    assert [problem.field for problem in check_file(path)[1]] == ["live"]
    park = Driver("guide")
    park.drop(path)
    assert park.notice.startswith("mine.toml: live")
    assert park.room.page.title != "Mine"
