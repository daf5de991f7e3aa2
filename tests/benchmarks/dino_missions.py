"""Whether the missions' choices matter. Name missions by their files' names to play only those.

Seeds are new on each run, unless `--seed N` is given.
"""

import argparse
import secrets

from game.rooms.dino.model.journey.missions import missions
from tests.game.rooms.dino.players import OPENING, play


def measure(names, seeds):
    enough, counts, longest = 0.9 * len(seeds), [0, 0, 0, 0], 0
    for name in names:
        mission, rows = missions().levels[name], []
        for approach in (mission.solution, OPENING, *mission.traps):
            runs = [play(mission, approach, seed) for seed in seeds]
            rows.append([attempt.stars for attempt, _waited in runs])
            longest = max(longest, *(waited for _attempt, waited in runs))
        solution, opening, *traps = rows
        met = (
            solution.count(3) >= enough,
            opening.count(0) >= enough,
            sum(t.count(0) >= enough for t in traps),
        )
        counts = [count + new for count, new in zip(counts, (*met, len(traps)), strict=True)]
        written = ["".join(map(str, row)) for row in rows]
        print(
            f"{name:<16} solution {written[0]}  opening {written[1]}  traps {' '.join(written[2:])}",
            flush=True,
        )
    print(f"On 9 seeds of 10: the solution earns three stars in {counts[0]} of {len(names)} missions,")
    print(f"the opening earns none in {counts[1]}, and {counts[2]} of {counts[3]} other traps earn none.")
    print(f"The longest wait with nothing to do is {longest:.0f} s.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(missions().levels))
    parser.add_argument("--seed", type=int, default=secrets.randbits(24))
    parser.add_argument("--seeds", type=int, default=10, help="how many")
    options = parser.parse_args()
    print(f"seeds {options.seed} to {options.seed + options.seeds - 1}", *missions().problems, sep="\n")
    measure(options.names, range(options.seed, options.seed + options.seeds))
