from fractions import Fraction
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from game.common.model.history import History
from game.common.model.printed import rounded


@given(st.integers(1, 3000), st.integers(4, 50))
def test_a_history_keeps_its_ends_and_spreads_the_rest_evenly(count, half):
    history = History(2 * half)
    for time in range(count):
        history.add((time, 0, 0))
    times = history.table()[0].tolist()
    assert (times[0], times[-1]) == (0, count - 1) and min(count, half) <= len(times) <= 2 * half
    assert len({later - earlier for earlier, later in pairwise(times[:-1])}) <= 1


def test_going_back_in_a_history_drops_its_future():
    history = History(10, [(time, 0, 0) for time in range(8)])
    history.add((3, 1, 1))
    assert history.items == [(0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 1, 1)]


@given(*[st.integers(-999, 999).map(lambda thousandths: thousandths / 250)] * 3)
def test_a_printed_line_has_an_equals_sign_only_if_it_is_true_as_printed(a, b, c):
    line = (rounded(a, 1) * rounded(b, 1) - rounded(c)).gives(rounded(a * b - c))
    x, _times, y, _minus, z, sign, result = (word.strip("()").replace("−", "-") for word in line.split())
    assert (sign == "=") == (Fraction(x) * Fraction(y) - Fraction(z) == Fraction(result))
