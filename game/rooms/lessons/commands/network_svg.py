"""A lesson's network for paper, in black and white: a drawing or, for a large one, tables of weights."""

from html import escape

from game.common.model.printed import trimmed
from game.rooms.lessons.model.lesson import Lesson, Link, Place
from game.text.language import _
from game.text.numbers import times_sign
from nn import BIAS

_WIDTH, _SIDE, _RADIUS, _ROW = 700, 95, 15, 92
_MOST_DRAWN = 3
_PILL = 'rx="10" fill="#fff" stroke="#000"'


def network_html(lesson: Lesson) -> str:
    return _drawing(lesson) if max(lesson.sizes) <= _MOST_DRAWN else _tables(lesson)


def _weight(lesson: Lesson, link: Link, signed: bool = False) -> str:
    return trimmed(link.read(lesson.network().layers), 9, signed).text


def _text(x: float, y: float, words: str, size: int = 13, more: str = "") -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" text-anchor="middle" {more}>{escape(words)}</text>'
    )


def _drawing(lesson: Lesson) -> str:
    top = _RADIUS + (34 if max(lesson.sizes) > 1 else 3)
    height, pitch = (
        top + (max(lesson.sizes) - 1) * _ROW + _RADIUS + 36,
        min((_WIDTH - 2 * _SIDE) / lesson.last, 260),
    )

    def at(place: Place) -> tuple[float, float]:
        down = place.row + (max(lesson.sizes) - lesson.sizes[place.column]) / 2
        return _WIDTH / 2 + (place.column - lesson.last / 2) * pitch, top + down * _ROW

    lines, labels, nodes = [], [], []
    for link in lesson.edges():
        (x, y), (to_x, to_y), number = at(link.start), at(link.end), _weight(lesson, link)
        dashes = 'stroke-dasharray="6 4"' if number.startswith("−") else ""
        lines.append(f'<line x1="{x:.0f}" y1="{y:.0f}" x2="{to_x:.0f}" y2="{to_y:.0f}" {dashes}/>')
        # Where edges cross, a label stands near the end at which they fan out widest.
        before, after = lesson.sizes[link.end.column - 1 : link.end.column + 1]
        along = 0.5 if min(before, after) == 1 else 0.3 if before >= after else 0.7
        x, y = x + (to_x - x) * along, y + (to_y - y) * along
        words = f"{times_sign()} " + (f"({number})" if dashes else number)
        width = 12 + 7 * len(words)
        labels.append(f'<rect x="{x - width / 2:.0f}" y="{y - 10:.0f}" width="{width}" height="20" {_PILL}/>')
        labels.append(_text(x, y + 4.5, words, more='font-weight="bold"'))
    for place in lesson.places():
        (x, y), notes = at(place), [lesson.worded(lesson.node(place).unit)]
        if lesson.has_bias(place):
            notes.append(_("bias {number}").format(number=_weight(lesson, Link(place, BIAS), signed=True)))
        nodes.append(
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{_RADIUS}" fill="#eee" stroke="#000" stroke-width="1.5"/>'
        )
        nodes.append(_text(x, y + 3.5, "ReLU" if lesson.has_relu(place) else "", 10))
        words = ", ".join(filter(None, notes))
        # A column's first node is named above, clear of the edges.
        is_above = lesson.sizes[place.column] > 1 and not place.row
        line = y - _RADIUS - 6 - 15 * bool(words) if is_above else y + _RADIUS + 15
        nodes.append(_text(x, line, lesson.name(place), 14, 'font-weight="bold"'))
        nodes.append(_text(x, line + 15, words, 12))
    edges = f'<g stroke="#444" stroke-width="1.5">{"".join(lines)}</g>'
    size = f'viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" height="{height}"'
    return f"<svg {size}>{edges}{''.join(labels + nodes)}</svg>"


def _tables(lesson: Lesson) -> str:
    tables = []
    for column in range(1, lesson.last + 1):
        ends, starts = lesson.column(column), lesson.column(column - 1)
        sources = {place.row: lesson.name(place) for place in starts}
        if any(map(lesson.has_bias, ends)):
            sources[BIAS] = _("bias")
        heads = "".join(f"<th>{escape(lesson.name(end))}</th>" for end in ends)
        rows = "".join(
            f"<tr><th>{escape(name)} →</th>"
            + "".join(f"<td>{_weight(lesson, Link(end, source))}</td>" for end in ends)
            + "</tr>"
            for source, name in sources.items()
        )
        corner = "ReLU" if lesson.has_relu(ends[0]) else ""
        tables.append(f'<table class="weights"><tr><th>{corner}</th>{heads}</tr>{rows}</table>')
    caption = escape(_("The weights, from the node on the left to the node above:"))
    return f"<p>{caption}</p><div>{' '.join(tables)}</div>"
