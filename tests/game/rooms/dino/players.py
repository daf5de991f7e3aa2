"""Simulated players of missions, with a person's delays and slips."""

import numpy as np

from game.rooms.dino.model.imitation import Teacher
from game.rooms.dino.model.journey.attempt import MissionAttempt
from game.rooms.dino.model.journey.breeding import Breeding
from game.rooms.dino.model.journey.mission_dino import master_of
from game.rooms.dino.model.journey.missions import Approach
from game.rooms.dino.model.runner import Pilot

OPENING = Approach(player="idle")
SLIPS, MANY = 0.05, 20
# The least and most real seconds from seeing to tapping.
REACTION = 0.5, 2


def play(mission, approach, seed):
    """Returns the finished attempt, and the longest the player had nothing to do, in real seconds."""
    rng = np.random.default_rng([seed, 7])
    master = master_of(mission.world)
    # 50 ms of jitter, and one action in twenty badly wrong.
    hands = Teacher(Pilot(master.brain, master.mask), rng) if approach.player == "careful" else None
    attempt = MissionAttempt(mission, seed, hands)
    attempt.picks, attempt.senses = (
        list(approach.picks) or attempt.picks,
        list(approach.senses) or attempt.senses,
    )
    attempt.reset()
    attempt.start()
    steps_in = mission.is_live or (attempt.plan.method == "imitation" and not attempt.plan.teacher)
    coach, waited, longest = coaching(attempt, approach, rng), 0, 0
    while attempt.phase != "done":
        waited = 0 if (steps_in and not attempt.game) or attempt.asking else waited + 1 / 60 / attempt.pace
        longest = max(longest, waited)
        if attempt.asking:
            answer(attempt, approach.player, rng)
        elif attempt.activity.waiting:
            attempt.start()
        elif not attempt.game:
            next(coach, None)
        attempt.step()
    return attempt, longest


def coaching(attempt, approach, rng):
    """Makes the approach's changes during training. It yields for each step that the player only watches."""

    def until(done):
        while not done():
            yield

    def spend(share):
        return until(lambda: attempt.spent >= share)

    def react():
        due = attempt.steps + 60 * attempt.pace * rng.uniform(*REACTION)
        yield from until(lambda: attempt.steps >= due)

    def pick(picks):
        yield from react()
        for decision, option in enumerate(picks):
            attempt.choose(decision, option)

    stages, method, rewards = (approach.picks, *approach.then), attempt.method, attempt.plan.rewards
    if approach.then and rewards and rewards.flag:
        # On after two generations in which many reach the flag, and back after three in which none does.
        # The test comes when the last stage has gone very well five times.
        stage, seen = 0, []
        while True:
            yield from until(lambda rounds=method.rounds: method.rounds > rounds)
            seen.append(method.finishers)
            move = (len(seen) > 1 and min(seen[-2:]) >= MANY) - (seen[-3:] == [0, 0, 0])
            if stage == len(stages) - 1 and len(seen) >= 5 and min(seen[-5:]) >= 4 * MANY:
                yield from react()
                attempt.test()
            elif move and 0 <= stage + move < len(stages):
                stage, seen = stage + move, []
                yield from pick(stages[stage])
    for number, picks in enumerate(approach.then, 1):
        yield from spend(number / len(stages))
        yield from pick(picks)
    for number in range(1, approach.new_courses + 1):
        yield from spend(number / (approach.new_courses + 1))
        yield from react()
        attempt.take_new_course()


def answer(attempt, player, rng):
    method, slips = attempt.method, rng.random() < SLIPS
    if player == "idle":
        attempt.test()
    elif isinstance(method, Breeding):
        ranked = sorted(method.candidates, key=lambda pair: pair[1], reverse=player == "careful")
        method.pick(ranked[int(slips)][0])
    else:
        method.judge((method.runner.crashed_at is None) ^ (player == "contrary") ^ slips)
