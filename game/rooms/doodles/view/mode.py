"""The pad, the kinds and Train, as a Play screen and with the network's insides."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

import pygame

from game.common.model.settings import Setting, by_name
from game.common.view.confetti import Confetti
from game.common.view.controls import choice
from game.common.view.hand import Hand, NextStep
from game.common.view.play import Effort, TrainTile, by_depth, closing_card, edit_tiles
from game.common.view.room import Mode
from game.common.view.run_bar import new_weights_button, run_bar, run_key
from game.rooms.doodles.model.doodles import EYES, Doodles
from game.rooms.doodles.model.drawing import OWN_KINDS
from game.rooms.doodles.model.networks import EyesName
from game.rooms.doodles.view.coach import DoodleCoach
from game.rooms.doodles.view.inside.tabs import InsideTabs
from game.rooms.doodles.view.kinds import KindRows
from game.rooms.doodles.view.pad import DoodlePad
from game.rooms.doodles.view.panels import AnswerCard, FirstNeurons, UnseenDrawings
from game.scheduler import Job
from game.text.language import N_, _
from game.text.numbers import percent
from game.ui.controls import Button
from game.ui.geometry import FINGER, GAP, Box
from game.ui.layout import Cell, Column, Fitted, Grid, Node, Overlay, Row, Space
from game.ui.screen import Host
from game.ui.widget import Label, pressed

_CLOSING = N_("It learned from examples, not from rules. A phone finds faces in photos the same way.")
# Steps for which a drawing that has just been learned stays on the pad.
_LINGERS = 150
_BOTTOM, _ANOTHER, _PANEL, _CARDS_ACROSS = 104, 52, 126, 5


class DoodleMode(Mode):
    """`tiles` lead elsewhere from the Play screen, and `buttons` from inside."""

    def __init__(
        self, host: Host, model: Doodles, tiles: Callable[[], list[Node]], buttons: Callable[[], list[Node]]
    ) -> None:
        self.host, self.model, self._tiles, self._buttons = host, model, tiles, buttons
        self.rows, self.confetti, self.tabs = KindRows(host, model), Confetti(host.seed), InsideTabs(model)
        self.coach = DoodleCoach(host, model, self.rows)
        self.pad, self.hand = DoodlePad(host, model, self.coach.guide), Hand(host, self._next_step)
        self._watch, self._effort, self._lingered = Job(self._tick), Effort(host), 0
        self._was_busy = False
        self._answered: Hashable = None

    def has_play(self) -> bool:
        return True

    def jobs(self) -> Sequence[Job]:
        return *self.model.jobs, self._watch

    def settings(self) -> Mapping[str, Setting]:
        return by_name(EYES.bound(lambda: self.model.eyes, self.model.choose_eyes))

    def start(self) -> None:
        self.model.start()

    def _train(self) -> None:
        if self.model.classifier.can_learn:
            self.model.toggle()
        else:
            self.rows.wants_drawing = True
            self.host.speaker.play("hmm")

    def _next_step(self) -> NextStep | None:
        return self.coach.next_step()

    def _tick(self) -> None:
        model, speaker = self.model, self.host.speaker
        if self.host.inside:
            return
        self._lingered = (self._lingered + 1) * bool(model.owner and not (model.is_editing or model.is_busy))
        if self._lingered > _LINGERS:
            model.put_down()
        self._effort.tick(model.classifier, model.is_busy, model.classifier.progress)
        if self._was_busy and model.is_resting:
            speaker.play("chime")
        self._was_busy = model.is_busy
        guess = None if model.is_drawing or model.owner else model.guess
        if guess and self._answered != model.pad:
            self._answered = model.pad
            speaker.play(f"pop{guess.best.number % 6}" if guess.is_clear else "hmm")
        self.coach.watch()

    def key(self, event: pygame.Event) -> bool:
        kinds = self.model.kinds[:9]
        if (
            pressed(event, *range(pygame.K_1, pygame.K_1 + len(kinds)))
            and not self.model.rules.fixes_examples
        ):
            self.rows.add(kinds[event.key - pygame.K_1].number)
        elif pressed(event, pygame.K_DELETE, pygame.K_BACKSPACE):
            self._clear()
        else:
            return run_key(event, self.model, self.model.undo)
        return True

    def structure(self) -> Hashable:
        kinds = tuple((kind.number, bool(kind.tests)) for kind in self.model.kinds)
        return kinds, self.tabs.structure() if self.host.inside else self._is_closing

    @property
    def _is_closing(self) -> bool:
        return self.coach.guesses in (2, 3) and not self.model.pad and self.model.is_resting

    def layout(self, area: Box) -> Node:
        return by_depth(self.host, partial(self._play, area), self._inside)

    def _clear(self) -> None:
        if self.model.pad:
            self.model.clear()
        self.host.ignore_double_tap()
        self.pad.is_erasing = False

    def _edits(self, labelled: bool) -> list[Node]:
        def erase() -> None:
            self.pad.is_erasing = not self.pad.is_erasing

        return edit_tiles(self.host, self.model, erase, lambda: self.pad.is_erasing, self._clear, labelled)

    def _another(self) -> Node | None:
        def act() -> None:
            self.model.add_kind()
            self.host.ignore_double_tap()

        help, size = _("Adds one more kind for it to tell apart."), 15 if self.host.inside else 19
        return (
            Button("another", _("Another kind"), act, help, icon="plus", size=size)
            if self.model.can_add_kind
            else None
        )

    # The Play screen

    def _panel(self) -> Node:
        has_tests = any(kind.tests for kind in self.model.kinds)
        return UnseenDrawings(self.model) if has_tests else FirstNeurons(self.model)

    def _kinds(self, pad: Cell | None, box: Box) -> Node:
        """The rows get what they need first, and a panel takes what is left, if that is enough. On an upright
        screen the `pad` stands between them, so that the rows are low enough to reach."""
        count, another = len(self.model.kinds), self._another()
        if count <= OWN_KINDS:
            across, lowest, highest = 1, 64, 112
        elif count <= 2 * _CARDS_ACROSS:
            across, lowest, highest = math.ceil(count / 2), 124, 136
        else:
            across, lowest, highest = math.ceil(count / OWN_KINDS), 50, 64
        down = math.ceil(count / across)
        room = box.h - (_ANOTHER + 8 if another else 0) - ((pad.height or 0) + 8 if pad else 0)
        has_panel = room - down * (lowest + 8) >= _PANEL
        wanted = 190 if any(kind.tests for kind in self.model.kinds) else _PANEL
        height = min(max((room - wanted * has_panel) / down - 8 * has_panel, lowest), highest)
        grid = Grid((self.rows.row(kind.number) for kind in self.model.kinds), across, 8, down)
        rest = self._panel() if has_panel else Space() if height == highest else None
        rows = grid.tall(down * (height + 8) - 8) if rest else grid, another and another.tall(_ANOTHER)
        return Column(rest, pad, *rows) if pad else Column(*rows, rest)

    def _beside_pad(self, pad: Cell | None = None) -> Node:
        return Fitted(partial(self._kinds, pad))

    def _main(self) -> Node | None:
        return TrainTile(self.host, self.model, self._train).share(3)

    def _play(self, area: Box) -> Node:
        verdict = closing_card(self.host, lambda: _(_CLOSING)) if self._is_closing else AnswerCard(self.model)
        pad, answer = (
            Overlay(self.pad, self.confetti).fitted(Box.square),
            Row(verdict.share(4), self._main(), gap=GAP),
        )
        page: Node
        tools: Node
        if area.is_upright:
            side = min(area.w - 124, area.h - 560)
            tools = Column(*self._tiles(), *self._edits(True))
            page = Column(
                self._beside_pad(Row(pad.wide(side), tools, gap=GAP).tall(side).first()),
                answer.tall(_BOTTOM),
                gap=GAP,
            )
        else:
            side = min(area.h - _BOTTOM - GAP, area.w * 0.45)
            tools = Row(*self._edits(False), *(tile.share(1.6) for tile in self._tiles()))
            left = Column(pad.tall(side), tools.tall(_BOTTOM), gap=GAP)
            page = Row(left.wide(side), Column(self._beside_pad(), answer.tall(_BOTTOM), gap=GAP), gap=GAP)
        fitted = (
            page.at_most(900, 1400) if area.is_upright else page.at_most(side + 860, side + _BOTTOM + GAP)
        )
        return Overlay(fitted, self.rows.flight, self.hand)

    # Inside

    def _eyes(self, eyes: Setting) -> Node:
        """Under each choice stands its score in the tests, so that they can be compared."""

        def score(name: EyesName) -> str:
            return percent(self.model.scores[name]) if name in self.model.scores else ""

        title = Label(
            lambda: _("Eyes, and the tests that they got right") if self.model.scores else eyes.title,
            14,
            "quiet",
        )
        scores = Row(
            *(Label(partial(score, name), 15, "accent", bold=True, align="centre") for name in EYES.options),
            gap=4,
        )
        return Column(title.inset(3, 0).tall(18), choice(eyes), scores.tall(18), gap=2)

    def _inside(self) -> Node:
        model, eyes = self.model, self.settings().get("eyes")
        cells = list(filter(None, (*(self.rows.row(kind.number) for kind in model.kinds), self._another())))
        down = math.ceil(len(cells) / (OWN_KINDS if len(cells) <= 2 * OWN_KINDS else 8))
        kinds = Grid(cells, math.ceil(len(cells) / down), 6, down).tall(64 if down == 1 else down * 56 - 6)
        renew = new_weights_button(model.restart, _("Forgets what it has learned from these examples."))
        left = Column(
            self.pad.fitted(Box.square),
            Row(*self._edits(False), gap=6).tall(FINGER),
            self._eyes(eyes) if eyes else None,
            run_bar([3, 2], TrainTile(self.host, model, model.toggle, 22), renew),
        )
        top = Row(left.wide(320), self.tabs.layout(self._buttons()), gap=GAP)
        return Column(top, kinds, gap=10).at_most(1700, 900)
