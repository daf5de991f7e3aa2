"""`neuron-park exhibit`: a supervisor, and under it the same command again as the program itself."""

import signal
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from game.common.options import add_window_options
from game.exhibit.supervisor import Heartbeat, Supervisor, Timeouts
from game.storage.logs import start_logging
from game.text.language import _


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "config", nargs="?", type=Path, metavar="CONFIG.toml", help=_("the exhibit's settings")
    )
    add_window_options(parser)
    parser.add_argument("--supervised", action="store_true", help=SUPPRESS)


def run(options: Namespace) -> int:
    if options.supervised:
        heartbeat = Heartbeat()
        from game.exhibit.window import show_exhibit

        start_logging("exhibit")
        return show_exhibit(options, heartbeat)
    start_logging("supervisor")
    command = [sys.executable, "-P", "-m", "game", "exhibit", "--supervised", f"--seed={options.seed}"]
    command += [f"--size={options.size[0]}x{options.size[1]}"] if options.size else []
    command += [f"--lang={options.lang}"] if options.lang else []
    command += [str(options.config.absolute())] if options.config else []
    supervisor = Supervisor(command, Timeouts())
    for request in (signal.SIGTERM, signal.SIGINT):
        signal.signal(request, supervisor.stop)
    return supervisor.run()
