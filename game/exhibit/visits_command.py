"""`neuron-park visits`: the counts as CSV."""

import csv
import sys
from argparse import ArgumentParser, Namespace

from game.exhibit.visits import Visits


def arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(options: Namespace) -> None:
    rows = [(day, room, count) for day, rooms in Visits().by_day().items() for room, count in rooms.items()]
    csv.writer(sys.stdout, lineterminator="\n").writerows([("day", "room", "visits"), *rows])
