"""Command-line options that several commands take."""

import re
import secrets
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from game.common.model.settings import Choice, Setting
from game.errors import UserError
from game.text.language import _, languages

_SIZES = ((640, 400), (7680, 4320))


def seed(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 18):
        raise ArgumentTypeError(_("“{text}” is not a whole number of at most 18 digits").format(text=text))
    return int(text)


def _size(text: str) -> tuple[int, int]:
    (least_w, least_h), (most_w, most_h) = _SIZES
    match = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", text)
    short, long = sorted(map(int, match.groups())) if match else (0, 0)
    if not (match and least_w <= long <= most_w and least_h <= short <= most_h):
        message = _("“{text}” is not a size from {least} to {most}")
        raise ArgumentTypeError(
            message.format(text=text, least=f"{least_w}x{least_h}", most=f"{most_w}x{most_h}")
        )
    return int(match[1]), int(match[2])


def add_window_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", type=_size, metavar="WxH", help=_("the window's size, such as 1280x720"))
    add_seed(parser, secrets.randbits(32))
    add_language(parser)


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang", type=str.casefold, choices=list(languages()), help=_("the language (default: the system's)")
    )


def add_seed(parser: ArgumentParser, default: int | None = None) -> None:
    parser.add_argument(
        "--seed", type=seed, default=default, metavar="N", help=_("make everything random repeatable")
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))


def add_save(parser: ArgumentParser, help: str) -> None:
    parser.add_argument("--save", type=Path, metavar="FILE", help=help)
    parser.add_argument("--overwrite", action="store_true", help=_("let --save replace a file"))


def add_setting(parser: ArgumentParser, setting: Setting, flag: str = "") -> None:
    """An option that is None unless it is given."""

    def read(text: str) -> object:
        try:
            return setting.from_text(text)
        except UserError as error:
            raise ArgumentTypeError(str(error)) from error

    how: dict[str, Any] = {"type": read, "metavar": "|".join(["N", *getattr(setting, "words", ())])}
    help = _(setting.help)
    if isinstance(setting, Choice):
        how = {"type": str.casefold, "choices": list(setting.options)}
        help = " ".join(f"{value}: {_(words)}" for value, (_label, words) in setting.options.items())
    flag = flag or f"--{setting.name.replace('_', '-')}"
    parser.add_argument(flag, dest=setting.name, help=help.replace("%", "%%"), **how)
