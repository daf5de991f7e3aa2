from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """Something the user can put right. The message is one finished line that names the cause."""


@contextmanager
def naming(file: object) -> Iterator[None]:
    """What the system refuses becomes a `UserError` with the file's name and the cause."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{file}: {error.strerror}") from error
