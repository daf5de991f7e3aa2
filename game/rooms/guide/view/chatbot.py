"""How a chatbot learns: a network invents names, and shows its chances for the next letter on a keyboard."""

import math
from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pygame

from game.common.model.handover import DinoName
from game.common.view.chart import Chart, Plot, Series
from game.common.view.live import LiveExperiment
from game.common.view.printing import as_one_picture
from game.errors import UserError
from game.rooms.guide.model.name_maker import SHOWN, STAGES, TEMPERATURES, Invention, NameMaker
from game.rooms.guide.model.next_letter import END
from game.rooms.guide.model.words import SUFFIXES
from game.rooms.guide.view.riddle import Riddle
from game.rooms.guide.view.word_list import WordList
from game.scheduler import Job
from game.text.language import N_, _
from game.text.numbers import fixed, percent
from game.ui.controls import Action, Button, RunButton, Slider
from game.ui.dialogs import Question
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Grid, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import Role
from game.ui.widget import Drawing, Label, pressed

_KINDS: dict[str, tuple[str, Role]] = {
    "new": (N_("made up"), "quiet"),
    "copied": (N_("copied from its list"), "accent"),
    "found": (N_("real, by luck"), "positive"),
}


class _Name(Button):
    explains_on_hover = False

    def __init__(self, maker: NameMaker, place: int, action: Action, help: str) -> None:
        super().__init__(f"name.{place}", "", action, help)
        self._maker, self._place = maker, place

    @property
    def invention(self) -> Invention | None:
        return next(iter(self._maker.inventions[self._place :]), None)

    def look(self) -> Hashable:
        return self.state(), self.invention

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        if invention := self.invention:
            (words, ink), (top, foot) = _KINDS[invention.kind], self.box.inset(12, 4).rows((3, 2), 0)
            if invention.kind != "new":
                paint.rounded(self.box, ink, self.radius, stroke=1.5)
            word = invention.word.capitalize()
            size = 18 if paint.text_width(word, 18, True) < top.w else 14
            paint.clipped_text(word, top, size, bold=True)
            paint.text(_(words), foot, 12, ink)


class _LetterKey(Button):
    """It fills up with the chance that its letter comes next."""

    takes_focus_on_press = explains_on_hover = False

    def __init__(self, maker: NameMaker, letter: str, action: Action) -> None:
        if letter == END:
            super().__init__("letter.end", _("end"), action, _("The chance that the word ends here."))
        else:
            super().__init__(
                f"letter.{letter}",
                letter,
                action,
                _("Types this letter. The bar is its chance of coming next."),
            )
        self._maker, self._index = maker, maker.model.letters.index(letter)

    def look(self) -> tuple[Hashable, float, float]:
        chances = self._maker.chances
        return self.state(), round(chances[self._index], 2), round(chances[self._index] / max(chances), 2)

    def draw(self, paint: Painter) -> None:
        (_state, chance, height), label = self.look(), str(self.label)
        self.draw_face(paint)
        if (bar := self.box.h * height) >= 3:
            ink = paint.theme.mix("control", "slider", 0.62)
            paint.rounded(
                self.box.cut_bottom(bar)[0].inset(max(0, 6 - bar / 3), 0), ink, min(self.radius, bar / 2)
            )
        top, foot = self.box.inset(2, 3).rows((3, 2), 0)
        paint.text(label, top, 20 if len(label) == 1 else 15, "text" if chance else "quiet", True, "centre")
        paint.text(percent(chance) if chance else "", foot, 13, align="centre")


class Chatbot(LiveExperiment):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.maker = NameMaker(host.seed)
        self._own = WordList(host, self.maker)

    def jobs(self) -> Sequence[Job]:
        return self.maker.jobs

    def outcome(self) -> str:
        return self.maker.outcome()

    def has_come_out(self) -> bool:
        return not self.maker.running

    def takes(self, file: Path) -> bool:
        return file.suffix.lower() in SUFFIXES

    def open(self, file: Path) -> None:
        self._own.open(file)

    def key(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT and event.text.strip():
            self.maker.type(event.text)
        elif pressed(event, pygame.K_BACKSPACE):
            self.maker.rub_out()
        else:
            return False
        return True

    def structure(self) -> Hashable:
        return self.maker.model, self.maker.is_finished, self.maker.model.steps >= STAGES[0]

    def actions(self) -> Node:
        maker = self.maker
        label = (
            _("Start again")
            if maker.is_finished
            else _("Train on")
            if maker.model.steps >= STAGES[0]
            else _("Train")
        )
        help = _("Trains the network. If it goes on for long, it learns its list by heart.")
        train = RunButton("train", (label, _("Pause")), lambda: maker.running, maker.toggle, help, 18)
        riddle = Button(
            "riddle",
            _("Real or made up?"),
            self._ask_riddle,
            _("A game: tell a real name from an invention."),
        )
        return Row(train, riddle)

    def _ask_riddle(self) -> None:
        self.host.show_dialog(Riddle(self.host, self.maker))

    def layout(self, area: Box) -> Node:
        maker = self.maker
        help = _(
            "Each letter is drawn by chance. At a low temperature, the likeliest nearly always wins. "
            "At a high one, anything goes."
        )
        temperature = Slider(
            "temperature",
            _("Temperature"),
            TEMPERATURES,
            lambda: maker.temperature,
            maker.set_temperature,
            partial(fixed, decimals=1),
            help,
        )
        dice = Button("dice", _("Other names"), maker.throw_dice, _("Throws the dice again."), icon="dice")
        own = Button(
            "words",
            _("Your own words"),
            self._own.show,
            _("Lets it learn from a list of your own."),
            icon="book",
        )
        restart = Button(
            "restart",
            "",
            lambda: maker.learn(maker.words),
            _("Forgets all, and learns again from noise."),
            icon="restart",
        )
        help = _(
            "How badly it guesses the next letter. The test words are never learned from. "
            "Counting which letter follows which is the score to beat."
        )
        chart = Chart("chart", lambda: (maker.model, maker.model.history.items[-1]), self._plot, help)
        names = Column(
            Label(self._title, 14, "quiet").tall(18, 4),
            as_one_picture(Grid(map(self._name, range(SHOWN)), 2, 6)),
        )
        rows = 2 if len(maker.model.letters) < 32 else 3
        return Column(
            Row(names.share(1.4), chart, gap=16),
            Row(temperature.share(1.2, 16), dice, own.share(1.1), restart.wide(48)).tall(48, 14),
            as_one_picture(
                Column(
                    self._beginning().tall(FINGER, 6), self._keyboard(rows).tall(126 if rows == 2 else 144)
                )
            ),
            gap=12,
        )

    def _title(self) -> str:
        if not self.maker.inventions:
            return _("Nothing fit to show. Try another beginning.")
        return (
            _("Its inventions") if self.host.is_exhibit else _("Its inventions. Tap one to name your dino.")
        )

    def _name(self, place: int) -> Node:
        help = _("A name that it has drawn letter by letter. “Made up” means that it is not in the list.")
        return _Name(self.maker, place, partial(self._offer, place), help)

    def _offer(self, place: int) -> None:
        if place >= len(self.maker.inventions):
            return
        name = self.maker.inventions[place].word.capitalize()
        if self.host.is_exhibit:
            # Its name would be shown to later visitors, and a visitor can spell it.
            raise UserError(_("It drew “{name}” letter by letter.").format(name=name))
        words, go = (
            _("Call your dino “{name}”?").format(name=name),
            partial(self.host.go, "dino", DinoName(name)),
        )
        self.host.show_dialog(Question(self.host, _("A name for your dino"), words, _("Rename"), go))

    def _beginning(self) -> Node:
        def draw(paint: Painter, box: Box, beginning: str) -> None:
            paint.rounded(box, "background", 11)
            typed, rest = box.inset(14, 0).cut_left(paint.text_width(beginning, 22, True) + 1, 2)
            paint.text(beginning, typed, 22, bold=True)
            caret, rest = rest.cut_left(2, 14)
            paint.fill(caret.inset(0, 10), "accent")
            hint = (
                _("What comes next?")
                if beginning
                else _("Type a beginning. The keys show its chances for the next letter.")
            )
            paint.text(hint, rest, 15, "quiet")

        help = _("All its inventions start with these letters. It sees the last six.")
        rub_out = Button("letter.back", "⌫", self.maker.rub_out, _("Rubs out the last character."), size=19)
        return Row(
            Drawing(lambda: self.maker.shown_beginning, draw, "beginning", help), rub_out.wide(72), gap=6
        )

    def _keyboard(self, rows: int) -> Node:
        letters = self.maker.model.letters
        keys = [_LetterKey(self.maker, letter, partial(self._press, letter)) for letter in letters]
        return Grid(keys, math.ceil(len(keys) / rows), 4, down=rows)

    def _press(self, letter: str) -> None:
        if letter == END:
            raise UserError(_("The chance that the word ends here."))
        self.maker.type(letter)
        self.host.speaker.play("tap")

    def _plot(self) -> Plot:
        model = self.maker.model
        steps, practice, test = model.history.table()
        ends = np.array([0, max(steps[-1], STAGES[0])])
        series = [
            Series(_("test"), "positive", steps, test, 2.5),
            Series(_("practice"), "quiet", steps, practice, 1),
            Series(_("pairs"), "accent", ends, np.full(2, model.pair_loss), 1.5),
        ]
        return Plot(_("steps"), _("loss"), series, STAGES[0])
