"""The table as a grid of cells to type in. Below its last row there is always a blank one."""

from collections.abc import Callable, Hashable
from itertools import product

import pygame

from game.errors import UserError
from game.rooms.lab.model import editing
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.questions import ColumnQuestion
from game.tables.cells import is_number, visible
from game.tables.table import TableColumn
from game.text.language import _
from game.ui.dialogs import Prompt
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.scrolling import Scrolling
from game.ui.theme import Ink
from game.ui.widget import ARROWS, ENTER

HEADER = -1
_HEADER_HEIGHT, _GUTTER, _NARROWEST, _WIDEST, _LONGEST = 48, 58, 98, 220, 80


class CellGrid(Scrolling):
    takes_text = True
    pitch = 32

    def __init__(self, host: Host, lab: Lab, open_column: Callable[[int], object]) -> None:
        help = _(
            "Tap a cell and type, or tap it again for keys on screen. Tap a name to change "
            "that column. Drag to scroll."
        )
        super().__init__("grid", help)
        self._host, self._lab, self._open_column = host, lab, open_column
        self._cursor, self._left, self._opened = (0, 0), 0, -1
        self._typed: str | None = None

    def count(self) -> int:
        return len(self._lab.table) + 1

    @property
    def rows_box(self) -> Box:
        return super().rows_box.cut_top(_HEADER_HEIGHT, 2)[1]

    @property
    def cursor(self) -> tuple[int, int]:
        return min(self._cursor[0], self.count() - 1), min(self._cursor[1], len(self._lab.table.columns) - 1)

    @property
    def columns(self) -> range:
        """Those in sight."""
        count = len(self._lab.table.columns)
        across = min(count, max(1, int((self.rows_box.w - _GUTTER) / _NARROWEST)))
        left = max(0, min(self._left, count - across))
        return range(left, left + across)

    def cell_box(self, row: int, column: int) -> Box:
        area, columns = self.rows_box, self.columns
        width = min((area.w - _GUTTER) / len(columns), _WIDEST)
        x = area.x + _GUTTER + (column - columns.start) * width
        if row == HEADER:
            return Box(x, self.box.y, width, _HEADER_HEIGHT)
        return self.row_box(row)._replace(x=x, w=width)

    def mount(self, paint: Painter) -> None:
        if self._opened != self._lab.opened:
            self._opened, self._typed, problem = self._lab.opened, None, self._lab.state.problem
            self.select(*(problem.cell if isinstance(problem, ColumnQuestion) else (0, 0)))

    def turn(self, pages: int) -> None:
        self.commit()
        self._left = max(0, self.columns.start + pages * len(self.columns))
        self._cursor = self.cursor[0], self.columns.start

    def select(self, row: int, column: int) -> None:
        self.commit()
        self._cursor = max(row, HEADER), max(column, 0)
        row, column = self._cursor = self.cursor
        self._left = min(max(self.columns.start, column - len(self.columns) + 1), column)
        self.go_to(min(max(self.top, row - self.visible + 1), row))

    def _text(self, row: int, column: int) -> str:
        return editing.cell_text(self._lab.table, row, column)

    def _write(self, text: str) -> None:
        if text.strip() != self._text(*self.cursor):
            self._lab.edit(editing.with_cell(self._lab.table, *self.cursor, text))

    def commit(self) -> None:
        typed, self._typed = self._typed, None
        try:
            if typed is not None:
                self._write(typed)
        except UserError as error:
            self._host.notify(str(error))

    def _move_on(self) -> None:
        row, column = self.cursor
        self.select(*((row, column + 1) if column + 1 < len(self._lab.table.columns) else (row + 1, 0)))

    def ask(self, letters: bool | None = None) -> None:
        self.commit()
        row, index = self.cursor
        if row == HEADER:
            self._open_column(index)
            return

        def accept(text: str) -> None:
            self._write(text)
            self._move_on()
            self._host.focus(self.name)

        column = self._lab.table.columns[index]
        if letters is None:
            letters = any(not is_number(cell) for cell in column.cells.sample(20))
        Prompt(self._host, column.name[:22], visible(self._text(row, index)), accept, letters, _LONGEST).ask()

    def tap(self, pos: Point) -> None:
        cells = product((HEADER, *self.rows), self.columns)
        if cell := next((cell for cell in cells if self.cell_box(*cell).holds(pos)), None):
            again = cell == self.cursor and self._typed is None
            self.select(*cell)
            if again or cell[0] == HEADER:
                self.ask()

    def focus(self, focused: bool) -> None:
        super().focus(focused)
        if not focused:
            self.commit()

    def key(self, event: pygame.Event) -> bool:
        (row, column), typed = self.cursor, self._typed
        if event.type == pygame.TEXTINPUT and row != HEADER:
            self._typed = ((typed or "") + event.text).lstrip()[:_LONGEST] or typed
        elif event.type != pygame.KEYDOWN:
            return False
        elif event.key in ARROWS:
            self.select(row + ARROWS[event.key][1], column + ARROWS[event.key][0])
        elif event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self.select(max(0, row + self.visible * (1 if event.key == pygame.K_PAGEDOWN else -1)), column)
        elif typed is not None and event.key in (*ENTER, pygame.K_TAB):
            self._move_on()
        elif event.key in ENTER:
            self.ask()
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE) and row != HEADER:
            self._typed = (typed or "")[:-1]
        elif typed is not None and event.key == pygame.K_ESCAPE:
            self._typed = None
        else:
            return typed is not None and event.key == pygame.K_SPACE
        return True

    def look(self) -> Hashable:
        return self._lab.state, self.top, self.columns, self.cursor, self._typed

    def _role(self, column: TableColumn) -> tuple[str, Ink]:
        if reason := self._lab.state.left_out.get(column.name):
            return _("left out: {reason}").format(reason=_(reason)), "quiet"
        if column.role == "ignored":
            return _("left out"), "quiet"
        return (_("output"), "accent") if column.role == "output" else (_("input"), "slider")

    def draw(self, paint: Painter) -> None:
        table, problem, rows = self._lab.table, self._lab.state.problem, self.rows
        for row in rows:
            strip = self.cell_box(row, self.columns[-1])
            strip = Box(self.box.x, strip.y, strip.right - self.box.x, strip.h)
            if row % 2:
                paint.rounded(strip, paint.theme.mix("panel", "control", 0.5), 6)
            number = str(table.lines[row]) if row < len(table) else "+"
            paint.text(number, strip.cut_left(_GUTTER - 10)[0], 12, "quiet", align="right")
        for index in self.columns:
            column, head = table.columns[index], self.cell_box(HEADER, index).inset(2, 1)
            role, ink = self._role(column)
            paint.rounded(head, "control", 8)
            name, below = head.inset(7, 4).rows([1.2, 1], 0)
            paint.clipped_text(column.name, name, 13, "quiet" if ink == "quiet" else "text", True)
            paint.clipped_text(role, below, 12, ink)
            for row in rows:
                cell, words = self.cell_box(row, index), self._text(row, index)
                if isinstance(problem, ColumnQuestion) and problem.cell == (row, index):
                    paint.rounded(cell.inset(2, 1), "negative", 6, alpha=0.5)
                if (row, index) == self.cursor and self._typed is not None:
                    words = self._typed[-int(cell.w / 10) :] + "|"
                paint.clipped_text(words, cell.inset(9, 0), 14, "quiet" if ink == "quiet" else "text")
        if self.cursor[1] in self.columns and self.cursor[0] in (HEADER, *rows):
            paint.rounded(self.cell_box(*self.cursor).inset(1, 0), "text", 7, stroke=2)
        self.draw_bar(paint)
