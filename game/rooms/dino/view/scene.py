"""The room's big picture. All of it is the jump button."""

from collections.abc import Hashable

import pygame

from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.art import notes, scoreboard
from game.rooms.dino.view.art.camera import Camera
from game.rooms.dino.view.art.scenery import Scenery
from game.text.language import _, has_keys
from game.ui.painter import Painter
from game.ui.widget import ENTER, Pointer, Widget, pressed

# Above this tempo, rulers and verdicts would only flicker.
_LEGIBLE = 4


class Scene(Widget):
    """With `arcade`, the player has a real button before them, and the hints speak of that."""

    interactive = takes_many_pointers = True
    explains_on_hover = False

    def __init__(self, model: DinoTrainer) -> None:
        super().__init__(
            name="scene",
            help=lambda: (
                _(
                    "Tap here, or press Space, Up or a gamepad button, to jump. Hold for a high jump. "
                    "While the dino trains by itself, a tap starts a race against it."
                )
                if has_keys()
                else _("Tap to jump, and hold to jump high.")
            ),
        )
        self._model, self._scenery = model, Scenery()
        self.arcade = False
        self.keys_down: set[int] = set()
        self._pointers: set[int] = set()

    def look(self) -> Hashable:
        model, activity = self._model, self._model.activity
        moment = activity.courses, activity.clock, model.job.between_steps

        return activity, moment, model.running, model.pace, model.settings, self.arcade

    def draw(self, paint: Painter) -> None:
        model, activity = self._model, self._model.activity
        camera = Camera(paint, self.box, activity, model.job.between_steps)
        feet = self._scenery.draw(camera, activity)
        if not model.game and (model.pace <= _LEGIBLE or not model.running):
            if model.settings.practice:
                notes.draw_take_off(camera, activity)
            if not activity.player_steers:
                notes.draw_senses(camera, activity, feet, named=not model.running or model.pace < 1)
            notes.draw_marks(camera, activity)
        scoreboard.draw_scores(camera, activity)
        if isinstance(activity, Evolution):
            scoreboard.draw_parents(camera, activity)
        scoreboard.draw_announcement(camera, model, self.arcade)

        paint.round_off(self.box, "background", 14)

    def press(self, pointer: Pointer) -> None:
        self._pointers.add(pointer.id)
        self._model.press(("pointer", pointer.id))

    def release(self, pointer: Pointer) -> None:
        self._pointers.discard(pointer.id)
        self._model.button.release(("pointer", pointer.id))

    def cancel(self) -> None:
        while self._pointers:
            self._model.button.release(("pointer", self._pointers.pop()))

    def press_key(self, key: int) -> None:
        # A held key repeats, and must not jump again.
        if key not in self.keys_down:
            self.keys_down.add(key)
            self._model.press(key)

    def release_key(self, key: int) -> None:
        self.keys_down.discard(key)
        self._model.button.release(key)

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, *ENTER):
            self.press_key(event.key)
            return True
        return False
