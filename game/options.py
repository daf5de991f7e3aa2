"""Kinds of command-line value that several commands take."""

from argparse import ArgumentTypeError

from game.language import _


def seed(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 18):
        raise ArgumentTypeError(_("“{text}” is not a whole number of at most 18 digits").format(text=text))
    return int(text)
