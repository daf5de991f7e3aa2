"""Every speed figure beside its peer or its budget, from one run."""

from tests.benchmarks import dino, peers, rooms

peers.main()
dino.peer(range(700, 710))
rooms.main()
