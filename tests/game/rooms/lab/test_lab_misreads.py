"""Tables that could be read wrongly without anyone noticing."""

import json

import pytest

from game.cli import main
from game.errors import UserError
from game.rooms.lab.model.dataset import Dataset
from game.tables.reader import parse_table

SUMS = "".join(f"{a},{a % 7},{a + a % 7}\n" for a in range(1, 31))


def test_a_point_before_three_digits_among_semicolons_is_refused_unless_something_settles_it():
    with pytest.raises(UserError, match=r"“4\.121” could be 4,121 or 4121"):
        parse_table("a;b\n4.121;1.800\n2.250;3.500")
    assert parse_table("a;b\n4.121;0.800\n2.250;3.500").columns[0].numbers.tolist() == [4.121, 2.25]
    assert parse_table("a;b\n4.121;1,5\n2.250;3").columns[0].numbers.tolist() == [4121, 2250]


def test_years_name_columns_unless_the_columns_hold_years():
    table = parse_table("2019,2020,2021\n" + SUMS)
    assert ([column.name for column in table.columns], len(table)) == (["2019", "2020", "2021"], 30)
    assert len(parse_table("".join(f"{1990 + k},{1995 + k}\n" for k in range(9)))) == 9


def test_every_total_at_the_end_is_left_out():
    named = "".join(f"shop {row}" for row in SUMS.splitlines(keepends=True))
    data = Dataset.of(parse_table("shop,b,c\n" + named + "Total,90,555\nAverage,3,18"), None)
    assert (len(data.rows), data.notes()[0]) == (30, "The last 2 rows are totals, and are left out.")


def test_a_dash_is_a_class_beside_a_plus_and_a_gap_elsewhere():
    data = Dataset.of(parse_table("a,b,test\n1,2,+\n2,-,-\n3,1,-\n4,4,-\n5,2,+"), None)
    assert (data.outputs[0].categories, data.rows_skipped) == (("+", "-"), 1)


def test_predict_refuses_another_unit(tmp_path, capsys):
    known, new, saved = (str(tmp_path / name) for name in ("known.csv", "new.csv", "saved.json"))
    (tmp_path / "known.csv").write_text(
        "weight,y\n" + "".join(f"{k} kg,{10 * k + 0.5}\n" for k in range(1, 20))
    )
    assert main(["train", known, "--epochs", "5", "--save", saved]) == 0
    for cell, status in (("5 kg", 0), ("5", 0), ("5000 g", 2)):
        (tmp_path / "new.csv").write_text(f"weight\n{cell}\n")
        assert main(["predict", saved, new]) == status
    assert "is in g, but the network learned it in kg" in capsys.readouterr().err


def test_save_replaces_only_its_own_source_unless_told_to(tmp_path):
    file = tmp_path / "mine.json"
    file.write_text("[1]")
    train = ["train", "xor", "--epochs", "1", "--save", str(file)]
    assert (main(train), file.read_text()) == (2, "[1]")
    assert main([*train, "--overwrite"]) == 0
    assert main(["train", str(file), *train[2:]]) == 0
    assert json.loads(file.read_text())["content"]["trained"]["checkpoint"]["epoch"] == 2
