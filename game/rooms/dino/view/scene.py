"""The room's big picture. All of it is the jump button, but for a few pads."""

from collections.abc import Hashable, Iterator

import pygame

from game.rooms.dino.model.actions import DUCK
from game.rooms.dino.model.race import Race
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.art import figures, notes, palette, scoreboard
from game.rooms.dino.view.art.camera import SOIL, Camera, moment_shown
from game.rooms.dino.view.art.scenery import draw_scenery
from game.text.language import _, has_keys
from game.ui.geometry import Box
from game.ui.layout import Node, Overlay
from game.ui.painter import Painter
from game.ui.widget import ENTER, Live, Pointer, Widget, pressed

# Above this tempo, rulers and feedback would only flicker.
_LEGIBLE = 4
# A key or button that is held for this many steps during training calls for a race.
_HOLD_TO_RACE = 48
_DUCK_BUTTON = 1
# In a narrow picture the pads would hide the dinos, so there they lie on deeper soil.
_NARROW, _SOIL_FOR_PADS = 800, 136


class _TouchArea(Widget):
    """It answers as a finger comes down, and knows each finger."""

    interactive = takes_many_pointers = True
    explains_on_hover = False

    def __init__(self, model: DinoTrainer, name: str, help: Live[str]) -> None:
        super().__init__(name, help)
        self._model = model
        self._pointers: set[int] = set()

    def _act(self, holder: object) -> None:
        raise NotImplementedError

    def press(self, pointer: Pointer) -> None:
        self._pointers.add(pointer.id)
        self._act(("pointer", pointer.id))

    def release(self, pointer: Pointer) -> None:
        self._pointers.discard(pointer.id)
        self._model.release(("pointer", pointer.id))

    def cancel(self) -> None:
        while self._pointers:
            self._model.release(("pointer", self._pointers.pop()))


class _ActionPad(_TouchArea):
    """For ducking, and for a `second` person."""

    takes_focus_on_press = False

    def __init__(self, model: DinoTrainer, ducks: bool, second: bool = False) -> None:
        name = ("duck" if ducks else "jump") + (".second" if second else "")
        super().__init__(model, name, self._explain)
        self._ducks, self._second = ducks, second

    def _explain(self) -> str:
        if self._second:
            return _("For the second person, who also has W and S, or a second gamepad.")
        return _("Ducks. So do the Down key and a gamepad’s second button.")

    def _act(self, holder: object) -> None:
        _push(self._model, holder, self._ducks, self._second)

    def look(self) -> Hashable:
        return bool(self._pointers)

    def draw(self, paint: Painter) -> None:
        is_light = bool(self._pointers) != self._second
        face, ink = (palette.LIGHT, palette.DARK) if is_light else (palette.DARK, palette.LIGHT)
        paint.rounded(self.box, face, 18)
        paint.rounded(self.box, palette.LIGHT, 18, stroke=2)
        words, arrow = self.box.inset(8).cut_bottom(24)
        paint.icon("down" if self._ducks else "up", arrow.centre, ink, 36)
        paint.text(_("Duck") if self._ducks else _("Jump"), words, 18, ink, True, "centre")


def _push(model: DinoTrainer, holder: object, ducks: bool, second: bool) -> None:
    if ducks:
        (model.second_button if second else model.button).duck(holder)
    else:
        model.press(holder, second)


def _help() -> str:
    if not has_keys():
        return _("Tap to jump, and hold to jump high.")
    return _(
        "Tap here, or press Space, Up or a gamepad button, to jump. Hold for a high jump. "
        "While the dino trains by itself, holding Space starts a race against it."
    )


class Scene(_TouchArea):
    """With `arcade`, the player has a real button before them, and the hints speak of that."""

    covered = 0

    def __init__(self, model: DinoTrainer) -> None:
        super().__init__(model, "scene", _help)
        self._pads = _ActionPad(model, True), _ActionPad(model, False, True), _ActionPad(model, True, True)
        # The gamepad that was pressed first is the first person's.
        self._first_gamepad: int | None = None
        self.arcade = False
        self._keys_down: set[object] = set()
        # The key that may call for a race, and for how many steps it has been down.
        self._held_key: object = None
        self._held_steps = 0
        self._prepared: Hashable = None
        self._preparing: Iterator[object] = iter(())

    def _act(self, holder: object) -> None:
        self._model.press(holder)

    @property
    def can_duck(self) -> bool:
        activity = self._model.activity
        return activity.player_steers and activity.dino.world.outputs > DUCK

    @property
    def _has_second(self) -> bool:
        game = self._model.game
        return isinstance(game, Race) and game.racers[1].is_person

    def pads(self) -> Node:
        duck, second_jump, second_duck = self._pads
        return Overlay(
            duck.fitted(lambda box: Box(box.x + 12, box.bottom - 100, 104, 88)) if self.can_duck else None,
            second_jump.fitted(lambda box: Box(box.right - 116, box.bottom - 100, 104, 88))
            if self._has_second
            else None,
            second_duck.fitted(lambda box: Box(box.right - 228, box.bottom - 100, 104, 88))
            if self._has_second and self.can_duck
            else None,
        )

    def tick(self) -> None:
        if not self._model.running:
            next(self._preparing, None)
        self._held_steps = (
            self._held_steps + 1 if self._held_key in self._keys_down and self._model.can_start_race else 0
        )
        if self._held_steps == _HOLD_TO_RACE:
            self._model.race()

    def look(self) -> Hashable:
        model, activity = self._model, self._model.activity
        moment = activity.courses, moment_shown(activity, model.job.between_steps), self._held_steps
        return activity, moment, model.running, model.pace, model.settings, model.dino.look, self.arcade

    def draw(self, paint: Painter) -> None:
        model, activity = self._model, self._model.activity
        has_pads = self.can_duck or self._has_second
        soil = _SOIL_FOR_PADS if has_pads and self.box.w < _NARROW else SOIL
        camera = Camera(paint, self.box, activity, model.job.between_steps, self.covered, soil)
        if self._prepared != (wanted := (camera.paint.scale, camera.look, activity.course.world)):
            self._prepared, self._preparing = wanted, figures.prepare(camera)
        feet = draw_scenery(camera, activity)
        if not model.game and (model.pace <= _LEGIBLE or not model.running):
            if activity.shows_take_off:
                notes.draw_take_off(camera, activity)
            if not activity.player_steers:
                notes.draw_senses(camera, activity, feet, named=not model.running or model.pace < 1)
            notes.draw_marks(camera, activity)
        notes.draw_first(camera, activity, feet, model.pace)
        self._draw_words(paint)
        paint.round_off(self.box, "background", 14)

    def _draw_words(self, paint: Painter) -> None:
        scoreboard.draw_scores(paint, self.box, self._model.activity)
        scoreboard.draw_announcement(
            paint, self.box, self._model, self.arcade, self._held_steps / _HOLD_TO_RACE
        )

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, *ENTER):
            self._key_down(event.key)
            return True
        return False

    def steer(self, event: pygame.Event) -> bool:
        """The keys and buttons that reach the dino wherever the focus is. Otherwise arrows move the focus."""
        if event.type == pygame.JOYBUTTONDOWN:
            self._first_gamepad = event.instance_id if self._first_gamepad is None else self._first_gamepad
            second = self._has_second and event.instance_id != self._first_gamepad
            self._key_down(
                (event.instance_id, event.button), event.button == _DUCK_BUTTON and self.can_duck, second
            )
        elif event.type == pygame.JOYBUTTONUP:
            self._key_up((event.instance_id, event.button))
        elif event.type == pygame.KEYUP and event.key in self._keys_down:
            self._key_up(event.key)
        elif pressed(event, pygame.K_SPACE) or (
            pressed(event, pygame.K_UP) and self._model.activity.player_steers
        ):
            self._key_down(event.key)
        elif pressed(event, pygame.K_DOWN) and self.can_duck:
            self._key_down(event.key, ducks=True)
        elif pressed(event, pygame.K_w, pygame.K_s) and self._has_second:
            self._key_down(event.key, event.key == pygame.K_s, second=True)
        else:
            return False
        return True

    def _key_down(self, key: object, ducks: bool = False, second: bool = False) -> None:
        # A held key repeats, and must not jump again.
        if key not in self._keys_down:
            self._keys_down.add(key)
            self._held_key = key if self._model.can_start_race else None
            _push(self._model, key, ducks, second)

    def _key_up(self, key: object) -> None:
        self._keys_down.discard(key)
        self._model.release(key)

    def let_go(self) -> None:
        self._keys_down.clear()
        self._model.let_go()
