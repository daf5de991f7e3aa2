"""The exhibit among real visitors: a queue, an upright screen, a curator's own words, and staff."""

import logging
import re
from datetime import date, timedelta
from unittest import mock

import pygame
import pytest
from PIL import Image

from game.exhibit import visits
from game.exhibit.app import ATTRACT, CLOSING_AFTER, ExhibitApp
from game.exhibit.supervisor import RESTART
from game.shell.config import Config, read_config
from game.shell.rooms import ROOMS
from game.text.language import current_language
from game.ui import text
from game.ui.widget import now
from tests.children import follow_the_hand
from tests.driver import Driver
from tests.monkey import Monkey

UPRIGHT = (1080, 1920)


def exhibit(size=(1280, 720), **settings):
    park = Driver(kind=ExhibitApp, size=size, inside=False, config=Config(pin="2468", **settings))
    park.user_text = {"Touch to play"}
    return park


def enter(park, language="en"):
    park.touch(f"invitation.{language}")
    park.wait(0.05)


def start_over(park):
    park.touch("start_over")
    park.touch("dialog.yes")


def staff_panel(park):
    park.key(pygame.K_q, pygame.KMOD_LCTRL)
    for name in (*"2468", "ok"):
        park.touch(f"pin.{name}")


def words_on_screen(park):
    park.app.stage.redraw()
    with mock.patch.object(text, "line", wraps=text.line) as line:
        park.send()
    return " ".join(call.args[0] for call in line.call_args_list)


@pytest.mark.parametrize("size", [(1024, 640), UPRIGHT])
def test_start_over_asks_and_then_leaves_nothing_of_the_last_visitor(size):
    park = exhibit(size)
    enter(park, "de")
    park.touch("canvas")
    park.app.prefer(theme="day")
    park.send()
    park.check_screen()
    park.touch("start_over")
    park.check_screen()
    park.touch("dialog.no")
    assert len(park.room.free.model.dots) == 1
    start_over(park)
    assert (park.app.current, current_language(), park.app.preferences.theme) == (ATTRACT, "en", "night")
    enter(park)
    assert len(park.room.free.model.dots) == 0


@pytest.mark.parametrize("left_open", ["preferences", "help"])
def test_start_over_works_in_every_room_whatever_was_left_open(left_open):
    park = exhibit()
    for info in ROOMS:
        enter(park)
        park.visit(info.name)
        park.touch(left_open)
        start_over(park)
        assert park.app.current == ATTRACT


def test_a_double_tap_neither_starts_over_nor_leaves_a_dot():
    park = exhibit()
    park.hasty = True
    for place in ((400, 400), (400, 400), "start_over", "start_over"):
        park.touch(place)
        park.wait(0.15)
    assert (park.app.current, len(park.room.free.model.dots), park.has("dialog.yes")) == (
        "playground",
        0,
        True,
    )
    place = park.widget("dialog.yes").box.centre
    for _tap in range(2):
        park.touch(place)
        park.wait(0.15)
    assert park.app.current == ATTRACT


def test_paint_is_on_show_and_a_touch_then_leads_to_it_without_a_way_to_keep_files():
    park = exhibit(rooms=("playground",))
    park.wait_until(lambda: park.room.show.opens == "paint", 30)
    park.wait(1)
    park.check_screen()
    enter(park)
    assert (park.has("easel"), park.has("files.keep")) == (True, False)


def test_an_upright_screen_keeps_every_control_in_its_lower_part():
    park = exhibit(UPRIGHT)
    height = park.app.stage.window.h
    assert park.widget("invitation.en").box.y > 0.7 * height
    park.check_screen()
    enter(park)
    for way in ("room.home", "enter.playground", "mode.paint", "room.dino", "preferences"):
        park.touch(way)
        buttons = [each for each in park.app.stage.reachable if hasattr(each, "action")]
        assert [each.name for each in buttons if each.box.centre[1] < 0.33 * height] == []
        assert min(each.box.y for each in park.app.stage.widgets if each.box.h) < 0.1 * height


@pytest.mark.parametrize("info", [info for info in ROOMS if not info.is_for_play], ids=lambda info: info.name)
def test_the_other_rooms_stay_usable_upright(info):
    park = exhibit(UPRIGHT)
    enter(park)
    park.visit(info.name)
    park.check_screen()


def test_a_curator_has_their_own_logo_and_words_in_each_language(tmp_path):
    Image.new("RGB", (300, 100), (255, 0, 255)).save(tmp_path / "logo.png")
    (tmp_path / "museum.toml").write_text(
        'logo = "logo.png"\ntitle = { en = "Minds", ES = "Mentes" }\n'
        'invitation = { es = "Pasa y juega" }\nclosing = { es = "Sigue en la sala 4." }\n'
    )
    park = Driver(kind=ExhibitApp, inside=False, config=read_config(tmp_path / "museum.toml"))
    assert all(words in words_on_screen(park) for words in ("Minds", "Touch to play", "Pasa y juega"))
    assert pygame.mask.from_threshold(park.surface, (255, 0, 255), (6, 6, 6)).count() > 3000
    enter(park, "es")
    assert current_language() == "es"
    follow_the_hand(park, lambda: park.has("closing"), 60)
    assert all(words in words_on_screen(park) for words in ("Mentes", "Sigue en la sala 4."))


def test_a_visit_without_a_success_still_reaches_a_closing_sentence_once():
    park = exhibit(first_room="guide", idle_seconds=300, closing="This is in your phone too.")
    enter(park)
    park.wait(CLOSING_AFTER + 1)
    assert park.notice == "This is in your phone too."
    park.wait(20)
    assert not park.notice


def test_no_text_asks_for_a_key_until_a_keyboard_has_been_used():
    park, keys = exhibit(), re.compile(r"Space\b|Ctrl|Enter\b|Esc|Shift|F1|Keys|mouse|\([A-Z]\)")

    def asked():
        helps = (now(widget.help) for widget in park.app.stage.widgets)
        return keys.findall(" ".join([words_on_screen(park), *helps]))

    enter(park)
    for inside in (False, True):
        park.app.prefer(inside=inside)
        for info in ROOMS:
            park.visit(info.name)
            assert asked() == [], info.name
    park.key(pygame.K_TAB)
    assert asked()
    start_over(park)
    enter(park)
    assert asked() == []


@pytest.mark.parametrize("size", [(1024, 640), UPRIGHT])
def test_staff_see_the_median_length_of_a_visit(size):
    park = exhibit(size, first_room="guide", idle_seconds=100)
    for seconds in (5, 75, 12):
        enter(park)
        park.wait(seconds)
        park.touch((2, 400))
        # Nobody is there until the next person comes.
        park.wait(9)
        start_over(park)
    staff_panel(park)
    assert "0:12 min" in words_on_screen(park)
    park.check_screen()


def test_lengths_of_visits_are_kept_for_a_week_of_open_days():
    for day in range(10):
        with mock.patch.object(
            visits, "date", mock.Mock(today=lambda day=day: date(2030, 1, 1) + timedelta(2 * day))
        ):
            counts = visits.Visits()
            counts.count("dino")
            counts.end_visit(10 * day)
    assert (visits.Visits().median_seconds(), visits.Visits().median_seconds("2030-01-01")) == (60, None)
    assert len(visits.Visits().by_day()) == 10


def test_the_staffs_volume_outlasts_visits_and_restarts_but_not_a_change_of_the_config():
    park = exhibit(volume=0.5)
    staff_panel(park)
    park.slide("staff.volume", 0.8)
    park.touch("staff.restart")
    assert park.app.exit_status == RESTART
    park.app.begin()
    volumes = [each.app.speaker.volume for each in (park, exhibit(volume=0.5), exhibit(volume=0.2))]
    assert volumes == [0.8, 0.8, 0.2]


@pytest.mark.parametrize("size", [(1024, 640), (720, 1280)])
@pytest.mark.parametrize(
    ("room", "opens"),
    [("playground", "heart"), ("playground", "paint"), ("playground", "challenges"), ("dino", None)],
)
def test_the_monkey_breaks_no_play_screen(room, opens, size, caplog):
    park = exhibit(size, controls="simple" if opens != "challenges" else None)
    park.app.go(room)
    monkey = Monkey(park.app, seed=2, opens=opens)
    monkey.come_back()
    monkey.run(800)
    assert monkey.frames_in[room] > 10
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
