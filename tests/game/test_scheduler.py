from dataclasses import replace
from itertools import count, cycle

import pytest

from game.common.model.plane.patterns import shipped_patterns
from game.rooms.playground.model.playground import Playground
from game.scheduler import FLAT_OUT, Job, Scheduler


def weights_after(steps, frames, speed, batch):
    model = Playground(seed=2)
    model.choose_pattern(shipped_patterns().find("spiral"))
    model.tune(replace(model.tuning, batch=batch))
    made = []
    job = Job(lambda: made.append(model.job.step()), lambda: speed if len(made) < steps else 0)
    scheduler, lengths = Scheduler(), cycle(frames)
    while len(made) < steps:
        scheduler.advance([job], next(lengths), budget=0.002)
    assert model.learner.has_trained
    return model.learner.network.parameters.tobytes()


@pytest.mark.parametrize("batch", [None, 16])
def test_frame_rate_speed_and_stalls_do_not_change_the_weights(batch):
    frame_lengths = [[1 / 30], [1 / 60], [1 / 144], [1 / 60] * 20 + [3.0]]
    results = {
        weights_after(150, frames, speed, batch) for frames in frame_lengths for speed in (30, FLAT_OUT)
    }
    assert len(results) == 1


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("rate", [1, 30, 60, 1000])
def test_two_seconds_hold_the_same_steps_at_any_frame_rate(fps, rate):
    made = []
    job, scheduler = Job(lambda: made.append(1), lambda: rate), Scheduler(clock=lambda: 0)
    for _ in range(2 * fps):
        scheduler.advance([job], 1 / fps, budget=1)
    assert len(made) == 2 * rate


def test_a_stall_is_not_caught_up_beyond_a_quarter_second():
    made = []
    Scheduler(clock=lambda: 0).advance([Job(lambda: made.append(1))], 10, budget=1)
    assert len(made) == 15


def test_slow_steps_stop_at_the_budget_and_leave_no_debt():
    ticks, made = count(), []
    job, scheduler = Job(lambda: made.append(1), lambda: 6000), Scheduler(clock=lambda: next(ticks))
    scheduler.advance([job], 1 / 60, budget=10)
    assert 5 <= len(made) <= 10
    made.clear()
    scheduler.advance([job], 0, budget=10)
    assert not made


def test_jobs_that_run_flat_out_share_the_budget_and_leave_animation_its_step():
    ticks, made = count(), []
    jobs = [Job(lambda name=name: made.append(name), lambda: FLAT_OUT) for name in "ab"]
    Scheduler(clock=lambda: next(ticks)).advance([*jobs, Job(lambda: made.append("c"))], 1 / 60, budget=100)
    assert made.count("c") == 1
    assert 40 <= made.count("a") <= 55
    assert 40 <= made.count("b") <= 55
