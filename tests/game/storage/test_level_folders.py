import pytest

from game.common.model.plane.patterns import Pattern
from game.errors import UserError
from game.storage import levels
from game.storage.levels import Catalog

DISC = 'title = "{}"\nshapes = [{{ kind = "disc", class = 1, radius = 1 }}]\n'


def put(root, name, text):
    (root / "patterns").mkdir(parents=True, exist_ok=True)
    (root / "patterns" / name).write_text(text)


def test_own_and_extra_folders_join_the_shelf_and_a_broken_file_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(levels, "_extra_levels", None)
    put(levels.own_levels(), "Mine.TOML", DISC.format("Mine"))
    put(levels.own_levels(), "._Mine.toml", "\0")
    put(levels.own_levels(), "broken.toml", "title =")
    put(tmp_path / "museum", "xor.toml", DISC.format("Museum"))
    levels.use_extra_levels(tmp_path / "museum")
    catalog = Catalog.load("patterns", Pattern)
    assert catalog.find("mine").title == "Mine" and catalog.find("xor").title == "Museum"
    assert "spiral" in catalog.levels
    assert [problem.split(":")[0] for problem in catalog.problems] == ["broken.toml"]


def test_an_unknown_name_with_a_full_stop_lists_the_names():
    with pytest.raises(UserError, match=r"one of: .*spiral"):
        Catalog.load("patterns", Pattern).find("9.9")
