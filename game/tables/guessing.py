"""Guessing from all of its cells whether a column holds numbers, categories, dates, ids or text."""

import math
import re
from dataclasses import replace

import numpy as np

from game.tables import dates
from game.tables.cells import Cells, coded, is_gap_among_numbers, says_missing
from game.tables.meaning import FEW_CATEGORIES, MOST_CATEGORIES, NO_TICK, Doubt, Meaning, Reading
from game.tables.numeric import as_numbers, gaps_among_numbers
from game.tables.quantities import read_quantity
from game.tables.words import case_matters, gaps_among, key_for, spellings_of
from game.text.language import N_
from nn.arrays import Floats

_SAMPLE, _FEWEST_COUNTED, _OLDEST = 200, 8, 120
# A name is only a hint: the cells have to look the part too.
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|no|code|phone|isbn|ssn)\.?$|((^|[\W_]|\w{3})nr|\wnummer)\.?$|^(id|nr)[\W_]|^unnamed|^#\d*$"
    r"|^(matrikel|identif|kennung|telefon|c[oó]digo$)|(account|serial|phone|ticket|order|student)[\W_]?number)"
    r"|[a-z](Id|ID)$"
)
PEOPLE_NAME = re.compile(
    r"(?i)((first|last|full|sur|vor|nach|student|pupil)[\W_]?)?name|(pré)?nom|nombre|apellidos?"
    r"|pupil|student|person|schüler(in)?|élève|alumno"
)
DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|datum|fecha|timestamp)($|[\W_])")
_TIME_NAME = re.compile(
    r"(?i)(^|[\W_])(day|week|month|tag|woche|monat|d[ií]a|semana|mes|jour|semaine|mois)($|[\W_])"
)
_YEAR_NAME = re.compile(r"(?i)year|yr|jahr|año|année")
ARE_DATES = N_("Its cells are dates.")
COUNTS_ROWS = N_("It only counts the rows.")
ODD_FORM = N_("It has digits, in a form that is no number or date.")
_CHOSEN = N_("This was chosen for it.")


def guess(name: str, cells: Cells, reading: Reading) -> Meaning:
    found = None
    if reading.kind not in ("category", "text"):
        sample = [cell for cell in cells.sample(_SAMPLE) if not is_gap_among_numbers(cell)]
        with_digits = [cell for cell in sample if any(map(str.isdigit, cell))]
        dated = sum(not math.isnan(np.fmax(*_both_ways(cell))) for cell in with_digits[:40])
        counted = sum(not math.isnan(read_quantity(cell, ".").number) for cell in with_digits[:40])
        if reading.kind != "number" and (dated > counted or (reading.kind == "date" and not counted)):
            found = _dates(cells, reading)
        elif reading.kind or 8 * counted * len(with_digits) >= len(sample) * len(with_digits[:40]):
            found = _numbers(name, cells, reading) if reading.kind or with_digits or not sample else None
    found = found or _words(name, cells, reading)
    if reading.gaps is None and _is_ticked(found):
        ticks = {NO_TICK: [""], **found.spellings}
        found = Meaning("category", N_("A cell is either ticked or empty."), found.filled * 1.0, {}, ticks)
    return replace(found, reason=_CHOSEN) if reading.kind else found


def _both_ways(cell: str) -> tuple[float, float]:
    return dates.read_date(cell, True), dates.read_date(cell, False)


# Words


def _is_ticked(found: Meaning) -> bool:
    """With an x for yes and nothing for no, an empty cell is an answer."""
    rows, ticks = len(found.values), len(found.known)
    is_one_word = len(found.spellings) == 1 and list(found.gaps) == [""]
    return is_one_word and min(ticks, rows - ticks) >= max(2, rows / 20)


def _words(name: str, cells: Cells, reading: Reading) -> Meaning:
    words, codes = coded(map(Cells.tolist, cells.pieces()))
    counts = dict(zip(words, np.bincount(codes).tolist(), strict=True))
    # Telling spellings apart is slow, and needless when there are very many.
    is_many = len(words) > 20 * FEW_CATEGORIES
    gap_words = set(filter(says_missing, words)) if is_many else gaps_among(counts)
    if reading.gaps is not None:
        gap_words = {"", *reading.gaps}
    gaps = {word: counts.pop(word) for word in words if word in gap_words}
    merges = (is_many or not case_matters(counts)) if reading.merges is None else reading.merges
    spellings = (
        {} if is_many else spellings_of(counts, reading.listed, key_for(merges, reading.keeps_invisible))
    )
    places = {word: place for place, group in enumerate(spellings.values()) for word in group}
    values = np.array(
        [math.nan if word in gaps else places.get(word, k) for k, word in enumerate(words)], float
    )
    found = Meaning("category", N_("A few words keep coming back."), values[codes], gaps, spellings, merges)
    if reading.kind:
        return replace(found, kind="text" if reading.kind == "text" else "category")

    rows, distinct = len(found.known), len(spellings or counts)
    most = MOST_CATEGORIES if rows >= 10 * distinct else FEW_CATEGORIES
    # In a class, some children share a name. The iris's species is also often called "Name".
    share = 5 if PEOPLE_NAME.fullmatch(name) else 2
    is_named_id = bool(ID_NAME.search(name)) and distinct > max(rows / 2, 1)
    if not (is_named_id or distinct > min(most, max(4, rows / share)) or distinct == rows > 3):
        return found
    first = list(counts)[:50]
    if not is_named_id and 2 * sum(word[0].isdigit() and not word.isalnum() for word in first) > len(first):
        return replace(found, kind="text", reason=ODD_FORM)
    if is_named_id or 2 * sum(any(map(str.isdigit, word)) for word in first) > len(first):
        return replace(
            found, kind="text", reason=N_("Its many codes name rows and measure nothing."), is_id=True
        )
    return replace(found, kind="text", reason=N_("It has too many different words to learn from."))


# Numbers that are no amounts


def _numbers(name: str, cells: Cells, reading: Reading) -> Meaning | None:
    found = as_numbers(cells, reading)
    if found and (
        reading.kind == "date" or not (reading.kind or found.unit or found.doubt or len(found.known) < 2)
    ):
        return _as_dates(name, found, reading) or _as_codes(name, cells, found, reading) or found
    return found


def _are_serial_days(name: str, numbers: Floats) -> bool:
    """A spreadsheet's days from 1954 to 2064, in order. Sales for each "day" would be in none."""
    if not (_TIME_NAME.search(name) and 20_000 < numbers.min() < numbers.max() < 60_000):
        return False
    return dates.run_one_way(numbers)


def _as_dates(name: str, found: Meaning, reading: Reading) -> Meaning | None:
    numbers, days = found.known, found.values.copy()
    if not np.isnan(dates.spelt_as_days(numbers[:: len(numbers) // 50 + 1])).any():
        distinct, places = np.unique(numbers, return_inverse=True)
        days[found.filled] = dates.spelt_as_days(distinct)[places]
    elif (
        reading.kind or (DATE_NAME.search(name) and numbers.min() > 10_000) or _are_serial_days(name, numbers)
    ):
        days = dates.counted_as_days(days)
    else:
        return None
    if np.isnan(days[found.filled]).any():
        return None
    return replace(found, kind="date", reason=N_("Its numbers stand for dates."), values=days)


def _counts_rows(numbers: Floats) -> bool:
    """Up or down in steps of one, perhaps with some rows taken out, or all of them shuffled."""
    steps = np.diff(numbers) * (1 if numbers[-1] > numbers[0] else -1)
    if len(numbers) < _FEWEST_COUNTED or 1700 <= numbers.min() <= numbers.max() <= 2060:
        return False
    # One person or thing may have a few rows. Ages in order would not go so far.
    moves = np.count_nonzero(steps)
    is_fine = moves == len(steps) or (moves > max(_OLDEST, len(steps) / 3) and numbers.min() <= 1)
    if is_fine and (steps >= 0).all() and 2 * np.count_nonzero(steps == 1) > moves:
        return True
    is_dense = len(numbers) >= 20 and np.ptp(numbers) < 1.05 * len(numbers)
    return bool(is_dense and len(np.unique(numbers)) >= 0.98 * len(numbers))


def _as_codes(name: str, cells: Cells, found: Meaning, reading: Reading) -> Meaning | None:
    numbers = found.known
    if (numbers[:_SAMPLE] % 1).any() or (numbers % 1).any() or numbers.min() < 0:
        return None
    rows, low = len(numbers), numbers.min()
    if _YEAR_NAME.fullmatch(name) and numbers.max() < 3000:
        return None
    if name.startswith("#") and _counts_rows(numbers):
        return replace(found, reason=COUNTS_ROWS, is_id=True)
    if ID_NAME.search(name) and len(np.unique(numbers)) > min(rows / 2, FEW_CATEGORIES):
        return replace(found, reason=N_("It is named like an id, and its numbers mostly differ."), is_id=True)
    if _counts_rows(numbers):
        return replace(found, reason=COUNTS_ROWS, is_id=True)
    if re.search(r"([a-z]I[dD]|[\W_](?i:id))$", name) and len(np.unique(numbers)) > 2:
        return replace(_words(name, cells, reading), reason=N_("Its name says that its numbers are codes."))
    is_serial = rows >= _FEWEST_COUNTED and low >= 100_000 and np.ptp(numbers) < low / 100
    if is_serial and (np.diff(numbers) > 0).all():
        return replace(found, reason=COUNTS_ROWS, is_id=True)
    is_long = rows >= 20 and np.median(numbers) >= 100_000 and 4 * np.count_nonzero(numbers % 10 == 0) < rows
    if is_long and re.fullmatch("column [123]", name) and len(np.unique(numbers)) > 0.85 * rows:
        return replace(found, reason=N_("It has no name, and long numbers that mostly differ."), is_id=True)
    # Noughts in front, as in 00421, belong to a code.
    sample = [cell for cell in cells.sample(_SAMPLE) if cell.isdecimal()]
    is_padded = len(set(map(len, sample))) == 1 and len(sample[0]) > 4 and any(c[0] == "0" for c in sample)
    return _words(name, cells, reading) if is_padded else None


# Dates


def _dates(cells: Cells, reading: Reading) -> Meaning | None:
    words, codes = coded(map(Cells.tolist, cells.pieces()))
    day_first, is_ordered = reading.day_first, any(map(dates.has_order, words[:_SAMPLE]))
    days = dates.read_dates(words, day_first is not False)
    doubt = None
    if is_ordered and day_first is None:
        by_month = dates.read_dates(words, False)
        if (day_first := dates.settled_order(words, days, by_month)) is None:
            doubt = Doubt("order", int((np.abs(days - by_month) > 0)[codes].argmax()))
        days = by_month if day_first is False else days
    counts, values = np.bincount(codes).tolist(), days[codes]
    unread = {words[code]: counts[code] for code in np.flatnonzero(np.isnan(days)).tolist()}
    gaps = gaps_among_numbers(unread, values, reading)
    if strays := [word for word in unread if word not in gaps]:
        if not reading.kind and 5 * sum(map(unread.__getitem__, strays)) > len(values):
            return None
        doubt = Doubt("stray", int((codes == words.index(strays[0])).argmax()))
    is_clock = all(dates.is_clock(word) for word in words[:_SAMPLE] if word not in unread)
    reason = N_("Its cells are times.") if is_clock else ARE_DATES
    order = day_first if is_ordered else None
    return Meaning("date", reason, values, gaps, day_first=order, is_clock=is_clock, doubt=doubt)
