import gc
import os
import sys
from pathlib import Path

from game.cli import prepare_environment

# Tests start the program dozens of times. With no bytecode kept, each start would compile numpy anew.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    sys.dont_write_bytecode, sys.pycache_prefix = False, str(Path(__file__).parents[1] / ".bytecode_cache")
    os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"
prepare_environment()

import pytest  # noqa: E402
from hypothesis import settings  # noqa: E402

from game.text.language import use_keys, use_language  # noqa: E402
from tests.fence import fenced_in  # noqa: E402

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="module")
def quick_garbage_collection():
    """A resize and an exhibit's reset collect garbage. That need not look through pytest and scikit-learn."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the real user's saves."""
    monkeypatch.setenv("NEURON_PARK_DATA", str(tmp_path / "data"))
    with fenced_in(tmp_path):
        yield tmp_path / "data"


@pytest.fixture(autouse=True)
def english():
    use_language("en")
    use_keys(True)
