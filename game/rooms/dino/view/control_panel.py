"""The controls: a first page for everyone, and the rest behind "More"."""

import math
from functools import partial

from game.common.model.settings import Amount, by_name
from game.common.view.controls import choice, layers_button, slider, switch
from game.rooms.dino.model.imitation import Imitation
from game.rooms.dino.model.settings import LAYERS
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.buttons import PLAY, RACE, run_button
from game.rooms.dino.view.files import DinoFiles
from game.rooms.dino.view.worlds import world_button
from game.text.language import N_, _
from game.text.numbers import percent
from game.ui.controls import SLIDER, Button
from game.ui.geometry import FINGER
from game.ui.layout import Column, Node, Pages, Row
from game.ui.screen import Host
from game.ui.sound import Speaker
from game.ui.widget import Label, card

_VOLUME = Amount("volume", N_("Volume"), N_("How loud the sounds are."), (), percent)


class ControlPanel:
    def __init__(self, host: Host, model: DinoTrainer, files: DinoFiles, speaker: Speaker) -> None:
        self._host, self._model, self._files, self._speaker = host, model, files, speaker
        self.more = False
        stops = [round(tenth / 10 * speaker.loudest, 9) for tenth in range(11)]
        self.settings = model.controls() | by_name(
            LAYERS.bound(lambda: model.settings.hidden, files.set_layers),
            _VOLUME.bound(lambda: speaker.volume, self._set_volume, stops=stops),
        )

    def _set_volume(self, volume: float) -> None:
        self._speaker.volume, self._speaker.muted = volume, False
        self._speaker.play("point")

    def _slider(self, name: str) -> Node:
        return slider(self.settings[name]).inset(4, 0)

    def layout(self) -> Node:
        model = self._model
        run = run_button(self._host, model, 22, _("Run") if model.settings.method == "imitation" else "")
        label, icon = (_("Back"), "left") if self.more else (_("More"), "knobs")
        help = _("Switches between the main controls and the brain, practice, sound and saving.")
        more = Button("more", label, partial(setattr, self, "more", not self.more), help, icon=icon)
        pages = Pages("more" if self.more else "first", {"first": self._first_page, "more": self._more_page})
        world = world_button(self._host, model)
        return card(Column(pages, Row(run.share(1.5), world, more.share(0.85), gap=6).tall(56)))

    def _first_page(self) -> Node:
        methods = {
            "evolution": lambda: Row(self._slider("dinos"), self._slider("mutation")),
            "reward": lambda: Row(self._slider("rate"), self._slider("curiosity")),
            "imitation": lambda: Row(self._slider("rate"), self._take_over()),
        }
        return Column(
            choice(self.settings["method"], gap=6, size=15),
            Pages(self._model.settings.method, methods),
            Row(self._slider("tempo"), self._slider("level")),
            self._games().tall(FINGER),
        )

    def _take_over(self) -> Node:
        model = self._model

        def is_alone() -> bool:
            return isinstance(model.method, Imitation) and model.method.taken_over

        return Button(
            "take_over",
            lambda: _("I steer again") if is_alone() else _("AI takes over"),
            lambda: model.take_over(not is_alone()),
            _("Freezes the student’s brain and lets it run alone. It learns only while you steer."),
            selected=is_alone,
        ).at_most(math.inf, SLIDER)

    def _games(self) -> Node:
        race, play = RACE.button(self._model.race), PLAY.button(self._model.play)
        help = _("Starts again with a newborn brain that knows nothing.")
        return Row(
            race,
            play,
            Button("new_dino", _("New dino"), self._files.ask_for_newborn, help, icon="dice"),
            gap=6,
        )

    def _more_page(self) -> Node:
        settings, files = self.settings, self._files
        layers = Row(
            Label(settings["layers"].title, ink="quiet").inset(4, 0),
            layers_button(self._host, settings["layers"], ", "),
        )
        note = Label(_("The same cactus, again and again."), 13, "quiet", wrap=True).inset(4, 6)
        practice = Row(
            switch(settings["practice"]),
            self._slider("practice_height") if settings["practice"].get() else note,
        )
        help = _("Saves this dino under a name: its brain, method and settings.")
        save = Button("files.save", _("Save"), partial(files.save_now, True), help, icon="save")
        help = _("Saves the method and settings without the brain, so that someone else can train it.")
        only_settings = Button(
            "files.save_settings", _("Save settings"), partial(files.save_now, False), help
        )
        load = Button("files.open", _("Open"), files.choose, _("Opens a saved dino."), icon="open")
        return Column(
            layers.tall(FINGER),
            practice.tall(SLIDER),
            self._slider("volume") if self._speaker.loudest else None,
            Row(save, only_settings.share(1.35), load, gap=6).tall(FINGER),
            gap=40 / 3,
        )
