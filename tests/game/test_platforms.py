"""Where Windows and macOS differ from Linux."""

import os
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from unittest import mock

import pygame
import pytest

from game import cli
from game.errors import UserError
from game.exhibit import command
from game.exhibit.app import ATTRACT, ExhibitApp
from game.exhibit.window import _ExhibitWindow
from game.resources import LEVELS
from game.shell import pace
from game.shell.window import first_size
from game.storage import folders
from game.text.language import current_language
from tests.driver import Driver


def python(code, **options):
    return subprocess.Popen([sys.executable, "-c", code], cwd=LEVELS.parent, **options)


@pytest.mark.parametrize("desktop", [(1366, 768), (1280, 720), (1024, 768)])
def test_the_first_window_leaves_room_for_title_bar_and_task_bar(desktop):
    width, height = first_size(desktop)
    assert width < desktop[0] and (desktop[1] - height) / 2 >= 48
    assert width / height == pytest.approx(16 / 9, abs=0.01)
    assert first_size((1920, 1080)) == (1280, 720)


def test_sixty_frames_take_a_second_and_a_stall_brings_no_burst(monkeypatch):
    clock = Namespace(now=0.0, perf_counter=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds + 0.001)
    monkeypatch.setattr(pace, "time", clock)
    frames = pace.Pace()
    assert sum(frames.wait() for _ in range(60)) == pytest.approx(1, abs=0.002)
    clock.now += 5
    assert frames.wait() > 5
    assert frames.wait() == pytest.approx(1 / 60)
    # Dozing loses no time, and ends within a frame of a tap.
    start = clock.now
    assert frames.doze(lambda: False, False) == pytest.approx(clock.now - start) == pytest.approx(8 / 60)
    tap = clock.now + 0.04
    assert frames.doze(lambda: clock.now >= tap, False) == pytest.approx(1 / 60)
    assert clock.now - tap < 1 / 60
    looks, start = [], clock.now
    assert frames.doze(lambda: looks.append(clock.now - start), True) == pytest.approx(8 / 60)
    assert looks == pytest.approx([2 / 60, 4 / 60, 6 / 60, 8 / 60])


def test_a_sound_needs_no_console(monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(sys, "__stderr__", None)
    Driver().app.speaker.play("fanfare")
    assert pygame.mixer.get_busy()


def test_with_no_console_commands_run_and_a_mistake_gets_a_box(monkeypatch):
    for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
        monkeypatch.setattr(sys, name, None)
    monkeypatch.setattr(pygame.display, "message_box", box := mock.Mock())
    assert (cli.main(["visits"]), cli.main(["kitchen"])) == (0, 2)
    assert "kitchen" in box.call_args.args[1]


def test_the_work_goes_on_when_the_reader_of_a_pipe_has_left(tmp_path):
    arguments = ["train", "xor", "--epochs", "5", "--save", str(tmp_path / "a.json")]
    code = f"import sys, game.cli; input(); sys.exit(game.cli.main({arguments!r}))"
    with python(code, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.write(b"\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)
    assert (tmp_path / "a.json").exists()


def test_redirected_output_is_utf_8_on_any_code_page():
    code = "import game.cli; game.cli.main(['visits']); print('\\u2212')"
    with python(code, stdout=subprocess.PIPE, env=os.environ | {"PYTHONIOENCODING": "cp1252"}) as process:
        assert "−" in process.stdout.read().decode()


@pytest.mark.parametrize(("variable", "code"), [("", "fr"), ("de_DE.UTF-8", "de")])
def test_the_display_language_counts_where_no_variable_names_one(monkeypatch, variable, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variable)
    monkeypatch.setattr(cli, "sys", Namespace(platform="darwin"))
    preferred = [{"language": "lb", "country": None}, {"language": "fr", "country": "CH"}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: preferred)
    cli.main(["visits"])
    assert current_language() == code


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (99, b"old")])
def test_a_save_waits_a_while_for_a_file_that_is_held_open(tmp_path, monkeypatch, refusals, content):
    replace, answers = Path.replace, iter(range(refusals))

    def held(draft, target):
        if next(answers, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    (file := tmp_path / "a.json").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(folders, "time", mock.Mock())
    try:
        folders.write_whole(file, b"new")
    except UserError as error:
        assert "denied" in str(error) and content == b"old"
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_file_that_is_really_held_open_is_replaced_once_it_is_let_go(tmp_path, monkeypatch):
    (file := tmp_path / "a.json").write_bytes(b"old")
    with file.open("rb") as held:
        monkeypatch.setattr(folders, "time", Namespace(sleep=lambda seconds: held.close()))
        folders.write_whole(file, b"new")
        assert held.closed
    assert file.read_bytes() == b"new"


def test_the_built_app_starts_itself_as_the_exhibit(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    for name in ("Supervisor", "signal", "start_logging"):
        monkeypatch.setattr(command, name, mock.Mock())
    cli.main(["exhibit"])
    assert command.Supervisor.call_args.args[0][:3] == [sys.executable, "exhibit", "--supervised"]


def test_the_heartbeat_needs_no_input_and_ends_the_program_when_nobody_listens():
    code = "from game.exhibit.supervisor import *; Heartbeat().beat(); import numpy; time.sleep(90)"
    with python(code, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, bufsize=0) as program:
        assert b"." in iter(lambda: program.stdout.read(1), b"")
        assert program.stdout.read(1) == b" "
        program.stdout.close()
        assert program.wait(60) == 75


def test_a_trackpad_does_not_wake_the_exhibit():
    park = Driver(kind=ExhibitApp)
    for device, is_woken in ((-1, False), (1, True)):
        park.send(pygame.Event(pygame.FINGERDOWN, touch_id=device, finger_id=1, x=0.5, y=0.5))
        assert (park.app.current != ATTRACT) == is_woken


def test_a_hidden_exhibit_comes_back_to_the_front():
    window = _ExhibitWindow(Namespace(config=None, size=None, seed=1, lang=None), mock.Mock())
    window.destroy()
    window._window = mock.Mock()
    window.obey([pygame.Event(pygame.WINDOWHIDDEN)])
    assert window._window.show.called and window._window.focus.called


def test_a_sideways_scroll_changes_no_weight():
    park = Driver("wiring")
    pill = next(widget for widget in park.app.stage.widgets if getattr(widget, "_connected", False))
    pill._model.set_value(pill._link, 0.123)
    park.move(pill.box.centre)
    for x, y, weight in ((1, 0, 0.123), (0, 1, 0.2)):
        park.send(pygame.Event(pygame.MOUSEWHEEL, x=x, y=y))
        assert pill._model.circuit[pill._link] == weight


@pytest.mark.parametrize("title", [r'"a\u0000b"', r'{de = "\u0000"}'])
def test_check_finds_a_nul_in_a_title(tmp_path, capsys, title):
    (tmp_path / "museum.toml").write_text(f"title = {title}")
    assert cli.main(["check", str(tmp_path / "museum.toml")]) != 0
    assert "NUL" in capsys.readouterr().out
