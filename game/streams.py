"""Standard output and error that can always be written to: with no console, or into a closed pipe."""

import errno
import io
import os
import sys
from typing import Any, TextIO


class _Redirected(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # A reader such as `head` may stop early, and the work goes on. Windows calls that EINVAL.
            if error.errno not in (errno.EPIPE, errno.EINVAL):
                raise
            return len(data)


def has_console() -> bool:
    """False for a program that Windows started by a double click."""
    return sys.__stderr__ is not None


def prepare_streams() -> None:
    if sys.stdout is sys.__stdout__:
        sys.stdout = _writable(sys.stdout)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _writable(sys.stderr)


def _writable(stream: TextIO | None) -> TextIO:
    if stream and stream.isatty():
        if isinstance(stream, io.TextIOWrapper):
            # A terminal in an ASCII locale lacks letters that users' files may hold.
            stream.reconfigure(errors="backslashreplace")
        return stream
    raw = _Redirected(stream.fileno(), "w", closefd=False) if stream else io.FileIO(os.devnull, "w")
    return io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", "backslashreplace", line_buffering=True)


def printable(line: str) -> str:
    """A file's words must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
