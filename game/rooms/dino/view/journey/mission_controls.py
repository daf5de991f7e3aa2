"""The few controls that one mission needs."""

from functools import partial

from game.common.view.play import Tile
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.journey.attempt import MissionAttempt
from game.rooms.dino.model.journey.breeding import Breeding
from game.rooms.dino.model.journey.missions import Decision, SenseOffer
from game.rooms.dino.model.journey.thumbs import Thumbs
from game.rooms.dino.model.senses import SENSES
from game.rooms.dino.view.art.portraits import draw_portrait
from game.rooms.dino.view.parents import PARENTS_WIDTH, parents_card
from game.text.language import _
from game.text.numbers import whole
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.layout import Column, Grid, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, Live, card, now


class _Option(Button):
    """Its words may take two lines."""

    def draw(self, paint: Painter) -> None:
        state = self.state()
        self.draw_face(paint)
        is_number = not any(map(str.isalpha, now(self.label)))
        size = 26 if is_number else 20 if self.box.w > 150 else 17
        ink, words = self._ink(paint, state), self.box.inset(6, 2)
        paint.paragraph(now(self.label), words, size, ink, state == "selected", "centre", middle=True)


def _question_card(question: Live[str], answers: Node, is_waiting: bool = False) -> Node:
    title = Label(question, 17, "accent" if is_waiting else "text", bold=True).inset(4, 0).tall(24)
    frame = Drawing(lambda: None, lambda paint, box, _state: paint.rounded(box, "accent", 16, stroke=2))
    return Overlay(card(Column(title, answers, gap=6), 10, 8, radius=16), frame if is_waiting else None)


def _decision(host: Host, attempt: MissionAttempt, index: int, decision: Decision) -> Node:
    def choose(pick: int) -> None:
        attempt.choose(index, pick)
        host.speaker.play("tap")

    help = (
        _("Switches to this. The dino keeps what it has learned.")
        if decision.live
        else _("Chooses this, and starts the mission afresh.")
    )
    options = (
        _Option(
            f"option.{index + 1}.{pick}",
            _(option.title),
            partial(choose, pick),
            help,
            selected=attempt.picks[index] == pick,
        )
        for pick, option in enumerate(decision.options, 1)
    )
    return _question_card(_(decision.title), Row(*options, gap=6))


def _new_course(host: Host, attempt: MissionAttempt) -> Node:
    def words() -> str:
        return _("Course {number}, again and again").format(number=whole(attempt.dino.courses))

    help = _("Gives it another course to train on. The dino keeps what it has learned.")
    return _question_card(
        words, Tile(host, "new_course", "dice", _("New course"), attempt.take_new_course, help)
    )


def _senses(attempt: MissionAttempt, offer: SenseOffer, narrow: bool) -> Node:
    buttons = [
        _Option(
            f"see.{name}",
            _(title),
            partial(attempt.toggle_sense, name),
            _(help),
            selected=name in attempt.senses,
        )
        for name, title, help, *_scale in SENSES
        if name in offer.offered
    ]
    question = _("What may it see? Choose {count}.").format(count=offer.most)
    return _question_card(question, Grid(buttons, 3 if narrow else len(buttons)))


def _candidates(host: Host, breeding: Breeding, narrow: bool) -> Node:
    help = _("Its children run next. More points mean that it got further, or nearer to getting over.")
    tiles = [
        Tile(
            host,
            f"pick.{number}",
            partial(draw_portrait, family=parent.family),
            whole(points),
            partial(breeding.pick, parent),
            help,
        )
        for number, (parent, points) in enumerate(breeding.candidates, 1)
    ]
    return _question_card(
        _("Who shall be the parent? These are their points."),
        Grid(tiles, 3 if narrow else len(tiles)),
        is_waiting=True,
    )


def _thumbs(host: Host, thumbs: Thumbs) -> Node:
    def tile(good: bool, label: str, help: str) -> Node:
        name, judge = "thumb_up" if good else "thumb_down", partial(thumbs.judge, good)

        def picture(paint: Painter, box: Box) -> None:
            paint.circle(
                box.centre, box.w * 0.62, ("positive" if good else "negative") if thumbs.asking else "rule"
            )
            paint.icon(name, box.centre, "background", box.w * 0.75)

        return Tile(
            host, name, picture, label, judge, help, dim=not thumbs.asking, sound="point" if good else "hmm"
        )

    up = tile(True, _("Good!"), _("It will jump more like this."))
    down = tile(False, _("Not like that"), _("It will try another moment."))
    question = _("How was that?") if thumbs.asking else _("Watch it try…")
    return _question_card(question, Row(up, down), is_waiting=thumbs.asking)


def mission_controls(host: Host, attempt: MissionAttempt, narrow: bool) -> Node:
    """Where there is nothing to choose, it says what is happening."""
    mission, activity = attempt.mission, attempt.activity
    if isinstance(activity, Thumbs):
        return _thumbs(host, activity)
    if isinstance(activity, Breeding) and activity.candidates:
        return _candidates(host, activity, narrow)
    cards: list[Node] = [
        _decision(host, attempt, index, decision).share(1 if narrow else len(decision.options) + 1)
        for index, decision in enumerate(mission.decisions)
    ]
    if mission.senses:
        cards.append(_senses(attempt, mission.senses, narrow))
    if mission.new_courses:
        cards.append(_new_course(host, attempt))
    if cards:
        return (Column if narrow else Row)(*cards)
    is_breeding = isinstance(activity, Breeding)
    words = _("Watch them run. Then you pick the parent.") if is_breeding else lambda: activity.report().words
    story: Node = Label(words, 20, wrap=True, middle=True)
    if isinstance(activity, Evolution) and activity.parents and not is_breeding:
        parents = parents_card(host, activity).at_most(PARENTS_WIDTH, 64)
        story = Column(story, parents.tall(64)) if narrow else Row(story, parents.wide(PARENTS_WIDTH))
    return card(story, 20, 8, radius=16)
