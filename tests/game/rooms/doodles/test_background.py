"""Work that another thread does between frames."""

import pytest

from game.common.model.work import result_of
from game.rooms.doodles.model.background import between_frames


def counting(to):
    yield from range(1, to + 1)
    return "done"


def test_each_step_yields_its_last_slice_in_order_and_the_result_comes_at_the_end():
    assert list(between_frames(counting(3))) == [None, 1, 2, 3]
    assert list(between_frames(counting(7), 3)) == [None, 3, 6]
    assert result_of(between_frames(counting(7), 3)) == "done"


def test_an_error_reaches_whoever_takes_the_steps():
    with pytest.raises(ZeroDivisionError):
        list(between_frames(1 / number for number in (1, 0)))
