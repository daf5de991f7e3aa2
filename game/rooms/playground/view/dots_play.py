"""The dots' Play screen: a big canvas, four colours, pictures to learn, a guessing game, and Train."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import numpy as np
import pygame

from game.common.model.plane.diagnosis import missing
from game.common.model.plane.patterns import MOST_CLASSES, listed_patterns, shipped_patterns
from game.common.model.plane.settings import Architecture
from game.common.view.confetti import Confetti
from game.common.view.hand import Hand, NextStep
from game.common.view.play import TILE, Effort, Meter, Tile, TrainTile, closing_card, edit_tiles
from game.common.view.run_bar import run_key
from game.rooms.playground.model.guessing import Mystery
from game.rooms.playground.model.paint import SIZE
from game.rooms.playground.model.playground import ERASER, Playground
from game.rooms.playground.view.coach import Coach
from game.rooms.playground.view.pattern_button import draw_pattern
from game.rooms.playground.view.play_canvas import PlayCanvas
from game.rooms.playground.view.play_parts import LivingNetwork, brain_tiles, colour_tiles, mode_tiles
from game.scheduler import STEPS_PER_SECOND
from game.text.language import N_, _
from game.text.numbers import whole
from game.ui.controls import Pager
from game.ui.geometry import GAP, Box
from game.ui.layout import Column, Grid, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import paper
from game.ui.widget import card, pressed

_LEFT, _RIGHT, _WIDEST_RIGHT = 184, 380, 520
_BRAINS = {"tiny": (3,), "small": Architecture().hidden, "big": (24, 24, 24)}
_STUCK_AFTER = 12 * STEPS_PER_SECOND
_CLOSING_AFTER, _QUIET_AFTER_CONFETTI = 3 * STEPS_PER_SECOND, 6 * STEPS_PER_SECOND
_CLOSING = N_("It learned from examples alone. That is how a phone learns to tell cats from dogs in photos.")


class DotsPlay:
    """`show` turns to "paint" or to the "challenges"."""

    def __init__(
        self, host: Host, model: Playground, show: Callable[[str], object], stars: Callable[[], int]
    ) -> None:
        self._host, self.model, self._show, self._stars = host, model, show, stars
        self.canvas, self.confetti = PlayCanvas(host, model), Confetti(model.seed)
        self.coach, self.hand = Coach(model, self.canvas), Hand(host, self._next_step)
        self._meter = Meter(
            self._verdict, self._share, lambda: _("How many of the dots lie on their own colour.")
        )
        self._graph = LivingNetwork(model, lambda: self.canvas.is_veiled)
        self._pictures, self._rng = Pager(4), np.random.default_rng(model.seed)
        self.brain = SIZE.bound(
            self._brain, lambda name: model.reshape(replace(model.shape, hidden=_BRAINS[name]))
        )
        self._steps = self._solved_for = 0
        self._confetti_at, self._effort = -_QUIET_AFTER_CONFETTI, Effort(host)
        self._celebrated: Hashable = None
        self._tried: set[str] = set()

    def _brain(self) -> str | None:
        return next((name for name, hidden in _BRAINS.items() if hidden == self.model.shape.hidden), None)

    # What happens by itself

    def tick(self) -> None:
        model, learner = self.model, self.model.learner
        self._steps += 1
        self._solved_for = self._solved_for + 1 if learner.is_solved else 0
        is_silent = self._solved_for or self._is_stuck
        self._effort.tick(learner.disturbed_at, model.is_busy, None if is_silent else self._share() ** 3)
        outcome = self.canvas.mystery if self.canvas.mystery else (learner.network, learner.dots)
        if outcome != self._celebrated:
            self._celebrate(outcome)

    def _celebrate(self, outcome: Hashable) -> None:
        """Once for each answer to a guess, and each time that training puts the last dot right."""
        mystery = self.canvas.mystery
        if mystery and mystery.answer is not None:
            is_success = mystery.answer == mystery.guess
        elif (
            not mystery
            and self._solved_for > 12
            and self._host.hesitation > 0.2
            and self.model.learner.had_mistakes
        ):
            is_success = True
        else:
            return
        self._celebrated = outcome
        self._host.speaker.play("chime" if is_success else "hmm")
        if is_success and self._steps - self._confetti_at >= _QUIET_AFTER_CONFETTI:
            self._confetti_at = self._steps
            self.confetti.throw()

    @property
    def _is_stuck(self) -> bool:
        return self._effort.steps > _STUCK_AFTER and not self._solved_for

    def _share(self) -> float:
        score = self.model.learner.score()
        has_learned = self.model.learner.has_trained and not missing(self.model.dots)
        return score.right / score.total if score.total and has_learned else 0

    def _verdict(self) -> str:
        mystery, learner = self.canvas.mystery, self.model.learner
        if mystery and mystery.answer is None:
            return _("Which colour belongs there?") if mystery.guess is None else _("It is thinking…")
        if mystery:
            return (
                _("You both say the same!")
                if mystery.answer == mystery.guess
                else _("It says otherwise. It goes by the dots alone.")
            )
        if learner.has_trained and missing(learner.dots):
            return _("It needs dots of two colours.")
        if learner.is_solved:
            return (
                _("It gets every solid dot right!")
                if learner.dots.is_test.any()
                else _("It gets every dot right!")
            )
        if not (learner.has_trained and (score := learner.score()).total):
            return _("It knows nothing yet.")
        return _("{right} of {total} right").format(right=whole(score.right), total=whole(score.total))

    def _next_step(self) -> NextStep | None:
        coach, mystery = self.coach, self.canvas.mystery
        coach.has_surprised = coach.has_surprised or self.canvas.placed_live > 0
        if mystery and mystery.guess is None:
            # It goes from colour to colour, so that it gives nothing away.
            label = mystery.dots.present[self._steps // 70 % len(mystery.dots.present)]
            return NextStep(f"colour.{label}", _("Pick its colour"), 2.5)
        if mystery:
            return NextStep("guess", _("Guess again"), 4) if mystery.answer is not None else None
        if step := coach.before_training():
            return step
        if self._is_stuck:
            is_big = self._brain() == "big"
            return (
                NextStep("erase", _("Rub out mixed-up dots"))
                if is_big
                else NextStep("brain.big", _("Try a bigger brain"))
            )
        if not self._solved_for:
            return None
        if self.canvas.holds_a_drawing and "paint" not in self._tried and self._host.box_of("mode.paint"):
            # Dots teach it lands, and never lines.
            return NextStep("mode.paint", _("Let it copy your drawing!"), 2)
        if not coach.has_surprised:
            return coach.surprise()
        ideas = {
            "picture": (f"pattern.{self._offered()[0]}", _("Try a picture")),
            "guess": ("guess", _("Guess first!")),
            "paint": ("mode.paint", _("Now paint!")),
        }
        untried = (
            NextStep(*idea, 9)
            for name, idea in ideas.items()
            if name not in self._tried and self._host.box_of(idea[0])
        )
        return next(untried, None)

    # What the user does

    def train(self) -> None:
        model = self.model
        if missing(model.dots):
            self.coach.hurry()
            self._host.speaker.play("hmm")
        elif model.is_resting:
            self.canvas.mystery = None
            model.restart(new_weights=True)
        elif model.learner.blown_up:
            model.take_smaller_steps()
        else:
            model.toggle()

    def _is_asking(self) -> bool:
        return self.canvas.mystery is not None and self.canvas.mystery.guess is None

    def pick(self, tool: int) -> None:
        if (mystery := self.canvas.mystery) and mystery.guess is None and tool != ERASER:
            mystery.guess = tool
        else:
            self.canvas.mystery = None
        self.model.pick(tool)

    def _guess(self) -> None:
        if missing(self.model.dots):
            return self.train()
        self._tried.add("guess")
        self._host.ignore_double_tap()
        self.canvas.mystery = None if self.canvas.is_veiled else Mystery(self.model, self._rng)
        return None

    def _choose(self, name: str) -> None:
        self._tried.add("picture")
        self.model.choose_pattern(shipped_patterns().levels[name], test_dots=False)

    def _turn_to(self, mode: str) -> None:
        self._tried.add(mode)
        self._show(mode)

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_SPACE):
            self.train()
        elif pressed(event, *range(pygame.K_1, pygame.K_1 + MOST_CLASSES)):
            self.pick(event.key - pygame.K_1)
        else:
            return run_key(event, None, self.model.undo)
        return True

    # The screen

    @property
    def _is_closing(self) -> bool:
        return self._solved_for > _CLOSING_AFTER and not self.canvas.mystery

    def structure(self) -> Hashable:
        return self._is_closing, self._pictures.page

    def _offered(self) -> list[str]:
        """Pictures first, then the patterns with the most to see."""
        patterns = listed_patterns()
        return sorted(
            patterns,
            key=lambda name: (
                not patterns[name].areas,
                name != "spiral",
                patterns[name].order * (1 if patterns[name].areas else -1),
            ),
        )

    def _picture_tiles(self) -> Node:
        def tile(name: str) -> Node:
            pattern = shipped_patterns().levels[name]
            picture = partial(draw_pattern, name=name, bright=True, behind="control")
            return Tile(
                self._host,
                f"pattern.{name}",
                picture,
                "",
                partial(self._choose, name),
                _(pattern.title),
                selected=lambda: self.model.pattern == pattern,
                framed=True,
            )

        names = self._offered()
        tiles = [tile(names[k]) for k in self._pictures.shown(len(names))]
        more = Tile(self._host, "pattern.next", "right", "", self._pictures.turn, _("The next page."))
        return Grid([*tiles, more], 5, 6, down=1)

    def layout(self, area: Box) -> Node:
        host, model = self._host, self.model
        colours = colour_tiles(host, model, MOST_CLASSES, self.pick, self._is_asking)
        edits = edit_tiles(
            host,
            model,
            partial(self.pick, ERASER),
            lambda: model.tool == ERASER,
            model.clear,
            not area.is_upright,
        )
        help = _("A mystery dot appears. Pick its colour, and see what the network says.")
        guess = Tile(
            host,
            "guess",
            _draw_mystery,
            _("Guess first"),
            self._guess,
            help,
            selected=lambda: self.canvas.is_veiled,
        )
        help = _("Small puzzles with stars to win. Your own dots wait here for you.")
        stars = Tile(
            host, "challenges", self._draw_star, _("Challenges"), partial(self._show, "challenges"), help
        )
        modes, pictures, brains = (
            mode_tiles(host, "dots", self._turn_to),
            self._picture_tiles(),
            brain_tiles(host, self.brain, labelled=False),
        )
        canvas = Overlay(self.canvas, self.confetti).fitted(Box.square)
        result = closing_card(host, lambda: _(_CLOSING)) if self._is_closing else self._meter
        train = TrainTile(host, model, self.train)
        if area.is_upright:
            page = Column(
                card(self._graph, radius=16),
                result.tall(92),
                Row(Column(*colours).wide(80), canvas.first(), Column(*edits).wide(80), gap=GAP).tall(
                    min(area.w - 184, area.h - 560, 716)
                ),
                Row(pictures.share(5), Row(*brains, gap=6).share(3), gap=GAP).tall(76),
                Row(modes.share(2), guess, stars, gap=GAP).tall(TILE + 8),
                train.tall(88),
                gap=10,
            ).at_most(900, 1400)
        else:
            side = min(area.h, area.w - _LEFT - _RIGHT - 2 * GAP)
            left = Column(
                Grid(colours, 2).tall(_LEFT), Column(*edits).share(2), Column(guess, stars).share(2), gap=16
            )
            network = Row(card(self._graph, radius=16), Column(*brains, gap=6).wide(TILE))
            right = Column(
                modes.tall(TILE), pictures.tall(72), network, result.tall(104), train.tall(104), gap=10
            )
            page = Row(left.wide(_LEFT), canvas.wide(side).first(), right, gap=GAP).at_most(
                side + _LEFT + _WIDEST_RIGHT, side
            )
        return Overlay(page, self.hand)

    def _draw_star(self, paint: Painter, box: Box) -> None:
        paint.icon("star", box.centre, paper()["accent"], min(box.w, 48) + 6)
        if won := self._stars():
            paint.label(whole(won), box.at(0.5, 0.54), min(box.w, 48) * 0.36, paper()["text"], bold=True)


def _draw_mystery(paint: Painter, box: Box) -> None:
    radius = min(box.w, 48) / 2
    for label, (dx, dy) in enumerate(((-1, -1), (1, -1), (-1, 1), (1, 1))):
        paint.circle(
            box.moved(dx * radius * 0.56, dy * radius * 0.56).centre, radius * 0.42, paper().classes[label]
        )
    paint.circle(box.centre, radius * 0.7, paper()["text"])
    paint.label("?", box.centre, radius * 1.05, paper()["panel"], bold=True)
