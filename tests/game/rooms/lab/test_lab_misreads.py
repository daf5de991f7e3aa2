"""Tables that could be read wrongly, or results that could flatter, without anyone noticing."""

import csv
import io
import json
import math
from datetime import datetime, timedelta

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression

from game.cli import main
from game.common.model.work import result_of
from game.rooms.lab.model.diagnosis import diagnose
from game.rooms.lab.model.experiment import Experiment, find_experiment
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.remarks import baselines_of, remarks
from game.tables.reader import parse_table
from tests.game.rooms.lab.promises import trained

A, B, C = np.random.default_rng(5).uniform(1, 9, (3, 80)).round(2)


def text_of(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=False))]) + "\n"


class Commands:
    def __init__(self, folder, capsys):
        self.table, self.saved, self._capsys = folder / "t.csv", folder / "m.json", capsys

    def run(self, *arguments):
        self.status = main(list(map(str, arguments)))
        out, self.err = self._capsys.readouterr()
        return out

    def report(self, text, *options):
        self.table.write_text(text)
        return self.run("train", self.table, "--seed", 1, "--save", self.saved, "--overwrite", *options)

    def train(self, text, *options):
        return json.loads(self.report(text, "--json", *options))

    def predict(self, text, *options):
        self.table.write_text(text)
        return list(csv.DictReader(io.StringIO(self.run("predict", self.saved, self.table, *options))))


@pytest.fixture
def lab(tmp_path, capsys):
    return Commands(tmp_path, capsys)


def kinds(result):
    return [remark["kind"] for remark in result["remarks"]]


# Reading


def test_the_account_names_each_guess_with_its_reason(lab):
    towns = ["Bonn", "bonn", "Bonn", "Lyon", "?"] * 6
    report = lab.report("Survey\n" + text_of("no,town,mass,y", range(30), towns, [f"{a} kg" for a in A], B))
    for words in (
        "The names are in row 2.",
        "Row 1 is skipped (above the table): Survey",
        "The target is “y”. It is the last column.",
        "no: left out, ids.",
        "6 gaps (?) become Bonn. Merged: Bonn = bonn.",
        "The unit is kg.",
    ):
        assert words in report


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (['"1,125"', '"1,150"', '"1,550"'], "could be 1.125 or 1125"),
        (["1 €", "2 €", "¥480", "3 €", "4 €"], "mixes €, ¥"),
        (["1", "2", "3o", "4", "5"], "“3o” is not a number"),
        (["01/02/2024", "03/02/2024", "04/05/2024"], "day or with the month"),
        (["1", "2,9", "3", "4"], "goes on after the last column"),
        (["Ann", "Bo", "Cy", "Di", "Ed"], "needs an input column"),
    ],
)
def test_a_refusal_names_an_option_that_gets_past_it(lab, cells, cause):
    text = text_of("a,y", cells, [3, 14, 15, 92, 65])
    lab.report(text)
    assert lab.status == 2 and cause in lab.err
    lab.report(
        text, "--epochs", 1, *lab.err.partition("add ")[2].split(" or ")[0].replace("COLUMN", "a").split()
    )
    assert lab.status == 0


def test_genotypes_are_told_apart(lab):
    assert (
        lab.train(
            text_of("gene,water,height", ["AA", "Aa", "aa", "BB"] * 12, A, [100, 60, 20, 100] * 12 + B[:48])
        )["test_r2"]
        > 0.9
    )


def test_gaps_are_filled_from_the_training_rows_alone(lab):
    cells = [a if k % 3 else "" for k, a in enumerate(A[:30])]
    text = text_of("a,b,y", cells, B, C)
    split = Experiment("", parse_table(text), 1).set_up().split
    known = [cells[row] for row in split.order[: split.trained] if cells[row]]
    assert set(split.given[split.order % 3 == 0, 0]) == {np.median(known)}
    dropped, filled = lab.train(text, "--gaps", "drop", "--epochs", 1), lab.train(text, "--epochs", 5)
    assert (dropped["rows"], filled["rows"], filled["gaps_filled"]) == (20, 30, 10)
    gap, median, other = lab.predict(f"a,b\nNA,2\n{np.median(known)},2\n1,2\n")
    assert (
        gap["predicted y"] == median["predicted y"] != other["predicted y"] and "1 gap is filled" in lab.err
    )


def test_a_series_is_learned_from_its_dates(lab):
    months = [f"{2019 + k // 12}-{k % 12 + 1:02}" for k in range(24)]
    assert lab.train(text_of("month,n", months, 200 + 6 * np.arange(24) + A[:24]))["test_r2"] > 0.9
    hours = [datetime(2023, 5, 1) + timedelta(hours=k) for k in range(72)]
    riders = [100 - 80 * math.cos(hour.hour / 24 * 2 * math.pi) for hour in hours]
    assert lab.train(text_of("when,wind,n", hours, A, riders + B[:72]))["test_r2"] > 0.9
    noon, night = lab.predict("when,wind\n2.5.2023 12:00,5\n3.5.2023 00:00,5\n")
    assert float(noon["predicted n"]) > 150 and float(night["predicted n"]) < 50


# Predicting


def test_predict_prints_the_cells_as_they_were_typed(lab):
    lab.train(text_of("x,y", range(30), A), "--epochs", 1)
    cells = ["+15550100", "1.10", "12E3", "NA", "52 kg", "15%", "(12)", "3"]
    assert list(lab.predict("a,b,c,d,e,f,g,x\n" + ",".join(cells))[0].values())[:-1] == cells


def test_predict_reads_a_column_as_training_did(lab):
    lab.train(
        text_of("off,rh,price,y", [f"{k}%" for k in range(1, 41)], "+-" * 20, [f"{b} €" for b in B], A),
        "--epochs",
        5,
    )
    rows = lab.predict("off,rh,price\n15%,-,5 €\n15,-,5\n")
    assert rows[0]["predicted y"] == rows[1]["predicted y"] != "" and not lab.err
    lab.predict("off,rh,price\n1,-,¥3000\n1,-,$20\n1,-,20 €\n")
    assert lab.status == 2 and "is in ¥, $, but the network learned it in €" in lab.err


def test_an_empty_cell_beside_ticks_is_an_answer(lab):
    assert lab.train(text_of("a,done,y", A, np.where(B > 5, "x", ""), A + 20 * (B > 5)))["gaps_filled"] == 0
    ticked, empty = (float(row["predicted y"]) for row in lab.predict("a,done\n5,x\n5,\n"))
    assert (ticked, empty, lab.err) == (pytest.approx(25, abs=1), pytest.approx(5, abs=1), "")


def test_a_sum_gives_the_answer_away_although_it_has_gaps(lab):
    result = lab.train(text_of("a,b,c,y", np.where(C > 8, "", A), B, C, (A + B).round(2)), "--epochs", 1)
    assert result["remarks"][0]["columns"] == ["a", "b"]


def test_one_wild_test_row_is_named_as_the_cause_of_a_bad_score(lab):
    wanted = (A + 2 * B).round(1)
    split = Experiment("", parse_table(text_of("a,b,y", A, B, wanted)), 1).set_up().split
    given = np.where(np.arange(len(A)) == split.order[-1], 35, A)
    report = lab.report(text_of("a,b,y", given, B, wanted))
    assert "spoil R²" in report and "no better" not in report and "Overfitting" not in report


def test_an_unknown_word_costs_one_answer_and_a_far_row_is_named(lab):
    lab.train(text_of("length,soil,plant", A, ["sand", "clay", "clay"] * 9, np.where(A > 5, "ash", "oak")))
    rows = lab.predict("length,soil\n2,clay\n8,peat\n5100,sand\nlong,sand\n", "--probabilities")
    assert [row["predicted plant"] for row in rows] == ["oak", "", "ash", ""]
    assert float(rows[0]["probability of plant: ash"]) + float(
        rows[0]["confidence in plant"]
    ) == pytest.approx(1, abs=2e-4)
    assert (
        "2 rows have a word" in lab.err
        and "“peat”" in lab.err
        and "far outside the training rows. Row 4" in lab.err
    )


def test_large_answers_keep_their_digits(lab):
    lab.train(text_of("lap,ms", range(40), range(1_700_000_000_000, 1_700_000_040_000, 1000)))
    answers = [float(row["predicted ms"]) - 1.7e12 for row in lab.predict("lap\n11\n13\n15\n")]
    assert answers == pytest.approx([11_000, 13_000, 15_000], abs=900)


# Telling the truth


@pytest.mark.parametrize("name", ["penguins", "iris", "cooking"])
def test_the_rivals_agree_with_scikit_learn(name):
    split = find_experiment(name, 3).set_up(scaling="standard").split
    baselines, rows = result_of(baselines_of(split)), split.trained
    peers = (
        (DummyClassifier(), LogisticRegression())
        if split.data.classifies
        else (DummyRegressor(), LinearRegression())
    )
    for ours, peer in zip((baselines.guessing, baselines.line), peers, strict=True):
        peer.fit(split.inputs[:rows], split.wanted[:rows, 0])
        assert ours.quality == pytest.approx(
            peer.score(split.inputs[rows:], split.wanted[rows:, 0]), abs=1e-3
        )
    assert not baselines.giveaway


def test_a_row_number_cannot_flatter(lab):
    result = lab.train(text_of("Sample #,noise,group", range(1, 81), A, "a" * 40 + "b" * 40))
    assert result["columns_skipped"] == ["Sample #"] and result["test_accuracy"] < 0.75


def test_always_answering_no_is_not_praised(lab):
    text = text_of(
        "a,b,broken",
        A,
        B,
        ["no"] * 6 + ["yes"] + ["no"] * 13 + ["yes"] + ["no"] * 20 + ["yes"] + ["no"] * 12 + ["yes", "no"],
    )
    result = lab.train(text)
    assert result["baseline"] == 13 / 14 and "no_better_than_guessing" in kinds(result)
    window = Lab(Experiment("", parse_table(text), 1))
    window.start()
    while window.running or not window.baselines.answer:
        (window.job if window.running else window.baselines.job).step()
    assert diagnose(window).mood == "trouble" and "always answering “no”" in diagnose(window).words


@pytest.mark.parametrize(
    ("answer", "columns"),
    [
        (np.where(C > 4, "yes", "no"), ["c"]),
        (C * 1.8 + 32, ["c"]),
        (np.log(C), ["c"]),
        (A + C, ["a", "c"]),
        (B * C, ["b", "c"]),
        (np.where(A > B, "home", "away"), ["a", "b"]),
        (A + B + C, None),
        (np.where(A + B + C > 15, "yes", "no"), None),
    ],
)
def test_columns_that_give_the_answer_away(lab, answer, columns):
    found = lab.train(text_of("a,b,c,y", A, B, C, answer), "--epochs", 1)["remarks"]
    assert next((each["columns"] for each in found if each["kind"] == "gives_answer_away"), None) == columns


def test_the_answer_in_other_words_gives_it_away(lab):
    result = lab.train(
        text_of("a,sprouted,grew", A, np.where(B > 5, "yes", "no"), (B > 5) * 1), "--epochs", 99
    )
    assert [(each["kind"], each["columns"]) for each in result["remarks"]] == [
        ("gives_answer_away", ["sprouted"])
    ]


@pytest.mark.parametrize(
    ("name", "seed", "expected"), [("overfit", 3685113460, ["overfits"]), ("line", 1, []), ("iris", 1, [])]
)
def test_overfitting_is_named(name, seed, expected):
    run = trained(find_experiment(name, seed))
    assert [remark.kind for remark in remarks(run, result_of(baselines_of(run.split)))] == expected


def test_columns_are_ranked_by_what_shuffling_them_costs(lab):
    worth = lab.train(text_of("a,b,c,y", A, B, C, B + 2 * C), "--rank-columns")["importance"]
    split = Experiment("", parse_table(lab.table.read_text()), 1).set_up().split
    # Shuffling a term costs twice its share of the variance.
    cost = 2 * np.var(2 * split.given[split.judged, 2]) / np.var(split.wanted[split.judged])
    assert (
        list(worth) == ["c", "b", "a"]
        and worth["c"] == pytest.approx(cost, rel=0.15)
        and abs(worth["a"]) < 0.02
    )


def test_suggestions_suit_the_size_and_the_noise():
    assert Experiment("", parse_table(text_of("a,b,y", A[:28], B, C)), 1).set_up().settings.hidden == (8,)
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(12, 2000)).round(2)
    labels = np.where(inputs[0] + rng.normal(size=2000) > 0, "yes", "no")
    experiment = Experiment("", parse_table(text_of(",".join("abcdefghijkly"), *inputs, labels)), 1)
    run = trained(experiment)
    assert run.test_scores.error < 1.1 * min(trained(experiment, epochs=k).test_scores.error for k in (3, 10))


def test_indicator_inputs_can_be_told_apart():
    for field in (
        Field("marital-status", ("Married-civ-spouse", "Married-AF-spouse", "Married-spouse-absent")),
        Field("native-country", ("Peru", "Poland", "Portugal")),
    ):
        assert len(set(field.short_names(13))) == 3


# Doing no harm


def test_a_saved_file_holds_no_names_unless_asked(lab):
    text = "Class of Ms Example\n" + text_of(
        "pupil,hours,mark", [f"Pupil {chr(65 + k)}x" for k in range(20)], A, B
    )
    lab.train(text, "--epochs", 1)
    assert "Pupil" not in lab.saved.read_text() and "Example" not in lab.saved.read_text()
    lab.train(text, "--epochs", 1, "--keep-left-out")
    lab.run("train", lab.saved, "--epochs", 1, "--save", lab.saved)
    assert lab.status == 0 and "Pupil Ax" in lab.saved.read_text()


def test_save_replaces_only_its_own_source_unless_told_to(tmp_path):
    file = tmp_path / "mine.json"
    file.write_text("[1]")
    train = ["train", "xor", "--epochs", "1", "--save", str(file)]
    assert (main(train), file.read_text()) == (2, "[1]")
    assert main([*train, "--overwrite"]) == 0
    assert main(["train", str(file), *train[2:]]) == 0
    assert json.loads(file.read_text())["content"]["trained"]["checkpoint"]["epoch"] == 2
