"""Layout that flows. A screen is a tree of rows and columns, which share out their space.

What a config hides is taken out of the tree first. A group goes with its last control, captions and all,
and whatever is left closes up.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from game.ui.geometry import Box

if TYPE_CHECKING:
    from game.ui.widget import Widget

N = TypeVar("N", bound="Node")

ACROSS, DOWN = 0, 1
# Where nothing else can take a column's spare room, its rows grow this much at most.
_MOST_GROWTH = 1.4


class Filter(NamedTuple):
    """What to keep of a tree. With `every_page`, also the pages that are not on show."""

    hides: Callable[[str], bool] = lambda name: False
    every_page: bool = False


class Node:
    """Unless it is told otherwise, a node gets one share of the room that its row or column has left."""

    @property
    def is_content(self) -> bool:
        """Whether it is worth showing alone. A caption, a backdrop or a space is not."""
        return True

    def kept(self, filter: Filter) -> "Node | None":
        return self

    def length(self, axis: int) -> float | None:
        """None where it takes whatever it gets."""
        return None

    def place(self, box: Box) -> Iterator["Widget"]:
        """Its widgets, back to front."""
        raise NotImplementedError

    def widgets(self, box: Box, filter: Filter) -> Iterator["Widget"]:
        return node.place(box) if (node := self.kept(filter)) else iter(())

    @property
    def cell(self) -> "Cell":
        return self if isinstance(self, Cell) else Cell(self)

    def wide(self, width: float, gap: float | None = None) -> "Cell":
        """`gap` follows it, in place of its row's or column's own."""
        return _changed(self.cell, width=width, gap=gap)

    def tall(self, height: float, gap: float | None = None) -> "Cell":
        return _changed(self.cell, height=height, gap=gap)

    def share(self, weight: float = 1, gap: float | None = None) -> "Cell":
        return _changed(self.cell, weight=weight, width=None, height=None, gap=gap)

    def then(self, gap: float) -> "Cell":
        return _changed(self.cell, gap=gap)

    def inset(self, dx: float, dy: float | None = None) -> "Cell":
        return _changed(self.cell, margin=(dx, dx if dy is None else dy))

    def fitted(self, fit: Callable[[Box], Box]) -> "Cell":
        """It takes only the part of its place that `fit` chooses."""
        return _changed(self.cell, fit=fit)

    def at_most(self, width: float, height: float) -> "Cell":
        return self.fitted(lambda box: Box.around(box.centre, min(box.w, width), min(box.h, height)))

    def only_with(self, *others: "Node", otherwise: "Node | None" = None) -> "Cell":
        """It is shown as long as any of the others is."""
        return _changed(self.cell, needs=others, fallback=otherwise)

    def first(self) -> "Cell":
        """Tab reaches it before its neighbours."""
        return _changed(self.cell, is_first=True)


def _changed(node: N, /, **changes: object) -> N:
    """A layout makes hundreds of these, and `dataclasses.replace` takes six times as long."""
    twin = object.__new__(type(node))
    twin.__dict__ = {**vars(node), **changes}
    return twin


class Cell(Node):
    """A node with what was said about its place."""

    width: float | None = None
    height: float | None = None
    weight: float = 1
    gap: float | None = None
    margin: tuple[float, float] = (0, 0)
    fit: Callable[[Box], Box] | None = None
    needs: tuple[Node, ...] = ()
    fallback: Node | None = None
    is_first: bool = False

    def __init__(self, node: Node) -> None:
        self.node = node

    @property
    def is_content(self) -> bool:
        return self.node.is_content

    def kept(self, filter: Filter) -> Node | None:
        if self.needs and not any(other.kept(filter) for other in self.needs):
            return self.fallback and self.fallback.kept(filter)
        node = self.node.kept(filter)
        return self if node is self.node else node and _changed(self, node=node)

    def length(self, axis: int) -> float | None:
        """A group that has lost all that can stretch shrinks to what is left."""
        inner = self.node.length(axis)
        return (self.width, self.height)[axis] if inner is None else inner + 2 * self.margin[axis]

    def place(self, box: Box) -> Iterator["Widget"]:
        return self.node.place((self.fit(box) if self.fit else box).inset(*self.margin))


class Space(Node):
    is_content = False

    def place(self, box: Box) -> Iterator["Widget"]:
        return iter(())


class Group(Node):
    """A child that is None is left out."""

    def __init__(self, *children: Node | None, gap: float = 8) -> None:
        self.cells, self.gap = [child.cell for child in children if child], gap

    @property
    def is_content(self) -> bool:
        return any(cell.is_content for cell in self.cells)

    def kept(self, filter: Filter) -> Node | None:
        cells = [node.cell for cell in self.cells if (node := cell.kept(filter))]
        if cells == self.cells:
            return self
        group = _changed(self, cells=cells)
        has_gone = group.is_content != self.is_content or (self.cells and not group.cells)
        return None if has_gone else group


class _Line(Group):
    axis: int

    def _gaps(self) -> list[float]:
        return [self.gap if cell.gap is None else cell.gap for cell in self.cells[:-1]]

    def length(self, axis: int) -> float | None:
        fixed = [length for cell in self.cells if (length := cell.length(axis)) is not None]
        return (
            sum(fixed + self._gaps())
            if axis == self.axis and fixed and len(fixed) == len(self.cells)
            else None
        )

    def _spans(self, room: float) -> Iterator[tuple[float, float]]:
        """Each cell's length, and the gap after it."""
        lengths, gaps = [cell.length(self.axis) for cell in self.cells], self._gaps()
        fixed = sum(filter(None, lengths))
        spare, growth = room - fixed - sum(gaps), 1.0
        if weights := sum(cell.weight for cell, n in zip(self.cells, lengths, strict=True) if n is None):
            unit, spare = max(spare, 0) / weights, min(spare, 0)
        else:
            unit, growth = 0, max(1 + spare / (fixed or 1), 1)
            growth = min(growth, _MOST_GROWTH) if self.axis == DOWN else growth
            spare -= fixed * (growth - 1)
        for cell, length, gap in zip(self.cells, lengths, [*gaps, 0], strict=False):
            yield (
                cell.weight * unit if length is None else length * growth,
                max(gap + spare / (len(gaps) or 1), 0),
            )

    def place(self, box: Box) -> Iterator["Widget"]:
        placed = []
        for cell, span in zip(self.cells, self._spans(box[2 + self.axis]), strict=True):
            piece, box = box.cut_top(*span) if self.axis == DOWN else box.cut_left(*span)
            placed.append((cell, piece))
        for cell, piece in sorted(placed, key=lambda pair: not pair[0].is_first):
            yield from cell.place(piece)


class Row(_Line):
    axis = ACROSS


class Column(_Line):
    axis = DOWN


class Grid(Group):
    """Rows of so many. A short last row stretches, unless the grid has a fixed number of rows `down`."""

    def __init__(self, children: Iterable[Node], across: int, gap: float = 8, down: int = 0) -> None:
        super().__init__(*children, gap=gap)
        self._across, self._down = across, down

    def place(self, box: Box) -> Iterator["Widget"]:
        cells = [*self.cells, *[Space()] * (self._across * self._down - len(self.cells))]
        rows = (Row(*cells[k : k + self._across], gap=self.gap) for k in range(0, len(cells), self._across))
        return Column(*rows, gap=self.gap).place(box)


class Overlay(Group):
    """Its children share one place, back to front."""

    def length(self, axis: int) -> float | None:
        return next((cell.length(axis) for cell in self.cells if cell.is_content), None)

    def place(self, box: Box) -> Iterator["Widget"]:
        for cell in self.cells:
            yield from cell.place(box)


class Pages(Node):
    """One page is on show. The others are made only when all names are wanted."""

    def __init__(self, chosen: str, pages: Mapping[str, Callable[[], Node]]) -> None:
        self._chosen, self._pages = chosen, pages

    def kept(self, filter: Filter) -> Node | None:
        others = [make() for name, make in self._pages.items() if filter.every_page and name != self._chosen]
        return Overlay(self._pages[self._chosen](), *others).kept(filter)


@dataclass(frozen=True, eq=False)
class Fitted(Node):
    """Something that can be laid out only once its box is known. Hiding its `name` hides all of it."""

    make: Callable[[Box], "Node | Iterable[Widget]"]
    name: str = ""
    filter: Filter = Filter()  # noqa: RUF009

    def kept(self, filter: Filter) -> Node | None:
        return None if self.name and filter.hides(self.name) else replace(self, filter=filter)

    def place(self, box: Box) -> Iterator["Widget"]:
        made = self.make(box)
        if isinstance(made, Node):
            return made.widgets(box, self.filter)
        return (widget for widget in made if widget.kept(self.filter))
