"""The page on which a lesson is played."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

import numpy as np

from game.language import N_, _
from game.lessons import task_card
from game.lessons.diagram import Diagram
from game.lessons.lesson import Pace
from game.lessons.model import PARTS, Player, place_in_course
from game.lessons.rounds import round_cards, round_dots
from game.lessons.tuning import Comparing, Editing, Training
from game.lessons.walk import Walk
from game.report import Report
from game.ui.controls import Action, Button, choice
from game.ui.geometry import GAP, Box, Column
from game.ui.keypad import TextField
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, Panel, Widget
from game.views.confetti import Confetti
from game.views.happening import MOOD_INKS

_SIDE, _BAR, _CARD = 330, 60, 392
_HEADINGS = {
    "right": N_("Right!"),
    "trained": N_("Trained!"),
    "wrong": N_("Not yet"),
    "hint": N_("Hint"),
    "worked": N_("Here is how"),
    "question": N_("Your turn"),
}


class Exit(NamedTuple):
    """Where the main button leads once the lesson is finished."""

    label: str
    action: Action


class _MainButton(Button):
    # The cursor stays in the answer field.
    takes_focus_on_press = explains_on_hover = False


class LessonPage:
    def __init__(
        self,
        host: Host,
        player: Player,
        in_course: bool,
        show_map: Action,
        replay: Action,
        exit: Callable[[], Exit],
    ) -> None:
        self.host, self.player, self._in_course = host, player, in_course
        self._show_map, self._replay, self._exit = show_map, replay, exit
        self.diagram = Diagram(lambda: player.attempt)
        help = _("Type your answer: 0.5, 0,5 and 1/2 all mean a half.")
        self.field = TextField("answer", help, self.go_on, longest=12)
        self.confetti = Confetti(np.random.default_rng(host.seed))

    @property
    def asking(self) -> Walk | None:
        """The attempt, if it takes typed answers."""
        attempt = self.player.attempt
        return attempt if isinstance(attempt, Walk) and attempt.asks and not self.player.finished else None

    def structure(self) -> Hashable:
        return self.player.attempt, self.player.finished

    def go_on(self) -> None:
        """The main button, and Enter."""
        player = self.player
        if player.finished:
            self._exit().action()
            return
        if (walk := self.asking) and walk.question:
            # Unless it is right, the text stays selected, so that the next answer replaces it.
            self.field.set(self.field.text)
            if walk.answer(self.field.text):
                self.field.set("")
        else:
            player.go_on()
            self.field.set("")
        if player.finished:
            self.confetti.throw()
        elif self.asking and not self.field.focused:
            self.host.focus(self.field.name)

    def step(self) -> None:
        attempt = self.player.attempt
        if attempt.done or not isinstance(attempt, Walk | Training):
            self.go_on()
        elif isinstance(attempt, Training):
            attempt.repeat()
        else:
            attempt.step()
            self.field.set("")

    def build(self, area: Box) -> Iterator[Widget]:
        area = Box.around(area.centre, min(area.w, 1700), min(area.h, 860))
        side, rest = area.cut_left(_SIDE, GAP)
        bar, stage = rest.cut_bottom(_BAR, GAP)
        yield from self._side(side)
        yield from self._stage(stage)
        yield from self._bar(bar)
        yield self.confetti.over(stage)

    def _side(self, box: Box) -> Iterator[Widget]:
        player, lesson = self.player, self.player.lesson
        heading = _("Your own lesson")
        if self._in_course:
            heading = f"{player.key} · {_(PARTS[place_in_course(player.key)[0]])}"
        card, words = box.inset(12).cut_bottom(_CARD + min(box.h - 640, 60), 8)
        column = Column(words.inset(8, 4), 4)
        yield Panel(box)
        yield Label(column.take(20), heading, 14, "accent", bold=True)
        yield Label(column.take(32, 8), lesson.worded(lesson.title), 23, bold=True, name="lesson.title")
        yield Label(column.rest, lesson.worded(lesson.story), 16, "quiet", wrap=True)
        yield Panel(card, "control")
        buttons, body = card.inset(14, 13).cut_bottom(54, 10)
        helper = self._helper()
        main = buttons
        if helper:
            corner, main = buttons.cut_left(96, 8)
        yield from self._finish_card(body) if player.finished else self._task_card(body)
        if helper:
            yield helper(corner)
        help = _("Checks your answer, or goes on (Enter).")
        yield _MainButton("go", main, self._main_label, self.go_on, help, style="main", size=20)

    def _helper(self) -> Callable[[Box], Button] | None:
        """The small button beside the main one."""
        attempt = self.player.attempt
        if self.player.finished:
            help = _("Plays this lesson from the start.")
            return lambda box: Button(
                "again", box, _("Again"), self._replay, help, icon="restart", style="sunken"
            )
        if isinstance(attempt, Training):
            help = _("Takes one learning step for each round, and stops.")
            return lambda box: Button(
                "step", box, _("Once"), attempt.repeat, help, icon="step", style="sunken"
            )
        if hinted := attempt if isinstance(attempt, Editing) else self.asking:
            return lambda box: task_card.hint_button(box, hinted.hint)
        return None

    def _task_card(self, box: Box) -> Iterator[Widget]:
        match self.player.attempt:
            case Walk() as walk:
                yield from (
                    task_card.predict_card(box, walk, self.field)
                    if walk.asks
                    else task_card.watch_card(box, walk)
                )
            case Editing() as editing:
                yield from task_card.edit_card(box, editing)
            case Comparing() as comparing:
                yield from task_card.compare_card(box, comparing)
            case Training() as training:
                yield from task_card.train_card(box, training)

    def _finish_card(self, box: Box) -> Iterator[Widget]:
        def medal(paint: Painter, box: Box, _state: None) -> None:
            paint.circle(box.centre, 38, "positive")
            paint.icon("check", box.centre, "background", 42)

        column = Column(box)
        yield Drawing(column.take(100), lambda: None, medal)
        yield Label(
            column.take(30), _("Lesson complete!"), 22, bold=True, align="centre", name="lesson.complete"
        )
        lesson = self.player.lesson
        yield Label(column.rest, lesson.worded(lesson.moral), 17, wrap=True, align="centre")

    def _main_label(self) -> str:
        player, attempt = self.player, self.player.attempt
        if player.finished:
            return self._exit().label
        if attempt.done:
            return _("Finish lesson") if player.on_last_task else _("Next task")
        if isinstance(attempt, Training):
            return _("Pause") if attempt.running else _("Train")
        if not isinstance(attempt, Walk) or attempt.question:
            return _("Check")
        return _("Next round") if attempt.round_is_over else _("Go on")

    def _stage(self, box: Box) -> Iterator[Widget]:
        player, attempt = self.player, self.player.attempt
        strip, rest = box.inset(12).cut_bottom(76, 4)
        top, picture = rest.cut_top(20)
        left, right = top.inset(8, 0).columns(2)
        notes = [task_card.rate_note(attempt.task.rate) if isinstance(attempt, Walk | Training) else ""]
        if (tasks := len(player.lesson.tasks)) > 1:
            notes.append(_("Task {number} of {count}").format(number=player.number + 1, count=tasks))
        words = _("Round {number} of {count}")
        yield Panel(box)
        yield Label(
            left, lambda: words.format(number=attempt.index + 1, count=len(attempt.workings)), 14, "quiet"
        )
        yield Label(right, "  ·  ".join(filter(None, notes)), 14, "accent", align="right")
        yield self.diagram.at(picture)
        yield Drawing(strip, attempt.report, _draw_report, "report")

    def _bar(self, box: Box) -> Iterator[Widget]:
        attempt = self.player.attempt
        corner, rest = box.cut_left(112, GAP)
        yield Button(
            "map", corner, _("Course"), self._show_map, _("Shows all the lessons (Escape)."), icon="grid"
        )
        if isinstance(attempt, Editing | Training):
            yield from round_cards(rest, attempt)
        elif isinstance(attempt, Walk):
            yield from self._walk_controls(rest, attempt)

    def _walk_controls(self, box: Box, walk: Walk) -> Iterator[Widget]:
        steps, rest = box.cut_left(224, 28)
        paces, dots = rest.cut_left(372, GAP)
        back, step = steps.columns(2)
        yield Button("back", back, _("Back"), walk.back, _("Goes one step back (Page Up)."), icon="left")
        yield Button("step", step, _("Step"), self.step, _("Goes one step on (Page Down)."), icon="right")
        options: dict[Pace, tuple[str, str]] = {
            "step": (_("Step by step"), _("Each step is one multiplication or one sum.")),
            "layer": (_("By layer"), _("Each step works out a whole layer.")),
            "swift": (_("Swift"), _("Each step is a whole pass through the network.")),
        }
        cells = paces.columns([1.2, 1, 1], 6)
        yield from choice("pace", cells, options, lambda: walk.pace, walk.set_pace, 15)
        yield round_dots(dots, walk)


def _draw_report(paint: Painter, box: Box, report: Report) -> None:
    paint.rounded(box, "control")
    heading, words = box.inset(14, 7).cut_top(19, 1)
    paint.text(
        _(_HEADINGS.get(report.kind, N_("What is happening"))), heading, 14, MOOD_INKS[report.mood], bold=True
    )
    paint.paragraph(report.words, words, 16)
