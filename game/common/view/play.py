"""What Play screens are made of: few things, and big."""

from collections.abc import Callable, Hashable

from game.common.model.training import Runnable
from game.common.model.undo import Undoing
from game.text.language import _
from game.ui.controls import Action, Button, RunButton
from game.ui.geometry import Box, Point
from game.ui.layout import Node, Pages
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import Ink
from game.ui.widget import Drawing, Live, Widget, now

TILE = 64
_HUM_EVERY = 9
Picture = Callable[[Painter, Box], object]


def by_depth(host: Host, play: Callable[[], Node], inside: Callable[[], Node]) -> Node:
    return Pages("inside" if host.inside else "play", {"play": play, "inside": inside})


class Tile(Button):
    """A large button that a picture explains. Its label stands below that or, in a wide tile, beside it.

    With `framed`, a selected tile gets a frame and keeps its face.
    """

    def __init__(
        self,
        host: Host,
        name: str,
        picture: str | Picture,
        label: Live[str],
        action: Action,
        help: str,
        *,
        selected: Live[bool] = False,
        dim: Live[bool] = False,
        sound: str = "tap",
        framed: bool = False,
    ) -> None:
        def act() -> None:
            action()
            host.speaker.play(sound)

        super().__init__(name, label, act, help, selected=selected, dim=dim, size=18)
        self._picture, self._framed = picture, framed

    def draw(self, paint: Painter) -> None:
        state, label, box = self.state(), now(self.label), self.box
        if self._framed and state == "selected":
            paint.rounded(box, "text", self.radius)
            paint.rounded(box.inset(3.5), "control", self.radius - 3)
            state = "normal"
        else:
            self.draw_face(paint)
        ink, bold, place = self._ink(paint, state), state == "selected", box.inset(7)
        if label and box.w > 1.7 * box.h:
            side, width = min(box.h - 26, 44), paint.text_width(label, 19, True)
            both = Box.around(box.centre, min(side + 12 + width, box.w - 16), box.h)
            place, words = both.cut_left(side, 12)
            paint.text(label, words, 19, ink, bold)
        elif label:
            words, place = box.inset(4, 7).cut_bottom(20)
            paint.text(label, words, 15 if box.h < 90 else 17, ink, bold, "centre")
        place = place.square()
        # It dips under the finger.
        place = place.inset(place.w * 0.05) if self.held else place
        if isinstance(self._picture, str):
            paint.icon(self._picture, place.centre, ink, round(min(place.w * (0.9 if label else 0.66), 44)))
        else:
            self._picture(paint, place)


def edit_tiles(
    host: Host,
    model: Undoing,
    erase: Action,
    is_erasing: Callable[[], bool],
    clear: Action,
    labelled: bool,
) -> list[Node]:
    return [
        Tile(
            host,
            "erase",
            "erase",
            _("Erase") * labelled,
            erase,
            _("Rub over the picture to erase."),
            selected=is_erasing,
        ),
        Tile(
            host,
            "undo",
            "undo",
            _("Undo") * labelled,
            model.undo,
            _("Takes back your last change (Ctrl+Z)."),
            dim=lambda: not model.past,
        ),
        Tile(
            host,
            "clear",
            "bin",
            _("Clear") * labelled,
            clear,
            _("Wipes everything. Undo brings it back."),
            sound="whoosh",
        ),
    ]


class TrainTile(RunButton):
    """Train, Pause or, at rest, Again."""

    def __init__(self, host: Host, model: Runnable, action: Action, size: float = 34) -> None:
        def act() -> None:
            action()
            host.ignore_double_tap()
            host.speaker.play("tap")

        super().__init__(
            "train",
            (_("Train"), _("Pause")),
            lambda: model.is_busy,
            act,
            _("Starts and pauses learning (Space)."),
            size,
        )
        self._model, usual = model, self.label
        self.label = lambda: _("Again") if model.is_resting else now(usual)

    def _draw_icon(self, paint: Painter, centre: Point, ink: Ink) -> None:
        if self._model.is_resting:
            return paint.icon("restart", centre, ink, self.size + 2)
        return super()._draw_icon(paint, centre, ink)


class Meter(Widget):
    """A sentence over a bar that glides to `share`."""

    explains_on_hover = False

    def __init__(self, words: Callable[[], str], share: Callable[[], float], help: Callable[[], str]) -> None:
        super().__init__("meter", help)
        self.words, self._share = words, share
        self._shown = share()

    def tick(self) -> None:
        gap = self._share() - self._shown
        self._shown += gap if abs(gap) < 0.004 else gap * 0.2

    def look(self) -> Hashable:
        return self.words(), round(self._shown, 3)

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "panel", 16)
        bar, words = Box.around(self.box.centre, self.box.w - 40, min(self.box.h - 24, 110)).cut_bottom(18, 6)
        paint.paragraph(self.words(), words, 22, bold=True, middle=True)
        share = round(self._shown, 3)
        paint.bar(bar, share, "positive" if share >= 1 else "slider", bar.h if share else 0)


def closing_card(host: Host, sentence: Callable[[], str]) -> Widget:
    """The true sentence that links what has just happened to the AI in people's lives."""

    def draw(paint: Painter, box: Box, words: str) -> None:
        paint.rounded(box, "panel", 16)
        paint.rounded(box, "accent", 16, stroke=2)
        icon, text = box.inset(14, 8).cut_left(32, 10)
        paint.icon("hint", icon.centre, "accent", 32)
        paint.paragraph(words, text, 17, middle=True)

    return Drawing(lambda: host.closing_sentence(sentence()), draw, "closing")


class Effort:
    """For how many `steps` a network has been at its present task, and the hum that goes with that."""

    def __init__(self, host: Host) -> None:
        self._host, self.steps = host, 0
        self._task: Hashable = None
        self._hummed = 0

    def tick(self, task: Hashable, is_busy: bool, share: float | None) -> None:
        """The hum climbs with the `share` that it has got right. Without one it is silent."""
        if task != self._task:
            self._task, self.steps = task, 0
        self.steps += is_busy
        if is_busy and share is not None:
            self._hummed += 1
            if self._hummed % _HUM_EVERY == 0:
                self._host.speaker.hum(share)
