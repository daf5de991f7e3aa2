"""The reader's own list of words, typed, pasted or read from a file."""

from pathlib import Path

from game.common.view.browser import FileChooser
from game.errors import UserError
from game.rooms.guide.model.name_maker import NameMaker
from game.rooms.guide.model.words import (
    FEWEST_WORDS,
    SUFFIXES,
    Added,
    Words,
    add_words,
    check_enough,
    dinosaurs,
    read_words,
    remember_words,
    remembered_words,
)
from game.storage.places import usual_folders
from game.text.language import _, ngettext
from game.text.numbers import whole
from game.ui.controls import Button
from game.ui.dialogs import Dialog, Question
from game.ui.geometry import Box
from game.ui.keypad import LETTER_KEYS, TextField, keypad
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label

_LONGEST_LINE = 600


class WordList(Dialog):
    def __init__(self, host: Host, maker: NameMaker) -> None:
        super().__init__(host, lambda: _("Your own words"), (780, 620))
        self._maker, self.problem = maker, ""
        help = _("Type or paste words, with spaces or commas between them.")
        self._field = TextField("dialog.text", help, self._add, longest=_LONGEST_LINE)
        self.words: Words = ()
        try:
            self.words = remembered_words() if host.remembers else ()
        except UserError as error:
            self.problem = str(error)

    def show(self) -> None:
        self.host.show_dialog(self)
        self.host.focus(self._field.name)

    def _keep(self, added: Added) -> None:
        self.words, self.problem = added
        if self.host.remembers:
            remember_words(self.words)

    def open(self, file: Path) -> None:
        self._keep(read_words(file, self.words))
        self.show()

    def _add(self) -> bool:
        # The button has taken the keyboard, and the next word would be lost.
        self.host.focus(self._field.name)
        text = self._field.text
        try:
            if len(text) >= _LONGEST_LINE:
                raise UserError(
                    _("That is too much for one line, and its end is cut off. Add less at a time.")
                )
            self._keep(add_words(self.words, text))
        except UserError as error:
            self.problem = str(error)
            return False
        self._field.set("")
        return True

    def _learn(self) -> None:
        if self._field.text.strip() and not self._add():
            return
        try:
            check_enough(self.words)
        except UserError as error:
            self.problem = str(error)
            self.host.focus(self._field.name)
            return
        self._teach(self.words)
        self.host.notify(self.problem)

    def _teach(self, words: Words) -> None:
        self._maker.learn(words)
        self.close()

    def _empty(self) -> None:
        def empty() -> None:
            self._keep(Added((), ""))
            self.show()

        self.host.show_dialog(
            Question(self.host, _("Your own words"), _("Delete all words of your list?"), _("Delete"), empty)
        )

    def _choose_file(self) -> None:
        folder = next(iter(usual_folders().values()), None)
        self.host.show_dialog(FileChooser(self.host, folder, list, SUFFIXES, self.open))

    def contents(self) -> Node:
        add = Button("words.add", _("Add"), self._add, _("Adds what you typed to the list."), icon="plus")
        undo = Button(
            "words.undo",
            "",
            lambda: self._keep(Added(self.words[:-1], "")),
            _("Takes the last word off the list."),
            icon="undo",
        )
        empty = Button("words.empty", "", self._empty, _("Delete all words of your list?"), icon="bin")
        file = Button(
            "files.words",
            _("Open"),
            self._choose_file,
            _("Adds the words in a text file to the list."),
            icon="open",
        )
        back = Button(
            "words.dinosaurs",
            _("Dinosaurs"),
            lambda: self._teach(dinosaurs()),
            _("Goes back to the dinosaur names. Your list is kept."),
        )
        learn = Button(
            "dialog.ok",
            _("Learn my words"),
            self._learn,
            _("Starts again with your list."),
            style="main",
            size=18,
        )
        return Column(
            Drawing(lambda: self.words, _draw_words, "words.list").tall(96),
            Row(self._field, add.wide(140), undo.wide(52), empty.wide(52)).tall(52, 4),
            Label(lambda: self.problem, 14, "negative", wrap=True, name="dialog.problem").tall(38, 2),
            keypad(self._field, LETTER_KEYS[1:]).then(10),
            Row(file, back, learn.share(1.6)).tall(52),
        )


def _draw_words(paint: Painter, box: Box, words: Words) -> None:
    """The newest come first, and as many as fit."""
    if not words:
        hint = _(
            "Try pets, towns or first names. It needs {least} words or more. "
            "With few it only repeats them; with hundreds it invents well."
        )
        return paint.paragraph(hint.format(least=FEWEST_WORDS), box, 17, "quiet", middle=True)
    head, rest = box.cut_top(20, 2)
    paint.text(
        ngettext("{count} word", "{count} words", len(words)).format(count=whole(len(words))),
        head,
        15,
        "quiet",
    )
    rows = rest.rows(3, 2)
    for word in map(str.capitalize, reversed(words)):
        width = paint.text_width(word, 13, True) + 12
        if width > rows[0].w and not (rows := rows[1:]):
            break
        place, rows[0] = rows[0].cut_left(width, 5)
        paint.tag(word, place.centre, "control")
    return None
