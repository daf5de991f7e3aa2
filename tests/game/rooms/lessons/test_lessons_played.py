"""All the lessons, played to the end through pointer events."""

from itertools import combinations

import pygame
import pytest

from game.storage.progress import Progress
from game.ui.painter import Painter
from tests.driver import Driver
from tests.game.rooms.lessons import by_hand
from tests.game.rooms.lessons.playing import main_label, play

ONLY_TO_WATCH = ("1.1", "2.1", "2.2", "3.1", "4.1", "4.2", "5.4", "5.5", "6.5")


def check_labels(driver, monkeypatch):
    """No text in the diagram touches another, or leaves the diagram."""
    diagram, written, write = driver.widget("diagram"), [], Painter.text

    def record(paint, words, box, size=15, ink="text", bold=False, align="left"):
        width = min(paint.text_width(words, size, bold), box.w)
        x = box.x + (box.w - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        if words:
            written.append((words, pygame.FRect(x, box.centre[1] - size / 2, width, size)))
        write(paint, words, box, size, ink, bold, align)

    with monkeypatch.context() as patch:
        patch.setattr(Painter, "text", record)
        diagram.draw(driver.app.stage.paint)
    assert len(written) > 4 and all(pygame.FRect(diagram.box).contains(rect) for _words, rect in written)
    assert not [(a, b) for (a, first), (b, second) in combinations(written, 2) if first.colliderect(second)]


@pytest.mark.parametrize("key", by_hand.KEYS)
def test_a_lesson_can_be_played_to_its_end(key, monkeypatch):
    driver = Driver("lessons")
    driver.tap("map")
    driver.tap(f"lesson.{key}")

    def look(moment):
        driver.wait_until(lambda: not driver.room.page.player.attempt.reveal.moving, 10)
        driver.check_screen()
        check_labels(driver, monkeypatch)
        assert driver.widget("diagram").layout.cards == (key in ("5.4", "5.5"))

    play(driver, key, look)
    driver.check_screen()
    assert Progress("lessons", on_disk=True).scores == {key: 1 if key in ONLY_TO_WATCH else 3}
    if key == "7.5":
        assert main_label(driver) == "All lessons"
    elif key != "6.5":
        driver.tap("go")
        assert driver.room.page.player.key == by_hand.KEYS[by_hand.KEYS.index(key) + 1]
    else:
        assert main_label(driver) == "Open in the Lab"
        driver.tap("onward")
        assert driver.room.page.player.key == "7.1"


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080), (1500, 1400)])
def test_the_fullest_lessons_fit_other_windows(size, monkeypatch):
    driver = Driver("lessons", size=size)
    for key in ("3.3", "5.3", "5.5", "6.3"):
        driver.room.open(key)
        driver.send()
        driver.tap("pace.swift")
        if key == "5.5":
            driver.tap("step")
            driver.tap("step")
        driver.wait(4)
        driver.check_screen()
        check_labels(driver, monkeypatch)
    driver.tap("map")
    driver.check_screen()
