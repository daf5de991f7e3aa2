"""The guide's page on evolution, reward and imitation."""

from game.rooms.dino.model.three_ways import three_lanes
from tests.driver import Driver


def claim_holds(seed):
    """Within a minute all three learn the course, and evolution crashes over ten times as often."""
    lanes = three_lanes(seed)
    for lane in lanes:
        for _ in range(60 * 60):
            if not lane.has_learned:
                lane.step()
    evolution, *others = (lane.crashes for lane in lanes)
    return all(lane.has_learned for lane in lanes) and evolution > 10 * max(others) and min(others) > 0


def test_the_claim_holds():
    assert all(map(claim_holds, range(700, 704)))


def test_the_page_runs_all_three_on_one_course_and_says_what_came_out():
    app = Driver("guide", "three-ways")
    experiment = app.room.experiment
    assert len({tuple(lane.activity.course.obstacles) for lane in experiment.lanes}) == 1
    app.wait_until(lambda: all(lane.has_learned for lane in experiment.lanes), 40)
    evolution, reward, _imitation = (lane.crashes for lane in experiment.lanes)
    assert f"{evolution} by evolution, {reward} by reinforcement" in experiment.outcome()
    app.check_screen()
    app.tap("again")
    assert not any(lane.has_learned or lane.crashes for lane in experiment.lanes)
