"""Paint: the child paints, and a network learns to copy the picture from position to colour."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

import numpy as np
import pygame

from game.common.model.memo import Memo
from game.common.model.settings import Setting
from game.common.view.chart import Chart, Plot, Series
from game.common.view.confetti import Confetti
from game.common.view.controls import choice, layers_button, slider
from game.common.view.hand import Hand, NextStep
from game.common.view.network_graph import GraphScene
from game.common.view.play import TILE, Effort, Tile, TrainTile, by_depth, closing_card, edit_tiles
from game.common.view.room import Mode
from game.common.view.run_bar import new_weights_button, run_bar, run_key, train_button
from game.rooms.playground.model.artwork import PAINTS, Colour, ReadyPainting, shipped_paintings
from game.rooms.playground.model.copier import SIZES
from game.rooms.playground.model.paint import Paint
from game.rooms.playground.view.easel import CopyPicture, Easel, Film, draw_ready
from game.rooms.playground.view.paint_files import PaintFiles
from game.rooms.playground.view.play_parts import PlayGraph, brain_tiles, mode_tiles
from game.scheduler import Job
from game.text.language import N_, _
from game.text.numbers import fixed, whole
from game.ui.controls import Button
from game.ui.geometry import BUTTON_ROW, FINGER, GAP, Box
from game.ui.layout import Column, Grid, Node, Overlay, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, Readout, card, pressed
from nn import Pass

_COLOUR_NAMES: dict[Colour, str] = {
    "black": N_("Black"),
    "blue": N_("Blue"),
    "red": N_("Red"),
    "yellow": N_("Yellow"),
    "green": N_("Green"),
    "purple": N_("Purple"),
}
_HUMS_FOR, _GRAPH_EVERY = 1500, 150
_CLOSING_AFTER = 1800
_CLOSING = N_("Its copy is made of nothing but learned numbers. So are the pictures that an AI paints.")
_MOST_READY, _MOST_EDGES = 4, 64
_CHANNELS = PAINTS["red"], PAINTS["green"], PAINTS["blue"]


class PaintMode(Mode):
    """`show` turns to the "dots"."""

    def __init__(self, host: Host, show: Callable[[str], object]) -> None:
        self._host, self._show = host, show
        self.model = model = Paint(host.seed)
        self.files, self.hand, self.confetti = (
            PaintFiles(host, model),
            Hand(host, self._next_step),
            Confetti(host.seed),
        )
        self.easel, self._copy, self._film = Easel(host, model), CopyPicture(model), Film(model)
        help = _(
            "On the left it is told a place. On the right it answers with red, green and blue. "
            "The neurons glow for the place where you last painted."
        )
        self._signal = Memo[Pass]()
        self._graph = PlayGraph(self._scene, help, largest=22)
        self._graph.most_edges = _MOST_EDGES
        self._watch, self._effort = Job(self._tick), Effort(host)
        self._is_needed = self._has_finished = False
        self._rang_for: Hashable = None
        self._tried: set[str] = set()

    def has_play(self) -> bool:
        return True

    def jobs(self) -> Sequence[Job]:
        return *self.model.jobs, self._watch

    def settings(self) -> Mapping[str, Setting]:
        return self.model.controls()

    def start(self) -> None:
        self.model.start()

    def _scene(self) -> GraphScene:
        copier = self.model.copier
        version = copier, int(np.log1p(copier.updates) * 6) + copier.updates // _GRAPH_EVERY
        signal = self._signal.get(version, lambda: copier.probe(self.model.last_painted))
        return GraphScene(copier.network, version, signal=signal, output_inks=_CHANNELS)

    def _tick(self) -> None:
        model, copier, host = self.model, self.model.copier, self._host
        since = copier.updates - copier.changed_at
        if model.is_busy and model.is_painted and copier.changed_at:
            self._tried.add("painting on")
        if model.running and copier.shape != SIZES["big"]:
            self._tried.add("brain")
        if host.inside or not model.is_busy:
            return
        task = copier, copier.changed_at
        self._effort.tick(task, True, since / _HUMS_FOR if since < _HUMS_FOR else None)
        if since >= _CLOSING_AFTER and self._rang_for != task:
            self._rang_for, self._has_finished = task, True
            if copier.decibels >= 25:
                host.speaker.play("chime")
                self.confetti.throw()

    def _next_step(self) -> NextStep | None:
        model, middle = self.model, self.easel.box.at(0.5, 0.45)
        if not (model.past or model.is_painted) or (not model.running and model.artwork.is_blank):
            return NextStep(middle, _("Paint something!"), 0 if self._is_needed else 1.2)
        if not model.running:
            return NextStep("train", patience=2.5)
        if model.is_busy and model.copier.updates - model.copier.changed_at < _CLOSING_AFTER:
            return None
        if "painting on" not in self._tried:
            return NextStep(
                self.easel.box.at(*model.artwork.place_unlike(model.colour)), _("Paint on, and watch!"), 2
            )
        return None if "brain" in self._tried else NextStep("brain.tiny", _("Can a tiny brain do it?"), 5)

    def _train(self) -> None:
        self._is_needed = self.model.artwork.is_blank
        if self._is_needed:
            self._host.speaker.play("hmm")
        else:
            self.model.toggle()

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, *range(pygame.K_1, pygame.K_1 + len(_COLOUR_NAMES))):
            self.model.colour = list(_COLOUR_NAMES)[event.key - pygame.K_1]
            return True
        return run_key(event, self.model, self.model.undo)

    def structure(self) -> Hashable:
        return self._has_finished

    def layout(self, area: Box) -> Node:
        return by_depth(self._host, partial(self._play, area), partial(self._inside, area))

    def _colours(self) -> list[Node]:
        def tile(colour: Colour, name: str) -> Node:
            def blot(paint: Painter, box: Box) -> None:
                paint.circle(box.centre, box.w * 0.44, "quiet")
                paint.circle(box.centre, box.w * 0.44 - 1.5, PAINTS[colour])

            pick = partial(setattr, self.model, "colour", colour)
            return Tile(
                self._host,
                f"colour.{colour}",
                blot,
                "",
                pick,
                _(name),
                selected=lambda: self.model.colour == colour,
                framed=True,
            )

        return [tile(*each) for each in _COLOUR_NAMES.items()]

    def _edits(self) -> list[Node]:
        model = self.model
        return edit_tiles(
            self._host,
            model,
            partial(setattr, model, "colour", "paper"),
            lambda: model.colour == "paper",
            self._clear,
            labelled=False,
        )

    def _clear(self) -> None:
        self.model.take(None)
        if self.model.colour == "paper":
            self.model.colour = "black"

    def _pictures(self) -> list[Node]:
        def tile(name: str, ready: ReadyPainting) -> Node:
            picture, take = partial(draw_ready, ready=ready), partial(self.model.take, ready)
            return Tile(
                self._host,
                f"picture.{name}",
                picture,
                "",
                take,
                _(ready.title),
                selected=lambda: self.model.ready is ready,
                framed=True,
            )

        return [tile(*each) for each in list(shipped_paintings().levels.items())[-_MOST_READY:]]

    def _play(self, area: Box) -> Node:
        host, model = self._host, self.model
        keep = Tile(
            host,
            "files.keep",
            "save",
            "",
            self.files.export_picture,
            _("Keeps your picture and the copy, side by side, as a PNG file."),
        )
        brains, modes = (
            Row(*brain_tiles(host, self.settings()["brain"], labelled=True), gap=6),
            mode_tiles(host, "paint", self._show),
        )
        easel, copy = self.easel.fitted(Box.square), Overlay(self._copy, self.confetti).fitted(Box.square)
        train, closing = TrainTile(host, model, self._train), closing_card(host, lambda: _(_CLOSING))
        page: Node
        if area.is_upright:
            beside = Column(
                card(self._graph, 4, 8, radius=16),
                closing.tall(170) if self._has_finished else self._film.tall(84),
            )
            page = Column(
                Row(copy.wide(min(area.h - 736, area.w - 250)), beside, gap=GAP).tall(
                    min(area.h - 736, area.w - 250)
                ),
                Row(
                    Grid(self._colours(), 1).wide(80), easel, Column(*self._edits(), keep).wide(80), gap=GAP
                ).first(),
                Row(Row(*self._pictures(), gap=6).share(4), brains.share(3), gap=GAP).tall(88),
                Row(modes, train, gap=GAP).tall(96),
                gap=10,
            ).at_most(900, 1400)
            return Overlay(page, self.hand)
        side = min(area.h - 172, (area.w - 260) / 2)
        title = Label(_("You paint on the left. The network learns to copy it on the right."), 20, "quiet")
        top = Row(closing if self._has_finished else Row(Space().wide(88), title), modes.wide(300), gap=GAP)
        page = Column(
            top.tall(TILE),
            Row(
                Column(*self._colours()).wide(80),
                easel.wide(side).first(),
                card(self._graph, 4, 8, radius=16),
                copy.wide(side),
                gap=GAP,
            ).tall(side),
            Row(
                Row(*self._edits(), keep, gap=6).share(4),
                Row(*self._pictures(), gap=6).share(4.6),
                brains.share(3.4),
                train.share(4.4),
                gap=20,
            ).tall(88),
            gap=10,
        )
        return Overlay(page.at_most(2 * side + 400, side + 172), self.hand)

    def _plot(self) -> Plot:
        updates, errors = np.array(self.model.copier.curve.items).reshape(-1, 2).T
        return Plot(
            _("updates"), _("mean squared error"), [Series("", "text", updates, errors)], 100, log=True
        )

    def _inside(self, area: Box) -> Node:
        model, settings, files = self.model, self.settings(), self.files
        side = min((area.h - BUTTON_ROW - 2 * GAP) / 2 + 36, 420)
        numbers = Row(
            Readout(
                "updates",
                _("Updates"),
                lambda: whole(model.copier.updates),
                _("Each update learns from 256 places."),
            ),
            Readout(
                "parameters",
                _("Parameters"),
                lambda: whole(len(model.copier.network.parameters)),
                _("All the weights and biases: the numbers that training changes."),
            ),
            Readout(
                "likeness",
                _("Likeness"),
                lambda: f"{fixed(model.copier.decibels, 1)} dB",
                _("The peak signal-to-noise ratio. Ten more means a tenth of the squared error."),
            ),
        )
        chart = Chart(
            "chart",
            lambda: model.copier.version,
            self._plot,
            _("How far the copy's colours are from the painting's."),
        )
        hidden = Row(
            Label(settings["hidden"].title, ink="quiet").inset(3, 0),
            layers_button(self._host, settings["hidden"]),
        )
        sliders = (slider(settings[name]).inset(3, 0) for name in ("waves", "rate", "speed"))
        saving = Row(
            Button("files.save", _("Save"), files.save_now, _("Saves the painting."), icon="save"),
            Button("files.open", _("Open"), files.choose, _("Opens something that you saved."), icon="open"),
        )
        words = _(
            "It is told x, y, and the sine and cosine of each wave. It answers with red, green and blue."
        )
        panel = Column(
            choice(settings["brain"]),
            hidden.tall(FINGER),
            *sliders,
            Label(words, 15, "quiet", wrap=True).inset(3, 0),
            saving.tall(FINGER),
            gap=14,
        )
        renew = new_weights_button(model.restart, _("Starts again from new random weights."))
        bar = run_bar([3, 2], train_button(model, _("Starts and pauses learning (Space).")), renew)
        pictures = Row(self.easel.fitted(Box.square), self._copy.fitted(Box.square), gap=GAP)
        left = Column(
            pictures.tall(side),
            Grid([*self._colours(), *self._edits()], 9, 6).tall(TILE),
            card(Column(numbers.tall(46), chart, gap=5), 16, 9),
            gap=GAP,
        )
        middle = Column(card(self._graph), self._film.tall(88), bar, gap=GAP)
        return Row(left.wide(2 * side + GAP), middle, card(panel).wide(256), gap=GAP).at_most(1700, 900)
