"""Slips that teachers make with their first lesson file."""

import pytest

from game.check.command import check_file
from tests.game.rooms.lessons.test_lessons_room import EXAMPLE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "This file is empty. Has it been saved?"),
        (
            EXAMPLE + 'middle_activation = "relu"',
            "tasks[3].middle_activation: Move this above the first [[tasks]] line.",
        ),
        (
            EXAMPLE.replace('kind = "watch"', ""),
            "tasks[1].kind: This field is missing. Choose from: watch, predict, edit, compare, nudge, train.",
        ),
    ],
    ids=["unsaved", "field below the tasks", "no kind"],
)
def test_the_cause_is_named(tmp_path, text, expected):
    path = tmp_path / "walker.toml"
    path.write_text(text)
    assert list(map(str, check_file(path)[1])) == [expected]
