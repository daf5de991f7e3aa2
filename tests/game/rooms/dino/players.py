"""Simulated players of missions, with a person's delays and slips."""

import numpy as np

from game.rooms.dino.model.imitation import Teacher
from game.rooms.dino.model.journey.attempt import MissionAttempt
from game.rooms.dino.model.journey.breeding import Breeding
from game.rooms.dino.model.journey.missions import Approach
from game.rooms.dino.model.journey.trainee import graduate
from game.rooms.dino.model.runner import Pilot

OPENING = Approach(player="idle")
SLIPS = 0.05


def play(mission, approach, seed):
    """Returns the finished attempt, and the longest the player had nothing to do, in real seconds."""
    rng = np.random.default_rng([seed, 7])
    master = graduate(mission.world)
    # 50 ms of jitter, and one action in twenty badly wrong.
    hands = Teacher(Pilot(master.brain, master.awake), rng) if approach.player == "careful" else None
    attempt = MissionAttempt(mission, seed, hands)
    attempt.picks, attempt.senses = (
        list(approach.picks) or attempt.picks,
        list(approach.senses) or attempt.senses,
    )
    attempt.reset()
    attempt.start()
    waited = longest = 0
    while attempt.phase != "done":
        steers = not attempt.game and attempt.plan.method == "imitation" and not attempt.plan.teacher
        waited = 0 if steers or attempt.asking else waited + 1 / 60 / attempt.pace
        longest = max(longest, waited)
        if attempt.asking:
            answer(attempt, approach.player, rng)
        elif attempt.activity.waiting:
            attempt.start()
        attempt.step()
    return attempt, longest


def answer(attempt, player, rng):
    method, slips = attempt.method, rng.random() < SLIPS
    if player == "idle":
        attempt.test()
    elif isinstance(method, Breeding):
        ranked = sorted(method.candidates, key=lambda pair: pair[1], reverse=player == "careful")
        method.pick(ranked[int(slips)][0])
    else:
        method.judge((method.runner.crashed_at is None) ^ (player == "contrary") ^ slips)
