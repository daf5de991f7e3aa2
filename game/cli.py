"""The `neuron-park` command."""

import argparse
import os
import re
import secrets
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from game.errors import UserError
from game.language import N_, _
from game.options import seed

if TYPE_CHECKING:
    from game.app import App

# Commands that need no window: name → (module with `arguments(parser)` and `run(options)`, summary).
COMMANDS = {
    "practice": ("game.dino.practice_command", N_("train a dino")),
    "exam": ("game.dino.exam_command", N_("test a saved dino on fresh courses")),
    "train": ("game.lab.train_command", N_("train a network on a table")),
    "predict": ("game.lab.predict_command", N_("print a saved experiment's answers for a table")),
    "exhibit": ("game.exhibit.command", N_("run unattended on a museum's touch screen")),
    "visits": ("game.exhibit.visits_command", N_("print an exhibit's visits per day and room")),
    "check": ("game.check.command", N_("validate level files")),
}

_SIZES = ((640, 400), (7680, 4320))
_LONGEST_SCREENSHOT = 3600


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(message)


def prepare_environment() -> None:
    """Settings that numpy and SDL read once, on import."""
    # The matrices are small: more BLAS threads only spin, and burn a core doing it.
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "neuron-park")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    if sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        # X11 can show pixels straight from shared memory. Going through OpenGL is slow without a GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _size(text: str) -> tuple[int, int]:
    (least_w, least_h), (most_w, most_h) = _SIZES
    match = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", text)
    if not match or not (least_w <= int(match[1]) <= most_w and least_h <= int(match[2]) <= most_h):
        message = _("“{text}” is not a size from {least} to {most}")
        raise argparse.ArgumentTypeError(
            message.format(text=text, least=f"{least_w}x{least_h}", most=f"{most_w}x{most_h}")
        )
    return int(match[1]), int(match[2])


def _window_parser() -> argparse.ArgumentParser:
    commands = "".join(f"\n  {name:<10} {_(summary)}" for name, (_module, summary) in COMMANDS.items())
    parser = _Parser(
        prog="neuron-park",
        description=_("Watch, steer and understand a neural network as it learns."),
        epilog=_("commands without a window (each has its own --help):") + commands if commands else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("room", nargs="?", metavar="ROOM", type=str.casefold, help=_("the room to open, such as playground"))
    add("preset", nargs="?", metavar="PRESET_OR_FILE", help=_("what to open there, such as spiral"))
    add("--size", type=_size, metavar="WxH", help=_("the window's size (default: 1280x720)"))
    add("--fullscreen", action="store_true", help=_("fill the screen; F11 switches"))
    add("--seed", type=seed, metavar="N", help=_("make everything random repeatable"))
    add("--screenshot", type=Path, metavar="FILE.png", help=_("save a picture and exit; needs no display"))
    add("--after", type=float, metavar="SECONDS", help=_("how long the room runs before the picture"))
    return parser


def _open_window(arguments: Sequence[str]) -> None:
    options = _window_parser().parse_intermixed_args(arguments)
    if options.after is not None and not options.screenshot:
        raise UserError(_("--after goes with --screenshot FILE.png."))
    if not 0 <= (options.after or 0) <= _LONGEST_SCREENSHOT:
        raise UserError(_("--after takes 0 to {most} seconds.").format(most=_LONGEST_SCREENSHOT))
    if options.screenshot and options.screenshot.suffix.lower() != ".png":
        raise UserError(_("--screenshot needs a file name that ends in .png."))

    from game import window
    from game.bar import HOME
    from game.rooms import DOORS
    from game.ui.geometry import DESIGN_SIZE

    names = [HOME, *(door.name for door in DOORS)]
    if options.room not in (None, *names):
        message = _("There is no room “{name}”. Choose from: {names}.")
        raise UserError(message.format(name=options.room, names=", ".join(names)))

    def enter(app: "App") -> None:
        app.go(options.room or HOME)
        if options.preset:
            app.room.open(options.preset)

    chosen_seed = secrets.randbits(32) if options.seed is None else options.seed
    if options.screenshot:
        window.screenshot(
            options.screenshot, options.size or DESIGN_SIZE, chosen_seed, options.after or 0, enter
        )
    else:
        opened = window.Window(options.size, options.fullscreen, chosen_seed)
        enter(opened.app)
        opened.run()


def _run_command(name: str, arguments: Sequence[str]) -> int:
    module, summary = COMMANDS[name]
    command = import_module(module)
    parser = _Parser(prog=f"neuron-park {name}", description=_(summary))
    command.arguments(parser)
    return command.run(parser.parse_args(arguments)) or 0


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    prepare_environment()
    try:
        if arguments and arguments[0] in COMMANDS:
            return _run_command(arguments[0], arguments[1:])
        _open_window(arguments)
    except UserError as error:
        print("neuron-park:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
