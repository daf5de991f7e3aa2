"""A lesson's network, with each multiplication and sum written where it happens."""

from collections.abc import Callable, Hashable

import pygame

from game.common.model.memo import Memo
from game.common.view.backdrop import Backdrop
from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.lesson import Predict, Watch
from game.rooms.lessons.view.cards import Cards
from game.rooms.lessons.view.circles import Circles
from game.rooms.lessons.view.diagram_layout import lay_out
from game.rooms.lessons.view.figure import Figure
from game.text.language import _
from game.ui.geometry import FINGER
from game.ui.painter import Painter
from game.ui.widget import ARROWS, Pointer, Widget, pressed


class Diagram(Widget):
    """Make it once."""

    interactive = True
    explains_on_hover = takes_focus_on_press = False

    def __init__(self, attempt: Callable[[], Attempt]) -> None:
        help = _("Values go right and errors go left. Thicker means a larger weight. Tap a node for its sum.")
        super().__init__(name="diagram", help=help)
        self._attempt = attempt

    def mount(self, paint: Painter) -> None:
        lesson = self._attempt().lesson
        walks = [task for task in lesson.tasks if isinstance(task, Watch)]
        learns = any(task.rate or (isinstance(task, Predict) and task.blames) for task in walks)
        self.layout = lay_out(lesson, self.box, learns)
        self._figure: Memo[Figure] = Memo()
        self._edges = Backdrop(paint, self.box, lambda onto: self.figure.draw_edges(onto, self.box.at(0, 0)))

    def _state(self) -> Hashable:
        attempt, reveal = self._attempt(), self._attempt().reveal
        on_show = reveal, reveal.position, reveal.moving, reveal.covered_several
        return on_show, attempt.subject, attempt.guided, attempt.picked

    def look(self) -> Hashable:
        return self._state(), self._attempt().reveal.progress

    @property
    def figure(self) -> Figure:
        kind = Cards if self.layout.cards else Circles
        return self._figure.get(self._state(), lambda: kind(self._attempt(), self.layout))

    def press(self, pointer: Pointer) -> None:
        reach = {place: box.inset(0, min(box.h - FINGER, 0) / 2) for place, box in self.layout.nodes.items()}
        self._attempt().pick(next((place for place, box in reach.items() if box.holds(pointer.pos)), None))

    def key(self, event: pygame.Event) -> bool:
        if not pressed(event, pygame.K_LEFT, pygame.K_RIGHT):
            return False
        attempt = self._attempt()
        places = [None, *(place for place in attempt.lesson.places() if place.column)]
        index = places.index(attempt.picked) if attempt.picked in places else 0
        attempt.pick(places[(index + ARROWS[event.key][0]) % len(places)])
        return True

    def draw(self, paint: Painter) -> None:
        self._edges.draw(paint, self.figure.edges_look())
        self.figure.draw(paint)
