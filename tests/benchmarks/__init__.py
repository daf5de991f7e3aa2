"""Benchmarks, run by hand: `uv run --group benchmarks python -m tests.benchmarks.NAME`."""

import os
import tempfile

from game.cli import prepare_environment

os.environ["LANGUAGE"] = "en"
prepare_environment()
_scratch = tempfile.TemporaryDirectory()
os.environ["NEURON_PARK_DATA"] = _scratch.name
os.environ["SDL_AUDIODRIVER"] = "dummy"
