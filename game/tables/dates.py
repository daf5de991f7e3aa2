"""Dates and times of day, as days since the start of 1970."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from itertools import compress

import numpy as np
from babel.dates import get_day_names, get_month_names

from game.tables.cells import plainly
from game.text.language import languages
from nn.arrays import Floats

_START = datetime(1970, 1, 1)
_SECONDS_A_DAY = 86_400
# A spreadsheet counts its days from the end of 1899.
_SERIAL_OF_START = 25_569
_CLOCK = re.compile(
    r"(?i)(?<![\d:])(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s?(?:([ap])\.?m\.?)?"
    r"\s?(?:[a-z]{1,4})?(?:[-+]\d\d:?(?:\d\d)?)?$"
)
# Minutes and seconds, as a stopwatch shows them.
_LAP = re.compile(r"(\d{1,3}):([0-5]\d[.,]\d+)")
_ISO = re.compile(r"[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?", re.ASCII)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/]|\. ?(?=\d\d?\. ?\d{4})|(?<=\d\d)\.(?=\d\d\.))(\d\d?)\2(\d{4}|\d\d)")
_MONTH = re.compile(r"(?P<year>\d{4})[-/M](?P<month>\d\d?)|(?P<month_>\d\d?)[-/](?P<year_>\d{4})")
_QUARTER = re.compile(r"(?i)(\d{4})[- ]?Q([1-4])|Q([1-4])[- /]?(\d{4})")


@cache
def _names() -> dict[str, int]:
    """The months' numbers by name, and 0 for a weekday, in the program's languages."""
    names = {"sept": 9}
    for code in languages():
        for width in ("wide", "abbreviated"):
            months = get_month_names(width, locale=code).items()
            names |= {name.casefold().rstrip("."): number for number, name in months}
            for name in get_day_names(width, locale=code).values():
                names.setdefault(name.casefold().rstrip("."), 0)
    return names


def _with_month_name(text: str) -> tuple[str, int, str] | None:
    numbers, words = re.findall(r"\d+", text), re.findall(r"[^\W\d_]{3,}", text.casefold())
    if not (0 < len(numbers) < 3 and 0 < len(words) < 3 and all(word in _names() for word in words)):
        return None
    month = max(_names()[word] for word in words)
    if len(numbers) == 2:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return year, month, day
    is_year = len(numbers[0]) == 4 or re.fullmatch(r"\w+-\d\d", text)
    return (numbers[0], month, "1") if is_year else None


@lru_cache(maxsize=4096)
def _day(text: str, day_first: bool) -> float:
    parts: tuple[str, str | int, str] | None
    if match := _YEAR_FIRST.fullmatch(text):
        parts = match[1], match[3], match[4]
    elif match := _YEAR_LAST.fullmatch(text):
        parts = (match[4], match[3], match[1]) if day_first else (match[4], match[1], match[3])
    elif match := _MONTH.fullmatch(text):
        parts = match["year"] or match["year_"], match["month"] or match["month_"], "1"
    elif match := _QUARTER.fullmatch(text):
        parts = match[1] or match[4], 3 * int(match[2] or match[3]) - 2, "1"
    elif not (parts := _with_month_name(text)):
        return math.nan
    year, month, day = map(int, parts)
    if len(parts[0]) == 2:
        year += 2000 if year < 50 else 1900
    try:
        return date(year, month, day).toordinal() - _START.toordinal() if 1000 <= year < 3000 else math.nan
    except (ValueError, OverflowError):
        return math.nan


def is_clock(word: str) -> bool:
    """A time of day or a duration, with no date."""
    return bool(_CLOCK.match(plainly(word)) or _LAP.fullmatch(plainly(word)))


def read_date(word: str, day_first: bool = True) -> float:
    """Nan for any other word. A time zone is ignored, since people's days follow the clock on the wall."""
    if len(word) > 60:
        return math.nan
    word = plainly(word)
    if lap := _LAP.fullmatch(word):
        return (60 * int(lap[1]) + float(lap[2].replace(",", "."))) / _SECONDS_A_DAY
    if not (clock := ":" in word and _CLOCK.search(word)):
        return _day(word, day_first)
    hours = int(clock[1]) % 12 + 12 * (clock[4] in "pP") if clock[4] else int(clock[1])
    seconds = 3600 * hours + 60 * int(clock[2]) + float(clock[3] or 0)
    day = _day(word[: clock.start()].rstrip(" T,_"), day_first) if clock.start() else 0
    return day + seconds / _SECONDS_A_DAY


def read_dates(words: Sequence[str], day_first: bool) -> Floats:
    """The form in which programs write dates is read much faster, a piece at a time."""

    def read(piece: Sequence[str]) -> Floats:
        are_iso = list(map(bool, map(_ISO.fullmatch, piece)))
        with suppress(ValueError):
            moments = np.array(list(compress(piece, are_iso)), "datetime64[s]")
            days = np.empty(len(piece))
            days[are_iso] = moments.astype(np.int64) / _SECONDS_A_DAY
            for place in np.flatnonzero(np.logical_not(are_iso)).tolist():
                days[place] = read_date(piece[place], day_first)
            return days
        return np.array([read_date(word, day_first) for word in piece])

    return np.concatenate([np.zeros(0), *(read(words[k : k + 2000]) for k in range(0, len(words), 2000))])


def has_order(word: str) -> bool:
    """Whether its day and month could be taken for each other."""
    return bool(_YEAR_LAST.match(plainly(word)))


def settled_order(words: Sequence[str], by_day: Floats, by_month: Floats) -> bool | None:
    """Whether the day comes first, if the column shows it. The `words` are read in both ways."""
    failures = [np.count_nonzero(np.isnan(days)) for days in (by_day, by_month)]
    if failures[0] != failures[1]:
        return bool(failures[0] < failures[1])
    if np.array_equal(by_day, by_month, equal_nan=True) or any("." in word[:3] for word in words[:9]):
        return True
    # The first of each month, read the wrong way, is twelve days in January and then a long wait.
    steps = [np.diff(np.unique(np.floor(days[~np.isnan(days)]))) for days in (by_day, by_month)]
    even = [len(step) > 2 and step.max() < 4 * np.median(step) for step in steps]
    return bool(even[0]) if even[0] != even[1] else None


def run_one_way(days: Floats) -> bool:
    """As in a series over time, though it may start again for each town or shop."""
    steps = np.diff(days)
    forward, back = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(forward + back > 1 and 10 * min(forward, back) <= forward + back)


def spelt_as_days(numbers: Floats) -> Floats:
    """Numbers like 20240131, and nan for others."""
    texts = (
        f"{number:.0f}" if 19e6 < number < 21e6 and not number % 1 else "" for number in numbers.tolist()
    )
    return np.array([_day(f"{text[:4]}-{text[4:6]}-{text[6:]}", True) for text in texts])


def counted_as_days(numbers: Floats) -> Floats:
    """A spreadsheet's serial days, or a computer's seconds or milliseconds, told apart by their size."""
    largest = np.nanmax(numbers, initial=0)
    if largest < 1e6:
        return numbers - _SERIAL_OF_START
    days: Floats = numbers / _SECONDS_A_DAY / 1000 ** max(0, math.ceil(math.log10(largest / 1e10) / 3))
    return days


def date_text(days: float) -> str:
    """As 2024-01-31, with the time if there is one."""
    seconds = round(min(max(days, -350_000), 2_900_000) * _SECONDS_A_DAY) if math.isfinite(days) else 0
    text = (_START + timedelta(seconds=seconds)).isoformat(" ")
    return text.removesuffix(":00").removesuffix(" 00:00")


def clock_text(days: float) -> str:
    minutes, seconds = divmod(round(abs(days) * _SECONDS_A_DAY) if math.isfinite(days) else 0, 60)
    return f"{'-' if days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
