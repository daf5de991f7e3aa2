"""Worksheets and their keys, against `by_hand`."""

from fractions import Fraction
from html.parser import HTMLParser

import pytest

from game.cli import main
from game.rooms.lessons.model.lesson import Lesson
from game.rooms.lessons.model.worksheet import exercises
from game.storage.levels import read_level
from tests.game.rooms.lessons import by_hand
from tests.game.rooms.lessons.test_lessons_maths import by_pencil
from tests.game.rooms.lessons.test_lessons_room import EXAMPLE


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(".".join(filter(None, [tag, dict(attributes).get("class")])))

    def handle_data(self, data):
        self.words += data


def exact(sheet, label):
    kind, name = label.split(": ")
    if kind in ("Blame", "New"):
        link = ("bias", name[9:-1]) if name.startswith("bias of") else tuple(name.split(" → "))
        return link, sheet.blames[link]
    return None, {"Error": sheet.kept, "Target": {}}.get(kind, sheet.values).get(name)


@pytest.mark.parametrize("key", by_hand.KEYS)
def test_the_key_agrees_with_exact_fractions_and_survives_a_pencil(key):
    file, made = by_hand.load(key), exercises(read_level(by_hand.FOLDER / f"{key}.toml", Lesson))
    cells = [cell for exercise in made for line in exercise.lines for cell in line.cells]
    assert any(not cell.given for cell in cells) and all(cell.given for cell in cells if "≈" in cell.answer)
    for cell in (cell for cell in cells if cell.working.endswith("=")):
        working = cell.working[:-1].replace("½", "(1/2)").replace("²", "**2")
        assert by_pencil(working) == by_pencil(cell.answer), cell
    for task, exercise in zip(file["tasks"], made, strict=True):
        for column, sheet in zip(
            range(len(exercise.heads)),
            by_hand.task_sheets(file, task) if task["kind"] in ("watch", "predict") else (),
            strict=False,
        ):
            for label, row in exercise.lines:
                again = label.startswith("Then")
                used = by_hand.Sheet(file, sheet.round, sheet.stepped(task["rate"])) if again else sheet
                link, number = exact(used, label.removeprefix("Then – "))
                number = sheet.stepped(task["rate"])[link] if label.startswith("New") else number
                if number is not None:
                    assert abs(by_pencil(row[column].answer.lstrip("≈ ")) - number) <= Fraction(1, 200), label


def test_the_command_writes_sheets_without_answers_and_keys_with_them_in_each_language(tmp_path, capsys):
    arguments = ["worksheets", "7", "2,3", "--lang", "all", "--to", str(tmp_path)]
    assert main(arguments) == 0 and len(list(tmp_path.glob("*.html"))) == 8
    sheets, key = Page(tmp_path / "worksheets-de.html"), Page(tmp_path / "answers-de.html")
    assert sheets.tags.count("section.sheet") == key.tags.count("section.key") == 6
    assert sheets.tags.count("td.open") == key.tags.count("td.answer") > 50
    assert "20,25" in key.words and "20,25" not in sheets.words and "2,75" not in sheets.words
    assert "Flaschenrakete" in sheets.words and "×" not in key.words
    assert main(arguments) == 2 and "--overwrite" in capsys.readouterr().err


def test_a_teachers_words_stay_text_and_a_broken_lesson_writes_nothing(tmp_path, capsys):
    file = tmp_path / "walker.toml"
    file.write_text(EXAMPLE.replace("The dog walker", "<script>").replace('"dogs"', '"<i>dogs"'))
    assert main(["worksheets", str(file), "9.9", "--to", str(tmp_path)]) == 2
    assert "9.9" in capsys.readouterr().err and not list(tmp_path.glob("*.html"))
    assert main(["worksheets", str(file), "--to", str(tmp_path)]) == 0
    page = Page(tmp_path / "answers-en.html")
    assert not {"script", "i"} & set(page.tags) and "<script>" in page.words
