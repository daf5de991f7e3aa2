"""Rotating logs in the data folder. Where they cannot be written, messages go to stderr alone."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from game.storage.folders import data_folder

LARGEST_LOG, OLDER_LOGS = 500_000, 3

log = logging.getLogger("neuron-park")


def start_logging(name: str) -> None:
    """Each process has a file of its own, since two cannot share the rotating."""
    # A full disk must not turn every message into a second error.
    logging.raiseExceptions = False
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    handlers[0].setLevel(logging.WARNING)
    with suppress(OSError):
        folder = data_folder() / "logs"
        folder.mkdir(parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(folder / f"{name}.log", "a", LARGEST_LOG, OLDER_LOGS, "utf-8"))
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", handlers=handlers, force=True)
