import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import UserError
from game.text.numbers import fixed, percent, plain
from game.text.parsing import parse_number


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (fixed(-0.001), "0.00"),
        (fixed(-1.5), "−1.50"),
        (fixed(2, 0, signed=True), "+2"),
        (fixed(math.nan), "–"),
        (plain(1e-7), "0.0000001"),
        (plain(12345.6), "12,346"),
        (plain(0.03), "0.03"),
        (percent(0.999), "99%"),
        (percent(1), "100%"),
        (percent(0.001), "1%"),
    ],
)
def test_numbers_are_written_for_people(written, expected):
    assert written == expected


@given(st.floats())
def test_no_number_is_written_as_a_computer_would(value):
    for written in (fixed(value), plain(value)):
        assert re.fullmatch(r"–|−?[\d,]+(\.\d+)?", written)
        assert not re.fullmatch(r"−[0.]+", written)


@pytest.mark.parametrize(
    ("text", "value"), [("0,5", 0.5), ("1/2", 0.5), ("−3", -3), (" +2 ", 2), ("-.5", -0.5)]
)
def test_typed_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "nan", "1e999", "1/0", "two", "1.2.3"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(UserError, match="is not a number"):
        parse_number(text)
