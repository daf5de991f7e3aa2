"""The way to a fresh exhibit for the next person in a queue."""

from game.text.language import _
from game.ui.controls import Action, Button
from game.ui.dialogs import Dialog
from game.ui.layout import Column, Node, Row
from game.ui.screen import Host
from game.ui.widget import Label


class StartOver(Dialog):
    """It asks, since a stray finger would lose a child's picture. Its answers need no reading."""

    def __init__(self, host: Host, begin: Action) -> None:
        super().__init__(host, lambda: _("Start over?"), (520, 300))
        self._begin = begin

    def contents(self) -> Node:
        words = _("Everything is wiped, for the next visitor.")
        no = Button(
            "dialog.no", _("Go on"), self.close, _("Closes this and changes nothing."), icon="close", size=22
        )
        yes = Button("dialog.yes", _("Start over"), self._begin, words, icon="check", style="main", size=22)
        return Column(Label(words, 19, "quiet", wrap=True), Row(no, yes, gap=12).tall(120), gap=10)
