"""The page on which a lesson is played."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from game.common.model.report import Report
from game.common.view.confetti import Confetti
from game.common.view.controls import choice
from game.common.view.stars import draw_stars
from game.common.view.status import MOOD_INKS
from game.rooms.lessons.model.nudging import Nudging
from game.rooms.lessons.model.player import Player, most_stars
from game.rooms.lessons.model.syllabus import PARTS, place_in_course
from game.rooms.lessons.model.tuning import Comparing, Editing, Training
from game.rooms.lessons.model.walkthrough import PACE, Walkthrough
from game.rooms.lessons.view import task_card
from game.rooms.lessons.view.diagram import Diagram
from game.rooms.lessons.view.nudge_card import nudge_card
from game.rooms.lessons.view.rounds import round_cards, round_dots
from game.text.language import N_, _
from game.ui.controls import Action, Button
from game.ui.geometry import BUTTON_ROW, FINGER, GAP, Box
from game.ui.keypad import TextField
from game.ui.layout import Column, Node, Overlay, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card

_SIDE, _CARD, _LARGEST = 330, 392, (1700, 860)
_HEADINGS = {
    "right": N_("Right!"),
    "trained": N_("Trained!"),
    "wrong": N_("Not yet"),
    "hint": N_("Hint"),
    "worked": N_("Here is how"),
    "question": N_("Your turn"),
}
_VERDICTS = {
    1: N_("You were shown an answer. Find them all yourself for more stars."),
    2: N_("You found every answer. For three stars: no hints, and one slip at most."),
    3: N_("You solved it all by yourself."),
}


class Exit(NamedTuple):
    """Where a finished lesson leads. The first is on the main button."""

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
        exits: Callable[[], list[Exit]],
    ) -> None:
        self.host, self.player, self._in_course = host, player, in_course
        self._show_map, self._replay, self._exits = show_map, replay, exits
        self.diagram = Diagram(lambda: player.attempt)
        help = _("Type your answer: 0.5, 0,5 and 1/2 all mean a half.")
        self.field = TextField("answer", help, self.go_on, longest=12)
        self.confetti = Confetti(host.seed)

    @property
    def asking(self) -> Walkthrough | None:
        """The attempt, if it takes typed answers."""
        attempt = self.player.attempt
        return (
            attempt
            if isinstance(attempt, Walkthrough) and attempt.asks and not self.player.finished
            else None
        )

    def structure(self) -> Hashable:
        attempt = self.player.attempt
        nudged = isinstance(attempt, Nudging) and attempt.place
        return attempt, self.player.finished, nudged, task_card.asks_for_an_update(attempt)

    def go_on(self) -> None:
        """The main button, and Enter."""
        player = self.player
        if player.finished:
            self._exits()[0].action()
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
        if attempt.done or not isinstance(attempt, Walkthrough | Training):
            self.go_on()
        elif isinstance(attempt, Training):
            attempt.repeat()
        else:
            attempt.step()
            self.field.set("")

    def layout(self, area: Box) -> Node:
        main = Column(self._stage(), self._bar().tall(BUTTON_ROW), gap=GAP)
        return Row(self._side(_CARD + min(area.h - 640, 60)).wide(_SIDE), main, gap=GAP).at_most(*_LARGEST)

    def _side(self, card_height: float) -> Node:
        player, lesson = self.player, self.player.lesson
        heading = _("Your own lesson")
        if self._in_course:
            heading = f"{player.key} · {_(PARTS[place_in_course(player.key)[0]].title)}"
        words = Column(
            Label(heading, 14, "accent", bold=True).tall(20, 4),
            Label(lesson.worded(lesson.title), 23, bold=True, name="lesson.title").tall(32),
            Label(lesson.worded(lesson.story), 16, "quiet", wrap=True, name="story"),
        )
        help = _("Checks your answer, or goes on (Enter).")
        main = _MainButton("go", self._main_label, self.go_on, help, style="main", size=20)
        helper = self._helper()
        task = Column(
            self._finish_card() if player.finished else self._task_card(),
            Row(helper and helper.wide(96), main).tall(54),
            gap=10,
        )
        return card(Column(words.inset(8, 4), card(task, 14, 13, "control").tall(card_height)), 12)

    def _helper(self) -> Button | None:
        """The small button beside the main one."""
        attempt = self.player.attempt
        if self.player.finished:
            help = _("Plays this lesson from the start.")
            return Button("again", _("Again"), self._replay, help, icon="restart", style="sunken")
        if isinstance(attempt, Training):
            help = _("Takes one learning step for each round, and stops.")
            return Button("step", _("Once"), attempt.repeat, help, icon="step", style="sunken")
        hinted = attempt if isinstance(attempt, Editing) else self.asking
        help = _("Gives you a hint. Press it again for the worked answer.")
        return Button("hint", _("Hint"), hinted.hint, help, icon="hint", style="sunken") if hinted else None

    def _task_card(self) -> Node:
        attempt = self.player.attempt
        if isinstance(attempt, Walkthrough):
            if attempt.asks:
                return task_card.predict_card(attempt, self.field)
            return task_card.watch_card(attempt)
        if isinstance(attempt, Editing):
            return task_card.edit_card(attempt)
        if isinstance(attempt, Nudging):
            return nudge_card(attempt)
        if isinstance(attempt, Comparing):
            return task_card.compare_card(attempt)
        assert isinstance(attempt, Training)
        return task_card.train_card(attempt)

    def _finish_card(self) -> Node:
        lesson, stars = self.player.lesson, self.player.stars
        most = most_stars(lesson)
        row = Drawing(
            lambda: stars, lambda paint, box, won: draw_stars(paint, box, won, most), "lesson.stars"
        )
        verdict = Label(_(_VERDICTS[stars]), 14, "accent", wrap=True, align="centre") if most > 1 else None
        others = (
            Button("onward", label, action, label, style="sunken") for label, action in self._exits()[1:]
        )
        return Column(
            row.inset(0, 4).tall(72, 4),
            Label(_("Lesson complete!"), 22, bold=True, align="centre", name="lesson.complete").tall(30, 2),
            verdict and verdict.tall(40),
            Label(lesson.worded(lesson.moral), 17, wrap=True, align="centre"),
            *(button.tall(FINGER) for button in others),
        )

    def _main_label(self) -> str:
        player, attempt = self.player, self.player.attempt
        if player.finished:
            return self._exits()[0].label
        if player.aside:
            return _("Back to the task")
        if attempt.done:
            return _("Finish lesson") if player.on_last_task else _("Next task")
        if isinstance(attempt, Training):
            return _("Pause") if attempt.running else _("Train")
        if not isinstance(attempt, Walkthrough) or attempt.question:
            return _("Check")
        return _("Next round") if attempt.round_is_over else _("Go on")

    def _stage(self) -> Node:
        player, attempt = self.player, self.player.attempt
        notes = [
            task_card.rate_note(attempt.task.rate) if isinstance(attempt, Walkthrough | Training) else ""
        ]
        if (tasks := len(player.lesson.tasks)) > 1:
            notes.append(_("Task {number} of {count}").format(number=player.number + 1, count=tasks))
        top = Row(
            Label(self._round_label, 14, "quiet"),
            Label("  ·  ".join(filter(None, notes)), 14, "accent", align="right"),
        )
        report = Drawing(attempt.report, _draw_report, "report")
        column = Column(
            top.inset(8, 0).tall(20, 0), self.diagram, Row(report, self._nudge_button()).tall(76), gap=4
        )
        return Overlay(card(column, 12), self.confetti)

    def _round_label(self) -> str:
        attempt = self.player.attempt
        if attempt.working.before:
            return _("The same round again, with the new weights")
        if isinstance(attempt, Nudging):
            return _("Round {number}").format(number=attempt.working.round + 1)
        rounds = [working for working in attempt.workings if not working.before]
        words = _("Round {number} of {count}")
        return words.format(number=rounds.index(attempt.working) + 1, count=len(rounds))

    def _nudge_button(self) -> Node | None:
        player = self.player
        if player.finished or player.lesson.last == 1 or not isinstance(player.attempt, Walkthrough):
            return None
        help = _("Lets you move a middle node by hand, to see what its error means.")
        return Button("nudge", _("Nudge"), player.nudge, help, icon="slope").wide(84)

    def _bar(self) -> Node:
        attempt = self.player.attempt
        help = _("Shows all the lessons (Escape).")
        course = Button("map", _("Course"), self._show_map, help, icon="grid").wide(112)
        if not isinstance(attempt, Walkthrough):
            rounds = round_cards(attempt) if isinstance(attempt, Editing | Training) else Space()
            return Row(course, rounds, gap=GAP)
        back = Button("back", _("Back"), attempt.back, _("Goes one step back (Page Up)."), icon="left")
        step = Button("step", _("Step"), self.step, _("Goes one step on (Page Down)."), icon="right")
        paces = choice(PACE.on(attempt), [1.2], 6, 15).wide(372)
        return Row(course, Row(back, step).wide(224, 28), paces, round_dots(attempt), gap=GAP)


def _draw_report(paint: Painter, box: Box, report: Report) -> None:
    paint.rounded(box, "control")
    heading, words = box.inset(14, 7).cut_top(19, 1)
    title = _(_HEADINGS.get(report.kind, N_("What is happening")))
    paint.text(title, heading, 14, MOOD_INKS[report.mood], bold=True)
    paint.paragraph(report.words, words, 16)
