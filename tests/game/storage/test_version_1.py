"""Files as version 1 of each format wrote them. They must go on opening, and are never written again."""

import json
import shutil
from pathlib import Path

from game.cli import main
from game.shell.preferences import Preferences, saved_preferences
from game.storage.progress import Progress
from tests.driver import Driver

FILES = Path(__file__).with_name("version_1")


def test_a_playground():
    learner = Driver("playground", str(FILES / "playground.json")).room.free.model.learner
    assert (learner.network.sizes, learner.whole_epochs, len(learner.dots)) == ((3, 3, 1), 150, 20)
    assert (learner.score().right, learner.score().total) == (13, 16)


def test_a_painting():
    pixels = Driver("playground", str(FILES / "painting.json")).room.paint.model.artwork.pixels
    assert (pixels[320, 320].tolist(), pixels[20, 20].tolist()) == ([236, 51, 82], [251, 247, 236])


def test_a_circuit():
    model = Driver("wiring", str(FILES / "circuit.json")).room.model
    answers = model.circuit.trace([(0, 0), (0, 1), (1, 0), (1, 1)]).outputs.round().ravel().tolist()
    assert answers == list(model.targets) == [0, 1, 1, 0]


def test_an_experiment(tmp_path, capsys):
    (tmp_path / "rows.csv").write_text("a,b\n0,0\n0,1\n1,0\n1,1\n")
    assert main(["predict", str(FILES / "experiment.json"), str(tmp_path / "rows.csv")]) == 0
    assert [line.split(",")[2] for line in capsys.readouterr().out.splitlines()[1:]] == ["0", "1", "1", "0"]


def test_an_experiment_goes_on_by_the_rules_that_it_was_read_with(capsys):
    """Its table has a counter, a series, a gap, AA beside Aa, −999 and a total. The figures are 0.1.0's."""
    assert main(["train", str(FILES / "experiment-with-gaps.json"), "--epochs", "20", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["rows"], result["rows_skipped"], result["columns_skipped"]) == (23, 2, ["day", "note"])
    assert (round(result["train_loss"], 5), round(result["test_loss"], 5)) == (0.94, 1.30168)


def test_a_dino(capsys):
    assert (
        main(["exam", str(FILES / "dino.json"), "--level", "5", "--courses", "10", "--seed", "1", "--json"])
        == 0
    )
    assert json.loads(capsys.readouterr().out)["passed"] == 10


def test_progress_and_preferences(data_folder):
    (data_folder / "progress").mkdir(parents=True)
    shutil.copy(FILES / "progress.json", data_folder / "progress" / "challenges.json")
    shutil.copy(FILES / "preferences.json", data_folder)
    assert Progress("challenges", on_disk=True).scores == {"trick": 3}
    assert saved_preferences() == Preferences("fr", "day", True)


def test_doodles():
    model = Driver("doodles", str(FILES / "doodles.json")).room.model
    assert [(kind.title, len(kind.examples)) for kind in model.kinds] == [("Sun", 2), ("", 1)]
    assert (model.guess.best.title, model.guess.is_sure) == ("Sun", True)
