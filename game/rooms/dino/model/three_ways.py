"""Three newborn dinos learn the same course, each by another method, and their crashes are counted."""

import numpy as np

from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.imitation import Imitation, Teacher
from game.rooms.dino.model.journey.mission_dino import MissionDino, master_of
from game.rooms.dino.model.journey.missions import Plan
from game.rooms.dino.model.reward import Reward
from game.rooms.dino.model.runner import Pilot
from game.rooms.dino.model.settings import Method

OBSTACLES = 8
_GROUND = {"level": "04", "tall_share": 0.5}


class Lane:
    """`crashes` are the learner's, until it `has_learned`: it has passed all the obstacles in a row."""

    def __init__(self, method: Method, rng: np.random.Generator) -> None:
        self.method, self.crashes, self.has_learned = method, 0, False
        dino = MissionDino(Plan(method=method, grounds=(_GROUND,), one_course=OBSTACLES), "desert", rng)
        self.activity: Activity
        if method == "imitation":
            master = master_of("desert")
            teacher = Teacher(Pilot(master.brain, master.mask), rng)
            teacher.jitter = teacher.mistakes = 0
            self.activity = Imitation(dino, teacher)
        else:
            self.activity = (Evolution if method == "evolution" else Reward)(dino)

    def step(self) -> None:
        self.activity.step()
        if not self.has_learned:
            self.crashes, self.has_learned = self.activity.crashes, self.activity.best >= OBSTACLES


def three_lanes(seed: int) -> list[Lane]:
    """From the method that is told least to the one that is told most."""
    methods: tuple[Method, ...] = ("evolution", "reward", "imitation")
    return list(map(Lane, methods, np.random.default_rng(seed).spawn(len(methods))))
