"""Anonymous counts: how many visits each day had, and how many of them entered each room."""

import csv
import sys
from argparse import ArgumentParser, Namespace
from datetime import date

from game.exhibit.logs import log
from game.storage.progress import Progress

ALL = "all"


class Visits:
    def __init__(self) -> None:
        self._counts = Progress("visits", on_disk=True, warn=log.warning)
        self._counted: set[str] = set()

    def count(self, room: str) -> None:
        """Once a visit for each room."""
        for name in {ALL, room} - self._counted:
            key = f"{date.today()} {name}"
            self._counts.record(key, self._counts.score(key) + 1)
        self._counted |= {ALL, room}

    def end_visit(self) -> None:
        self._counted.clear()

    def by_day(self) -> dict[str, dict[str, int]]:
        """Oldest day first."""
        days: dict[str, dict[str, int]] = {}
        for key, count in sorted(self._counts.scores.items()):
            day, _space, room = key.partition(" ")
            days.setdefault(day, {})[room] = count
        return days


def arguments(parser: ArgumentParser) -> None:
    """`neuron-park visits` takes none, and prints the counts as CSV."""


def run(options: Namespace) -> None:
    rows = [(day, room, count) for day, rooms in Visits().by_day().items() for room, count in rooms.items()]
    csv.writer(sys.stdout, lineterminator="\n").writerows([("day", "room", "visits"), *rows])
