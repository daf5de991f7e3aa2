"""A column of words: which of them are gaps, and which are spellings of one category."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from game.tables.cells import fold, number_text, says_missing, tidy, visible

_DOUBLED = re.compile(r"(?:(\w)\1)+")
_WHOLE_WITH_POINT = re.compile(r"(-?\d+)[.,]0+")


def gaps_among(counts: Mapping[str, int]) -> set[str]:
    """A dash beside a plus is a minus, Na is sodium, and NA beside EU is North America."""
    likely = set(filter(says_missing, counts))
    others = {word: count for word, count in counts.items() if word not in likely}

    def is_value(word: str) -> bool:
        if not others or not word:
            return False
        if word in ("-", "–", "--"):
            return any(other.startswith("+") for other in others)
        if not word.isalpha() or word.casefold() == "null":
            return False
        if word.istitle():
            return True
        alike = [other for other in others if other.isalpha() and 1 < len(other) < 6 and other.isupper()]
        is_common = 2 * counts[word] >= min(others.values()) or len(alike) > 2
        return word.isupper() and 2 * len(alike) > len(others) and is_common

    return {word for word in likely if not is_value(word)}


def case_matters(counts: Mapping[str, int]) -> bool:
    """It does in short codes such as AA, Aa and aa, or CO and Co. It does not in yes, Yes and YES."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in counts.items():
        groups[fold(word)][tidy(word)] += count
    varied = {key: spellings for key, spellings in groups.items() if len(spellings) > 1}
    if varied and all(_DOUBLED.fullmatch(key) for key in varied):
        return True
    # Where every code comes in both cases, as m, M, f and F, people typed as they pleased.
    if not varied or max(map(len, groups)) > 2 or len(varied) == len(groups) < 6:
        return False
    return all(4 * spellings.most_common()[1][1] >= spellings.total() for spellings in varied.values())


def key_for(merges: bool, keeps_invisible: bool) -> Callable[[str], str]:
    """What the spellings of one category have in common."""

    def key(word: str) -> str:
        word = word if keeps_invisible else visible(word)
        whole = _WHOLE_WITH_POINT.fullmatch(word)
        return whole[1] if whole else fold(word) if merges else tidy(word)

    return key


def _rank(key: str) -> tuple[float, str]:
    with suppress(ValueError):
        if math.isfinite(number := float(key)) and number_text(number) == key:
            return number, key
    return math.inf, key


def spellings_of(
    counts: Mapping[str, int], listed: Sequence[str], key: Callable[[str], str]
) -> dict[str, list[str]]:
    """The categories, each under its commonest spelling: those listed, then numbers, then words."""
    groups: dict[str, list[str]] = defaultdict(list)
    for word, _count in Counter(counts).most_common():
        groups[key(word)].append(word)
    named = {name: groups.pop(key(name), []) for name in listed}
    return named | {groups[found][0]: groups[found] for found in sorted(groups, key=_rank)}
