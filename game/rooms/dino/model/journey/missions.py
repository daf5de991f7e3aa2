"""Missions, as `levels/missions` describes them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from game.common.model.goals import ONE_TO_THREE, Demand, GoalLevel, Star, Whole, at_most
from game.rooms.dino.model.brain import MOST_NEURONS
from game.rooms.dino.model.levels import DinoLevel, shipped_levels
from game.rooms.dino.model.senses import SENSES
from game.rooms.dino.model.settings import CURIOSITY, HERD_SIZE, LAYERS, MUTATION, SenseName
from game.rooms.dino.model.worlds import WORLDS, WorldName
from game.storage.levels import Catalog
from game.storage.problems import field_problems, no_such
from game.text.language import _
from game.text.numbers import whole

# A level's file name under `level`, and whichever of its fields are to differ.
Ground = dict[str, Any]
Worth = Annotated[float, Meta(ge=-10, le=10)]
Few = Annotated[int, Meta(ge=1, le=50)]
Player = Literal["careful", "contrary", "idle"]
# What can change while the dino trains.
_LIVE = {"grounds", "lengths", "teacher", "mistakes", "mutation", "boldness", "rate", "curiosity"}


class Rewards(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The points for each obstacle passed, a near miss, reaching the flag, each fruit, and hopping fast."""

    obstacle: Worth = 1
    near_miss: Worth = 0
    flag: Worth = 0
    fruit: Worth = 0
    hopping: Worth = 0


class Plan(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """How the dino is trained. `docs/dino-journey.md` explains each field."""

    method: Literal["evolution", "breeding", "reward", "thumbs", "imitation"] = "evolution"
    grounds: Annotated[tuple[Ground, ...], Meta(min_length=1)]
    lengths: tuple[Few, ...] = ()
    in_turn: bool = False
    one_course: Few | None = None
    start: WorldName | None = None
    teacher: WorldName | None = None
    mistakes: Annotated[float, Meta(ge=0, le=1)] = 0.05
    seconds: Annotated[int, Meta(ge=1, le=900)] = 60
    rounds: Few = 10
    hidden: Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_NEURONS)], ...], LAYERS.limits] = (6,)
    senses: tuple[SenseName, ...] | None = None
    dinos: Annotated[int, HERD_SIZE.limits] = 50
    mutation: Annotated[float, MUTATION.limits] = 0.3
    boldness: Annotated[float, Meta(gt=0, le=1000)] = 1
    keeps_best: bool = True
    rewards: Rewards | None = None
    rate: Annotated[float, Meta(ge=0, le=100)] = 0.01
    curiosity: Annotated[float, CURIOSITY.limits] = 0.3

    def __post_init__(self) -> None:
        for ground in self.grounds:
            level_of(ground)
        if self.lengths and len(self.lengths) != len(self.grounds):
            raise ValueError(_("`lengths` needs one number for each of the `grounds`"))
        if self.start and self.hidden != (6,):
            raise ValueError(_("a dino named by `start` brings its own brain, so leave out `hidden`"))

    @property
    def asks(self) -> bool:
        """Whether it stops for the player after each round."""
        return self.method in ("breeding", "thumbs")


class Option(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`plan` replaces fields of the mission's plan, and `ground` fields of each of its grounds."""

    title: str
    plan: dict[str, Any] = msgspec.field(default_factory=dict)
    ground: Ground = msgspec.field(default_factory=dict)


class Decision(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A `live` one can be changed during training, and the dino keeps what it has learned."""

    title: str
    options: Annotated[tuple[Option, ...], Meta(min_length=2, max_length=6)]
    opens_with: Few = 1
    live: bool = False

    def __post_init__(self) -> None:
        if self.opens_with > len(self.options):
            raise ValueError(_("`opens_with` needs the number of one of the `options`"))
        if self.live and any(option.plan.keys() - _LIVE for option in self.options):
            raise ValueError(
                _("a `live` decision can change only: {names}").format(names=", ".join(sorted(_LIVE)))
            )


class SenseOffer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The mission opens with the first `most` of them."""

    offered: Annotated[tuple[SenseName, ...], Meta(min_length=2, max_length=6)]
    most: Annotated[int, Meta(ge=1, le=5)]


Picks = tuple[Annotated[int, Meta(ge=1)], ...]


class Approach(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One way to play: the number of an option for each decision, the senses, and how the player acts.

    During training the player goes on to each of `then`, and asks for so many `new_courses`.
    """

    picks: Picks = ()
    then: tuple[Picks, ...] = ()
    new_courses: Whole = 0
    senses: tuple[SenseName, ...] = ()
    player: Player = "careful"


class MissionResult(NamedTuple):
    in_a_row: int
    hidden: tuple[int, ...]
    examples: int


class MissionStar(Star[MissionResult], frozen=True):
    in_a_row: Few | None = None
    most_examples: Whole | None = None

    def demands(self, judged: MissionResult) -> Iterator[Demand]:
        if self.in_a_row:
            yield Demand(judged.in_a_row >= self.in_a_row, _("{number} in a row"), whole(self.in_a_row))
        yield from self.few_neurons(judged.hidden)
        yield from at_most(self.most_examples, judged.examples, _("At most {number} examples"))


class Mission(GoalLevel, frozen=True, kw_only=True):
    """The `moral` claims that the `solution` earns every star, and that the `traps` earn none."""

    world: WorldName
    moral: str
    plan: dict[str, Any]
    test: Ground
    needs_fruit: bool = False
    written_stars: Annotated[tuple[MissionStar | Few, ...], ONE_TO_THREE] = msgspec.field(
        default=(5, 10, 15), name="stars"
    )
    decisions: Annotated[tuple[Decision, ...], Meta(max_length=2)] = ()
    senses: SenseOffer | None = None
    new_courses: bool = False
    shows_practice: bool = False
    in_exhibit: bool = False
    solution: Approach = Approach()
    traps: tuple[Approach, ...] = ()

    @property
    def stars(self) -> list[MissionStar]:
        """A bare number stands for so many in a row."""
        return [MissionStar(in_a_row=star) if isinstance(star, int) else star for star in self.written_stars]

    @property
    def most_stars(self) -> int:
        return len(self.written_stars)

    @property
    def streaks(self) -> list[int]:
        """The obstacles in a row that the stars ask for. The last is the length of the test."""
        return [star.in_a_row for star in self.stars if star.in_a_row]

    @property
    def has_choices(self) -> bool:
        return bool(self.decisions or self.senses or self.new_courses)

    @property
    def is_live(self) -> bool:
        return self.new_courses or any(decision.live for decision in self.decisions)

    def __post_init__(self) -> None:
        if not self.stars[0].in_a_row:
            raise ValueError(_("the first of the `stars` needs `in_a_row`"))
        if self.streaks != sorted(set(self.streaks)):
            raise ValueError(_("each of the `stars` must ask for more than the one before"))
        if len(self.decisions) + bool(self.senses) + self.new_courses > 2:
            raise ValueError(_("there is room for two in all of `decisions`, `senses` and `new_courses`"))
        world = WORLDS[self.world]
        plans = [
            self.plan_for(picks) for picks in product(*(range(1, len(d.options) + 1) for d in self.decisions))
        ]
        worlds = [
            level_of(ground).world for ground in (self.test, *(g for plan in plans for g in plan.grounds))
        ]
        if self.new_courses and not all(plan.one_course for plan in plans):
            raise ValueError(_("`new_courses` needs a plan with `one_course`"))
        senses = [sense.name for sense in SENSES[: world.senses]]
        if any(WORLDS[name].senses > world.senses for name in worlds):
            raise ValueError(_("a mission cannot use a level from a later `world` than its own"))
        for name in self.senses.offered if self.senses else ():
            if name not in senses:
                raise ValueError(no_such(name, senses))
        for picks in (p for way in (self.solution, *self.traps) for p in (way.picks, *way.then) if p):
            counts = [len(decision.options) for decision in self.decisions]
            if len(picks) != len(counts) or any(
                pick > count for pick, count in zip(picks, counts, strict=True)
            ):
                raise ValueError(_("`picks` needs the number of one option for each of the `decisions`"))

    def plan_for(self, picks: Sequence[int], senses: Sequence[str] = ()) -> Plan:
        options = [decision.options[pick - 1] for decision, pick in zip(self.decisions, picks, strict=True)]
        fields, rewards, changes = dict(self.plan), dict[str, Any](), Ground()
        for option in options:
            fields, changes = fields | option.plan, changes | option.ground
            # Two decisions may each set some of the rewards.
            if isinstance(more := option.plan.get("rewards"), dict):
                fields["rewards"] = rewards = rewards | more
        if self.senses:
            fields["senses"] = tuple(senses)
        if problems := field_problems(fields, Plan):
            raise ValueError(f"plan: {problems[0]}")
        plan = msgspec.convert(fields, Plan)
        return msgspec.structs.replace(plan, grounds=tuple(ground | changes for ground in plan.grounds))


def level_of(ground: Ground) -> DinoLevel:
    levels, changes = shipped_levels().levels, dict(ground)
    if (name := str(changes.pop("level", ""))) not in levels:
        raise ValueError("level: " + no_such(name, list(levels)))
    fields = msgspec.to_builtins(levels[name]) | changes
    try:
        return msgspec.convert(fields, DinoLevel)
    except msgspec.ValidationError as error:
        raise ValueError(str(field_problems(fields, DinoLevel)[0])) from error


@cache
def missions() -> Catalog[Mission]:
    return Catalog.load("missions", Mission)
