"""Killing and freezing real processes."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from game.exhibit.supervisor import Supervisor, Timeouts
from game.storage import logs
from tests.driver import Driver
from tests.real_window import desktop, eventually, needs_x

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def is_alive(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def started_child(screen, supervisor, other_than=None):
    """The program's process, once it shows the invitation."""
    background = Driver().app.theme["background"]
    child = eventually(lambda: [pid for pid in children(supervisor.pid) if pid != other_than])[0]
    eventually(lambda: screen.colour_at((5, 715)) == background)
    return child


@needs_x
def test_a_killed_and_a_frozen_exhibit_come_back_and_sigterm_ends_it(tmp_path, data_folder):
    with desktop(tmp_path) as screen, screen.running("exhibit") as supervisor:
        first = started_child(screen, supervisor)
        os.kill(first, signal.SIGKILL)
        eventually(lambda: not is_alive(first))
        second = started_child(screen, supervisor, first)
        eventually(screen.moving())
        os.kill(second, signal.SIGSTOP)
        third = started_child(screen, supervisor, second)
        assert not is_alive(second)
        supervisor.terminate()
        assert supervisor.wait(20) == 0
        assert not is_alive(third)
    assert "stopped drawing" in (data_folder / "logs" / "supervisor.log").read_text()


@needs_x
@pytest.mark.parametrize("frozen", [False, True])
def test_killing_the_supervisor_leaves_no_orphan(tmp_path, frozen):
    with desktop(tmp_path) as screen, screen.running("exhibit") as supervisor:
        child = started_child(screen, supervisor)
        if frozen:
            os.kill(child, signal.SIGSTOP)
        supervisor.kill()
        eventually(lambda: not is_alive(child))


@needs_x
def test_ctrl_q_ends_it_without_a_sound_card_or_a_home(tmp_path, data_folder):
    data_folder.write_text("a file where the folder should be")
    with desktop(tmp_path) as screen:
        screen.environment["SDL_AUDIODRIVER"] = "none"
        with screen.running("exhibit") as supervisor:
            child = started_child(screen, supervisor)
            window = screen.xdotool("search", "--class", "neuron-park").split()[0]
            screen.xdotool("windowfocus", "--sync", window, "key", "space", "F11", "Escape", "sleep", 0.5)
            assert children(supervisor.pid) == [child]
            screen.xdotool("key", "ctrl+q")
            assert supervisor.wait(20) == 0


def test_a_mistake_in_the_config_ends_it_with_one_line(tmp_path):
    (tmp_path / "museum.toml").write_text("idle_secs = 3")
    command = [sys.executable, "-m", "game", "exhibit", str(tmp_path / "museum.toml")]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "idle_seconds" in result.stderr


def test_it_backs_off_while_the_program_keeps_failing(caplog):
    supervisor = Supervisor(
        [sys.executable, "-S", "-c", "1/0"], Timeouts(first_pause=0.01, longest_pause=0.05)
    )
    thread = threading.Thread(target=supervisor.run)
    thread.start()
    eventually(lambda: len(caplog.records) >= 5)
    supervisor.stop()
    thread.join()
    assert [record.args[1] for record in caplog.records[:5]] == [0.01, 0.02, 0.04, 0.05, 0.05]


def test_logs_rotate(data_folder):
    script = "from game.storage.logs import *\nstart_logging('a')\nfor _ in range(4000): log.info('x' * 1000)"
    subprocess.run([sys.executable, "-c", script], check=True)
    sizes = [path.stat().st_size for path in (data_folder / "logs").iterdir()]
    assert len(sizes) == logs.OLDER_LOGS + 1
    assert max(sizes) <= logs.LARGEST_LOG
