"""What is written on the network at one moment of an attempt. It never gives an open answer away."""

from functools import lru_cache
from typing import Literal, NamedTuple

from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.lesson import Link, Place
from game.rooms.lessons.model.sums import multiplication, parts, signed, tidy, update_step, written
from game.rooms.lessons.model.working import Op, Working
from game.text.language import _, current_language
from nn import BIAS

Tone = Literal["forward", "error", "lost", "blame", "update", "question"]
_TONES: dict[str, Tone] = {"carry": "forward", "send": "error", "blame": "blame", "update": "update"}


class Tag(NamedTuple):
    """`brief` is for places that are too small for the `words`."""

    words: str
    brief: str
    tone: Tone
    op: Op


@lru_cache(maxsize=512)
def _product_tag(working: Working, op: Op, _language: str) -> Tag:
    """A large network has hundreds, which stay the same from step to step."""
    return Tag(written(working, op), multiplication(working, op).text, _TONES[op.kind], op)


class Annotations:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt, lesson = attempt, attempt.lesson
        shown = attempt.reveal.shown
        retried = Op("again") in shown
        # The numbers in the nodes and on the weights.
        self.numbers = attempt.working.after if retried else attempt.working
        known = [*lesson.column(0), *(op.place for op in shown if op.kind == "value")]
        self.values = {place: tidy(self.numbers.value(place)) for place in known}
        self.subject, self.subject_links = self._find_subject()
        self.above: dict[Place, Tag] = {}
        self.beside: dict[Place, Tag] = {}
        self.on_links: dict[Link, Tag] = {}
        if retried:
            shown = [op for op in shown if op.kind in ("error", "update")]
        elif any(op.kind not in ("carry", "value", "error") for op in (*shown, *attempt.reveal.moving)):
            shown = [op for op in shown if op.kind not in ("carry", "value")]
        for op in shown:
            self._write(op)
        if (question := attempt.question) and not attempt.reveal.moving:
            tag = Tag(self._asking(question), "?", "question", question)
            if question.kind in ("blame", "update"):
                self.on_links[question.link] = tag
            else:
                (self.beside if question.kind == "error" else self.above)[question.place] = tag

    def _find_subject(self) -> tuple[Place | None, list[Link]]:
        """The node in hand, and the edges that its sum comes from."""
        attempt, lesson, op = self._attempt, self._attempt.lesson, self._attempt.subject
        waiting = attempt.reveal.covered_several and attempt.reveal.moving
        if not op or op.kind in ("stop", "again") or ((waiting or attempt.is_live) and not attempt.picked):
            return attempt.picked, []
        place, backward = op.total.place, op.total.kind in ("gather", "hold")
        if attempt.picked and attempt.picked != place:
            place, backward = attempt.picked, not attempt.picked.column
        elif op.kind == "error" and not attempt.picked:
            return place, []
        links = lesson.links_out_of(place) if backward else lesson.links_into(place)
        return place, [link for link in links if link.source != BIAS]

    def _asking(self, question: Op) -> str:
        """A question about an update takes the place of the blame that it needs."""
        working = self._attempt.working
        if question.kind == "update" and self._attempt.guided:
            return f"{update_step(working, question)} = ?"
        if question.kind == "update":
            return _("blame {number} → new ?").format(number=signed(working.blame(question.link)))
        return _("blame ?") if question.kind == "blame" else "?"

    def _write(self, op: Op) -> None:
        attempt, working, place = self._attempt, self._attempt.working, op.place
        if op.kind == "stop":
            for place in attempt.lesson.column(0):
                self.above[place] = Tag(_("no error"), "", "lost", op)
        elif op.travels and attempt.is_secret(op):
            if attempt.guided:
                words = multiplication(working, op).text
                self.on_links[op.link] = Tag(words, words, _TONES[op.kind], op)
        elif op.travels:
            self.on_links[op.link] = _product_tag(working, op, current_language())
        elif op.kind in _TONES:
            brief = tidy(working.answer(op), op.kind == "blame")
            self.on_links[op.link] = Tag(written(working, op), brief, _TONES[op.kind], op)
        elif op.kind == "error":
            brief = signed(self.numbers.arriving(place))
            self.beside[place] = Tag(written(self.numbers, op), brief, "error", op)
        elif op.kind == "gather":
            self.above[place] = Tag(written(working, op), signed(working.arriving(place)), "error", op)
        elif op.kind == "hold":
            self.above[place] = Tag(written(working, op), "0", "lost", op)
        elif working.is_held(place):
            brief = f"{tidy(working.sum(place))} → 0"
            self.above[place] = Tag(f"{written(working, op)} → 0", brief, "forward", op)
        elif len(parts(working, op)) > 1:
            self.above[place] = Tag(written(working, op), tidy(working.sum(place)), "forward", op)
