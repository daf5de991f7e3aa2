"""Watch and Predict: going through the rounds an operation, a layer or a pass at a time."""

from collections.abc import Callable

from game.common.model.report import Report
from game.common.model.settings import one_of
from game.errors import UserError
from game.rooms.lessons.model import narration
from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.hints import hint, is_same
from game.rooms.lessons.model.lesson import Lesson, Pace, Watch
from game.rooms.lessons.model.reveal import Reveal
from game.rooms.lessons.model.sums import tidy
from game.rooms.lessons.model.working import Op, operations, questions, walk_through
from game.text.language import N_, _
from game.text.parsing import parse_number

_HINTS_BEFORE_THE_ANSWER = 2


PACE = one_of(
    "pace",
    step=(N_("Step by step"), N_("Each step is one multiplication or one sum.")),
    layer=(N_("By layer"), N_("Each step works out a whole layer.")),
    swift=(N_("Swift"), N_("Each step is a whole pass through the network.")),
)


class Walkthrough(Attempt):
    def __init__(self, lesson: Lesson, task: Watch) -> None:
        super().__init__(lesson)
        self.task, self.workings = task, walk_through(lesson, task)
        self.pace: Pace = task.pace
        self.asks = questions(lesson, task)
        self._answered: set[tuple[int, Op]] = set()
        self._tries = 0
        self._begin(0)

    def _begin(self, index: int, at_end: bool = False) -> None:
        self.index = index
        ops = operations(self.working, self.task)
        self.reveal = Reveal(ops, len(ops) if at_end else 0)
        self.pick(None)
        if self.asks and not at_end:
            self._go_to(len(ops), "swift")

    def _go_to(self, position: int, pace: Pace) -> None:
        """As far towards `position` as the next open question allows."""
        secrets = (index for index, op in enumerate(self.reveal.ops) if self._is_open(op))
        self.reveal.go_to(min(position, next(secrets, position)), pace)
        self.pick(None)

    def _is_open(self, op: Op) -> bool:
        return op in self.asks and (self.index, op) not in self._answered

    def is_secret(self, op: Op) -> bool:
        return self._is_open(op.total)

    @property
    def guided(self) -> bool:
        return self.index == 0 or self._tries > 0

    @property
    def question(self) -> Op | None:
        return None if self.round_is_over or not self._is_open(self._next) else self._next

    @property
    def _next(self) -> Op:
        return self.reveal.ops[self.reveal.position]

    @property
    def round_is_over(self) -> bool:
        return self.reveal.position == len(self.reveal.ops)

    @property
    def done(self) -> bool:
        return self.round_is_over and self.index == len(self.workings) - 1

    def step(self) -> None:
        if self.question and self._tries <= _HINTS_BEFORE_THE_ANSWER:
            raise UserError(_("Type your answer first. If you are stuck, press Hint."))
        if question := self.question:
            self._accept(question)
        elif self.round_is_over:
            self._begin(min(self.index + 1, len(self.workings) - 1), at_end=self.done)
        else:
            self._go_to(self.reveal.after(self.pace), self.pace)

    def back(self) -> None:
        if self.reveal.position:
            self._go_to(self.reveal.before(self.pace), self.pace)
        elif self.index:
            self._begin(self.index - 1, at_end=True)
        else:
            raise UserError(_("This is the start of the first round."))

    def go_on(self) -> None:
        if self.asks and not self.round_is_over and not self.question:
            self._go_to(len(self.reveal.ops), "layer")
        else:
            self.step()

    def answer(self, text: str) -> bool:
        """True if it is right."""
        question = self.question
        if not question or not text.strip():
            raise UserError(_("Type your answer first. If you are stuck, press Hint."))
        typed = parse_number(text)
        if not is_same(typed, self.working.answer(question)):
            self.slips += 1
            self._help(question, lambda: Report("wrong", hint(self.working, question, typed), "trouble"))
            return False
        self._accept(question)
        self.feedback = lambda: Report("right", narration.worked_answer(self.working, question), "good")
        return True

    def hint(self) -> None:
        if not (question := self.question):
            raise UserError(_("There is no question just now. Go on to the next one."))
        self.was_hinted = True
        self._help(question, lambda: Report("hint", narration.rule(self.working, question)))
        # The rule is all that can be said without a wrong answer to go on, so the worked answer is next.
        self._tries = max(self._tries, _HINTS_BEFORE_THE_ANSWER)

    def _help(self, question: Op, advice: Callable[[], Report]) -> None:
        def worked() -> Report:
            words = _("{working} So type {number}.").format(
                working=narration.worked_answer(self.working, question),
                number=tidy(self.working.answer(question)),
            )
            return Report("worked", words)

        self._tries += 1
        self.picked, self.was_shown = None, self.was_shown or self._tries > _HINTS_BEFORE_THE_ANSWER
        self.feedback = worked if self._tries > _HINTS_BEFORE_THE_ANSWER else advice

    def _accept(self, question: Op) -> None:
        self._answered.add((self.index, question))
        self._tries, ops, position = 0, self.reveal.ops, self.reveal.position + 1
        while position < len(ops) and ops[position].kind in ("hold", "stop"):
            position += 1
        self._go_to(position, "step")

    def _report(self) -> Report:
        latest = self.reveal.latest
        if question := self.question:
            first = self.index == 0 or self.working.rate or self.working.before
            usual = narration.rule(self.working, question) if first else _("Work it out, and type it in.")
            return Report("question", self.lesson.worded(self.task.say) or usual)
        if not latest:
            return Report("step", narration.opening(self.working))
        if self.is_secret(latest):
            return Report("step", narration.rule(self.working, latest.total))
        overview = narration.overview(latest) if self.reveal.covered_several else ""
        return Report("step", f"{overview} {narration.said(self.working, latest)}".strip())
