"""Where a lesson's nodes and labels go. Each label has a slot of its own, and no two slots overlap."""

import math
from dataclasses import dataclass, field
from itertools import combinations

from game.rooms.lessons.model.lesson import Lesson, Link, Place
from game.ui.geometry import Box, Point, between
from nn import BIAS

# A label's height, in text sizes.
_PILL = 1.8
# Text sizes, and whether a weight and its working get a row each. Two rows would hide crossing edges.
_CROSSING_STYLES = ((16, False), (15, False), (14, False))
_STYLES = ((20, True), (17, True), (15, True), *_CROSSING_STYLES)
# Places along an edge for its label, best first. Where edges cross, the middle belongs to none of them.
_ALONG = (0.5, 0.46, 0.54, 0.42, 0.58)
_ALONG_CROSSING = (0.74, 0.26, 0.7, 0.3, 0.67, 0.33, 0.64, 0.36, 0.61, 0.39)


@dataclass
class Layout:
    """Nodes are circles with their sums around them or, where there is no room for that, `cards`.

    `slots` has, by node: "sum" above it, "name", "target" and "error" beside an output; and by link:
    "weight", and "working" unless the working has to take the weight's place.
    """

    cards: bool
    nodes: dict[Place, Box]
    slots: dict[tuple[str, Place | Link], Box] = field(default_factory=dict)
    text_size: float = 16

    def ends(self, link: Link) -> tuple[Point, Point]:
        """Where an edge leaves one node and where it meets the other."""
        start, end = self.nodes[link.start], self.nodes[link.end]
        if self.cards:
            return start.at(1, 0.5), end.at(0, 0.5)
        rim = start.w / 2 / math.dist(start.centre, end.centre)
        return between(start.centre, end.centre, rim), between(start.centre, end.centre, 1 - rim)


def overlap(a: Box, b: Box) -> bool:
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def _crosses(lesson: Lesson, column: int) -> bool:
    return min(lesson.sizes[column - 1 : column + 1]) > 1


def has_crossings(lesson: Lesson) -> bool:
    return any(_crosses(lesson, column) for column in range(1, lesson.last + 1))


def lay_out(lesson: Lesson, box: Box, learns: bool) -> Layout:
    """The roomiest style that fits. With `learns`, weights and biases need room for their updates.

    Updates in brief are better than cards, which hide most weights.
    """
    if max(lesson.sizes) <= 3 and lesson.last <= 3:
        for size, two_rows in _CROSSING_STYLES if has_crossings(lesson) else _STYLES:
            layout = _circles(lesson, box, learns, size)
            columns = range(1, lesson.last + 1)
            width = size * (11.5 if learns else 8.6 if two_rows else 7.4)
            if layout and all(_label_edges(lesson, layout, column, width, two_rows) for column in columns):
                return layout
    return lay_out(lesson, box, learns=False) if learns else _cards(lesson, box)


def _circles(lesson: Lesson, box: Box, learns: bool, size: float) -> Layout | None:
    zoom = min(max(min(box.h / 460, box.w / 900), 1), 1.25)
    radius = min((54, 42, 31)[max(lesson.sizes) - 1], (56, 48, 35)[lesson.last - 1]) * zoom
    pill, beside = size * _PILL, size * 9.4
    left, right = 66, radius + 10 + beside
    gaps = [1.4 if _crosses(lesson, column) else 1 for column in range(1, lesson.last + 1)]
    pitch = min((box.w - left - right) / sum(gaps), 440)
    first = box.x + left + (box.w - left - right - pitch * sum(gaps)) / 2
    layout = Layout(False, {}, text_size=size)
    slots = layout.slots
    for place in lesson.places():
        count = lesson.sizes[place.column]
        down = (place.row - (count - 1) / 2) * min(box.h / count, 260)
        x, y = first + sum(gaps[: place.column]) * pitch, box.centre[1] + down - 4
        node = layout.nodes[place] = Box.around((x, y), 2 * radius)
        slots["sum", place] = Box.around((x, node.y - 5 - pill / 2), size * _sum_width(lesson, place), pill)
        unit = lesson.worded(lesson.node(place).unit)
        below = node.bottom + (17 if lesson.has_bias(place) else 3)
        needed = max(len(lesson.name(place)) * size, len(unit) * size * 0.85) * 0.66 + 8
        width = min(needed, 190 if place.column else 132)
        name = slots["name", place] = Box(x - width / 2, below, width, size * (1.25 + 1.1 * bool(unit)))
        if lesson.has_bias(place):
            slots["weight", Link(place, BIAS)] = Box.around((x, node.bottom + 3), 100, 24)
            if learns:
                slots["working", Link(place, BIAS)] = Box(x - size * 6, name.bottom + 4, size * 12, pill)
        if place.column == lesson.last:
            slots["target", place] = Box(node.right + 10, y - pill, beside, pill - 6)
            slots["error", place] = Box(node.right + 10, y - 4, beside, pill + 3)
    inside = all(slot.kept_in(box) == slot for slot in slots.values())
    return layout if inside and _apart(list(slots.values())) else None


def _sum_width(lesson: Lesson, place: Place) -> float:
    """In text sizes. It grows with the number of terms."""
    terms = max(len(lesson.links_into(place)), len(lesson.links_out_of(place))) if place.column else 1
    return 3.2 + 2.2 * terms + 1.2 * lesson.has_relu(place)


def _apart(boxes: list[Box]) -> bool:
    return not any(overlap(a, b) for a, b in combinations(boxes, 2))


def _label_edges(lesson: Lesson, layout: Layout, column: int, width: float, two_rows: bool) -> bool:
    """Find a place along the edges into `column` at which all their labels are clear of everything."""
    links = [link for link in lesson.edges() if link.end.column == column]
    middle = sum(node.centre[1] for node in layout.nodes.values()) / len(layout.nodes)
    taken = [*(node.inset(-2) for node in layout.nodes.values()), *layout.slots.values()]
    pill = layout.text_size * _PILL
    for along in _ALONG_CROSSING if _crosses(lesson, column) else _ALONG:
        slots: dict[tuple[str, Place | Link], Box] = {}
        for link in links:
            start, end = layout.nodes[link.start].centre, layout.nodes[link.end].centre
            x, y = between(start, end, 0.5 if start[1] == end[1] else along)
            slots["weight", link] = Box.around((x, y), layout.text_size * 5.2 if two_rows else width, pill)
            if two_rows:
                # The working goes on the side that faces away from the other edges.
                side = 1 if y > middle + 1 else -1
                slots["working", link] = Box.around((x, y + side * (pill + 6)), width, pill)
        boxes = list(slots.values())
        if _apart(boxes) and not any(overlap(a, b) for a in boxes for b in taken):
            layout.slots |= slots
            return True
    return False


def _cards(lesson: Lesson, box: Box) -> Layout:
    beside, area = box.cut_right(76, 4)
    width = min(area.w / (lesson.last + 1) * 0.54, 132)
    pitch, height = (area.w - width) / lesson.last, min(area.h / max(lesson.sizes) - 12, 62)
    layout = Layout(True, {}, text_size=14)
    for place in lesson.places():
        count = lesson.sizes[place.column]
        y = area.centre[1] + (place.row - (count - 1) / 2) * min(area.h / count, 130)
        layout.nodes[place] = Box(area.x + place.column * pitch, y - height / 2, width, height)
        if place.column == lesson.last:
            layout.slots["target", place] = Box(beside.x, y - 20, beside.w, 40)
    return layout
