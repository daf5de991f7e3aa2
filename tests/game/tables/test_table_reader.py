import io
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import UserError
from game.tables.reader import parse_table, read_table
from game.tables.table import Table, TableColumn

CLEAN = "größe,mass,town\n1.5,1200,Köln\n-2.25,950.5,Zürich\n3,4000,Köln\n0.125,7,São Paulo\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def typed(table):
    return [(column.name, column.role, column.texts()) for column in table.columns]


def meant(column):
    meaning = column.meaning
    assert not meaning.doubt
    names = list(meaning.spellings)
    return [None if value != value else names[int(value)] if names else value for value in meaning.values]


def contents(table):
    return [(column.name, column.role, meant(column)) for column in table.columns]


def read(tmp_path, content, name="table.csv"):
    (tmp_path / name).write_bytes(content)
    return read_table(tmp_path / name)


def test_the_clean_file():
    assert contents(parse_table(CLEAN)) == [
        ("größe", "auto", [1.5, -2.25, 3, 0.125]),
        ("mass", "auto", [1200, 950.5, 4000, 7]),
        ("town", "output", ["Köln", "Zürich", "Köln", "São Paulo"]),
    ]


VARIANTS = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": SEMICOLONS,
    "semicolons with points": CLEAN.replace(",", ";"),
    "tabs with decimal commas": SEMICOLONS.replace(";", "\t"),
    "grouped": SEMICOLONS.replace("1200", "1.200").replace("4000", "4 000,00"),
    "grouped in quotes": CLEAN.replace("1200", '"1,200"').replace("4000", '"$4,000.00"'),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " ,  ").replace("\n", " \n"),
    "quotes": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "title": "Towns\n" + CLEAN,
    "padded title": "Towns;;\n;;\n" + SEMICOLONS,
    "title with a comma": "Towns, measured in spring\n" + CLEAN,
    "title with a year": "Towns, 2024\n" + CLEAN,
    "title set apart": "Towns, rivers, hills\n\n" + CLEAN,
    "details above": "Made,2024-03-01\nBy,the survey office\n\n" + CLEAN,
    "comments": '# Towns, "as measured\n% twice\n' + CLEAN,
    "commented header": "# " + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "separator line": "sep=;\n" + SEMICOLONS,
    "units": CLEAN.replace("town\n", "town\nm,kg,\n"),
    "groups above the names": "body,body,place\n" + CLEAN,
    "header again": CLEAN.replace("3,4000", "größe,mass,town\n3,4000"),
    "heading among the rows": CLEAN.replace("3,4000", "In the west\n3,4000"),
    "total": CLEAN + "2.375,6157.5,\n",
    "named total and mean": CLEAN + "Total,6157.5,\nMean,1539.4,\n",
    "source below": CLEAN + "\nSource: the survey office, 2024\n",
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in CLEAN.replace("town\n", "town\n---,---,---\n").splitlines()
    ),
    "aligned": CLEAN.replace(",", "   ").replace("São Paulo", '"São Paulo"'),
    "arff": "@relation t\n@attribute größe real\n@attribute 'mass' real\n@attribute town {a,b}\n@data\n"
    + CLEAN.partition("\n")[2].replace("São Paulo", "'São Paulo'"),
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "real minus": CLEAN.replace("-", "−"),
    "arrow in the header": CLEAN.replace(",town", " > town"),
    "arrow in every row": "".join(" > ".join(line.rsplit(",", 1)) + "\n" for line in CLEAN.splitlines()),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_table_as_people_have_it_equals_the_clean_one(name):
    assert contents(parse_table(VARIANTS[name])) == contents(parse_table(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_encodings(tmp_path, encoding):
    assert contents(read(tmp_path, SEMICOLONS.encode(encoding))) == contents(parse_table(CLEAN))


def test_a_workbook_with_a_title_and_an_empty_first_sheet(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    sheet["B1"] = "Towns"
    sheet.append([])
    for row in [["day", "size", "town"], [date(2024, 3, 1), 1.234, "Köln"], [date(2024, 3, 2), 7, "=x"]]:
        sheet.append([None, *row])
    sheet["D5"].data_type = "s"
    book.save(tmp_path / "book.xlsx")
    assert typed(read_table(tmp_path / "book.xlsx")) == [
        ("day", "auto", ["2024-03-01", "2024-03-02"]),
        ("size", "auto", ["1.234", "7"]),
        ("town", "output", ["Köln", "=x"]),
    ]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("a > b, c\n1 > 2, 3\n4 > 5, 6", {"a": "auto", "b": "output", "c": "output"}),
        ("a > b\n1, 2\n3, 4", {"a": "auto", "b": "output"}),
        ("a > b\n1 > 2\n3 > 4", {"a": "auto", "b": "output"}),
        ("age > 30,pay\n1,>50K\n0,<=50K", {"age > 30": "auto", "pay": "output"}),
        ("1,2,x\n3,4,y\n5,6,x", {"column 1": "auto", "column 2": "auto", "column 3": "output"}),
        ("pay,b,c\n<1,1,2\n> 7,3,4\n> 7,5,6", {"pay": "auto", "b": "auto", "c": "output"}),
        ("a,b\nr1,1,2\nr2,3,4\nr3,5,7", {"#1": "auto", "a": "auto", "b": "output"}),
        ("a,b\nx,y\nu,v\nx,?", {"a": "auto", "b": "output"}),
        ("a,a,\n1,2,3", {"a": "auto", "a (2)": "auto", "#3": "output"}),
        ("a,b,remarks\n1,2,\n3,4,odd\n5,6,", {"a": "auto", "b": "output", "remarks": "auto"}),
    ],
)
def test_names_and_roles(text, roles):
    assert {column.name: column.role for column in parse_table(text).columns} == roles


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\na,b,c\n1,2,3\n\n4,5\n6,7,8", "Row 5 ends before column “c”"),
        ("a,b,c\n1,2,3\n4,5,6,7\n6,7,8", "Row 3 goes on after the last column, “c”"),
        ("a,b,c\n1,2,3\n4,5\n", "Row 3 ends before"),
        ('a,b\n1,2\n3,"x\n5,6\n', "Row 3 has a quotation mark"),
        (" \n", "empty"),
        ("a,b\n" + "1,2\n" * 200_001, "200,000 rows"),
        (("1," * 1000 + "1\n") * 3, "1,000 columns"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_names_its_cause(text, message):
    with pytest.raises(UserError, match=message):
        parse_table(text)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.csv", bytes(range(256)) * 3, "not a table"), ("a.xlsx", b"PK nonsense", "cannot be read")],
    ids=["text", "workbook"],
)
def test_other_files_are_refused(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, content, name)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    with pytest.raises(UserError, match="50 MB"):
        read_table(tmp_path / "large.csv")


def test_export_keeps_text_as_text_and_reads_back():
    words = ["=1+1", "@cmd", "+a", "007", 'say "hi", you', "12345678901234567890"]
    table = Table.of(
        [TableColumn.of("=name", words), TableColumn.of("n", ["-1", "2", "", "4", "5", "6"], "output")]
    )
    table.write_csv(text := io.StringIO())
    assert text.getvalue().startswith("'=name,n\n'=1+1,-1\n'@cmd,2\n'+a,\n007,4\n")
    assert [c.texts() for c in parse_table(text.getvalue()).columns] == [c.texts() for c in table.columns]


@given(st.text('ab1.,;>"\t\n -e', max_size=40))
def test_any_text_gives_a_table_or_a_message(text):
    try:
        table = parse_table(text)
    except UserError as error:
        assert str(error)
    else:
        assert {len(column.meaning.values) for column in table.columns} == {len(table)}


@pytest.mark.parametrize("form", ["{} kg", "{}m²", "CHF {}", "{} EUR", "{} °C"])
def test_a_column_in_one_unit_holds_numbers(form):
    cells = [form.format(amount) for amount in ("1,5", "-2", "1.200,25")]
    table = parse_table("a;b\n" + "".join(f"{cell};1\n" for cell in [*cells, "3", ""]))
    assert (meant(table.columns[0]), table.columns[0].texts()[:3]) == ([1.5, -2, 1200.25, 3, None], cells)


@pytest.mark.parametrize("header", ["Größe;Gewicht", "Temp °C;Preis €"])
def test_one_accent_above_many_numbers(tmp_path, header):
    text = header + "".join(f"\r\n{k * 37 % 100};{k * 91 % 1000}" for k in range(300))
    assert [column.name for column in read(tmp_path, text.encode("cp1252")).columns] == header.split(";")


def test_a_long_workbook_that_starts_off_the_corner_equals_its_text(tmp_path):
    book, rows = openpyxl.Workbook(), [[k / 4, k, "x" if k == 70 else k] for k in range(100)]
    for down, row in enumerate([["a", "b", "c"], *rows], 3):
        for across, cell in enumerate(row, 2):
            book.active.cell(down, across, cell)
    book.save(tmp_path / "long.xlsx")
    table = read_table(tmp_path / "long.xlsx")
    text = "\n\na,b,c\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    assert typed(table) == typed(parse_table(text.replace(".0,", ","))) and table.lines[0] == 4
