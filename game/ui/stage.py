"""The widgets now on screen, and which of them each pointer and key belongs to."""

import math
from collections.abc import Iterable, Sequence

import pygame

from game.scheduler import STEP
from game.text.language import anew
from game.ui.bubbles import Bubble, Notice, Ring
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.repaint import Repainter
from game.ui.widget import ARROWS, ENTER, Pointer, Widget, now, pressed

# These two work even while taps only explain.
HELP_BUTTON, START_OVER = "help", "start_over"
_HOVER_DELAY = 0.7
# A second tap this soon and this near belongs to the first.
_DOUBLE_TAP_SECONDS, _DOUBLE_TAP_REACH = 0.45, 48


class Stage:
    """Widgets are rebuilt freely. Their names carry the focus from one layout to the next."""

    def __init__(self, paint: Painter) -> None:
        self.paint = paint
        self._pressed: dict[int, Widget] = {}
        self._last_tap: Point = (0, 0)
        self._since_tap, self._is_shielded = math.inf, False
        self.clear()

    def clear(self) -> None:
        self.cancel()
        # The name of the widget that gets the focus in the next layout.
        self.wanted_focus = ""
        self.widgets: list[Widget] = []
        self.notice = Notice()
        self.bubble = Bubble(widest=290)
        self.helping = False
        self.focused: Widget | None = None
        self._ring = Ring()
        self._ring_shown = False
        self.reachable: list[Widget] = []
        self._hovered: Widget | None = None
        self._mouse: Point | None = None
        self._mouse_drawn: Point | None = None
        self._dwell = 0.0
        self._explained: Widget | None = None
        self._repainter = Repainter()

    @property
    def window(self) -> Box:
        width, height = self.paint.surface.size
        return Box(0, 0, width / self.paint.scale, height / self.paint.scale)

    @property
    def focus_name(self) -> str:
        return self.wanted_focus or (self.focused.name if self.focused else "")

    def show(self, widgets: Iterable[Widget]) -> None:
        self.widgets = list(widgets)
        for widget in self.widgets:
            widget.mount(self.paint)
        floor = max((index for index, widget in enumerate(self.widgets) if widget.modal), default=0)
        self.reachable = self.widgets[floor:]
        name, self.wanted_focus = self.focus_name, ""
        self.focus(self.find(name) if name else None)
        self._explained = None
        self.point_at(self._mouse)
        self._dwell = -math.inf
        self.redraw()

    @property
    def is_pressed(self) -> bool:
        return bool(self._pressed)

    def find(self, name: str) -> Widget | None:
        return next((widget for widget in self.reachable if widget.name == name), None)

    def redraw(self) -> None:
        self._repainter.forget()

    def tick(self) -> None:
        self._dwell += STEP
        self._since_tap += STEP
        self.notice.tick()
        for widget in self.widgets:
            widget.tick()

    def draw(self, budget: float = math.inf) -> list[pygame.Rect]:
        """Past `budget` seconds, lesser changes wait a frame or two. Returns the areas that changed."""
        # By name, since a press can outlive its layout.
        held = {widget.name for widget in self._pressed.values()}
        for widget in self.reachable:
            widget.held = widget.name in held
        subject, window = self._subject(), self.window
        self.bubble.explain(
            anew(now(subject.help)) if subject else "", (subject or self.bubble).box, self.paint, window
        )
        self._ring.surround(subject if self.helping else self.focused if self._ring_shown else None)
        self.notice.settle(self.paint, window)
        used, self._mouse_drawn = self._hovered if self._mouse != self._mouse_drawn else None, self._mouse
        widgets = [*self.widgets, self._ring, self.notice, self.bubble]
        return self._repainter.draw(widgets, self.paint, budget, used)

    def set_helping(self, helping: bool) -> None:
        """While helping, a tap explains a control instead of using it."""
        self.helping, self._explained = helping, None

    def _subject(self) -> Widget | None:
        if self.helping:
            return self._explained
        resting = self._hovered and self._hovered.explains_on_hover and self._dwell > _HOVER_DELAY
        return self._hovered if resting and not self._pressed else None

    def _under(self, pos: Point) -> Widget | None:
        answering = (widget for widget in reversed(self.reachable) if widget.interactive or widget.help)
        return next((widget for widget in answering if widget.box.holds(pos)), None)

    def point_at(self, pos: Point | None) -> None:
        """The mouse rests here, or nowhere."""
        self._mouse = pos
        widget = self._under(pos) if pos else None
        if widget is not self._hovered:
            if self._hovered:
                self._hovered.hovered = False
                self._hovered.hover(None)
            # What has just been used needs no explaining.
            self._hovered, self._dwell = widget, -math.inf if self._pressed else 0.0
            if self.helping and widget:
                self._explained = widget
        if widget:
            widget.hovered = True
            widget.hover(None if self.helping else pos)

    def note_tap(self, pos: Point) -> None:
        self._last_tap, self._since_tap, self._is_shielded = pos, 0.0, False

    def shield(self) -> None:
        """Another screen is opening. If a tap did that, its double must not act on the new one."""
        self._is_shielded = True

    def is_shielded_at(self, pos: Point) -> bool:
        is_near = math.dist(pos, self._last_tap) < _DOUBLE_TAP_REACH
        return self._is_shielded and is_near and self._since_tap < _DOUBLE_TAP_SECONDS

    def press(self, pointer: Pointer) -> None:
        if self.is_shielded_at(pointer.pos):
            return
        self.note_tap(pointer.pos)
        widget = self._under(pointer.pos)
        self._ring_shown, self._dwell = False, -math.inf
        if self.helping and not (widget and widget.name in (HELP_BUTTON, START_OVER)):
            # Whoever taps the same thing again wants to use it.
            self.helping, self._explained = widget not in (None, self._explained), widget
        elif widget and widget.interactive and pointer.id not in self._pressed:
            if not widget.takes_many_pointers:
                # The newest finger wins, so that a resting palm blocks nothing.
                for other in [other for other, held in self._pressed.items() if held.name == widget.name]:
                    self.cancel(other)
            self._pressed[pointer.id] = widget
            if widget.takes_focus_on_press:
                self.focus(widget)
            widget.press(pointer)

    def drag(self, pointer: Pointer) -> bool:
        """True if this pointer is holding a widget."""
        if widget := self._pressed.get(pointer.id):
            widget.drag(pointer)
        return widget is not None

    def release(self, pointer: Pointer) -> None:
        if widget := self._pressed.pop(pointer.id, None):
            self.note_tap(pointer.pos)
            # Another finger may have taken it off the screen meanwhile.
            if widget.name and not self.find(widget.name):
                widget.cancel()
            else:
                widget.release(pointer)

    def cancel(self, only: int | None = None) -> None:
        """End every press and drag, or `only` one pointer's, without acting on it."""
        for pointer in [pointer for pointer in self._pressed if only in (None, pointer)]:
            self._pressed.pop(pointer).cancel()

    def scroll(self, lines: float) -> None:
        if self._hovered:
            self._hovered.scroll(lines)

    def focus(self, widget: Widget | None) -> None:
        if self.focused and self.focused is not widget:
            self.focused.focus(False)
        self.focused = widget
        if widget:
            widget.focus(True)

    def key(self, event: pygame.Event) -> bool:
        """Offer a key to the focused widget."""
        if not self.focused or (self.helping and self.focused.name != HELP_BUTTON):
            return False
        steering = pressed(event, *ARROWS, *ENTER)
        if steering and not (self._ring_shown or self.focused.takes_text):
            # The focus that a click leaves behind is unseen, so these keys are the room's first.
            return False
        return self.focused.key(event)

    def navigate(self, event: pygame.Event) -> None:
        """Move the focus with a key that nothing else wanted."""
        controls = [widget for widget in self.reachable if widget.interactive and widget.name]
        if event.key == pygame.K_TAB:
            self.focus(_following(controls, self.focused, bool(event.mod & pygame.KMOD_SHIFT)))
        elif event.key not in ARROWS:
            return
        elif not self.focused:
            self.focus(_following(controls, None, False))
        elif self._ring_shown:
            self.focus(_neighbour(controls, self.focused, ARROWS[event.key]))
        elif not self.helping:
            self.focused.key(event)
        self._ring_shown, self._explained = True, self.focused


def _following(widgets: Sequence[Widget], current: Widget | None, backward: bool) -> Widget | None:
    if not widgets:
        return None
    if current is None or current not in widgets:
        return widgets[-1 if backward else 0]
    return widgets[(widgets.index(current) + (-1 if backward else 1)) % len(widgets)]


def _neighbour(widgets: Sequence[Widget], current: Widget, direction: tuple[int, int]) -> Widget:
    """The nearest widget that way, favouring those in line, or `current` if there is none."""
    (x, y), (dx, dy) = current.box.centre, direction
    best, least = current, float("inf")
    for widget in widgets:
        box = widget.box
        to_x, to_y = min(max(x, box.x), box.right) - x, min(max(y, box.y), box.bottom) - y
        ahead, aside = to_x * dx + to_y * dy, abs(to_x * dy) + abs(to_y * dx)
        if ahead > 1 and ahead + 3 * aside < least:
            best, least = widget, ahead + 3 * aside
    return best
