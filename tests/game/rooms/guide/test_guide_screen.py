import pytest

from game.check.command import check_file
from game.rooms.guide.model.pages import shipped_pages
from tests.driver import Driver


@pytest.mark.parametrize("name", [name for name, page in shipped_pages().levels.items() if page.experiments])
def test_a_page_is_alive_and_try_it_leads_to_its_experiment_and_back(name):
    park, page = Driver("guide", name, size=(1024, 640)), shipped_pages().find(name)
    before = park.room.experiment.view.comparison.version
    park.wait(5.5 if "one-step" in page.experiments else 0.5)
    assert park.room.experiment.view.comparison.version != before
    park.check_screen()
    for name in page.experiments:
        park.tap(f"try.{name}")
        learners = park.room.mode.comparison.learners
        started = learners[0].epochs
        park.tap("train")
        park.wait(0.5)
        park.tap("train")
        assert len({learner.epochs for learner in learners if not learner.blown_up}) == 1
        assert learners[0].epochs > started
        park.tap("step")
        park.wait(0.2)
        park.check_screen()
        park.tap("back")
        assert park.room.page == page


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
