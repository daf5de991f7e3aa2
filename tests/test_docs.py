import re
from pathlib import Path

import pytest

from tests.driver import Driver

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs" / "nn.md").read_text(encoding="utf-8"), re.DOTALL
)


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_an_example_prints_what_its_comment_says(number, capsys):
    exec(EXAMPLES[number], {})
    assert capsys.readouterr().out == EXAMPLES[number].rsplit("# ", 1)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_all_that_the_six_lessons_open_is_there():
    driver, unit = Driver(), (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    opened = re.findall(r"^\| \d+ \| [^|`]*`(\w+) ([^`]+)`", unit, re.MULTILINE)
    assert len(opened) > 15
    for room, preset in opened:
        driver.app.go(room)
        driver.room.open(preset)
