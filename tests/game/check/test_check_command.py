import json
import subprocess
import sys

import pytest

from game.check.kinds import kind_of_content
from game.cli import main
from game.resources import LEVELS
from game.storage.levels import parse_toml


@pytest.fixture
def check(tmp_path, capsys):
    def check(text, name="mine.toml"):
        file = tmp_path / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        status = main(["check", str(file), "--json"])
        result = json.loads(capsys.readouterr().out)
        assert status == bool(result["problems"]) and all(p["file"] == str(file) for p in result["problems"])
        return {problem["field"]: problem["cause"] for problem in result["problems"]}

    return check


def changed(name, *replacements):
    text = (LEVELS / f"{name}.toml").read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def test_every_shipped_file_is_counted_and_sound_and_pygame_stays_out():
    code = "import sys, game.cli; sys.exit(game.cli.main(['check', '--json']) or 'pygame' in sys.modules)"
    result = json.loads(
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, timeout=120).stdout
    )
    assert result.pop("problems") == [] and result["lessons"] == 40
    assert sum(result.values()) == len(list(LEVELS.rglob("*.toml")))


@pytest.mark.parametrize(
    ("key", "old", "new", "field", "cause"),
    [
        ("1.5", "within = 4", "within = 2", "tasks[1].within", "best leaves an error of 3"),
        ("1.5", "within = 4", "within = 40", "tasks[1].within", "solved from the start"),
        ("1.5", "step = 1", "step = 2", "tasks[1].within", "No setting"),
        ("1.5", "low = 5", "low = 11", "tasks[1].within", "No setting"),
        ("1.5", "low = 5", "low = 16", "tasks[1].change[1]", "starts at 15"),
        ("1.5", "step = 1, low = 5", "step = 0.01, low = -900", "tasks[1].change", "is the most"),
        ("1.5", 'from = "orchard"', 'from = "bias"', "tasks[1].change[1].from", "has no bias"),
        ("1.5", "within = 4", "within = nan", "tasks[1].within", "0 or more"),
        ("1.2", "weights = [4]", "weights = [4.001]", "tasks[1]", "two decimals"),
        ("1.2", "weights = [4]", "weights = [4, 1]", "layers[1][1].weights", "1, not 2"),
        ("1.2", "inputs = [3]", "inputs = []", "rounds[2].inputs", "1, not 0"),
        ("1.2", 'errors = ["ride"]', 'errors = ["route"]', "tasks[1].errors[1]", "No middle or output node"),
        ("1.2", 'errors = ["ride"]', "", "tasks[1]", "asks nothing"),
        ("1.2", 'kind = "predict"', 'kind = "guess"', "tasks[1].kind", "Choose from: watch, predict"),
        ("5.4", 'pace = "layer"', 'pace = "Layer"', "tasks[1].pace", "Did you mean “layer”"),
        ("1.5", "within = 4", 'within = "4"', "tasks[1].within", "without quotes"),
        ("2.6", 'name = "vans"', 'name = "cars"', "layers[1][2].name", "taken"),
        ("2.9", "goal = 5", "goal = 4.5", "tasks[2].goal", "whole steps"),
        ("6.2", "rounds = [1]", "rounds = [5]", "tasks[1].rounds[1]", "no round 5"),
        ("6.3", "rate = 0.1", "", "tasks[1].rate", "need a learning rate"),
        ("6.4", "rate = 0.2\n", "rate = 900\n", "tasks[2]", "too large"),
        ("6.5", "rate = 0.004", "rate = 1", "tasks[1].rate", "grow"),
        ("6.5", "within = 0.3", "within = 0.001", "tasks[1].within", "300 repeats"),
    ],
)
def test_a_lessons_problem_is_named(check, key, old, new, field, cause):
    assert cause in check(changed(f"lessons/{key}", (old, new)))[field]


def test_all_of_a_loose_files_mistakes_are_reported_for_the_kind_that_was_meant(check):
    slips = ("story", "storey"), ("weights = [2]", 'weights = ["two"]'), ("within =", "withn =")
    problems = check(changed("lessons/3.5", *slips))
    assert set(problems) == {
        "storey",
        "story",
        "layers[1][1].weights[1]",
        "tasks[1].withn",
        "tasks[1].within",
    }
    assert "Did you mean “story”" in problems["storey"]
    assert "Did you mean “shapes”" in check('title = "Mine"\nshape = []')["shape"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"zzz = 1", "no kind of level"),
        (b"a = [", "not valid TOML"),
        (b"\xff\xfe", "UTF-8"),
        (b"#" * 1_100_000, "1 MB"),
    ],
    ids=range(4),
)
def test_a_file_that_is_no_level(check, content, cause):
    assert cause in check(content)[""]


def test_a_file_in_the_wrong_folder(check):
    assert "“lessons”, not in “patterns”" in check(changed("lessons/1.1"), "patterns/mine.toml")[""]


def test_one_broken_file_does_not_stop_a_folder(tmp_path, capsys):
    (tmp_path / "a.toml").write_text("= 1")
    (tmp_path / "b.toml").write_text(changed("lessons/1.1"), encoding="utf-8")
    assert main(["check", str(tmp_path)]) == 1
    problem, summary = capsys.readouterr().out.splitlines()
    assert "a.toml: this is not valid TOML" in problem
    assert summary == "Checked 2 files. (lessons: 1) Found 1 problem."


def test_a_missing_path_or_an_empty_folder_is_an_error(tmp_path, capsys):
    assert main(["check", str(tmp_path / "nowhere")]) == main(["check", str(tmp_path)]) == 2
    assert "no .toml files" in capsys.readouterr().err


def test_each_shipped_file_is_known_by_its_fields_alone():
    for path in LEVELS.rglob("*.toml"):
        assert kind_of_content(parse_toml(path)).folder == path.parent.name, path


def test_a_lab_preset_needs_its_table_beside_it(check):
    assert "missing.csv" in check('title = "Mine"\nfile = "missing.csv"')[""]
