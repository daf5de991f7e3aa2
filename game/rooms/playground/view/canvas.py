"""The big square: place and erase dots on the heatmap, and point at it to ask the network."""

import math
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pygame

from game.common.model.memo import Memo
from game.common.view.heatmap import HeatmapStyle, to_plane, to_screen
from game.common.view.markers import CLASS_NAMES, draw_marker
from game.common.view.plane.picture import FINEST, MOVING, LearnerPicture, live_cells
from game.rooms.playground.model.playground import ERASER, Playground
from game.scheduler import STEP, STEPS_PER_SECOND
from game.text.language import _
from game.text.numbers import percent
from game.ui.geometry import Box, Point, ease
from game.ui.painter import Painter
from game.ui.widget import ARROWS, ENTER, Pointer, Widget, pressed

# Lengths on the plane, which is 2 across.
_ERASER_RADIUS, _SPRAY_SCATTER, _KEY_STRIDE = 0.09, 0.014, 0.05
# The shimmer is slow, so it looks as good with a fifth of the frames. Left alone, it comes to a stand.
_STEPS_A_SHIMMER, _STEPS_OF_SHIMMER = 5, 600
_RIPPLE_STEPS = 18
_STEPS_TO_SETTLE = 15
_STEPS_A_FINGER_LINGERS = 150


class Canvas(Widget):
    interactive = takes_many_pointers = opaque = True
    explains_on_hover = False
    spacing = 0.05

    def __init__(self, model: Playground, editable: bool = True) -> None:
        help = _(
            "Tap to place a dot, or drag to spray. The colour behind the dots is the network's answer: "
            "the stronger, the surer. Ringed dots are wrong. Hollow dots are only for testing."
        )
        looking = _("The colours are the network's answer: the stronger, the surer. Ringed dots are wrong.")
        super().__init__(name="canvas", help=help if editable else looking)
        self.model, self._editable = model, editable

        self.hard = False
        # Where the user is pointing now, and where they last did.
        self.pointed: Point | None = None
        self.last_pointed: Point = (0.5, 0.5)

        self._spray = np.random.default_rng(model.seed)
        self._picture = LearnerPicture()
        # Where each pointer last placed a dot, and in which `_era`.
        self._strokes: dict[int, tuple[Point, Hashable]] = {}
        self._steps = self._changed_at = self._placed_at = self._shimmered = 0
        self._version, self._shimmer = model.learner.version, Memo[int]()
        self._ripple: Point | None = None
        self._forget_at: float = math.inf

    def tick(self) -> None:
        self._steps += 1

        if self._version != self.model.learner.version:
            self._version, self._changed_at = self.model.learner.version, self._steps
        self._shimmered += self._steps - self._changed_at < _STEPS_OF_SHIMMER
        if self._steps - self._placed_at >= _RIPPLE_STEPS:
            self._ripple = None
        if self._steps >= self._forget_at:
            self.point(None)

    def _style(self) -> HeatmapStyle:
        learner = self.model.learner
        settled = self._version == learner.version and self._steps - self._changed_at >= _STEPS_TO_SETTLE
        # In training it moves when the weights do, which costs no frames of its own.
        is_in_step = self.model.is_busy and self.model.speed * _STEPS_A_SHIMMER >= STEPS_PER_SECOND
        steps = (
            self._shimmer.get(learner.version, lambda: self._shimmered)
            if is_in_step
            else self._shimmered - self._shimmered % _STEPS_A_SHIMMER
        )
        style = HeatmapStyle(
            FINEST, self.hard, shimmer=None if self.hard or self.model.is_resting else steps * STEP
        )
        if settled and not self.model.is_busy:
            return style
        return replace(style, cells=MOVING, asked=live_cells(learner))

    def look(self) -> Hashable:
        ripple = self._ripple and self._steps
        return (
            self.model.learner.version,
            self._style(),
            self.pointed,
            self.model.tool,
            ripple,
        )

    def draw(self, paint: Painter) -> None:
        box, learner = self.box, self.model.learner
        self._picture.draw(paint, box, learner, self._style())
        if not len(learner.dots) and not learner.has_trained:
            self._draw_invitation(paint)
        if self._ripple and not paint.calm:
            grown = ease((self._steps - self._placed_at) / _RIPPLE_STEPS)
            paint.circle(to_screen(box, self._ripple), 10 + 14 * grown, "text", 2, round(1 - grown, 1))

        if self.pointed:
            self._draw_cursor(paint, to_screen(box, self.pointed))
        paint.round_off(box, "background", 14)

    def _draw_invitation(self, paint: Painter) -> None:
        x, y = self.box.centre
        for dx, dy, label in (
            (-78, -62, 0),
            (-46, -92, 0),
            (-38, -52, 0),
            (44, -84, 1),
            (76, -56, 1),
            (38, -48, 1),
        ):
            draw_marker(paint, (x + dx, y + dy), label, 10)
        paint.text(
            _("Tap here to place dots"), Box.around((x, y + 4), 520, 40), 28, bold=True, align="centre"
        )
        words = _("Use two colours, then press Train.")
        paint.text(words, Box.around((x, y + 42), 520, 26), 17, "quiet", align="centre")

    def cursor_radius(self) -> float:
        return _ERASER_RADIUS * self.box.w / 2 if self.model.tool == ERASER else 12

    def _draw_cursor(self, paint: Painter, pos: Point) -> None:
        erasing = self.model.tool == ERASER
        paint.circle(pos, self.cursor_radius(), "text", stroke=1.5)
        if erasing or not self.model.learner.has_trained:
            return
        label, chance = self.prediction()
        words = _("{colour} {chance}").format(colour=_(CLASS_NAMES[label]), chance=percent(chance))
        above = -40 if pos[1] - self.box.y > 64 else 44
        pill = Box.around((pos[0], pos[1] + above), paint.text_width(words, 15, True) + 46, 32)
        shape, text = (pill := pill.kept_in(self.box.inset(6))).inset(10, 0).cut_left(16, 8)
        paint.rounded(pill, "background", 16)
        draw_marker(paint, shape.centre, label, 6)
        paint.text(words, text, bold=True)

    def prediction(self) -> tuple[int, float]:
        """The likeliest class where the user last pointed, and its probability."""
        outputs = self.model.learner.probe(self.last_pointed).outputs[:, 0].tolist()
        chances = [1 - outputs[0], outputs[0]] if len(outputs) == 1 else outputs
        return chances.index(max(chances)), max(chances)

    def point(self, place: Point | None, briefly: bool = False) -> None:
        self._forget_at = self._steps + _STEPS_A_FINGER_LINGERS if briefly else math.inf
        self.pointed = place and (round(min(max(place[0], -1), 1), 3), round(min(max(place[1], -1), 1), 3))
        self.last_pointed = self.pointed or self.last_pointed

    def hover(self, pos: Point | None) -> None:
        self.point(pos and to_plane(self.box, pos))

    def _apply(self, places: list[Point], other: bool) -> None:
        if not self._editable:
            return
        if self.model.tool == ERASER:
            self.model.erase(np.array(places), _ERASER_RADIUS)
        else:
            self.place_dots(places, int(self.model.tool == 0) if other else self.model.tool)

    def place_dots(self, places: list[Point], label: int) -> None:
        self.model.place(np.array(places), label)

    def _dab(self, place: Point, other: bool) -> None:
        self.point(place)
        self._ripple, self._placed_at = place, self._steps
        self._apply([place], other)

    def _era(self) -> Hashable:
        """A stroke ends when something is undone, or the network is replaced."""
        return self.model.learner, self.model.undos

    def press(self, pointer: Pointer) -> None:
        self.model.end_stroke()
        place = to_plane(self.box, pointer.pos)
        self._strokes[pointer.id] = place, self._era()
        self._dab(place, pointer.other)

    def drag(self, pointer: Pointer) -> None:
        last, era = self._strokes.get(pointer.id, (None, None))
        if era != self._era():
            return
        start, end = np.array(last), np.array(to_plane(self.box, pointer.pos))
        self.point(to_plane(self.box, pointer.pos))
        length = float(np.hypot(*(end - start)))
        if length < self.spacing:
            return
        path = start + np.arange(self.spacing, length + 1e-9, self.spacing)[:, None] * (end - start) / length
        self._strokes[pointer.id] = (path[-1, 0], path[-1, 1]), era
        inside = path[(np.abs(path) <= 1).all(axis=1)]
        if len(inside):
            self._apply(
                (inside + self._spray.normal(0, _SPRAY_SCATTER, inside.shape)).tolist(), pointer.other
            )

    def release(self, pointer: Pointer) -> None:
        self._strokes.pop(pointer.id, None)
        self.model.end_stroke()
        if not self.hovered:
            # A finger cannot hover, so its answer stays for a moment.
            self.point(to_plane(self.box, pointer.pos) if self.box.holds(pointer.pos) else None, briefly=True)

    def cancel(self) -> None:
        self._strokes.clear()
        self.model.end_stroke()

    def focus(self, focused: bool) -> None:
        super().focus(focused)
        if not focused and not self.hovered:
            self.point(None)

    def key(self, event: pygame.Event) -> bool:
        """Arrows move a cursor, and Enter taps."""
        if pressed(event, *ARROWS):
            (x, y), (dx, dy) = self.last_pointed, ARROWS[event.key]
            self.point((x + dx * _KEY_STRIDE, y - dy * _KEY_STRIDE))
        elif pressed(event, *ENTER):
            self.model.end_stroke()
            self._dab(self.last_pointed, bool(event.mod & pygame.KMOD_SHIFT))
        else:
            return False
        return True
