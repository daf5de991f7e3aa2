"""What a brain can do for the first time."""

from typing import Literal

from game.rooms.dino.model.actions import DUCKING, HIGH_JUMP, RUNNING
from game.rooms.dino.model.obstacles import KINDS, Obstacle
from game.text.language import N_

First = Literal["jump", "hold", "duck", "stay", "crevasse", "snowball", "fruit"]
FIRSTS: dict[First, str] = {
    "jump": N_("It jumped over!"),
    "hold": N_("A high jump!"),
    "duck": N_("It ducked!"),
    "stay": N_("It ran under!"),
    "crevasse": N_("Across the crevasse!"),
    "snowball": N_("Over the rolling ball!"),
    "fruit": N_("It caught a fruit!"),
}


def first_shown(obstacle: Obstacle, caught: bool, ducked: bool) -> First | None:
    """What getting past this obstacle shows."""
    kind = KINDS[obstacle.kind]
    if kind.has_safe_fruit:
        return "fruit" if caught else None
    if obstacle.is_crevasse or kind.rolls:
        return "snowball" if kind.rolls else "crevasse"
    if kind.need == RUNNING:
        return None if ducked else "stay"
    return "duck" if kind.need == DUCKING else "hold" if kind.need == HIGH_JUMP else "jump"
