"""From strokes and files to what the network is shown, and what it learns from that."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageFilter

from game.cli import main
from game.common.model.work import finish, result_of
from game.rooms.doodles.commands.pretrain import HELD_OUT, pretrain
from game.rooms.doodles.model import folders
from game.rooms.doodles.model.classifier import Classifier
from game.rooms.doodles.model.drawing import Doodle, DoodleKind, rows_of
from game.rooms.doodles.model.evaluation import answers_for
from game.rooms.doodles.model.folders import read_drawing
from game.rooms.doodles.model.guess import Guesser, find_clues
from game.rooms.doodles.model.networks import FOLDER, eye_weights, practised_eyes
from game.rooms.doodles.model.sets import shipped_sets
from game.rooms.doodles.model.shelves import shelf
from nn import predict
from tests.doodlers import picture_of, strokes_of, write_folder


def likeness(first, second):
    codes = predict(practised_eyes(), rows_of([first, second]))
    return codes[0] @ codes[1] / np.prod(np.linalg.norm(codes, axis=1))


def trained(kinds, eyes="practised"):
    classifier = Classifier(eyes, kinds, (4, 0))
    finish(classifier.work)
    return classifier


def accuracy(classifier):
    return result_of(answers_for(classifier, [kind.tests for kind in classifier.kinds])).accuracy


def test_size_and_place_on_the_pad_change_nothing():
    large, small = (Doodle(tuple(strokes_of("cat", 1, *how))) for how in ((1,), (0.15, (0.8, 0.2))))
    np.testing.assert_array_equal(large.pixels, small.pixels)
    np.testing.assert_array_equal(Doodle((*small.strokes, np.array([[0.1, 0.9]]))).pixels, small.pixels)


def photo(strokes):
    """Grey pencil under a lamp, with noise, a speck of dirt and the shadow of a hand."""
    grey = np.array(
        picture_of(strokes, (900, 600), 5, 110, 255, "L").filter(ImageFilter.GaussianBlur(1)), float
    )
    grey[570:574, 860:864] = 60
    grey[200:, 300:] *= 0.6
    lit = grey * np.linspace(0.55, 0.95, 900) + np.random.default_rng(0).normal(0, 4, grey.shape)
    return Image.fromarray(lit.clip(0, 255).astype(np.uint8))


def signed(strokes):
    name = [np.array([(1.3 + 0.02 * k, 0.93 + 0.04 * (k % 2)) for k in range(8)])]
    return picture_of([stroke / 2 for stroke in strokes] + name, (1500, 1000), 4)


LOOKS = {
    "signed.png": signed,
    "tiny.png": lambda s: picture_of(s, (400, 400), 14).resize((32, 32)),
    "hairline.png": lambda s: picture_of(s, (2400, 1500), 2),
    "marker.png": lambda s: picture_of(s, (300, 300), 18),
    "chalk.jpg": lambda s: picture_of(s, ink="white", paper="darkgreen"),
    "yellow.png": lambda s: picture_of(s, ink="yellow"),
    "on nothing.png": lambda s: picture_of(s, paper=(0, 0, 0, 0), mode="RGBA"),
    "white on nothing.png": lambda s: picture_of(s, ink="white", paper=(255, 255, 255, 0), mode="RGBA"),
    "one bit.png": lambda s: picture_of(s).convert("1"),
    "float.tif": lambda s: Image.fromarray(np.array(picture_of(s, mode="L"), np.float32) / 255),
    "16 bits.png": lambda s: Image.fromarray(np.array(picture_of(s, mode="L"), np.uint16) * 257),
    "photo.JPEG": photo,
}


@pytest.mark.parametrize("name", LOOKS)
def test_a_picture_looks_to_it_like_the_same_drawing_on_the_pad(name, tmp_path):
    strokes = strokes_of("house", 2)
    LOOKS[name](strokes).save(tmp_path / name)
    drawing = read_drawing(tmp_path / name)
    assert (
        likeness(drawing, Doodle(tuple(strokes)))
        > 0.85
        > likeness(drawing, Doodle(tuple(strokes_of("cat", 2))))
    )


def test_practice_matters():
    kinds = shipped_sets().levels["cat-house-fish"].made()
    kinds = [replace(kind, examples=kind.examples[:1]) for kind in kinds]
    assert accuracy(trained(kinds)) > 0.85 > accuracy(trained(kinds, "small"))


def test_one_drawing_corrects_a_mistake_even_among_many():
    odd = Doodle(tuple(strokes_of("house", 3)))
    kinds = [DoodleKind(0, "", shelf("1")[:100]), DoodleKind(1, "", shelf("0")[:100])]
    assert Guesser(trained(kinds)).read(rows_of([odd])).best.number == 1
    kinds[0] = replace(kinds[0], examples=(*kinds[0].examples, odd))
    guess = Guesser(trained(kinds)).read(rows_of([odd]))
    assert guess.best.number == 0 and guess.is_clear


def test_the_clues_lie_where_the_kinds_differ():
    def face(seed, bend):
        rng, across = np.random.default_rng(seed), np.linspace(-1, 1, 9)
        head, *_ears, left, right = strokes_of("mouse", seed)[:5]
        mouth = np.c_[0.5 + 0.12 * across, 0.62 + bend * (across**2 - 0.5)] + rng.normal(0, 0.005, 2)
        return Doodle((head, left, right, mouth))

    classifier = trained(
        [DoodleKind(k, "", tuple(face(s, bend) for s in range(4))) for k, bend in enumerate((0.08, -0.08))]
    )
    clues = result_of(find_clues(classifier, face(9, 0.08)))
    row, column = np.unravel_index(clues.argmax(), clues.shape)
    assert 17 <= row <= 27 and 8 <= column <= 24


def test_the_eyes_never_practise_on_the_held_out_categories():
    def eyes(held_out):
        drawn = {
            name: np.array([shelf(k)[0].pixels.reshape(32, 32) / 255]) for name, k in (("a", "1"), ("b", "2"))
        }
        return eye_weights(pretrain({**drawn, **dict.fromkeys(HELD_OUT, held_out)}, epochs=2))

    np.testing.assert_array_equal(eyes(np.eye(28)[None]), eyes(np.ones((3, 28, 28))))
    assert sum(path.stat().st_size for path in FOLDER.rglob("*.*")) < 3_000_000


# The command line


def run(capsys, *arguments):
    status = main(list(map(str, arguments)))
    return status, *capsys.readouterr()


def test_a_folder_is_learned_saved_and_asked(tmp_path, capsys):
    folder, save = write_folder(tmp_path / "kinds"), tmp_path / "m.json"
    (folder / "fish").rename(folder / "=fish")
    (folder / "cat" / "notes.png").write_text("no picture")
    (folder / "cat" / ".DS_Store").write_text("litter")
    Image.new("RGB", (50, 50), "white").save(folder / "house" / "blank.jpg")
    (folder / "empty").mkdir()
    status, out, err = run(capsys, "train", "--seed", 3, folder, "--save", save, "--json")
    summary = json.loads(out)
    assert (status, summary["kinds"], summary["test_accuracy"]) == (
        0,
        {"=fish": 3, "cat": 3, "house": 3},
        None,
    )
    assert sorted(summary["skipped"]) == ["cat/notes.png", "empty", "house/blank.jpg"]
    assert "cat/notes.png: this is not a whole picture" in err and "blank.jpg: this picture is blank" in err

    new = write_folder(tmp_path / "new", count=1, first=50)
    picture_of(strokes_of("line", 0)).save(new / "odd.png")
    (new / "readme.txt").write_text("hello")
    status, out, err = run(capsys, "predict", save, new)
    rows = list(csv.DictReader(io.StringIO(out)))
    assert list(rows[0]) == ["file", "predicted", "confidence"]
    assert [(row["file"], row["predicted"]) for row in rows[:3]] == [
        ("cat/50.png", "cat"),
        ("fish/50.png", "'=fish"),
        ("house/50.png", "house"),
    ]
    assert all(0.6 < float(row["confidence"]) <= 1 for row in rows[:3])
    assert "readme.txt" in err and "odd.png is like none" in err and "50.png" not in err
    assert run(capsys, "predict", save, new / "cat" / "50.png")[1].splitlines()[1].startswith("50.png,cat,")

    first = save.read_bytes()
    assert "--overwrite" in run(capsys, "train", folder, "--save", save)[2]
    run(capsys, "train", folder, "--seed", 3, "--save", save, "--overwrite")
    assert save.read_bytes() == first


def test_larger_kinds_keep_a_fifth_for_testing(tmp_path, capsys):
    summary = json.loads(run(capsys, "train", write_folder(tmp_path, ("sun", "fish"), 25), "--json")[1])
    assert (summary["pictures"], summary["test_pictures"], summary["test_accuracy"]) == (50, 10, 1)


def test_a_folder_that_cannot_be_learned_is_refused_with_the_cause(tmp_path, capsys, monkeypatch):
    assert "at least two kinds" in run(capsys, "train", write_folder(tmp_path / "one", ["cat"]))[2]
    for part in ("train", "test"):
        write_folder(tmp_path / "split" / part, count=1)
    assert "Name one subfolder" in run(capsys, "train", tmp_path / "split")[2]
    for number in range(25):
        (tmp_path / "many" / str(number)).mkdir(parents=True)
    assert "24 kinds at most" in run(capsys, "train", tmp_path / "many")[2]
    monkeypatch.setattr(folders, "MOST_DRAWINGS", 8)
    monkeypatch.setattr(folders, "ink_in", None)
    assert "8 drawings at most" in run(capsys, "train", write_folder(tmp_path / "large"))[2]


def test_a_folder_with_a_presets_name_leaves_the_preset_alone(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("iris", "species"):
        (tmp_path / name).mkdir()
    assert (
        json.loads(run(capsys, "train", "iris", "--target", "species", "--epochs", 1, "--json")[1])["rows"]
        == 150
    )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: content.update(weights=content["weights"][8:]), "weights do not fit"),
        (lambda content: content.update(weights=""), "without a trained network"),
        (lambda content: content["kinds"][1].update(number=0), "same number"),
        (lambda content: content["kinds"][0]["examples"].append([[[2, 0]]]), "damaged"),
    ],
)
def test_a_damaged_save_names_the_cause(damage, cause, tmp_path, capsys):
    document = json.loads((FOLDER.parents[1] / "tests/game/storage/version_1/doodles.json").read_text())
    damage(document["content"])
    (tmp_path / "m.json").write_text(json.dumps(document))
    status, _out, err = run(capsys, "predict", tmp_path / "m.json", write_folder(tmp_path / "new", count=1))
    assert status == 2 and cause in err
