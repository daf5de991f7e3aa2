"""Rotating logs in the data folder. Where they cannot be written, messages go to stderr alone."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from game.storage.folders import data_folder

LARGEST_LOG, OLDER_LOGS = 500_000, 3

log = logging.getLogger("neuron-park")


def log_file(name: str) -> Path:
    return data_folder() / "logs" / f"{name}.log"


def start_logging(name: str) -> None:
    """Each process has a file of its own, since two cannot share the rotating."""
    # A full disk must not turn every message into a second error.
    logging.raiseExceptions = False
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    handlers[0].setLevel(logging.WARNING)
    with suppress(OSError):
        log_file(name).parent.mkdir(parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(log_file(name), "a", LARGEST_LOG, OLDER_LOGS, "utf-8"))
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", handlers=handlers, force=True)
