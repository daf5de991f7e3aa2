"""What a room's model says is happening."""

from typing import Literal, NamedTuple

Mood = Literal["plain", "good", "trouble"]


class Report(NamedTuple):
    """One or two plain sentences. An `urgent` report replaces the one on show at once."""

    kind: str
    words: str
    mood: Mood = "plain"
    urgent: bool = False
