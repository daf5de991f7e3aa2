"""Kinds of command-line value that several commands take."""

import re
import secrets
from argparse import ArgumentParser, ArgumentTypeError

from game.language import _, languages

_SIZES = ((640, 400), (7680, 4320))


def seed(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 18):
        raise ArgumentTypeError(_("“{text}” is not a whole number of at most 18 digits").format(text=text))
    return int(text)


def _size(text: str) -> tuple[int, int]:
    (least_w, least_h), (most_w, most_h) = _SIZES
    match = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", text)
    if not match or not (least_w <= int(match[1]) <= most_w and least_h <= int(match[2]) <= most_h):
        message = _("“{text}” is not a size from {least} to {most}")
        raise ArgumentTypeError(
            message.format(text=text, least=f"{least_w}x{least_h}", most=f"{most_w}x{most_h}")
        )
    return int(match[1]), int(match[2])


def add_window_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", type=_size, metavar="WxH", help=_("the window's size, such as 1280x720"))
    add(
        "--seed",
        type=seed,
        default=secrets.randbits(32),
        metavar="N",
        help=_("make everything random repeatable"),
    )
    add(
        "--lang", type=str.casefold, choices=list(languages()), help=_("the language (default: the system's)")
    )
