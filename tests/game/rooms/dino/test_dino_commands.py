import json
import os
import subprocess
import sys

import pytest

from game.cli import main
from game.rooms.dino.model.saving import DINOS, SavedDino
from game.rooms.dino.model.settings import DinoSettings
from tests.game.rooms.dino.raising import master

# Windows words these causes in its own way.
POSIX = os.name == "posix"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    DINOS.write(tmp_path / "master.json", master("reward"))
    DINOS.write(tmp_path / "bare.json", SavedDino(DinoSettings(method="reward", hidden=(8, 4))))
    content = json.loads((tmp_path / "master.json").read_text())
    content["content"]["brain"]["weights"].pop()
    (tmp_path / "short.json").write_text(json.dumps(content))


def result(capsys, words):
    assert main([*words.split(), "--json"]) == 0
    printed = capsys.readouterr()
    assert not printed.err
    return json.loads(printed.out)


def test_a_student_of_a_saved_teacher_passes_the_exam(capsys):
    trained = result(
        capsys, "practice --method imitation --teacher master.json --seconds 300 --seed 4 --save s.json"
    )
    assert trained["level"] == 10 and trained["jumps"] > 100
    exam = result(capsys, "exam s.json --seed 1")
    assert exam["courses"] == 100 and exam["passed"] >= 90


def test_an_untrained_dino_fails_and_a_seed_repeats(capsys, tmp_path):
    result(capsys, "practice --seconds 0 --seed 1 --save new.json")
    assert result(capsys, "exam new.json --level 1 --courses 10")["passed"] == 0
    for name in ("a", "b"):
        result(capsys, f"practice --method evolution --seconds 20.5 --seed 8 --save {name}.json")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_settings_without_a_brain_train_on_and_save_back(capsys, tmp_path):
    assert result(capsys, "practice --from bare.json --seconds 20 --save bare.json")["method"] == "reward"
    saved = DINOS.read(tmp_path / "bare.json")
    assert saved.settings.hidden == (8, 4) and saved.brain


def test_a_save_is_found_by_its_name(capsys):
    DINOS.write(DINOS.path_for("Rex"), master("reward"))
    assert main(["exam", "rex", "--courses", "5"]) == 0
    assert "passed 5 of 5" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("practice --method imitation --seconds 5", "--teacher"),
        ("practice --teacher master.json --seconds 5", "goes with"),
        ("practice --method imitation --teacher bare.json --seconds 5", "without its brain"),
        ("practice --seconds nan", "--seconds takes"),
        ("practice --seconds 1e12", "--seconds takes"),
        ("practice --seconds 9000 --save master.json", "--overwrite"),
        ("practice --seconds 9000 --save .", "folder"),
        ("practice --seconds 9000 --save master.json/in.json", "not a folder"),
        ("practice --seconds 1 --world mars", "canyon"),
        ("tournament nowhere", "nowhere: " + "No such file" * POSIX),
        ("tournament master.json", "master.json: " + "Not a directory" * POSIX),
        ("exam missing.json", "missing.json: " + "No such file" * POSIX),
        ("exam short.json", "needs 56 weights"),
        ("exam master.json --level 11", "--level takes"),
        ("exam master.json --courses 0", "--courses takes"),
    ],
)
def test_mistakes_get_one_line_that_names_the_cause(capsys, words, cause):
    assert main(words.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_master_carried_into_the_canyon_fails_there_and_is_still_a_master(capsys):
    carried = result(capsys, "practice --from master.json --world canyon --seconds 0 --save c.json")
    assert (carried["world"], carried["level"]) == ("canyon", 1)
    assert result(capsys, "exam c.json --world canyon --courses 10 --seed 1")["passed"] == 0
    before, after = (result(capsys, f"exam {name}.json --courses 20 --seed 1") for name in ("master", "c"))
    assert before == after and after["passed"] >= 18


def test_a_tournament_ranks_a_folder_and_names_what_it_leaves_out(capsys, tmp_path):
    DINOS.write(tmp_path / "dino - Zo%C3%AB.json", master("reward"))
    result(capsys, "practice --seconds 0 --seed 1 --save new.json")
    outcome = result(capsys, "tournament . --seed 5")
    assert [(row["rank"], row["name"]) for row in outcome["ranking"]] == [
        (1, "Zoë"),
        (1, "master"),
        (3, "new"),
    ]
    assert [problem.split(":")[0] for problem in outcome["skipped"]] == ["bare.json", "short.json"]
    in_canyon = result(capsys, "tournament . --seed 5 --world canyon")
    assert in_canyon["ranking"][0]["cleared"] < outcome["ranking"][0]["cleared"] / 5
    (tmp_path / "empty").mkdir()
    assert main(["tournament", "empty"]) == 2 and "no trained dinos" in capsys.readouterr().err


def test_the_commands_need_no_pygame():
    code = (
        "import sys; from game.cli import main;"
        "sys.exit(main(['practice', '--seconds', '1']) or main(['exam', 'master.json', '--courses', '1'])"
        " or 'pygame' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60).returncode == 0
