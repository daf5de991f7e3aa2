"""What makes a dino its owner's: a name, a colour and something to wear."""

from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from game.storage.saves import LONGEST_NAME
from game.text.language import N_

Colour = Literal["gold", "green", "blue", "pink", "purple", "red"]
Wear = Literal["nothing", "cap", "glasses", "bow", "helmet", "crown"]

COLOURS: dict[Colour, str] = {
    "gold": N_("Gold"),
    "green": N_("Green"),
    "blue": N_("Blue"),
    "pink": N_("Pink"),
    "purple": N_("Purple"),
    "red": N_("Red"),
}
# Each with the stars that unlock it.
WEAR: dict[Wear, tuple[str, int]] = {
    "nothing": (N_("Nothing"), 0),
    "cap": (N_("Cap"), 3),
    "bow": (N_("Bow"), 9),
    "glasses": (N_("Shades"), 15),
    "helmet": (N_("Helmet"), 36),
    "crown": (N_("Crown"), 60),
}
_NAMES = (
    "Rex",
    "Zippy",
    "Mango",
    "Kiwi",
    "Comet",
    "Tango",
    "Pixel",
    "Turbo",
    "Nova",
    "Bongo",
    "Pogo",
    "Yoyo",
)


class Look(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=r"^[^\x00-\x1f]*$")] = "Rex"
    colour: Colour = "gold"
    wear: Wear = "nothing"


def generated_name(rng: np.random.Generator) -> str:
    """For exhibits, where nothing that a visitor types may be shown to the next."""
    return f"{_NAMES[rng.integers(len(_NAMES))]} {rng.integers(10, 100)}"
