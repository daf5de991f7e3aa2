"""A million random events, half in an ordinary window and half in an exhibit. Any exception ends the run.

Arguments: the number of events, and a first seed.
"""

import logging
import sys
from collections import Counter

import pygame

from game.exhibit.app import ExhibitApp
from game.shell.app import App
from game.shell.config import Config
from game.shell.window import start_unseen
from tests.monkey import Monkey

EVENTS_A_RUN = 5000


class Loud(logging.Handler):
    def emit(self, record):
        if record.exc_info:
            raise SystemExit(self.format(record))


def main(events=1_000_000, first_seed=0):
    start_unseen()
    logging.getLogger().addHandler(Loud())
    frames, sent = Counter(), 0
    for seed in range(int(first_seed), int(first_seed) + int(events) // EVENTS_A_RUN):
        print(f"seed {seed}: {sent:,} events", end="\r", flush=True)
        surface, config = (
            pygame.Surface((720, 1280) if seed % 5 == 4 else (1024, 640)),
            Config(pin="73915286", idle_seconds=2, countdown_seconds=1),
        )
        app = ExhibitApp(surface, seed, config) if seed % 2 else App(surface, seed)
        starts = [(info.name, None) for info in app.offered] + [
            ("playground", "paint"),
            ("playground", "challenges"),
            *(("doodles", name) for name in ("sky", "digits", "three-drawings", "fool-it", "lucky-line")),
        ]
        room, opens = starts[seed // 2 % len(starts)]
        app.go(room)
        app.prefer(inside=seed % 3 == 0)
        monkey = Monkey(app, seed, opens=opens)
        monkey.run(EVENTS_A_RUN)
        assert getattr(app, "exit_status", None) is None
        frames, sent = frames + monkey.frames_in, sent + monkey.sent
    print(f"{sent:,} events and no exception. Frames in each room: {dict(frames)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
