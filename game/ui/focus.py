"""Moving the keyboard focus: Tab goes in order, arrows go by direction."""

from collections.abc import Sequence

from game.ui.widget import Widget


def following(widgets: Sequence[Widget], current: Widget | None, backward: bool) -> Widget | None:
    if not widgets:
        return None
    if current is None or current not in widgets:
        return widgets[-1 if backward else 0]
    return widgets[(widgets.index(current) + (-1 if backward else 1)) % len(widgets)]


def neighbour(widgets: Sequence[Widget], current: Widget, direction: tuple[int, int]) -> Widget:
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
