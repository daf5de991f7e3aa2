"""The small rounded labels in which the working is written."""

from game.rooms.lessons.model.annotations import Tag, Tone
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Ink

# Fill, outline and text.
_INKS: dict[Tone, tuple[Ink, Ink | None, Ink]] = {
    "forward": ("control", None, "accent"),
    "error": ("error", None, "background"),
    "lost": ("control", None, "quiet"),
    "blame": ("background", "error", "error"),
    "update": ("accent", None, "background"),
    "question": ("text", None, "background"),
}
_PADDING = 9


def pill(
    paint: Painter,
    slot: Box,
    words: str,
    size: float,
    fill: Ink,
    outline: Ink | None,
    ink: Ink,
    least: float = 0,
) -> None:
    """As wide as its words need, in the middle of `slot`."""
    width = min(max(paint.text_width(words, size, True) + 2 * _PADDING, slot.h, least), slot.w)
    box = Box.around(slot.centre, width, slot.h)
    paint.rounded(box, fill, slot.h / 2)
    if outline:
        paint.rounded(box, outline, slot.h / 2, stroke=2)
    paint.text(words, box.inset(4, 0), size, ink, True, "centre")


def toned_pill(paint: Painter, slot: Box, words: str, size: float, tone: Tone) -> None:
    pill(paint, slot, words, size, *_INKS[tone], least=52 * (tone == "question"))


def tag_pill(paint: Painter, slot: Box, tag: Tag, size: float) -> None:
    fits = paint.text_width(tag.words, size, True) * 0.82 <= slot.w - 8
    toned_pill(paint, slot, tag.words if fits else tag.brief, size, tag.tone)
