"""A kind on screen: a button that adds to it, its examples, and a bar for its chance."""

import math
from collections.abc import Hashable, Iterator
from functools import partial

import pygame

from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.drawing import FEWEST_KINDS, LONGEST_NAME, Doodle, DoodleKind
from game.rooms.doodles.view.pictures import chance_text, colour_of, draw_thumbnail
from game.text.language import _
from game.text.numbers import whole
from game.ui.controls import Button, Tappable
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box, Point, between, ease
from game.ui.layout import Column, Fitted, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import paper
from game.ui.widget import ARROWS, Panel, Pointer, Widget, pressed

_FLIGHT_STEPS, _CELL_GAP = 16, 6


class Flight(Widget):
    """A drawing on its way from the pad to its kind. Lay it over the whole screen."""

    def __init__(self) -> None:
        super().__init__()
        self.drawing: Doodle | None = None

    def place(self, box: Box) -> Iterator[Widget]:
        yield self

    def start(self, drawing: Doodle, start: Point, end: Box) -> None:
        self.drawing, self._start, self._end, self._steps = drawing, start, end, 0

    def tick(self) -> None:
        if self.drawing:
            self._steps += 1
            self.box = Box.around(
                between(self._start, self._end.centre, ease(self._steps / _FLIGHT_STEPS)), self._end.w
            )
            if self._steps > _FLIGHT_STEPS:
                self.drawing, self.box = None, Box()

    def look(self) -> Hashable:
        return self.drawing

    def draw(self, paint: Painter) -> None:
        if self.drawing and not paint.calm:
            draw_thumbnail(paint, self.box, self.drawing, None)
            paint.rounded(self.box, "accent", 4, stroke=3)


class KindRows:
    """Make it once. `wants_drawing` is set when someone has tried to go on without one."""

    def __init__(self, host: Host, model: Doodles) -> None:
        self.host, self.model, self.flight = host, model, Flight()
        self.wants_drawing = False
        self.pages: dict[int, int] = {}
        self.bars: dict[int, float] = {}

    @property
    def has_new_drawing(self) -> bool:
        model = self.model
        return bool(model.pad and not model.owner and not model.rules.fixes_examples)

    def add(self, number: int) -> None:
        model, host, drawing = self.model, self.host, self.model.pad
        if not drawing:
            self.wants_drawing = True
            host.speaker.play("hmm")
            return
        is_new = drawing not in model.kind(number).examples
        model.add(number)
        self.pages[number], self.wants_drawing = 0, False
        host.ignore_double_tap()
        host.speaker.play(f"pop{number % 6}")
        if is_new and (pad := host.box_of("pad")) and (target := self.cell_of(number, drawing)):
            self.flight.start(drawing, pad.centre, target)

    def cells(self, kind: DoodleKind, box: Box) -> list[tuple[Box, Doodle | None]]:
        """The latest examples come last. Where not all fit, a first cell without one turns to older ones. A
        box with room for only one shows each in turn."""
        count, total = int((box.w + _CELL_GAP) // (box.h + _CELL_GAP)), len(kind.examples)
        if count < 2:
            # A set's first picture is its clearest, but what the user has just drawn must be seen to arrive.
            turns = self.pages.get(kind.number, 0)
            index = ~turns if total and kind.examples[-1].strokes else turns
            return [(box.square(), kind.examples[index % total])] if total else []
        shown: list[Doodle | None] = list(kind.examples[-count:])
        if total > count:
            end = total - self.pages.get(kind.number, 0) % math.ceil(total / (count - 1)) * (count - 1)
            shown = [None, *kind.examples[max(end - count + 1, 0) : end]]
        return [(Box(box.x + k * (box.h + _CELL_GAP), box.y, box.h, box.h), d) for k, d in enumerate(shown)]

    def cell_of(self, number: int, drawing: Doodle) -> Box | None:
        box = self.host.box_of(f"examples.{number}")
        return box and next(
            (cell for cell, d in self.cells(self.model.kind(number), box) if d is drawing), None
        )

    def ask_for_name(self, number: int) -> None:
        model, host = self.model, self.host

        def remove() -> None:
            host.show_dialog(None)
            model.remove_kind(number)

        help = _("Removes this kind and its examples. Undo brings them back.")
        button = Button("dialog.remove", _("Remove"), remove, help, icon="bin").wide(170)
        beside = button if len(model.kinds) > FEWEST_KINDS else None
        rename = partial(model.rename, number)
        Prompt(host, _("Name this kind"), model.kind(number).title, rename, True, LONGEST_NAME, beside).ask()

    def row(self, number: int) -> Node:
        """It shows as much as its place has room for. A squarish place gets a card, with the bar below."""

        def content(box: Box) -> Node:
            add = None if self.model.rules.fixes_examples else _Add(self, number)
            examples, score = _Examples(self, number), _Score(self, number)
            if box.w < 2 * box.h:
                side = min((box.w - 12) / 2, box.h - FINGER - 8)
                return Column(Row(add, examples, gap=4).tall(side), score, gap=0).inset(4)
            inner = box.inset(margin := min(max((box.h - FINGER) / 4, 0), 12))
            is_wide = inner.w > 300
            side = min(max(inner.h * 0.9, FINGER), 76) if is_wide else FINGER
            strip = examples.fitted(lambda place: Box.around(place.centre, place.w, side))
            return Row(
                add and add.wide(min(inner.h, 88 if is_wide else 48)),
                strip if is_wide else strip.wide(side) if inner.w > 150 else None,
                score.wide(min(inner.w * 0.3 + 10, 170)) if is_wide else score,
                gap=margin + 2,
            ).inset(margin)

        return Overlay(_Face(self.model, number), Fitted(content))


class _Face(Panel):
    """It lights up when its kind is the answer."""

    def __init__(self, model: Doodles, number: int) -> None:
        super().__init__(radius=16)
        self._model, self._number = model, number

    def look(self) -> bool:
        guess = self._model.guess
        return bool(guess and guess.is_clear and guess.best.number == self._number)

    def draw(self, paint: Painter) -> None:
        super().draw(paint)
        if self.look():
            paint.rounded(self.box, colour_of(self._number), 16, stroke=3)


class _Add(Button):
    def __init__(self, rows: KindRows, number: int) -> None:
        help = _("Adds the drawing on the pad to this kind.")
        super().__init__(f"add.{number}", "", partial(rows.add, number), help)
        self._model, self._number = rows.model, number

    def look(self) -> tuple[str, bool]:
        owner = self._model.owner
        return self.state(), bool(owner and owner.number == self._number)

    def draw(self, paint: Painter) -> None:
        (state, is_its_own), box = self.look(), self.box.inset(3 * self.held)
        paint.rounded(
            box,
            paint.theme.mix(colour_of(self._number), (255, 255, 255), 0.2 * (state != "normal")),
            self.radius,
        )
        paint.icon("check" if is_its_own else "plus", box.centre, paper()["text"], round(self.box.h * 0.46))


class _Examples(Widget):
    interactive = True
    explains_on_hover = False

    def __init__(self, rows: KindRows, number: int) -> None:
        help = _(
            "What it learns from. Tap one to rub out a line, to move it to another kind, or to remove it."
        )
        super().__init__(f"examples.{number}", help)
        self._rows, self._model, self._number = rows, rows.model, number

    def look(self) -> Hashable:
        rows, model = self._rows, self._model
        held = model.is_editing and not model.is_drawing and model.pad
        return model.kind(self._number), rows.pages.get(self._number), held, rows.flight.drawing

    def draw(self, paint: Painter) -> None:
        model = self._model
        cells = self._rows.cells(kind := model.kind(self._number), self.box)
        for cell, drawing in cells:
            if not drawing:
                paint.rounded(cell, "control", cell.w / 7)
                paint.icon("left", cell.at(0.5, 0.3), "quiet", 16)
                paint.label(whole(len(kind.examples)), cell.at(0.5, 0.66), 16, bold=True)
            elif paint.calm or drawing is not self._rows.flight.drawing:
                draw_thumbnail(paint, cell, drawing)
                if model.is_editing and drawing is model.pad:
                    paint.rounded(cell, colour_of(self._number), cell.w / 7, stroke=5)
        if len(cells) == 1 < len(kind.examples) and self.box.h > 56:
            count, cell = whole(len(kind.examples)), cells[0][0]
            badge = Box(0, cell.bottom - 14, paint.text_width(count, 11, True) + 7, 14)
            paint.rounded(badge := badge._replace(x=cell.right - badge.w), "control", 5)
            paint.label(count, badge.centre, 11, bold=True)
        if not cells:
            first = self.box.cut_left(self.box.h)[0]
            if kind.tests:
                # It shows someone who cannot read what is wanted.
                draw_thumbnail(paint, first, kind.tests[0])
                paint.rounded(first, "panel", self.box.h / 7, alpha=0.6)
            paint.rounded(first, "rule", self.box.h / 7, stroke=2)

    def release(self, pointer: Pointer) -> None:
        rows, model, number = self._rows, self._model, self._number
        if not self.box.holds(pointer.pos) or model.rules.fixes_examples:
            return
        cells = rows.cells(kind := model.kind(number), self.box)
        if len(cells) == 1 < len(kind.examples) and model.is_editing and cells[0][1] is model.pad:
            rows.pages[number] = rows.pages.get(number, 0) + 1
            cells = rows.cells(kind, self.box)
        tapped = [d for cell, d in cells if cell.inset(-3).holds(pointer.pos)]
        drawing = tapped[0] if tapped else None
        if tapped and not drawing:
            rows.pages[number] = rows.pages.get(number, 0) + 1
        elif rows.has_new_drawing or not drawing:
            rows.add(number)
        elif drawing is model.pad and model.is_editing:
            model.put_down()
        else:
            model.pick_up(drawing)
            rows.host.ignore_double_tap()
            rows.host.speaker.play("tap")

    def key(self, event: pygame.Event) -> bool:
        model, examples = self._model, self._model.kind(self._number).examples
        if not (pressed(event, pygame.K_LEFT, pygame.K_RIGHT) and examples) or model.rules.fixes_examples:
            return False
        at = examples.index(model.pad) + ARROWS[event.key][0] if model.pad in examples else -1
        model.pick_up(examples[at % len(examples)])
        return True


class _Score(Tappable):
    explains_on_hover = False

    def __init__(self, rows: KindRows, number: int) -> None:
        help = _("How likely it finds this kind. While the pad is empty, tap here to give a name.")
        super().__init__(f"kind.{number}", help, self._act)
        self._rows, self._model, self._number = rows, rows.model, number

    def _act(self) -> None:
        if self._rows.has_new_drawing:
            self._rows.add(self._number)
        elif not self._model.rules.fixes_kinds:
            self._rows.ask_for_name(self._number)

    @property
    def chance(self) -> float | None:
        guess = self._model.guess
        return guess.chances.get(self._number) if guess else None

    def tick(self) -> None:
        bars, chance = self._rows.bars, self.chance or 0
        gap = chance - bars.get(self._number, 0)
        bars[self._number] = chance if abs(gap) < 0.004 else chance - gap * 0.6

    def look(self) -> tuple[str, str, float, bool]:
        chance, guess = self.chance, self._model.guess
        shown = round(self._rows.bars.get(self._number, 0), 2)
        is_faint = bool(guess and guess.is_unfamiliar)
        return (
            self._model.kind(self._number).title,
            "" if chance is None or (is_faint and not self._rows.host.inside) else chance_text(chance),
            shown,
            is_faint,
        )

    def draw(self, paint: Painter) -> None:
        (title, chance, share, is_faint), is_large = self.look(), self.box.h > 56 and self.box.w > 120
        size, thick = (20, 18) if is_large else (15, 10)
        bar, words = Box.around(self.box.centre, self.box.w - 6, size + thick + 14).cut_bottom(thick, 4)
        # A narrow row has room for its name or for a number, and the bar shows the chance too.
        chance = "" if words.w < 90 else chance
        number, name = words.cut_right(paint.text_width(chance, size, True) + 2, 2)
        if title:
            paint.clipped_text(title, name, size, bold=True)
        else:
            paint.text("Aa", name, size - 2, paint.theme.mix("panel", "quiet", 0.6))
        paint.text(chance, number, size, "quiet" if is_faint or share < 0.05 else "text", True, "right")
        ink = paint.theme["quiet"] if is_faint else colour_of(self._number)
        paint.bar(bar, share, ink, thick * (share >= 0.005))
