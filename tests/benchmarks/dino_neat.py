"""neat-python on the dino's world: the same courses, senses and fitness as our own evolution."""

import random
import tempfile
import time
from pathlib import Path

import neat
import numpy as np

from game.rooms.dino.model.actions import DUCK, DUCKING, HIGH_JUMP, HOLD, JUMP, RUNNING, SHORT_JUMP
from game.rooms.dino.model.herd import Herd
from game.rooms.dino.model.physics import clearance
from game.rooms.dino.model.worlds import DESERT


def _gene(name, **values):
    return "\n".join(f"{name}_{key} = {value}" for key, value in values.items())


def _number(name, spread, rate):
    return _gene(
        name,
        init_mean=0,
        init_stdev=spread,
        init_type="gaussian",
        max_value=30,
        min_value=-30,
        mutate_power=0.5,
        mutate_rate=rate,
        replace_rate=rate / 8,
    )


# The settings of neat-python's XOR example, with tanh so that an output acts above 0.
_CONFIG = f"""
[NEAT]
fitness_criterion = max
fitness_threshold = 1e9
no_fitness_termination = True
reset_on_extinction = True
pop_size = {{dinos}}
[DefaultGenome]
num_inputs = {{world.senses}}
num_hidden = 0
num_outputs = {{world.outputs}}
feed_forward = True
initial_connection = full_direct
{_gene("activation", default="tanh", mutate_rate=0, options="tanh")}
{_gene("aggregation", default="sum", mutate_rate=0, options="sum")}
{_number("bias", 1, 0.7)}
{_number("weight", 1, 0.8)}
{_number("response", 0, 0).replace("init_mean = 0", "init_mean = 1")}
{_gene("enabled", default=True, mutate_rate=0.01, rate_to_true_add=0, rate_to_false_add=0)}
{_gene("compatibility", disjoint_coefficient=1, weight_coefficient=0.5)}
{_gene("conn", add_prob=0.5, delete_prob=0.5)}
{_gene("node", add_prob=0.2, delete_prob=0.2)}
single_structural_mutation = False
structural_mutation_surer = default
[DefaultSpeciesSet]
compatibility_threshold = 3.0
[DefaultStagnation]
species_fitness_func = max
max_stagnation = 20
species_elitism = 2
[DefaultReproduction]
elitism = 2
survival_threshold = 0.2
min_species_size = 1
"""


def run_course(networks, course):
    """Only a living dino on the ground is asked, which is cheapest for neat-python."""
    herd, senses = Herd(course, len(networks)), course.senses(course.world.senses).tolist()
    physics, (bottoms, tops) = course.physics, course.walls.tolist()
    altitudes, bodies, moves = physics.altitudes.tolist(), physics.bodies.tolist(), physics.moves.tolist()
    for dino, network in enumerate(networks):
        phases, phase = [0], 0
        for step in range(course.length):
            action = RUNNING
            if not altitudes[phase]:
                says = network.activate(senses[step])
                if says[JUMP] > 0:
                    action = HIGH_JUMP if says[HOLD] > 0 else SHORT_JUMP
                elif len(says) > DUCK and says[DUCK] > 0:
                    action = DUCKING
            phases.append(phase := moves[action][phase])
            if (
                tops[step + 1]
                and clearance(altitudes[phase], bodies[phase], bottoms[step + 1], tops[step + 1]) < 0
            ):
                herd.ends[dino] = step + 1
                herd.living -= 1
                break
        herd.phases[: len(phases), dino] = phases
    herd.time = min(herd.ends.max(), course.length)
    return herd, int(np.minimum(herd.ends, herd.time).sum())


class Neat:
    def __init__(self, dinos, seed, world=DESERT):
        random.seed(seed)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "neat.ini"
            file.write_text(_CONFIG.format(dinos=dinos, world=world))
            parts = (
                neat.DefaultGenome,
                neat.DefaultReproduction,
                neat.DefaultSpeciesSet,
                neat.DefaultStagnation,
            )
            self._population = neat.Population(neat.Config(*parts, str(file)))
        self.dino_steps = self.seconds = 0

    def generation(self, course):
        """Run and breed once. Returns the fittest network."""
        best = []

        def evaluate(genomes, config):
            networks = [neat.nn.FeedForwardNetwork.create(genome, config) for _key, genome in genomes]
            herd, steps = run_course(networks, course)
            self.dino_steps += steps
            fitness = herd.fitness()
            for (_key, genome), value in zip(genomes, fitness.tolist(), strict=True):
                genome.fitness = value
            best.append(networks[fitness.argmax()])

        start = time.thread_time()
        self._population.run(evaluate, 1)
        self.seconds += time.thread_time() - start
        return best[0]
