import csv
import io
import json
import subprocess
import sys

import pytest

from game.cli import main
from game.resources import LEVELS
from game.rooms.lab.model.presets import shipped_presets

PENGUINS = LEVELS / "lab" / "penguins.csv"


@pytest.fixture
def command(capsys):
    def run(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


def test_json_is_the_same_for_a_seed_and_defaults_learn(command):
    first, again, other = (
        command("train", PENGUINS, "--target", "Species", "--seed", seed, "--json") for seed in (1, 1, 2)
    )
    result = json.loads(first[1])
    assert first == again != other and first[2] == ""
    assert (result["rows"], result["rows_skipped"], result["task"]) == (344, 0, "classification")
    assert result["test_accuracy"] > 0.95 and result["train_loss"] < 0.1


def test_every_option_has_its_effect(command):
    options = "--hidden 4,3 --activation relu --optimizer momentum --batch 8 --l2 0.01 "
    options += " --epochs 7 --test-share 0 --runs 3"
    result = json.loads(command("train", "cooking", *options.split(), "--seed", 1, "--json")[1])
    assert (result["parameters"], result["epochs"], result["learning_rate"], result["batch"]) == (
        31,
        7,
        0.03,
        8,
    )
    assert result["test_r2"] is result["test_loss"] is None
    losses = [run["train_loss"] for run in result["runs"]]
    assert len(set(losses)) == 3 and result["train_loss"] == min(losses)


def test_training_goes_on_from_a_save(command, tmp_path):
    command("train", "iris", "--batch", 16, "--epochs", 50, "--seed", 4, "--save", tmp_path / "half.json")
    whole = command("train", "iris", "--batch", 16, "--epochs", 100, "--seed", 4, "--json")
    assert command("train", tmp_path / "half.json", "--epochs", 50, "--json") == whole


def test_predict_matches_columns_by_name(command, tmp_path):
    command("train", "penguins", "--seed", 1, "--save", tmp_path / "net.json")
    rows = list(csv.reader(PENGUINS.read_text().splitlines()))
    (tmp_path / "new.csv").write_text("\n".join(";".join(row[:0:-1]).upper() for row in rows))
    status, out, err = command("predict", tmp_path / "net.json", tmp_path / "new.csv", "--gaps", "drop")
    said = [row["predicted species"] for row in csv.DictReader(io.StringIO(out))]
    assert (status, len(said), said.count("")) == (0, 344, 11) and err.startswith("11 rows")
    assert sum(answer == row[0] for answer, row in zip(said, rows[1:], strict=True)) > 325
    assert (
        "There is no column “island”"
        in command("predict", tmp_path / "net.json", LEVELS / "lab" / "iris.csv")[2]
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nothing", "There is no “nothing”"),
        ("none.csv", "No such file"),
        ("iris --target petals", "no column “petals”"),
        ("iris --task regression", "“setosa” is not a number"),
        ("iris --hidden 512,512", "the most is 100,000"),
        ("iris --hidden 8,-8", "like 8,8"),
        ("iris --test-share 1", "not between"),
        ("iris --learning-rate nan", "not between"),
        ("sine --until-accuracy 0.9", "needs classes"),
        ("cooking --scaling none --optimizer sgd --activation linear", "blew up"),
    ],
)
def test_an_error_is_one_line(command, arguments, cause):
    status, out, err = command("train", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_the_commands_load_no_window():
    code = "import sys; from game.rooms.lab.commands import train, predict; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=LEVELS.parent, timeout=60).returncode == 0


def test_a_teachers_preset_finds_the_table_beside_it(command, data_folder, request):
    folder = data_folder / "levels" / "lab"
    folder.mkdir(parents=True)
    (folder / "mine.toml").write_text('title = "Mine"\nfile = "iris.csv"\n')
    (folder / "iris.csv").write_text("a,b\n" + "".join(f"{k},{k / 2}\n" for k in range(20)))
    shipped_presets.cache_clear()
    request.addfinalizer(shipped_presets.cache_clear)
    assert command("check", folder / "mine.toml")[0] == 0
    assert json.loads(command("train", "mine", "--json", "--epochs", 2)[1])["rows"] == 20
    # Without a table of its own, a copy of a shipped preset uses the shipped one.
    (folder / "iris.csv").unlink()
    assert json.loads(command("train", "mine", "--json", "--epochs", 2)[1])["rows"] == 150
