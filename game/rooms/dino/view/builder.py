"""Building a course by dragging obstacles."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import partial

import pygame

from game.common.view.hand import Hand, NextStep
from game.common.view.play import Tile
from game.common.view.room import Mode
from game.errors import UserError
from game.rooms.dino.model.dino import LONGEST_OWN_COURSE, OwnCourse
from game.rooms.dino.model.obstacles import KINDS
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.notes import tag
from game.rooms.dino.view.art.panorama import draw_panorama
from game.rooms.dino.view.art.portraits import draw_look
from game.rooms.dino.view.art.samples import TALLEST, draw_sample, draw_sample_tile
from game.rooms.dino.view.buttons import MAP, TRAIN_ON_IT
from game.rooms.dino.view.worlds import world_tile
from game.text.language import _
from game.ui.controls import Button, Tappable
from game.ui.geometry import GAP, Box, Point
from game.ui.layout import Column, Grid, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Pointer, Widget, pressed

PLACES = LONGEST_OWN_COURSE
_SOIL = 50
# A finger that has moved less than this has tapped.
_TAP_REACH = 12
# The kind that a finger carries, the place that it came from, and where it is.
_Carry = tuple[int, int | None, Point]


class _Handle(Tappable):
    """An obstacle that can be dragged. A tap does its `action`."""

    explains_on_hover = False

    def __init__(self, builder: "CourseBuilder", name: str, kind: int, place: int | None, help: str) -> None:
        super().__init__(name, help, partial(builder.put, kind, place, PLACES if place is None else None))
        self._builder, self._kind, self._place = builder, kind, place
        self._start: Point = (0, 0)

    def press(self, pointer: Pointer) -> None:
        self._start = pointer.pos

    def drag(self, pointer: Pointer) -> None:
        if self._builder.carried or math.dist(pointer.pos, self._start) > _TAP_REACH:
            self._builder.carry((self._kind, self._place, pointer.pos))

    def release(self, pointer: Pointer) -> None:
        if self._builder.carried:
            self._builder.carry(None)
            self._builder.put(self._kind, self._place, self._builder.place_at(pointer.pos))
        else:
            self.action()

    def cancel(self) -> None:
        self._builder.carry(None)

    def look(self) -> Hashable:
        return self.hovered

    def draw(self, paint: Painter) -> None:
        if self._place is None:
            paint.rounded(self.box, palette.DARK, 16)
            draw_sample_tile(paint, self.box.inset(2 if self.hovered else 5), self._kind, self._builder.world)


class _Carried(Widget):
    """The obstacle under the finger. It is only as large as that, so that a drag repaints little."""

    def __init__(self, builder: "CourseBuilder") -> None:
        super().__init__()
        self._builder = builder

    def place(self, box: Box) -> Iterator[Widget]:
        yield self

    def look(self) -> Hashable:
        return self._builder.carried

    def follow(self, pos: Point | None) -> None:
        self.box = Box(pos[0] - 70, pos[1] + 40 - TALLEST, 140, TALLEST + 40) if pos else Box()

    def draw(self, paint: Painter) -> None:
        if carried := self._builder.carried:
            kind, _source, (x, y) = carried
            self._builder.draw_kind(paint, (x, y + 40), kind)


class CourseBuilder(Mode):
    """`run` leaves for free training, and `to_map` for the map."""

    def __init__(
        self, host: Host, model: DinoTrainer, run: Callable[[], None], to_map: Callable[[], None]
    ) -> None:
        self._host, self._model, self._run, self._to_map = host, model, run, to_map
        self.carried: _Carry | None = None
        self._strip: Widget = Drawing(self._strip_state, self._draw_strip, "course")
        self._under_finger = _Carried(self)
        self._hand = Hand(host, self._next_step)

    @property
    def kinds(self) -> list[int]:
        """Those that the dino's world has."""
        dino = self._model.dino
        return [kind for kind in dino.built.kinds if kind < dino.world.kinds]

    @property
    def world(self) -> str:
        return self._model.settings.world

    @property
    def tight(self) -> bool:
        return self._model.dino.built.tight

    def _toggle_tight(self) -> None:
        self._model.dino.built = self._model.dino.built._replace(tight=not self.tight)

    def _next_step(self) -> NextStep | None:
        return (
            NextStep("try", patience=8)
            if self.kinds
            else NextStep("kind.cactus", _("Drag me onto the course."))
        )

    def put(self, kind: int, source: int | None, target: int | None) -> None:
        """From a place or, with None, the shelf; to a place or, with None, away."""
        kinds, dino = self.kinds, self._model.dino
        # Obstacles of later worlds are out of sight here, and wait at the end of the course.
        waiting = [kind for kind in dino.built.kinds if kind >= dino.world.kinds]
        if source is not None:
            del kinds[source]
        if target is not None:
            if len(kinds) == PLACES:
                raise UserError(_("The course is full. Tap an obstacle on it to take it away."))
            kinds.insert(target, kind)
        dino.built = OwnCourse((*kinds, *waiting)[:PLACES], self.tight)
        self._host.speaker.play("whoosh" if target is None else "tap")

    def _places(self, strip: Box) -> list[Box]:
        return strip.inset(8, 0).columns(PLACES + 1, 0)[1:]

    def place_at(self, pos: Point) -> int | None:
        strip = self._strip.box
        return sum(place.right < pos[0] for place in self._places(strip)) if strip.holds(pos) else None

    def _begin(self, how: Callable[[], None]) -> None:
        if not self.kinds:
            raise UserError(_("Put at least one obstacle on the course first."))
        self._model.use_course(OwnCourse(tuple(self.kinds), self.tight))
        how()
        self._run()

    def carry(self, carried: _Carry | None) -> None:
        self.carried = carried
        self._under_finger.follow(carried and carried[2])

    def draw_kind(self, paint: Painter, ground: Point, kind: int) -> None:
        draw_sample(paint, ground, self._size(), kind, self.world)

    def _size(self) -> float:
        return round(min(self._strip.box.w / 1250, 1), 2)

    def _strip_state(self) -> Hashable:
        return self.structure(), self.carried and self.carried[1], self._model.dino.look

    def _draw_strip(self, paint: Painter, box: Box, _state: Hashable) -> None:
        size, ground = self._size(), box.bottom - _SOIL * self._size() * 0.8
        draw_panorama(paint, box, self.world, ground)
        draw_look(paint, Box(box.x + 14, ground - 84 * size, 86 * size, 86 * size), self._model.dino.look)
        for index, place in enumerate(self._places(box)):
            if index < len(self.kinds) and not (self.carried and self.carried[1] == index):
                self.draw_kind(paint, (place.centre[0], ground), self.kinds[index])
            else:
                paint.circle((place.centre[0], ground - 30 * size), 20 * size, palette.LIGHT, 2, 0.6)
        tag(paint, _("Build a course that stumps your dino."), (box.centre[0], box.y + 36), palette.LIGHT, 20)
        paint.round_off(box, "background", 14)

    def start(self) -> None:
        self._begin(self._model.try_course)

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self._to_map()
            return True
        return False

    def fits_upright(self, inside: bool) -> bool:
        return True

    def structure(self) -> Hashable:
        return tuple(self.kinds), self.world, self.tight

    def layout(self, area: Box) -> Node:
        host, world = self._host, self._model.dino.world
        help = _("Drag it to another place, or tap it to take it away.")
        placed = [
            _Handle(self, f"place.{index + 1}", kind, index, help).fitted(partial(self._place_box, index))
            for index, kind in enumerate(self.kinds)
        ]
        help = _("Drag it onto the course, or tap it to add it at the end.")
        kinds = [_Handle(self, f"kind.{KINDS[k].name}", k, None, help) for k in range(world.kinds)]
        down = 2 if area.is_upright and len(kinds) > 6 else 1
        across = math.ceil(len(kinds) / down)
        shelf = Grid(kinds, across, 6).at_most(150 * across, math.inf).tall(132 * down)
        tiles = (
            MAP.tile(host, self._to_map),
            world_tile(host, self._model),
            Tile(
                host,
                "tight",
                "step",
                _("Fast and tight"),
                self._toggle_tight,
                _("Top speed, and the smallest gaps that can still be cleared."),
                selected=self.tight,
            ),
            TRAIN_ON_IT.tile(host, partial(self._begin, self._model.train_on_course)),
        )
        run = Button(
            "try",
            _("Try it"),
            self.start,
            _("Your dino runs this course once."),
            icon="play",
            style="main",
            size=30,
        )
        rows = (
            [Row(*tiles).tall(104), run.tall(96)] if area.is_upright else [Row(*tiles, run.share(2)).tall(96)]
        )
        page = Column(Overlay(self._strip, *placed), shelf, *rows, gap=GAP)
        return Overlay(page, self._under_finger, self._hand)

    def _place_box(self, index: int, strip: Box) -> Box:
        return self._places(strip)[index].cut_bottom(min(strip.h - 60, 280))[0]
