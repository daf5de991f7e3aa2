"""Missions, as `levels/missions` describes them."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from game.rooms.dino.model.brain import MOST_NEURONS
from game.rooms.dino.model.levels import DinoLevel, shipped_levels
from game.rooms.dino.model.senses import SENSES
from game.rooms.dino.model.settings import CURIOSITY, HERD_SIZE, LAYERS, MUTATION, SenseName
from game.rooms.dino.model.worlds import WORLDS, WorldName
from game.storage.levels import Catalog, LevelFile
from game.storage.problems import field_problems, no_such
from game.text.language import _

# A level's file name under `level`, and whichever of its fields are to differ.
Ground = dict[str, Any]
Worth = Annotated[float, Meta(ge=-10, le=10)]
Few = Annotated[int, Meta(ge=1, le=50)]
Player = Literal["careful", "contrary", "idle"]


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
    title: str
    plan: dict[str, Any] = msgspec.field(default_factory=dict)


class Decision(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The mission opens with the first option."""

    title: str
    options: Annotated[tuple[Option, ...], Meta(min_length=2, max_length=4)]


class SenseOffer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The mission opens with the first `most` of them."""

    offered: Annotated[tuple[SenseName, ...], Meta(min_length=2, max_length=6)]
    most: Annotated[int, Meta(ge=1, le=5)]


class Approach(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One way to play: the number of an option for each decision, the senses, and how the player acts."""

    picks: tuple[Annotated[int, Meta(ge=1)], ...] = ()
    senses: tuple[SenseName, ...] = ()
    player: Player = "careful"


class Mission(LevelFile, frozen=True, kw_only=True):
    """`stars` are how many obstacles of the test each takes. The `moral` claims that the `solution` earns
    them all, and that the `traps` earn none."""

    world: WorldName
    goal: str
    hint: str
    moral: str
    plan: dict[str, Any]
    test: Ground
    needs_fruit: bool = False
    stars: tuple[Few, Few, Few] = (5, 10, 15)
    decisions: Annotated[tuple[Decision, ...], Meta(max_length=2)] = ()
    senses: SenseOffer | None = None
    in_exhibit: bool = False
    solution: Approach = Approach()
    traps: tuple[Approach, ...] = ()

    def __post_init__(self) -> None:
        if list(self.stars) != sorted(set(self.stars)):
            raise ValueError(_("each of the `stars` must ask for more than the one before"))
        if self.senses and len(self.decisions) > 1:
            raise ValueError(_("beside `senses` there is room for only one of the `decisions`"))
        world = WORLDS[self.world]
        plans = [
            self.plan_for(picks) for picks in product(*(range(1, len(d.options) + 1) for d in self.decisions))
        ]
        worlds = [
            level_of(ground).world for ground in (self.test, *(g for plan in plans for g in plan.grounds))
        ]
        senses = [sense.name for sense in SENSES[: world.senses]]
        if any(WORLDS[name].senses > world.senses for name in worlds):
            raise ValueError(_("a mission cannot use a level from a later `world` than its own"))
        for name in self.senses.offered if self.senses else ():
            if name not in senses:
                raise ValueError(no_such(name, senses))
        for picks in (approach.picks for approach in (self.solution, *self.traps) if approach.picks):
            counts = [len(decision.options) for decision in self.decisions]
            if len(picks) != len(counts) or any(
                pick > count for pick, count in zip(picks, counts, strict=True)
            ):
                raise ValueError(_("`picks` needs the number of one option for each of the `decisions`"))

    def plan_for(self, picks: Sequence[int], senses: Sequence[str] = ()) -> Plan:
        fields = dict(self.plan)
        for decision, pick in zip(self.decisions, picks, strict=True):
            fields |= decision.options[pick - 1].plan
        if self.senses:
            fields["senses"] = tuple(senses)
        if problems := field_problems(fields, Plan):
            raise ValueError(f"plan: {problems[0]}")
        return msgspec.convert(fields, Plan)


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
