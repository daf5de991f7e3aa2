"""A lesson's network, with each multiplication and sum written where it happens."""

from collections.abc import Callable, Hashable

import pygame

from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.lesson import Watch
from game.rooms.lessons.model.working import questions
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
        learns = any(task.rate or any(op.kind == "blame" for op in questions(lesson, task)) for task in walks)
        self.layout = lay_out(lesson, self.box, learns)
        self._figure: tuple[Hashable, Figure] | None = None
        self._backdrop: tuple[Hashable, pygame.Surface] | None = None

    def _state(self) -> Hashable:
        attempt, reveal = self._attempt(), self._attempt().reveal
        return (
            reveal,
            reveal.position,
            reveal.moving,
            reveal.strode,
            attempt.subject,
            attempt.guided,
            attempt.picked,
        )

    def look(self) -> Hashable:
        return self._state(), self._attempt().reveal.progress

    @property
    def figure(self) -> Figure:
        state = self._state()
        if not self._figure or self._figure[0] != state:
            kind = Cards if self.layout.cards else Circles
            self._figure = state, kind(self._attempt(), self.layout)
        return self._figure[1]

    def press(self, pointer: Pointer) -> None:
        reach = {spot: box.inset(0, min(box.h - FINGER, 0) / 2) for spot, box in self.layout.nodes.items()}
        self._attempt().pick(next((spot for spot, box in reach.items() if box.holds(pointer.pos)), None))

    def key(self, event: pygame.Event) -> bool:
        if not pressed(event, pygame.K_LEFT, pygame.K_RIGHT):
            return False
        attempt = self._attempt()
        spots = [None, *(spot for spot in attempt.lesson.spots() if spot.column)]
        index = spots.index(attempt.picked) if attempt.picked in spots else 0
        attempt.pick(spots[(index + ARROWS[event.key][0]) % len(spots)])
        return True

    def draw(self, paint: Painter) -> None:
        figure, rect = self.figure, paint.rect(self.box)
        # The edges are slow to draw and seldom change.
        if not self._backdrop or self._backdrop[0] != figure.edges_look():
            surface = self._backdrop[1] if self._backdrop else pygame.Surface(rect.size, 0, paint.surface)
            surface.fill(paint.theme["panel"])
            figure.draw_edges(Painter(surface, paint.scale, paint.theme), (self.box.x, self.box.y))
            self._backdrop = figure.edges_look(), surface
        paint.surface.blit(self._backdrop[1], rect)
        figure.draw(paint)
