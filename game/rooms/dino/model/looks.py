"""What makes a dino its owner's: a name, a colour and something to wear."""

import os
from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from game.errors import UserError
from game.storage.folders import data_folder
from game.storage.saves import LONGEST_NAME, SaveKind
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


_KIND = SaveKind("dino-look", Look, largest=1_000_000)


def generated_name(rng: np.random.Generator) -> str:
    """For exhibits, where nothing that a visitor types may be shown to the next."""
    return f"{_NAMES[rng.integers(len(_NAMES))]} {rng.integers(10, 100)}"


def remembered_look(warn: Callable[[str], object]) -> Look:
    path = data_folder() / "dino-look.json"
    try:
        return _KIND.read(path) if os.path.exists(path) else Look()  # noqa: PTH110
    except UserError as error:
        warn(str(error))
        return Look()


def remember_look(look: Look) -> None:
    _KIND.write(data_folder() / "dino-look.json", look)
