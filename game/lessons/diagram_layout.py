"""Where a lesson's nodes and labels go. Each label has a slot of its own, and no two slots overlap."""

from dataclasses import dataclass, field
from itertools import combinations

from game.lessons.lesson import BIAS, Lesson, Link, Spot
from game.ui.geometry import Box, Point

PILL = 28
_ERROR_WIDTH = 156
# Places along an edge for its label, best first. Where edges cross, the middle belongs to none of them.
_ALONG = (0.5, 0.42, 0.58)
_ALONG_CROSSING = (0.7, 0.3, 0.67, 0.33, 0.64, 0.36, 0.61, 0.39, 0.58)


@dataclass
class Layout:
    """Nodes are circles with their sums around them or, where there is no room for that, `cards`.

    `slots` has, by node: "sum" above it, "name", "target" and "error" beside an output; and by link:
    "weight", and "working" unless the working has to take the weight's place.
    """

    cards: bool
    nodes: dict[Spot, Box]
    slots: dict[tuple[str, Spot | Link], Box] = field(default_factory=dict)
    text_size: float = 16

    def ends(self, link: Link) -> tuple[Point, Point]:
        """Where an edge leaves one node and where it meets the other."""
        start, end = self.nodes[link.start], self.nodes[link.end]
        if self.cards:
            return start.at(1, 0.5), end.at(0, 0.5)
        (x, y), (to_x, to_y) = start.centre, end.centre
        rim = start.w / 2 / ((to_x - x) ** 2 + (to_y - y) ** 2) ** 0.5
        return between(start.centre, end.centre, rim), between(start.centre, end.centre, 1 - rim)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def overlap(a: Box, b: Box) -> bool:
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def edges(lesson: Lesson) -> list[Link]:
    return [link for link in lesson.links() if link.source != BIAS]


def lay_out(lesson: Lesson, box: Box, learns: bool) -> Layout:
    """With `learns`, the biases need room for their working too."""
    if max(lesson.sizes) <= 3 and lesson.last <= 3:
        for two_rows in (True, False):
            if layout := _circles(lesson, box, learns, two_rows):
                return layout
    return _cards(lesson, box)


def _circles(lesson: Lesson, box: Box, learns: bool, two_rows: bool) -> Layout | None:
    zoom = min(max(box.h / 460, 1), max(box.w / 900, 1), 1.25)
    radius = min((52, 44, 31)[max(lesson.sizes) - 1], (52, 48, 35)[lesson.last - 1]) * zoom
    left, right = 74, radius + 12 + _ERROR_WIDTH
    pitch = min((box.w - left - right) / lesson.last, 440)
    first = box.x + left + (box.w - left - right - pitch * lesson.last) / 2
    layout = Layout(False, {}, text_size=17 if pitch > 280 and max(lesson.sizes) < 3 else 15)
    slots, width = layout.slots, min(pitch - 80, 190)
    for spot in lesson.spots():
        count = lesson.sizes[spot.column]
        down = (spot.row - (count - 1) / 2) * min(box.h / count, 250)
        x, y = first + spot.column * pitch, box.centre[1] + down - 4
        node = layout.nodes[spot] = Box.around((x, y), 2 * radius)
        slots["sum", spot] = Box.around((x, node.y - 5 - PILL / 2), width if spot.column else 110, PILL)
        below = node.bottom + (16 if lesson.has_bias(spot) else 3)
        name = slots["name", spot] = Box(x - 68, below, 136, 35 if lesson.node(spot).unit else 19)
        if lesson.has_bias(spot):
            slots["weight", Link(spot, BIAS)] = Box.around((x, node.bottom + 2), 104, 24)
            if learns:
                slots["working", Link(spot, BIAS)] = Box(x - 105, name.bottom + 3, 210, PILL)
        if spot.column == lesson.last:
            slots["target", spot] = Box(node.right + 12, y - 30, _ERROR_WIDTH, 22)
            slots["error", spot] = Box(node.right + 12, y - 5, _ERROR_WIDTH, PILL + 4)
    if not _apart(list(slots.values())):
        return None
    room = min(pitch - 2 * radius - 14, 220 if learns else 170 if two_rows else 124)
    columns = range(1, lesson.last + 1)
    return layout if all(_label_edges(lesson, layout, column, room, two_rows) for column in columns) else None


def _apart(boxes: list[Box]) -> bool:
    return not any(overlap(a, b) for a, b in combinations(boxes, 2))


def _label_edges(lesson: Lesson, layout: Layout, column: int, width: float, two_rows: bool) -> bool:
    """Find a place along the edges into `column` at which all their labels are clear of everything."""
    links = [link for link in edges(lesson) if link.end.column == column]
    middle = sum(node.centre[1] for node in layout.nodes.values()) / len(layout.nodes)
    taken = [*(node.inset(3) for node in layout.nodes.values()), *layout.slots.values()]
    for along in _ALONG_CROSSING if min(lesson.sizes[column - 1 : column + 1]) > 1 else _ALONG:
        slots: dict[tuple[str, Spot | Link], Box] = {}
        for link in links:
            start, end = layout.nodes[link.start].centre, layout.nodes[link.end].centre
            x, y = between(start, end, 0.5 if start[1] == end[1] else along)
            slots["weight", link] = Box.around((x, y), 84 if two_rows else width, PILL)
            if two_rows:
                # The working goes on the side that faces away from the other edges.
                side = 1 if y > middle + 1 else -1
                slots["working", link] = Box.around((x, y + side * (PILL + 6)), width, PILL)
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
    for spot in lesson.spots():
        count = lesson.sizes[spot.column]
        y = area.centre[1] + (spot.row - (count - 1) / 2) * min(area.h / count, 104)
        layout.nodes[spot] = Box(area.x + spot.column * pitch, y - height / 2, width, height)
        if spot.column == lesson.last:
            layout.slots["target", spot] = Box(beside.x, y - 20, beside.w, 40)
    return layout
