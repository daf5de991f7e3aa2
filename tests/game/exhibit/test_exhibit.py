import gc
import logging
import weakref

import pygame
import pytest

from game.cli import main
from game.exhibit.app import ATTRACT, HOLD_SECONDS, ExhibitApp
from game.resources import LEVELS
from game.shell.config import Config
from game.shell.rooms import ROOMS
from game.text.language import current_language
from tests.driver import Driver
from tests.monkey import Monkey

MIDDLE, CORNER = (640, 400), (30, 30)


def exhibit(**settings):
    return Driver(kind=ExhibitApp, config=Config(**{"idle_seconds": 3, "countdown_seconds": 2, **settings}))


def enter(park):
    park.touch(MIDDLE)
    park.wait(0.05)


def pixels(park):
    return pygame.image.tobytes(park.surface, "RGB")


def test_the_attract_loop_shows_each_room_learning_and_a_touch_leads_there():
    park = exhibit()
    # The invitation is in every language at once.
    park.user_text = {"Touch to play"}
    park.check_screen()
    before = pixels(park)
    park.wait(1)
    assert pixels(park) != before
    park.wait_until(lambda: park.room.show.room == "dino", 30)
    park.check_screen()
    enter(park)
    assert park.app.current == "dino"


def test_the_first_touch_only_wakes_it_even_when_reported_twice():
    park, place = exhibit(), (300, 300)
    finger = {"touch_id": 1, "finger_id": 0, "x": 300 / 1280, "y": 300 / 720}
    park.send(
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=place, button=1, touch=True),
        pygame.Event(pygame.FINGERDOWN, finger),
    )
    park.send(
        pygame.Event(pygame.MOUSEBUTTONUP, pos=place, button=1, touch=True),
        pygame.Event(pygame.FINGERUP, finger),
    )
    assert (park.app.current, len(park.room.free.model.dots)) == ("playground", 0)


def test_one_arcade_button_starts_the_dino_and_jumps():
    park = exhibit(idle_seconds=60)
    for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
        park.send(pygame.Event(kind, instance_id=0, button=3))
    assert park.app.current == "dino"
    assert park.room.model.running


def test_a_touch_answers_the_countdown_and_does_nothing_else():
    park = exhibit()
    enter(park)
    park.wait(3.5)
    assert park.has("countdown")
    park.check_screen()
    park.touch("canvas")
    park.wait(2.5)
    assert (park.app.current, park.has("countdown"), len(park.room.free.model.dots)) == (
        "playground",
        False,
        0,
    )


def test_someone_watching_their_training_gets_longer_but_a_resting_palm_does_not():
    park = exhibit(watching_seconds=8)
    enter(park)
    park.touch("pattern.spiral")
    park.slide("speed", park.widget("speed")._stops[0])
    park.touch("train")
    park.finger(pygame.FINGERDOWN, 5, "happening")
    returned = []
    for second in range(1, 12):
        park.finger(pygame.FINGERMOTION, 5, (1100 + second, 640))
        park.wait(1)
        returned.append(park.app.current == ATTRACT)
    assert returned[:9] == [False] * 9
    assert returned[-1]


def test_after_the_reset_nothing_of_the_visitor_remains(data_folder):
    def tour(park):
        seen = [pixels(park)]
        enter(park)
        for info in ROOMS:
            park.visit(info.name)
            park.wait(0.2)
            seen.append(pixels(park))
        return seen

    settings = {"watching_seconds": 3, "pin": "73915286"}
    fresh, park = tour(exhibit(**settings)), exhibit(**settings)
    enter(park)
    for info in ROOMS:
        park.app.go(info.name)
        Monkey(park.app, seed=3).run(150)
    rooms = [weakref.ref(room) for room in park.app.rooms.values()]
    park.app.prefer(language=park.app.languages[-1], theme="day", reduced_motion=True)
    park.wait_until(lambda: park.app.current == ATTRACT, 6)
    assert current_language() == "en"
    assert [after == before for after, before in zip(tour(park), fresh, strict=True)] == [True] * len(fresh)
    gc.collect()
    assert not any(room() for room in rooms)
    assert {path.name for path in data_folder.rglob("*.*")} == {"visits.json", "visit lengths.json"}


def test_visitors_reach_no_files():
    park = exhibit()
    enter(park)
    park.drop(LEVELS / "patterns" / "xor.toml")
    assert not len(park.room.free.model.dots)
    park.touch("more")
    park.touch("page.share")
    assert park.has("compare")
    assert not [widget.name for widget in park.app.stage.widgets if widget.name.startswith("files")]


def test_with_no_pin_only_ctrl_q_ends_it():
    park = exhibit(idle_seconds=60)
    park.finger(pygame.FINGERDOWN, 0, CORNER)
    park.wait(HOLD_SECONDS + 1)
    for key in (pygame.K_ESCAPE, pygame.K_q, pygame.K_F4):
        park.key(key, pygame.KMOD_LALT)
    assert not park.app.dialog and park.app.exit_status is None
    park.key(pygame.K_q, pygame.KMOD_LCTRL)
    assert park.app.exit_status == 0


def type_pin(park, pin):
    for name in (*pin, "ok"):
        park.touch(f"pin.{name}")


def test_staff_leave_by_holding_the_corner_and_typing_the_pin():
    park = exhibit(pin="0246", idle_seconds=60)
    park.key(pygame.K_q, pygame.KMOD_LCTRL)
    park.touch("dialog.close")
    park.touch(CORNER)
    park.wait(HOLD_SECONDS + 1)
    assert not park.app.dialog
    park.finger(pygame.FINGERDOWN, 0, CORNER)
    park.wait(HOLD_SECONDS + 0.1)
    park.finger(pygame.FINGERUP, 0, CORNER)
    assert park.app.current == ATTRACT and not park.app.visits.by_day()
    # The invitations are in every language at once.
    park.user_text = {"Touch to play"}
    park.check_screen()
    for guess in ("1111", "246", "2222", "0246"):
        type_pin(park, guess)
    assert not park.has("staff.leave")
    park.wait(31)
    type_pin(park, "0246")
    park.check_screen()
    assert park.app.exit_status is None
    park.touch("staff.leave")
    assert park.app.exit_status == 0


def test_visits_are_counted_once_a_visit_and_room(capsys):
    park = exhibit()
    for rooms in (("dino", "playground", "dino"), ()):
        enter(park)
        for room in rooms:
            park.visit(room)
        park.wait_until(lambda: park.app.current == ATTRACT, 6)
    assert main(["visits"]) == 0
    rows = [line.split(",")[1:] for line in capsys.readouterr().out.splitlines()]
    assert rows == [["room", "visits"], ["all", "2"], ["dino", "1"], ["playground", "2"]]


@pytest.mark.parametrize("broken", ["jobs", "structure", "leave"])
def test_an_error_in_a_room_is_logged_and_leads_back_to_the_start(broken, caplog, monkeypatch):
    park = exhibit()
    enter(park)
    monkeypatch.setattr(park.room, broken, lambda: 1 / 0)
    park.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    assert park.app.current == ATTRACT
    assert "ZeroDivisionError" in caplog.text
    enter(park)
    park.touch("canvas")
    assert len(park.room.free.model.dots) == 1


def test_an_unwritable_data_folder_stops_nothing(data_folder):
    data_folder.write_text("a file where the folder should be")
    park = exhibit()
    enter(park)
    park.touch("canvas")
    assert len(park.room.free.model.dots) == 1


@pytest.mark.parametrize("info", ROOMS, ids=lambda info: info.name)
@pytest.mark.parametrize("is_exhibit", [False, True])
def test_the_monkey_breaks_nothing_and_never_gets_out(info, is_exhibit, caplog):
    park = exhibit(pin="73915286") if is_exhibit else Driver(size=(1024, 640))
    park.app.go(info.name)
    monkey = Monkey(park.app, seed=int(is_exhibit))
    monkey.run(1500)
    assert monkey.frames_in[info.name] > 10
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert getattr(park.app, "exit_status", None) is None


def test_the_whole_countdown_shows_when_a_watched_run_ends_late():
    park = exhibit(watching_seconds=60)
    enter(park)
    park.touch("pattern.spiral")
    park.slide("speed", park.widget("speed")._stops[0])
    park.touch("train")
    park.wait(8)
    park.room.free.model.running = False
    park.wait(1.5)
    assert park.has("countdown")
    park.wait(1)
    assert park.app.current == ATTRACT
