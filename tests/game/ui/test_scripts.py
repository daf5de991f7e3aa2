import pygame
import pytest

from game.ui import text, toolkit
from game.ui.fonts import fallback_for
from game.ui.scripts import runs
from tests.driver import Driver

PAIRS = ["数据", "ひカ", "한국", "شع", "אש", "ქა", "कह"]


@pytest.fixture(autouse=True)
def paint():
    paint = Driver().app.stage.paint
    toolkit.restyle(paint)
    return paint


def as_label(words):
    return pygame.image.tobytes(text.line(words, 20, False, (255, 255, 255)), "RGBA")


def as_typed(words):
    entry, surface = toolkit.EntryLine(pygame.Rect(0, 0, 200, 30), 80), pygame.Surface((200, 30))
    entry.focus(True)
    entry.key(pygame.Event(pygame.TEXTINPUT, text=words))
    entry.tick(0)
    entry.tick(0)
    entry.draw(surface)
    assert entry.text == words
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("drawn", [as_label, as_typed])
@pytest.mark.parametrize("pair", PAIRS, ids=ascii)
def test_two_letters_are_not_the_same_box(drawn, pair):
    if pair == "कह" and not fallback_for(pair[0]):
        pytest.skip("this system has no font for Hindi")
    assert drawn(f"a {pair[0]}") != drawn(f"a {pair[1]}")


def test_arabic_letters_join():
    assert text.width("ععع", 40, False) < 3 * text.width("ع", 40, False) - 3


def test_a_hebrew_word_starts_at_the_right():
    word, first = (text.line(words, 40, False, (255, 255, 255)) for words in ("לם", "ל"))
    # Only the first letter is tall.
    top = first.get_bounding_rect().top + 2
    assert word.subsurface(0, 0, word.width, top).get_bounding_rect().left >= word.width / 2


def test_leftward_words_change_places_and_numbers_keep_their_order():
    assert [run.text for run in runs("a אב (גד) 12.5 z")] == ["a ", "12.5 (", "גד", ") ", "אב", " z"]


def test_chinese_wraps_without_spaces():
    words = "神经网络正在学习。" * 5
    lines = text.wrapped(words, 20, False, 150)
    assert "".join(lines) == words
    assert all(text.width(line, 20, False) <= 150 and line[0] != "。" for line in lines)


@pytest.mark.parametrize("unseen", ["\u200b", "\u200f"], ids=ascii)
def test_text_of_no_width_can_be_typed_and_selected(unseen):
    as_typed(unseen)
    entry = toolkit.EntryLine(pygame.Rect(0, 0, 200, 30), 80)
    entry.set(unseen, selected=True)
    entry.tick(0)
    assert entry.text == unseen
