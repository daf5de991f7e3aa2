"""The instructions that a handed-out file carries: writing them, and reading them on opening it."""

from collections.abc import Callable, Hashable
from functools import partial

from game.errors import UserError
from game.storage.saves import LONGEST_INSTRUCTION, MOST_INSTRUCTIONS
from game.text.language import _
from game.ui.controls import Button
from game.ui.dialogs import Dialog
from game.ui.geometry import Box
from game.ui.keypad import LETTER_KEYS, TextField, keypad
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.text import shortened, wrapped
from game.ui.widget import Drawing, Label, card

_KEYS = (*LETTER_KEYS[:-1], "!, ?:")


def _draw_steps(paint: Painter, box: Box, state: tuple[tuple[str, ...], int | None], largest: float) -> None:
    """Numbered, and as large as fits. One step may be marked as being written."""
    steps, marked = state
    for size in range(int(largest), 9, -1):
        pitch, width = size * 1.3, paint.px(box.w - 2 * size - 2)
        lines = [wrapped(step, paint.px(size), False, width) for step in steps]
        if sum(map(len, lines)) * pitch + (len(steps) - 1) * size * 0.4 <= box.h:
            break
    y = box.y
    for index, step in enumerate(lines):
        paint.text(f"{index + 1}.", Box(box.x, y, 2 * size, pitch), size, "accent", bold=True)
        for line in step:
            row = Box(box.x + 2 * size, y, box.w - 2 * size, pitch)
            fitting = shortened(line, paint.px(size), False, width)
            paint.text(fitting, row, size, "text" if marked in (None, index) else "quiet")
            y += pitch
        y += size * 0.4


class Instructions(Dialog):
    def __init__(self, host: Host, words: str) -> None:
        self._steps = tuple(words.splitlines())
        lines = sum(len(step) // 58 + 1.3 for step in self._steps)
        super().__init__(host, lambda: _("Your task"), (760, min(200 + 28 * lines, 620)))

    def show(self) -> None:
        self.host.show_dialog(self)
        self.host.focus("dialog.ok")

    def contents(self) -> Node:
        steps = Drawing(lambda: (self._steps, None), partial(_draw_steps, largest=21), "instructions")
        note = Label(
            _("The button with the page, in the bar, shows this again."), 14, "quiet", wrap=True, middle=True
        )
        start = Button(
            "dialog.ok", _("OK"), self.close, _("Closes this and changes nothing."), style="main", size=20
        )
        return Column(steps.inset(0, 6), Row(note, start.wide(220)).tall(52))


class InstructionsEditor(Dialog):
    """One step is typed at a time. `take` gets the text, however this is closed, so that none is lost."""

    def __init__(self, host: Host, words: str, take: Callable[[str], object]) -> None:
        super().__init__(host, lambda: _("Instructions for whoever opens the file"), (820, 660))
        self._steps, self._index, self._take = words.splitlines() or [""], 0, take
        help = _("Type one step of the task. Enter starts the next.")
        self._field = TextField(
            "dialog.text", help, partial(self._move, 1), self._steps[0], LONGEST_INSTRUCTION
        )

    def show(self) -> None:
        self.host.show_dialog(self)
        self.host.focus(self._field.name)

    def _written(self) -> tuple[str, ...]:
        return (*self._steps[: self._index], self._field.text, *self._steps[self._index + 1 :])

    def _move(self, by: int) -> None:
        self._steps, index = list(self._written()), max(self._index + by, 0)
        if index == len(self._steps):
            if not self._steps[-1].strip():
                return self.close()
            if index == MOST_INSTRUCTIONS:
                raise UserError(_("There is room for {most} steps.").format(most=MOST_INSTRUCTIONS))
            self._steps.append("")
        self._index = index
        self._field.set(self._steps[index])
        return self.host.focus(self._field.name)

    def close(self) -> None:
        self._take("\n".join(filter(None, map(str.strip, self._written()))))

    def structure(self) -> Hashable:
        return self._index

    def contents(self) -> Node:
        steps = Drawing(
            lambda: (self._written(), self._index), partial(_draw_steps, largest=17), "instructions"
        )
        up = Button("dialog.before", "", partial(self._move, -1), _("Goes to the step before."), icon="up")
        help = _("Goes to the next step, or starts a new one (Enter).")
        down = Button("dialog.after", "", partial(self._move, 1), help, icon="down")
        done = Button("dialog.ok", _("OK"), self.close, _("Uses what you typed."), style="main", size=20)
        return Column(
            card(steps, 14, 10, "background"),
            Row(self._field, up.wide(52), down.wide(52), gap=6).tall(52),
            keypad(self._field, _KEYS).tall(5 * 44 + 24),
            done.tall(52),
        )
