"""The buttons that several of the dino's screens have."""

from typing import NamedTuple

from game.common.view.play import Tile
from game.rooms.dino.model.trainer import DinoTrainer
from game.text.language import N_, _
from game.ui.controls import Action, Button, RunButton
from game.ui.screen import Host


class Destination(NamedTuple):
    """To another screen or game."""

    name: str
    icon: str
    label: str
    help: str

    def button(self, action: Action, selected: bool = False, size: float = 15) -> Button:
        return Button(
            self.name, _(self.label), action, _(self.help), icon=self.icon, selected=selected, size=size
        )

    def tile(self, host: Host, action: Action, selected: bool = False) -> Tile:
        return Tile(host, self.name, self.icon, _(self.label), action, _(self.help), selected=selected)


RACE = Destination("race", "flag", N_("Race it"), N_("You against the brain, on the same course."))
PLAY = Destination(
    "play", "star", N_("Just play"), N_("Run by yourself, from level 1 upward, for a best score.")
)
BUILD = Destination(
    "build", "brush", N_("Build a course"), N_("Drag obstacles onto a course, to stump your dino.")
)
TRAIN_ON_IT = Destination("train_on_it", "dots", N_("Train on it"), N_("Trains your dino on this course."))
MAP = Destination("journey", "map", N_("Map"), N_("Shows the map of all missions."))


def run_button(host: Host, model: DinoTrainer, size: float, label: str = "") -> RunButton:
    def toggle() -> None:
        model.toggle()
        host.ignore_double_tap()

    labels = label or (_("Run") if model.activity.player_steers else _("Train")), _("Pause")
    help = _("Starts and pauses the dino (P).")
    return RunButton(
        "train", labels, lambda: model.running and not model.activity.waiting, toggle, help, size
    )
