"""Anonymous counts: how many visits each day had, how many entered each room, and how long they lasted."""

import csv
import statistics
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from datetime import date

from game.storage.logs import log
from game.storage.progress import Progress

ALL = "all"
# Lengths are kept for this many days on which somebody came.
DAYS = 7


def _by_day(counts: Progress) -> dict[str, dict[str, int]]:
    days: dict[str, dict[str, int]] = {}
    for key, count in sorted(counts.scores.items()):
        day, _space, what = key.partition(" ")
        days.setdefault(day, {})[what] = count
    return days


class Visits:
    def __init__(self) -> None:
        self._counts = Progress("visits", on_disk=True, warn=log.warning)
        self._lengths = Progress("visit lengths", on_disk=True, warn=log.warning)
        self._counted: set[str] = set()

    def count(self, room: str) -> None:
        """Once a visit for each room."""
        for name in {ALL, room} - self._counted:
            key = f"{date.today()} {name}"
            self._counts.record(key, self._counts.score(key) + 1)
        self._counted |= {ALL, room}

    def end_visit(self, seconds: float) -> None:
        """`seconds` run from its first touch to its last. A visit that entered no room does not count."""
        if self._counted:
            key, lengths = f"{date.today()} {round(seconds)}", self._lengths
            lengths.record(key, lengths.score(key) + 1)
            if len(days := sorted(_by_day(lengths))) > DAYS:
                lengths.keep(lambda name: name >= days[-DAYS])
        self._counted.clear()

    def median_seconds(self, day: str | None = None) -> float | None:
        """Of one day, or of all that are kept."""
        lengths: Counter[int] = Counter()
        for each, counts in _by_day(self._lengths).items():
            if day in (None, each):
                lengths.update(
                    {int(seconds): count for seconds, count in counts.items() if seconds.isdecimal()}
                )
        return statistics.median(lengths.elements()) if lengths.total() else None

    def by_day(self) -> dict[str, dict[str, int]]:
        """Oldest day first."""
        return _by_day(self._counts)


def arguments(parser: ArgumentParser) -> None:
    """`neuron-park visits` takes none, and prints the counts as CSV."""


def run(options: Namespace) -> None:
    rows = [(day, room, count) for day, rooms in Visits().by_day().items() for room, count in rooms.items()]
    csv.writer(sys.stdout, lineterminator="\n").writerows([("day", "room", "visits"), *rows])
