"""The `neuron-park` command. It imports numpy and pygame only once their environment is prepared."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from game.errors import UserError
from game.streams import has_console, prepare_streams
from game.text.language import N_, _, system_language, use_language, wanted_languages

# Command name → (module with `arguments(parser)` and `run(options)`, summary).
COMMANDS = {
    "practice": ("game.rooms.dino.commands.practice", N_("train a dino")),
    "exam": ("game.rooms.dino.commands.exam", N_("test a saved dino on fresh courses")),
    "tournament": ("game.rooms.dino.commands.tournament", N_("rank all the dinos in a folder")),
    "train": ("game.rooms.lab.commands.train", N_("train a network on a table, or on a folder of drawings")),
    "predict": (
        "game.rooms.lab.commands.predict",
        N_("print a saved network's answers for a table, or for a folder of drawings"),
    ),
    "worksheets": ("game.rooms.lessons.commands.worksheets", N_("write worksheets and answer keys to print")),
    "class": ("game.shell.class_command", N_("print a folder of pupils' progress as a table")),
    "exhibit": ("game.exhibit.command", N_("run unattended on a museum's touch screen")),
    "visits": ("game.exhibit.visits", N_("print an exhibit's visits per day and room")),
    "check": ("game.check.command", N_("validate level files")),
}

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
    # Sizes then count in scaled points, as on macOS, and drawing still has every pixel.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    if sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        # X11 can show pixels straight from shared memory. Going through OpenGL is slow without a GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _adopt_display_language() -> None:
    """Windows, and macOS outside a terminal, name the user's languages in no variable."""
    if sys.platform != "linux" and not wanted_languages():
        import pygame

        os.environ["LANGUAGE"] = ":".join(found["language"] for found in pygame.system.get_pref_locales())


def _report(error: UserError) -> None:
    print("neuron-park:", *str(error).splitlines(), file=sys.stderr)
    if not has_console():
        import pygame

        pygame.display.message_box("Neuron Park", str(error), "error")


def _window_parser() -> argparse.ArgumentParser:
    from game.common.options import add_window_options

    commands = "".join(f"\n  {name:<10} {_(summary)}" for name, (_module, summary) in COMMANDS.items())
    parser = _Parser(
        prog="neuron-park",
        description=_("Watch, steer and understand a neural network as it learns."),
        epilog=_("other commands (each has its own --help):") + commands if commands else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("room", nargs="?", metavar="ROOM", help=_("the room to open, such as playground, or a saved file"))
    add("preset", nargs="?", metavar="PRESET_OR_FILE", help=_("what to open there, such as spiral"))
    add_window_options(parser)
    add("--inside", action="store_true", help=_("open on the full controls, as after Look inside"))
    add("--fullscreen", action="store_true", help=_("fill the screen; F11 switches"))
    add("--config", type=Path, metavar="FILE.toml", help=_("an exhibit's settings, in an ordinary window"))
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

    from game.shell.launch import launch

    launch(options)


def _run_command(name: str, arguments: Sequence[str]) -> int:
    module, summary = COMMANDS[name]
    if name in ("train", "predict"):
        from game.rooms.doodles.commands.routing import is_about_drawings

        module = f"game.rooms.doodles.commands.{name}" if is_about_drawings(name, arguments) else module
    command = import_module(module)
    parser = _Parser(prog=f"neuron-park {name}", description=_(summary))
    command.arguments(parser)
    return command.run(parser.parse_args(arguments)) or 0


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    prepare_environment()
    prepare_streams()
    _adopt_display_language()
    use_language(system_language())
    try:
        if arguments and arguments[0] in COMMANDS:
            return _run_command(arguments[0], arguments[1:])
        _open_window(arguments)
    except UserError as error:
        _report(error)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
