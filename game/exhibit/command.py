"""`neuron-park exhibit`: a supervisor, and under it the same command again as the program itself."""

import signal
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from game.common.options import add_window_options
from game.errors import UserError
from game.exhibit.supervisor import CANNOT_START, Heartbeat, Supervisor, Timeouts
from game.storage.folders import data_folder
from game.storage.logs import start_logging
from game.streams import has_console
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
    # In the built app, the executable is this program and not Python.
    command = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "game"]
    command += ["exhibit", "--supervised", f"--seed={options.seed}"]
    command += [f"--size={options.size[0]}x{options.size[1]}"] if options.size else []
    command += [f"--lang={options.lang}"] if options.lang else []
    command += [str(options.config.absolute())] if options.config else []
    supervisor = Supervisor(command, Timeouts())
    for request in (signal.SIGTERM, signal.SIGINT):
        signal.signal(request, supervisor.stop)
    status = supervisor.run()
    if status == CANNOT_START and not has_console():
        message = _("The exhibit could not start. The cause is in {file}.")
        raise UserError(message.format(file=data_folder() / "logs" / "exhibit.log"))
    return status
