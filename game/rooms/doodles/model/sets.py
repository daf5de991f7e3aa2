"""Ready-made sets of kinds, as level files. A set with a `challenge` is one."""

from functools import cache
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from game.rooms.doodles.model.drawing import FEWEST_KINDS, LONGEST_NAME, MOST_KINDS, Doodle, DoodleKind
from game.rooms.doodles.model.networks import EyesName
from game.rooms.doodles.model.shelves import freehand, shelf, shelf_sizes, sketches
from game.storage.levels import Catalog, LevelFile
from game.storage.problems import Problem, no_such
from game.text.language import _

Count = Annotated[int, Meta(ge=0, le=400)]
Mark = Annotated[float, Meta(gt=0, le=100)]


class ReadyKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Its drawings come from a `shelf`, or are a `sketch` drawn again and again. With both, so many more
    examples are `sketched`. Without a shelf, every example has the sketch called `accident` in it too, and
    so has every second test of the whole set."""

    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    shelf: str = ""
    sketch: str = ""
    accident: str = ""
    examples: Count = 6
    sketched: Count = 0
    tests: Count = 12

    def cover(self) -> Doodle:
        return shelf(self.shelf)[0] if self.shelf else _together(self.sketch, self.accident)


def _together(*names: str) -> Doodle:
    return Doodle(tuple(stroke for name in names if name for stroke in sketches()[name].strokes))


class DoodleChallenge(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """To "fool" it, strokes are added to the `sketch` until the first kind is the answer, and `stars` are the
    most ink for each star. Otherwise they are the shares of the tests that must be right."""

    task: Literal["fool", "teach", "mend"]
    goal: str
    hint: str
    moral: str
    stars: tuple[Mark, Mark, Mark]
    sketch: str = ""
    most_examples: Annotated[int, Meta(ge=1, le=1000)] = 1000


class DoodleSet(LevelFile, frozen=True, kw_only=True):
    kinds: Annotated[tuple[ReadyKind, ...], Meta(min_length=FEWEST_KINDS, max_length=MOST_KINDS)]
    eyes: EyesName = "practised"
    challenge: DoodleChallenge | None = None

    @property
    def most_stars(self) -> int:
        return len(self.challenge.stars) if self.challenge else 0

    def made(self) -> list[DoodleKind]:
        """Sketches come out the same each time, so that a whole class gets the same task."""
        rng, accidents = np.random.default_rng(0), [kind.accident for kind in self.kinds if kind.accident]

        def sketched(name: str, *others: str) -> Doodle:
            return freehand(_together(name, *others), rng)

        def made(number: int, kind: ReadyKind) -> DoodleKind:
            if kind.shelf:
                drawings = shelf(kind.shelf)
                examples, tests = drawings[: kind.examples], drawings[len(drawings) - kind.tests :]
                examples = (
                    *(Doodle(shown=sketched(kind.sketch).pixels) for _more in range(kind.sketched)),
                    *examples,
                )
            else:
                examples = tuple(sketched(kind.sketch, kind.accident) for _example in range(kind.examples))
                tests = tuple(sketched(kind.sketch, *accidents[: k % 2]) for k in range(kind.tests))
            return DoodleKind(number, kind.name, examples, tests, is_translated=True)

        return [made(*each) for each in enumerate(self.kinds)]

    def problems(self) -> list[Problem]:
        found, challenge = [], self.challenge
        names = [("challenge.sketch", challenge.sketch)] if challenge and challenge.task == "fool" else []
        for index, kind in enumerate(self.kinds):
            field = f"kinds[{index}]"
            if kind.sketched or not kind.shelf:
                names.append((f"{field}.sketch", kind.sketch))
            if kind.accident:
                names.append((f"{field}.accident", kind.accident))
            if kind.shelf and kind.accident:
                found.append(Problem(field, _("Give either a shelf or sketches.")))
            elif kind.shelf and kind.shelf not in shelf_sizes():
                found.append(Problem(f"{field}.shelf", no_such(kind.shelf, list(shelf_sizes()))))
            elif kind.shelf and kind.examples + kind.tests > (count := shelf_sizes()[kind.shelf]):
                words = _("This shelf has only {count} drawings for examples and tests together.")
                found.append(Problem(field, words.format(count=count)))
            if challenge and not (kind.examples if challenge.task == "fool" else kind.tests):
                found.append(
                    Problem(field, _("To fool it, each kind needs examples. Other tasks need tests."))
                )
        return found + [
            Problem(field, no_such(name, list(sketches()))) for field, name in names if name not in sketches()
        ]


@cache
def shipped_sets() -> Catalog[DoodleSet]:
    return Catalog.load("doodles", DoodleSet)
