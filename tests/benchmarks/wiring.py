"""How the Wiring room's things to try fare over many starts."""

import numpy as np

from game.rooms.wiring.model.exercises import EXERCISES
from game.rooms.wiring.model.wiring import Wiring
from game.scheduler import STEP, Scheduler

SEEDS = range(1000, 1200)


def things():
    for name in ("learn_or", "one_fails", "hidden_succeed", "stuck"):
        seconds = []
        for seed in SEEDS:
            model, elapsed = Wiring(seed), 0
            EXERCISES[name].set_up(model)
            model.start()
            while model.running and elapsed < (10 if name == "stuck" else 5):
                Scheduler().advance([model.job], STEP, 0, patient=True)
                elapsed += STEP
            seconds += [elapsed] * EXERCISES[name].happened(model)
        print(
            f"{name:<16} {len(seconds)} of {len(SEEDS)} starts, median {np.median(seconds):.1f} s on screen"
        )


if __name__ == "__main__":
    things()
