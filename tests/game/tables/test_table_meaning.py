"""What columns are taken to mean, and where the table is taken to be."""

import struct
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from game.errors import UserError
from game.tables.origin import Hints
from game.tables.reader import parse_table, read_table
from game.tables.roles import left_out
from game.tables.table import TableColumn
from game.tables.workbook import read_sheet

NUMBERS = [f"{k * 37 % 100 / 4}" for k in range(20)]


def meaning(cells, name="a"):
    return TableColumn.of(name, cells.split("|") if isinstance(cells, str) else cells).meaning


def table(header, *columns):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    return parse_table("\n".join([header, *rows]))


def target(found):
    return [found.columns[place].name for place in found.outputs]


@pytest.mark.parametrize(
    ("cells", "categories", "gaps"),
    [
        ("Li|Na|K", "K Li Na", ""),
        ("EU|NA|APAC", "APAC EU NA", ""),
        ("wood|NA|brick", "brick wood", "NA"),
        ("YES|NO|YES|NO|YES|NO|YES|NO|YES|NO|NA", "NO YES", "NA"),
        ("+|-|?", "+ -", "?"),
        ("red|-|blue|\u200b", "blue red", "- \u200b"),
        ("*|**|***", "* ** ***", ""),
        ("AA|Aa|aa|BB", "AA Aa BB aa", ""),
        ("CO|Co|Fe", "CO Co Fe", ""),
        ("yes|Yes|YES|yes|no|no|No", "no yes", ""),
        ("m|m|M|f|f|F", "f m", ""),
        ("10|2|4|more", "2 4 10 more", ""),
        ("7a|7b|8a", "7a 7b 8a", ""),
    ],
)
def test_categories_and_their_gaps(cells, categories, gaps):
    found = meaning(cells.split("|") * 6)
    assert (found.kind, list(found.spellings), list(found.gaps)) == (
        "category",
        categories.split(),
        gaps.split(),
    )


@pytest.mark.parametrize("gap", ["***", "#DIV/0!", "..", "NA", "Na", "k.A.", "", "-999", "unknown|unknown"])
def test_gaps_among_numbers(gap):
    found = meaning([*NUMBERS, *gap.split("|")])
    assert (found.kind, found.doubt, found.known.tolist()) == ("number", None, list(map(float, NUMBERS)))


@pytest.mark.parametrize(
    ("cells", "about"),
    [
        ([*NUMBERS, "3o"], "stray"),
        ([*NUMBERS, "five"], "stray"),
        ([*(f"{n} €" for n in NUMBERS), "¥480", "$3"], "units"),
        ([*(f"{n} kg" for n in NUMBERS), "300 g"], "units"),
        ("1,125|1,150|1,550", "mark"),
        ("5 kg|1,200 kg", "mark"),
        ("1.5|1.6|1,550|1.7", "mark"),
        ("01/02/2024|03/02/2024|04/05/2024", "order"),
    ],
    ids=range(8),
)
def test_what_is_ambiguous_is_in_doubt(cells, about):
    assert meaning(cells).doubt.about == about


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("950|1,200|12,000", [950, 1200, 12000]),
        ("1,5|1,125|2", [1.5, 1.125, 2]),
        ("15%|20|7.5 %", [0.15, 0.2, 0.075]),
        ("1 year|2 years|7 Years", [1, 2, 7]),
        ("20 €|EUR 5|(3)|4-", [20, 5, -3, -4]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    found = meaning(cells)
    assert (found.values.tolist(), found.doubt) == (values, None)


def test_many_odd_cells_in_a_long_column_are_a_habit_and_no_slip():
    ranges = meaning(NUMBERS * 12 + [f"{k} - {k + 5}" for k in range(12)])
    assert (ranges.kind, ranges.doubt, len(ranges.gaps)) == ("number", None, 12)
    assert (
        meaning([f"{k} {kind}" for k in range(1, 9) for kind in ("beds", "beds", "studio")] * 15).kind
        == "category"
    )


def test_the_decimal_mark_comes_from_all_cells():
    late = parse_table("kg;y\n" + "1;2\n2;4\n" * 400 + "2.5;5\n1.125;2.25\n")
    assert late.columns[0].meaning.values[-1] == 1.125
    assert parse_table("a;b\n4.121;1.800\n2.250;3.500").columns[0].meaning.doubt.about == "mark"
    assert parse_table("a;b\n4.121;0.800\n2.250;3.500").columns[0].meaning.values.tolist() == [4.121, 2.25]
    assert parse_table("a;b\n4.121;1,5\n2.250;3").columns[0].meaning.values.tolist() == [4121, 2250]


def test_a_typed_number_changes_no_other_and_keeps_its_own_value():
    points = parse_table("a,b\n1.234,1\n2.345,2").with_cells(2, 0, [["1,5", "3"]], ",")
    commas = parse_table("a;b\n1.200,5;1\n2.345;2").with_cells(2, 0, [["1.234", "3"]], ".")
    assert points.columns[0].meaning.values.tolist() == [1.234, 2.345, 1.5]
    assert commas.columns[0].meaning.values.tolist() == [1200.5, 2345, 1.234]


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%d.%m.%Y",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d %b %Y",
        "%A, %B %d, %Y",
        "%Y%m%d",
        "%Y-%m-%dT%H:%MZ",
        "%m/%d/%Y %I:%M:%S %p",
    ],
)
def test_dates_in_many_spellings(form):
    step = timedelta(days=3, hours=5 * (":" in form))
    moments = [datetime(2023, 12, 20) + step * k for k in range(12)]
    found = meaning([moment.strftime(form) for moment in moments])
    assert (found.kind, found.doubt) == ("date", None)
    assert found.values == pytest.approx(
        [(m - datetime(1970, 1, 1)) / timedelta(days=1) for m in moments], abs=1e-6
    )


def test_the_first_of_each_month_shows_which_comes_first():
    assert (
        meaning([f"{month}/1/{year}" for year in (2020, 2021) for month in range(1, 13)]).day_first is False
    )


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("Sample #", range(1, 21), "row numbers"),
        ("anything", [*range(5), *range(7, 22)], "row numbers"),
        ("anything", [k * 7 % 20 for k in range(20)], "row numbers"),
        ("StudentID", [7_700_013 + k * k for k in range(20)], "ids"),
        ("voucher", [f"{'KX ' * (k % 4 == 0)}{10_000 + k * 7919 % 80_000}" for k in range(20)], "ids"),
        ("when", [f"2024-01-{k * 7 % 20 + 1:02}" for k in range(20)], "dates"),
        ("when", [f"2024-01-{k + 1:02}" for k in range(20)], None),
        ("column 1", [1_000_025 + k * 7919 % 20 * 4321 for k in range(20)], "ids"),
        ("year", range(2000, 2020), None),
        ("depth", range(5, 105, 5), None),
    ],
)
def test_what_is_left_out(name, cells, reason):
    assert left_out(table(f"{name},x,y", cells, NUMBERS, "ab" * 10)).get(name) == reason


def test_the_only_input_may_count_the_rows():
    assert not left_out(table("x,y", range(20), NUMBERS))


@pytest.mark.parametrize(
    ("last", "chosen"),
    [
        (["0"] * 20, "kind"),
        ([f"kart {a}{b}" for a in "abcd" for b in "abcde"], "size"),
        ([f"2024-01-{k + 1:02}" for k in range(20)], "size"),
        (range(20), "size"),
        ("ab" * 10, "last"),
    ],
)
def test_the_target_has_something_to_predict(last, chosen):
    found = table("kind,size,last", "0120" * 5, NUMBERS, last)
    assert target(found) == [chosen] and found.origin.why_target


WALKS = "rainy,calm,walk\nsunny,windy,stay\nsunny,calm,walk\nrainy,windy,stay\n" * 5


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (WALKS, ["column 1", "column 2", "column 3"], 20),
        ("Sky?,Wind?,Plan\nAnswer,Answer,Answer\n" + WALKS, ["Sky?", "Wind?", "Plan"], 20),
        ("# a note, with a comma\n" * 16 + "depth,warmth\n" + "5,1.5\n7,2.5\n" * 6, ["depth", "warmth"], 12),
        ("Jahr;Völker\n" + "2000;300\n2001;310\n" * 7 + "______\nQuelle: Verein", ["Jahr", "Völker"], 14),
        (" 13.37    1.8    28.58\n  3.09    6.0    12.18\n" * 7, ["column 1", "column 2", "column 3"], 14),
        ("2019,2020,2021\n" + "1,2,3\n4,6,5\n" * 5, ["2019", "2020", "2021"], 10),
        ("".join(f"{1990 + k},{1995 + k}\n" for k in range(9)), ["column 1", "column 2"], 9),
        ("Station,Berlin\nHeight,34\nday,rain\n" + "2024-01-01,3\n2024-01-02,4\n" * 5, ["day", "rain"], 10),
        ("#,name,hp\n" + "1,a,45\n2,b,60\n" * 5, ["#", "name", "hp"], 10),
        ("who,a,b\nAnn,1,5\nBo,2,7\nCy,4,1\nDi,8,3\nYhteensä,15,16", ["who", "a", "b"], 4),
        ("who,a\nAnn,1\nBo,2\nCy,4\nDi,8\nEd,16", ["who", "a"], 5),
    ],
    ids=range(11),
)
def test_the_table_is_found(text, names, rows):
    found = parse_table(text)
    assert ([column.name for column in found.columns], len(found)) == (names, rows)


def test_a_header_of_three_lines_names_the_target():
    found = parse_table("leaf\tlength\twidth\nd\tc\tc\nclass\t\t\n" + "oak\t4.9\t2.1\nash\t7.5\t1.7\n" * 8)
    assert (len(found), target(found)) == (16, ["leaf"])
    assert len(parse_table("sky,wind,plan\nd,d,d\n,,class\n" + WALKS)) == 20


def test_each_guess_about_the_lines_can_be_overruled():
    text = "a,b\nm,kg\n1,5\n2,7\n4,1\n8,3\nTotal,16\n"
    assert [line.why for line in parse_table(text).origin.skipped] == ["header", "total"]
    assert len(parse_table(text, Hints(header=1, keeps_footer=True))) == 6
    assert parse_table(text, Hints(header=2)).columns[1].name == "kg"
    assert len(parse_table("a,b\n1,2\n3,4,5\n6,7", Hints(skips_ragged=True))) == 2


def test_an_unknown_encoding_is_named_and_can_be_given(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(
        ("рост,вес,пол\n" + "178.07,55.04,ѓ\n173.77,59.97,м\n" * 15).encode("cp1251")
    )
    with pytest.raises(UserError, match="encoding"):
        read_table(path)
    assert read_table(path, Hints(encoding="cp1251")).columns[0].name == "рост"


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(sheets) - 1
    book.save(path)
    return book


LINE = [["x", "y"], *([k, 2 * k] for k in range(30))]


def test_the_visible_table_is_read_and_other_sheets_can_be_chosen(tmp_path):
    workbook(
        path := tmp_path / "b.xlsx",
        Cover=[["Author", "Ann"], ["Year", 2026]],
        Old=LINE,
        Data=LINE,
        More=LINE[:20],
    )
    origin = read_table(path).origin
    assert (origin.sheet, origin.sheets) == ("Data", ("Cover", "Data", "More"))
    assert len(read_table(path, Hints(sheet="more"))) == 19


def test_text_like_a_number_among_real_ones_is_in_doubt(tmp_path):
    workbook(path := tmp_path / "b.xlsx", Data=[["kg", "y"], [1.525, 1], ["1,550", 2], [1.575, 3]])
    column = read_table(path).columns[0]
    assert column.meaning.doubt.about == "mark"
    assert column.read_as(mark=",").meaning.values.tolist() == [1.525, 1.55, 1.575]


def test_merged_cells_and_absurd_durations(tmp_path):
    rows = [
        ["Trees"],
        ["kind", "took", "y"],
        ["oak", timedelta(hours=30), 1],
        [None, 1e15, 2],
        ["ash", 0.5, 4],
    ]
    sheet = (book := workbook(path := tmp_path / "b.xlsx", Data=rows)).active
    sheet.merge_cells("A1:C1")
    sheet.merge_cells("A3:A4")
    book.save(path)
    kind, took, _y = read_table(path).columns
    assert (kind.texts(), took.cells[0]) == (["oak", "oak", "ash"], "30:00")
    sheet["B4"].number_format = "[h]:mm:ss"
    book.save(path)
    with pytest.raises(UserError, match="Row 4 has a duration"):
        read_table(path)


def test_workbooks_that_would_take_gigabytes_are_refused(tmp_path):
    book = workbook(path := tmp_path / "b.xlsx", Data=LINE)
    book.active["ZZ100000"] = "x"
    book.save(path)
    with pytest.raises(UserError, match="ZZ100000"):
        read_table(path)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(other := tmp_path / "c.xlsx", "w") as new:
        parts = {name: old.read(name) for name in old.namelist()}
        parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'w ' * 16_000}</t></si></sst>"
        rows = '<row><c t="s"><v>0</v></c><c><v>1</v></c></row>' * 5000
        parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        for name, content in parts.items():
            new.writestr(name, content)
    with pytest.raises(UserError, match="60 MB of text"):
        read_table(other)


def test_an_ods_file_is_not_unpacked_again_for_each_sheet(tmp_path, monkeypatch):
    cell = '<table:table-cell office:value-type="percentage" office:value="{}"/>'.format
    row = (
        '<table:table-row>{}<table:table-cell office:value-type="float" office:value="2"/></table:table-row>'
    )
    sheets = "".join(
        f'<table:table table:name="{k}">{row.format(cell(0.5)) * (5 if k == 7 else 2)}</table:table>'
        for k in range(30)
    )
    with zipfile.ZipFile(path := tmp_path / "many.ods", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr("content.xml", f"<body>{sheets}</body>")
    unpacked, read = [], zipfile.ZipFile.read
    monkeypatch.setattr(zipfile.ZipFile, "read", lambda self, name: unpacked.append(name) or read(self, name))
    sheet = read_sheet(path.read_bytes(), None)
    assert sheet.name == "7" and next(sheet.records) == (1, ["50%", "2"])
    assert unpacked.count("content.xml") <= 2


def test_a_stray_cell_in_the_other_kinds_of_workbook(tmp_path):
    def ods(last):
        cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
        empty = '<table:table-cell table:number-columns-repeated="1000"/>'
        rows = "".join(f"<table:table-row>{cell(k)}{cell(k / 2)}{empty}</table:table-row>" for k in range(12))
        rows += f'<table:table-row table:number-rows-repeated="9000">{empty}</table:table-row>'
        rows += f"<table:table-row>{empty}{cell(1) * last}</table:table-row>"
        with zipfile.ZipFile(path := tmp_path / "b.ods", "w") as package:
            package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            package.writestr("META-INF/manifest.xml", "<manifest/>")
            package.writestr("content.xml", f'<body><table:table table:name="a">{rows}</table:table></body>')
        return path

    assert len(read_table(ods(0))) == 12
    with pytest.raises(UserError, match="near row 9013"):
        read_table(ods(1))
    (path := tmp_path / "b.xls").write_bytes(struct.pack("<HHIIHHH", 0x200, 14, 0, 60_000, 0, 256, 0))
    with pytest.raises(UserError, match="near row 60000"):
        read_table(path)


@pytest.mark.parametrize("is_merged", [True, False])
def test_a_mark_sheet_with_two_rows_of_names_and_percentages(tmp_path, is_merged):
    pupils = [
        [f"Pupil {chr(65 + k)}", "ab"[k % 2], k * 7 % 19, k * 5 % 17, 0.1 + 0.2, k * 3 % 20, k % 7]
        for k in range(20)
    ]
    names = [
        ["Name", "Set", "Spring", None, None, "Summer", None],
        [None, None, "Test", "Quiz", "There", "Test", "Oral"],
    ]
    sheet = (book := workbook(path := tmp_path / "b.xlsx", Data=[*names, *pupils])).active
    for cells in ("A1:A2", "B1:B2", "C1:E1", "F1:G1") * is_merged:
        sheet.merge_cells(cells)
    sheet["E3"].number_format, sheet["E4"].number_format = "0.0%", '0.0"%"'
    book.save(path)
    columns = read_table(path).columns
    assert "|".join(column.name for column in columns) == "Name|Set|Spring Test|Quiz|There|Summer Test|Oral"
    assert columns[4].texts()[:3] == ["30%", "0.3", "0.3"] and len(columns[4].cells) == 20


MARKS = np.random.default_rng(1).integers(20, 90, (12, 2))
PUPILS = [f"Pupil {chr(65 + k)},{a},{b}" for k, (a, b) in enumerate(MARKS)]


def summary(label, statistic, rows=slice(None)):
    return "{},{:.2f},{:.2f}".format(label, *statistic(MARKS[rows], axis=0))


@pytest.mark.parametrize(
    "rows",
    [
        [*PUPILS, summary("Class", np.mean), summary("Best", np.max), summary("Spread", np.std)],
        [*PUPILS, summary("Max", np.max), summary("Min", np.min), summary("Middle", np.median)],
        [summary("School", np.sum), *PUPILS],
        ["Out of,100,90", *PUPILS],
        [
            *PUPILS[:6],
            summary("Total", np.sum, slice(6)),
            *PUPILS[6:],
            summary("Total", np.sum, slice(6, 12)),
        ],
    ],
)
def test_rows_that_sum_up_the_others_are_skipped_wherever_they_stand(rows):
    found = parse_table("\n".join(["who,a,b", *rows]))
    assert found.columns[1].meaning.values.tolist() == MARKS[:, 0].tolist()
    assert [rows[line - 2] for line in found.lines] == PUPILS


@pytest.mark.parametrize(
    "rows",
    [
        ["Max,99,99", *PUPILS],
        [f"Pupil {chr(65 + k)},{k % 2},{k % 2}" for k in range(20)],
        [*PUPILS, summary("Max", np.max)],
        [f"{['good', 'average', 'poor'][k % 3]},{a},{b}" for k, (a, b) in enumerate(MARKS)],
    ],
)
def test_a_pupil_called_max_and_an_average_grade_stay(rows):
    assert len(parse_table("\n".join(["who,a,b", *rows]))) == len(rows)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("１２．５|－３|４", [12.5, -3, 4]),
        ("Rs1200|Rs. 35|Rs7", [1200, 35, 7]),
        ("₱12|₱3.5|₱40", [12, 3.5, 40]),
        ("14/20|9.5/20|17 / 20", [14, 9.5, 17]),
        ("12,-|3,50|8,–", [12, 3.5, 8]),
        ("74 bhp|bhp|88 bhp|90 bhp", [74, np.nan, 88, 90]),
        ("1:30.5|0:59.9|2:00.0", np.array([90.5, 59.9, 120]) / 86_400),
    ],
)
def test_more_ways_to_write_an_amount(cells, values):
    found = meaning(cells)
    assert not found.doubt and np.allclose(found.values, values, equal_nan=True, atol=0)


def test_what_only_looks_like_an_amount():
    assert meaning("5 mW|7 MW|9 mW|2 mW").doubt.about == "units"
    assert meaning([f"{110 + k}/{70 + k % 9}" for k in range(20)]).kind == "text"
    assert meaning([f"{2000 + k}{['PASS', 'FAIL'][k % 2]}" for k in range(30)]).kind == "text"
    assert meaning([*map(str, range(1, 17)), *"ABCD"] * 3).kind == "category"
    assert meaning([str(k * 7 % 5) for k in range(30)], "ManagerID").kind == "category"


def test_a_name_helps_to_tell_times_from_row_numbers():
    serial = [str(45_292 + k) for k in range(30)]
    assert meaning(serial, "day").values[0] == meaning("2024-01-01|2024-01-02").values[0]
    assert meaning(serial, "pupil").is_id
    assert meaning([serial[k * 7 % 30] for k in range(15)], "sales per day").kind == "number"
    assert not meaning(list(map(str, range(801, 900))), "Year").is_id


def test_a_counter_may_repeat_but_sorted_ages_are_none():
    assert meaning([str(1 + k * 2 // 3) for k in range(300)]).is_id
    assert not meaning([str(1 + k // 2) for k in range(180)]).is_id


def test_a_long_column_is_read_like_a_short_one():
    numbers = np.random.default_rng(0).normal(size=9000).round(6)
    cells = ["?" if k % 1000 == 999 else str(number).replace(".", ",") for k, number in enumerate(numbers)]
    numbers[999::1000] = np.nan
    assert np.array_equal(meaning(cells).values, numbers, equal_nan=True)


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_percentages_in_the_other_kinds_of_workbook(suffix):
    """The table is on the second sheet, and begins at B3."""
    columns = read_table(Path(__file__).with_name(f"percentages.{suffix}")).columns
    assert [column.texts()[:3] for column in columns] == [
        ["85%", "100%", "100%"],
        ["12.5%", "100%", "100%"],
        ["0.85", "1", "1"],
    ]
    assert columns[0].meaning.values[:2].tolist() == [0.85, 1]


@pytest.mark.parametrize("numbers", ["36 0 25 8 3", "0 0 0 1 2 1 4", "-0.34 -0.61 0.73 -0.44 -0.66"])
def test_a_row_that_is_the_sum_of_a_few_others_by_chance_stays(numbers):
    rows = [f"Pupil {chr(65 + k)},{number}" for k, number in enumerate(numbers.split())]
    assert len(parse_table("\n".join(["who,a", *rows]))) == len(rows)


@pytest.mark.parametrize("numbers", ["7 5 6 8 4 30", "91204 1530 288 4017 97039"])
def test_a_sum_that_is_far_larger_or_has_many_digits_is_no_chance(numbers):
    rows = [f"Land {chr(65 + k)},{number}" for k, number in enumerate(numbers.split())]
    assert len(parse_table("\n".join(["where,a", *rows]))) == len(rows) - 1
