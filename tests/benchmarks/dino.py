"""The dino trainer against its targets.

Name parts to run only those: learning, worlds, three-ways, speed, peer, commands, and in a window
frames (the Play screens), inside, attract, taps and rest.
Seeds are new on each run, unless `--seed N` is given.
"""

import argparse
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from statistics import fmean, median

import numpy as np

from game.resources import LEVELS
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.exam import EXAM_OBSTACLES, cleared, exam_scores
from game.rooms.dino.model.imitation import Teacher
from game.rooms.dino.model.levels import levels_of
from game.rooms.dino.model.runner import Pilot
from game.rooms.dino.model.saving import SavedDino
from game.rooms.dino.model.settings import METHOD, DinoSettings
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.model.worlds import WORLDS
from game.scheduler import STEPS_PER_SECOND
from tests.benchmarks import dino_screens, frames
from tests.benchmarks.dino_neat import Neat, run_course
from tests.game.rooms.dino.test_dino_three_ways import claim_holds

TOP = levels_of()[9]
MOST_GENERATIONS = 60
PARTS = (
    "learning",
    "worlds",
    "three-ways",
    "speed",
    "peer",
    "commands",
    "frames",
    "inside",
    "attract",
    "taps",
    "rest",
)


def trainer(seed, teacher=None, **settings):
    steering = teacher and Teacher(Pilot(teacher.brain, teacher.mask), np.random.default_rng(seed))
    model = DinoTrainer(seed, SavedDino(DinoSettings(**settings)), steering)
    if "level" in settings:
        model.change(level=settings["level"])
    return model


def run(model, seconds):
    for _ in range(seconds * STEPS_PER_SECOND):
        model.step()


def passed(model, seed, world="desert"):
    dino = model.dino
    return sum(score.passed for score in exam_scores(dino.brain, dino.mask, levels_of(world)[9], 100, seed))


def tally(name, results, good):
    print(f"{name:<62} {sum(map(good, results)):>2} of {len(results)}   {results}", flush=True)


def learning(seeds):
    teachers = []
    for method in ("evolution", "reward"):
        first, minute, exams = [], [], []
        for seed in seeds:
            model = trainer(seed, method=method)
            steps = 0
            while model.method.halted_at is None and steps < 3600:
                model.step()
                steps += 1
            first.append(model.method.best)
            for _ in range(3600 - steps):
                model.step()
            course = Course(levels_of()[0], 20, np.random.default_rng(seed))
            minute.append(cleared(model.dino.brain, model.dino.mask, course))
            run(model, 840)
            exams.append(passed(model, seed))
            teachers.append(model.dino)
        tally(f"{method}: the first run clears under 10 cacti", first, lambda count: count < 10)
        tally(f"{method}: 20 in a row at level 1 after 60 s", minute, lambda count: count == 20)
        tally(f"{method}: a master after 900 s", exams, lambda count: count >= 90)
    copied, hundred, exams = [], [], []
    # Half of the teachers were raised by evolution and half by reward.
    for seed, teacher in zip(seeds, teachers[::2], strict=True):
        model, steps = trainer(seed, teacher, method="imitation"), 0
        for jumps, note in ((10, copied), (100, hundred)):
            while model.method.jumps <= jumps:
                model.step()
                steps += 1
            note.append(model.method.best if note is copied else passed(model, seed))
        for _ in range(300 * STEPS_PER_SECOND - steps):
            model.step()
        exams.append(passed(model, seed))
    tally("imitation: the ghost clears 3 in a row within 10 jumps", copied, lambda count: count >= 3)
    tally("imitation: a master after 100 jumps", hundred, lambda count: count >= 90)
    tally("imitation: a master after 300 s", exams, lambda count: count >= 90)


def worlds(seeds, names, methods):
    """Each method from a new brain, judged once, at the end. Half of the teachers come from each method."""
    desert = []
    for seed in seeds:
        desert.append(trainer(seed, method=("evolution", "reward")[seed % 2]))
        run(desert[-1], 400)
    for world in names:
        exams = [passed(model, seed, world) for seed, model in zip(seeds, desert, strict=True)]
        tally(f"{world}: a desert master passes under 10", exams, lambda count: count < 10)
        masters = {}
        for method, seconds in (("evolution", 1800), ("reward", 600), ("imitation", 600)):
            if method not in methods:
                continue
            exams = []
            for seed in seeds:
                teachers = masters.get(("evolution", "reward")[seed % 2]) or masters.get("reward")
                teacher = teachers[seed % len(teachers)] if method == "imitation" else None
                model = trainer(seed, teacher, method=method, world=world)
                run(model, seconds)
                exams.append(passed(model, seed, world))
                if exams[-1] >= 90:
                    masters.setdefault(method, []).append(model.dino)
            tally(f"{world}, {method}: a master after {seconds} s", exams, lambda count: count >= 90)


def our_generation(model):
    """Returns the living herd's dino-steps. The champion's exams take time, but are not counted."""
    evolution, herd = model.method, model.method.herd
    while evolution.herd is herd:
        model.step()
    return int(np.minimum(herd.ends, herd.time).sum())


def first_pass(generation, passes):
    return next((count for count in range(1, MOST_GENERATIONS) if passes(generation())), MOST_GENERATIONS)


def speed(seeds):
    rng = np.random.default_rng(seeds[0])
    for world in ("desert", "canyon"):
        totals = np.zeros((2, 2))
        # One run of ours lasts a tenth of a second, which is too short to time steadily.
        for seed in seeds[:5]:
            model = trainer(seed, dinos=200, level=10, climbs=False, world=world)
            theirs, count = Neat(200, seed, WORLDS[world]), len(model.method.course.obstacles)
            start = time.thread_time()
            totals[0] += sum(our_generation(model) for _ in range(20)), time.thread_time() - start
            for _ in range(20):
                theirs.generation(Course(levels_of(world)[9], count, rng))
            totals[1] += theirs.dino_steps, theirs.seconds
        ours, rate = totals[:, 0] / totals[:, 1]
        print(f"{world}, dino-steps a second: ours {ours:,.0f}, neat-python {rate:,.0f} = {ours / rate:.1f}×")


def peer(seeds):
    rng = np.random.default_rng(seeds[0])
    cacti = len(trainer(0, level=10).method.course.obstacles)

    def exam():
        return Course(TOP, EXAM_OBSTACLES, rng)

    def ours_to_pass(seed, **settings):
        model = trainer(seed, **settings)
        dino = model.dino
        return first_pass(
            lambda: our_generation(model), lambda _: cleared(dino.brain, dino.mask, exam()) == EXAM_OBSTACLES
        )

    def theirs_to_pass(seed):
        population = Neat(50, seed)
        return first_pass(
            lambda: population.generation(Course(TOP, cacti, rng)),
            lambda best: run_course([best], exam())[0].living,
        )

    # Generation counts scatter widely, so this takes three times the seeds.
    seeds = range(seeds[0], seeds[0] + 3 * len(seeds))
    for name, counts in {
        "ours, at level 10 throughout": [ours_to_pass(seed, level=10, climbs=False) for seed in seeds],
        "ours, climbing from level 1": [ours_to_pass(seed) for seed in seeds],
        "neat-python, at level 10 throughout": [theirs_to_pass(seed) for seed in seeds],
    }.items():
        print(
            f"generations to pass level 10, {name:<36} median {median(counts):4}, mean {fmean(counts):4.1f}"
        )


def commands(seed):
    """Processor seconds of whole programs, start-up included."""

    def seconds(*words):
        before = os.times()
        command = [sys.executable, "-m", "game", *map(str, words), f"--seed={seed}"]
        subprocess.run(command, check=True, capture_output=True)
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system

    def tournament(count):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(count):
                shutil.copy(master, f"{folder}/{number}.json")
            return seconds("tournament", folder)

    master, practice = LEVELS / "missions" / "dinos" / "desert.json", partial(seconds, "practice", "--method")
    jobs = {
        "practice by evolution, game seconds": (900, partial(practice, "evolution", "--seconds")),
        "practice by reward, game seconds": (900, partial(practice, "reward", "--seconds")),
        "practice by imitation, game seconds": (
            300,
            partial(practice, "imitation", "--teacher", master, "--seconds"),
        ),
        "exam, courses": (100, partial(seconds, "exam", master, "--courses")),
        "tournament, dinos": (30, tournament),
    }
    for name, (size, job) in jobs.items():
        usual, tenfold = job(size), job(10 * size)
        print(
            f"{name}: {size:,} in {usual:.2f} s, {10 * size:,} in {tenfold:.2f} s = {tenfold / usual:.1f}×",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--seed", type=int, default=secrets.randbits(24))
    parser.add_argument("--seeds", type=int, default=10, help="how many")
    parser.add_argument(
        "--busy", action="store_true", help="time frames by processor time, on a busy machine"
    )
    parser.add_argument("--worlds", nargs="+", default=list(WORLDS)[1:], help="for the part `worlds`")
    parser.add_argument(
        "--methods", nargs="+", default=list(METHOD.options), help="likewise; imitation needs reward"
    )
    options = parser.parse_args()
    chosen_seeds = range(options.seed, options.seed + options.seeds)
    print(f"seeds {chosen_seeds[0]} to {chosen_seeds[-1]}")
    if "learning" in options.parts:
        learning(chosen_seeds)
    if "worlds" in options.parts:
        worlds(chosen_seeds, options.worlds, options.methods)
    if "three-ways" in options.parts:
        tally("three ways to learn: the claim holds", list(map(claim_holds, chosen_seeds)), bool)
    if "speed" in options.parts:
        speed(chosen_seeds)
    if "peer" in options.parts:
        peer(chosen_seeds)
    if "commands" in options.parts:
        commands(options.seed)
    clock = time.thread_time if options.busy else time.perf_counter
    in_a_window = {
        "frames": partial(dino_screens.play_frames, clock),
        "inside": partial(dino_screens.inside_frames, clock),
        "attract": partial(dino_screens.attract_frames, clock),
        "taps": partial(dino_screens.taps, clock),
        "rest": dino_screens.rest,
    }
    if chosen := [in_a_window[name] for name in options.parts if name in in_a_window]:
        with frames.display():
            for part in chosen:
                part()
