"""Challenges, as `levels/challenges` describes them, and how their stars are earned."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from game.common.model.goals import ONE_TO_THREE, Demand, GoalLevel, Star, Whole, at_most, stars_earned
from game.common.model.plane.learner import Learner
from game.common.model.plane.recipes import DotsRecipe, NetworkRecipe, Placed
from game.common.model.plane.settings import Architecture, Share, Speed, Tuning
from game.errors import UserError
from game.rooms.playground.model.playground import Playground
from game.scheduler import Job
from game.storage.levels import Catalog
from game.text.language import _, ngettext
from game.text.numbers import percent, plain

Control = Literal[
    "dots",
    "colours",
    "train",
    "weights",
    "layers",
    "neurons",
    "rate",
    "activation",
    "extras",
    "batch",
    "strength",
]
Weight = Annotated[float, Meta(ge=-100, le=100)]

# The settings that each control reaches.
_REACH = {"layers": {"hidden"}, "neurons": {"hidden"}, "strength": {"penalty", "strength"}}
_IN_SIDE_PANEL = {"rate", "activation", "extras", "batch", "strength"}
_IDLE_EPOCHS = 600
# Steps after the last star, in which the colours firm up.
_AFTERGLOW = 90


class ChallengeStar(Star[Learner], frozen=True):
    accuracy: Share | None = None
    test_accuracy: Share | None = None
    most_loss: Annotated[float, Meta(gt=0, le=100)] | None = None
    no_line: bool = False
    dots_each: Whole | None = None
    most_dots: Whole | None = None
    colours: Annotated[int, Meta(ge=2, le=4)] | None = None
    most_parameters: Whole | None = None
    least_epochs: Whole | None = None
    most_epochs: Whole | None = None

    def demands(self, judged: Learner) -> Iterator[Demand]:
        score, dots = judged.score(), judged.dots.training
        if (share := self.accuracy) is not None:
            words = _("Every dot right") if share == 1 else _("{number} of the dots right")
            yield Demand(0 < score.total * share <= score.right + 1e-9, words, percent(share))
        if (share := self.test_accuracy) is not None:
            met = 0 < score.test_total * share <= score.test_right + 1e-9
            yield Demand(met, _("{number} of the hollow dots right"), percent(share))
        if (limit := self.most_loss) is not None:
            yield Demand(score.loss <= limit, _("A loss below {number}"), plain(limit))
        if self.no_line:
            yield Demand(dots.no_line_parts_them and not dots.clashes, _("No line can part your dots"))
        if (count := self.dots_each) is not None:
            met = len(dots) > 0 and np.bincount(dots.labels)[dots.present].min() >= count
            words = ngettext("{number} dot of each colour", "{number} dots of each colour", count)
            yield Demand(bool(met), words, plain(count))
        if (count := self.colours) is not None:
            yield Demand(len(dots.present) >= count, _("{number} colours"), plain(count))
        yield from at_most(self.most_dots, len(dots), _("At most {number} dots"))
        yield from self.few_neurons(judged.shape.hidden)
        yield from at_most(
            self.most_parameters, len(judged.network.parameters), _("At most {number} parameters")
        )
        yield from at_most(self.most_epochs, judged.whole_epochs, _("Within {number} epochs"))
        if (count := self.least_epochs) is not None:
            yield Demand(judged.whole_epochs >= count, _("After {number} epochs"), plain(count))


class Solution(NetworkRecipe, frozen=True):
    """Settings to choose, dots to place and all parameters to set by hand; then it trains for `epochs`."""

    placed: Placed = ()
    parameters: tuple[Weight, ...] = ()
    epochs: Annotated[int, Meta(ge=0, le=3000)] = 0


class Challenge(GoalLevel, frozen=True, kw_only=True):
    controls: Annotated[frozenset[Control], Meta(min_length=1)]
    stars: Annotated[tuple[ChallengeStar, ...], ONE_TO_THREE]
    solution: Solution
    dots: DotsRecipe = DotsRecipe()
    network: NetworkRecipe = NetworkRecipe()
    speed: Speed = 60
    seed: Whole = 0
    parameters: tuple[Weight, ...] = ()

    def __post_init__(self) -> None:
        if len(self.controls & _IN_SIDE_PANEL) > (1 if "extras" in self.controls else 2):
            raise ValueError(
                "`controls` has room for extras, or for two of rate, activation, batch and strength"
            )

    @property
    def most_stars(self) -> int:
        return len(self.stars)


def _set_parameters(learner: Learner, parameters: tuple[float, ...]) -> None:
    network = learner.network
    if len(parameters) != len(network.parameters):
        raise UserError(_("`parameters` needs {count} numbers.").format(count=len(network.parameters)))
    for (layer, neuron, source), value in zip(network.addresses().tolist(), parameters, strict=True):
        learner.set_parameter(layer, neuron, source, value)


class ChallengeRun:
    """One go at a challenge, on a Playground of its own. `best` is the most stars that it has held."""

    def __init__(self, challenge: Challenge) -> None:
        self.challenge, network, seed = challenge, challenge.network, challenge.seed
        learner = Learner(
            network.applied_to(Architecture()),
            network.applied_to(Tuning()),
            challenge.dots.dots(seed),
            (seed, 0),
        )
        if challenge.parameters:
            _set_parameters(learner, challenge.parameters)
        self.model = Playground(seed, learner)
        self.model.speed = challenge.speed
        self.best = 0
        self._judged, self._stars, self._stops_in = -1, 0, 0
        # Judging after each step lets no star slip by at high speed.
        self.job = Job(self._train, self.model.job.rate)

    def stars(self) -> int:
        learner = self.model.learner
        if learner.version != self._judged:
            self._judged = learner.version
            # Starting weights that happen to be right have earned nothing.
            self._stars = 0 if learner.is_fresh else stars_earned(self.challenge.stars, learner)
            self.best = max(self.best, self._stars)
        return self._stars

    def _train(self) -> None:
        """With the last star there is nothing left to train for."""
        best = self.best
        self.model.job.step()
        if self.stars() == len(self.challenge.stars) > best:
            self._stops_in = _AFTERGLOW
        self._stops_in -= 1
        if self._stops_in == 0:
            self.model.pause()

    def train_for(self, epochs: float) -> None:
        self.model.start()
        while (
            self.model.running
            and self.model.learner.epochs < epochs
            and self.best < len(self.challenge.stars)
        ):
            self._train()

    def follow(self, solution: Solution) -> None:
        model = self.model
        model.reshape(solution.applied_to(model.shape))
        model.tune(solution.applied_to(model.tuning))
        for x, y, label in solution.placed:
            model.place(np.array([[x, y]]), label - 1)
        if solution.parameters:
            _set_parameters(model.learner, solution.parameters)
        if solution.epochs:
            self.train_for(solution.epochs)
        self.stars()


def challenge_problems(challenge: Challenge) -> Iterator[str]:
    """The solution must earn every star with the controls on offer, and just pressing Train must not."""
    solution, controls = challenge.solution, challenge.controls
    uses = {"dots": solution.placed, "weights": solution.parameters, "train": solution.epochs}
    needs = {*solution.given(), *(control for control, used in uses.items() if used)}
    reached = {name for control in controls for name in _REACH.get(control, {control})}
    if beyond := needs - reached:
        yield _("`solution` needs what `controls` does not offer: {names}.").format(
            names=", ".join(sorted(beyond))
        )
    solved, idle = ChallengeRun(challenge), ChallengeRun(challenge)
    try:
        solved.follow(solution)
    except UserError as error:
        yield str(error)
    if solved.best < len(challenge.stars):
        yield _("`solution` does not earn every star.")
    if "train" in controls and len(idle.model.dots.training.present) > 1:
        idle.train_for(min(max(2 * solution.epochs, _IDLE_EPOCHS), 3000))
    if idle.best == len(challenge.stars):
        yield _("`stars` are all earned by just pressing Train.")


@cache
def shipped_challenges() -> Catalog[Challenge]:
    return Catalog.load("challenges", Challenge)
