"""The map of the journey: five worlds side by side, and a trail of missions through them."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial
from itertools import pairwise

import pygame

from game.common.view.hand import Hand, NextStep
from game.common.view.room import Mode
from game.common.view.stars import draw_stars
from game.errors import UserError
from game.rooms.dino.model.journey.journey import Journey
from game.rooms.dino.model.looks import Look
from game.rooms.dino.model.obstacles import KIND_NUMBERS
from game.rooms.dino.model.worlds import WORLDS
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.notes import tag
from game.rooms.dino.view.art.panorama import Panorama
from game.rooms.dino.view.art.portraits import draw_look
from game.rooms.dino.view.art.samples import draw_sample
from game.text.language import _
from game.text.numbers import whole
from game.ui.controls import Button, Tappable
from game.ui.geometry import GAP, Box, Point
from game.ui.layout import Column, Fitted, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import Theme
from game.ui.widget import Drawing, Widget, pressed

# A stop is larger where the journey is short.
_STOP, _LARGE_STOP, _FEW = 52, 76, 8
_OPEN, _WON = (52, 214, 164), palette.GOLD
_HORIZON = 0.56
# What stands on each world's horizon.
_LANDMARKS = {
    "desert": ("cactus", "tall_cactus"),
    "canyon": ("middle_bird", "cactus"),
    "glacier": ("snowball", "tall_cactus"),
    "jungle": ("high_fruit", "cactus_fruit"),
    "moon": ("tall_cactus", "cactus"),
}


@lru_cache(maxsize=len(WORLDS))
def _picture(world: str, size: tuple[int, int], scale: float, theme: Theme) -> pygame.Surface:
    horizon = round(size[1] * _HORIZON)
    unit = min(horizon / 260, 0.85 * scale)
    paint = Painter(Panorama(world, size, horizon, unit).picture(), 1, theme)
    for name, share in zip(_LANDMARKS[world], (0.25, 0.7), strict=True):
        draw_sample(paint, (size[0] * share, horizon), 0.8 * unit, KIND_NUMBERS[name], world)
    return paint.surface


class _Worlds(Widget):
    def __init__(self, regions: dict[str, Box], trail: list[Point]) -> None:
        super().__init__()
        self._regions, self._trail = regions, trail

    def draw(self, paint: Painter) -> None:
        for world, box in self._regions.items():
            rect = paint.rect(box)
            paint.surface.blit(_picture(world, rect.size, paint.scale, paint.theme), rect)
        for start, end in pairwise(self._trail):
            paint.line(start, end, palette.LIGHT, 3, (10, 0.45))
        for world, box in self._regions.items():
            tag(paint, _(WORLDS[world].title), (box.centre[0], box.y + 30), palette.LIGHT, 20)
        paint.round_off(self.box, "background", 18)


class _Stop(Tappable):
    def __init__(self, journey: Journey, name: str, play: Callable[[str], None]) -> None:
        mission = journey.levels[name]
        self._number, self._is_open = journey.names.index(name) + 1, journey.is_open(name)
        self._most_stars = mission.most_stars
        self._stars, self._is_current = journey.won_in(name), name == journey.current

        def enter() -> None:
            if not self._is_open:
                raise UserError(_("Win a star in an earlier mission first."))
            play(name)

        super().__init__(f"mission.{name}", f"{_(mission.title)}\n{_(mission.goal)}", enter)

    def look(self) -> Hashable:
        return self.hovered

    def draw(self, paint: Painter) -> None:
        stars, disc = self.box.cut_bottom(self.box.h - self.box.w)
        face = _OPEN if self._is_current else _WON if self._stars else palette.LIGHT
        radius = disc.w / 2 - (0 if self.hovered else 2)
        paint.circle(disc.centre, radius, palette.LIGHT if self._is_open else palette.FAINT)
        paint.circle(disc.centre, radius - 3, face if self._is_open else palette.DARK)
        paint.label(
            whole(self._number),
            disc.centre,
            disc.w / 2.6,
            palette.DARK if self._is_open else palette.FAINT,
            True,
        )
        if self._stars:
            paint.rounded(stars, palette.DARK, 9)
            draw_stars(paint, stars.inset(2), self._stars, self._most_stars)


def _places(region: Box, count: int, first: int, stop: float) -> Iterator[Point]:
    """Along a wave over the ground, in as many rows as it takes."""
    rows = math.ceil(count / max(region.w // (stop + 2), 1))
    across = math.ceil(count / rows)
    for index in range(count):
        row, column = divmod(index, across)
        swing = math.sin((first + index) * 1.05) * region.h * 0.09 / rows**2
        x, y = region.at((column + 0.5) / across, 0.76 if region.h > 300 else 0.66)
        yield x, y + swing - (stop + 22) * (rows - 1 - row)


class JourneyMap(Mode):
    """`others` are the buttons that lead elsewhere."""

    def __init__(
        self,
        host: Host,
        journey: Journey,
        play: Callable[[str], None],
        others: Callable[[], list[Node]],
        look: Callable[[], Look],
    ) -> None:
        self._host, self._journey, self._play, self._others = host, journey, play, others
        self._look = look
        self._hand = Hand(host, lambda: NextStep("next", patience=5))

    def start(self) -> None:
        self._play(self._journey.current)

    def structure(self) -> Hashable:
        return self._look()

    def fits_upright(self, inside: bool) -> bool:
        return True

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_SPACE):
            self.start()
            return True
        return False

    def _trail(self, box: Box, upright: bool) -> Iterator[Widget]:
        journey = self._journey
        names = {
            w: found for w in WORLDS if (found := [n for n, m in journey.levels.items() if m.world == w])
        }
        is_short = len(journey.names) <= _FEW
        # A short journey's worlds stay side by side, which keeps every stop within a child's reach.
        upright, stop = upright and not is_short, _LARGE_STOP if is_short else _STOP
        boxes = (
            box.rows(len(names), 0)
            if upright
            else box.columns([max(len(n), 2 if is_short else 3) for n in names.values()], 0)
        )
        regions, places = dict(zip(names, boxes, strict=True)), dict[str, Point]()
        for number, (world, stops) in enumerate(names.items()):
            points = list(_places(regions[world], len(stops), len(places), stop))
            # On an upright screen the trail winds back and forth.
            places |= zip(stops, points[:: -1 if upright and number % 2 else 1], strict=True)
        yield _Worlds(regions, list(places.values())).at(box)
        x, y = places[journey.current]
        yield Drawing(self._look, draw_look).at(Box(x - 42, y - stop / 2 - 78, 84, 80).kept_in(box))
        for name, (x, y) in places.items():
            yield _Stop(journey, name, self._play).at(Box(x - stop / 2, y - stop / 2, stop, stop + 19))

    def layout(self, area: Box) -> Node:
        title = _(self._journey.levels[self._journey.current].title)
        help = _("Opens the next mission: {title}").format(title=title)
        play = Button("next", _("Play"), self.start, help, icon="play", style="main", size=34)
        trail = Fitted(partial(self._trail, upright=area.is_upright))
        if area.is_upright:
            rows = [Row(*self._others()).tall(104), play.tall(96)]
        else:
            rows = [Row(*self._others(), play.share(1.9), gap=GAP).tall(104)]
        return Overlay(Column(trail, *rows, gap=GAP), self._hand)
