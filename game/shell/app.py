"""The shell: which room is shown, where events go, and what one frame does. It draws on any surface."""

import gc
import math
import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.common.view.browser import in_lines
from game.common.view.room import Room
from game.errors import UserError
from game.scheduler import STEP, Job, Scheduler
from game.shell import bar, framing, hiding, kit
from game.shell.class_dialogs import show_class
from game.shell.config import TITLE, Config, in_language
from game.shell.framing import scale_for
from game.shell.home import HomeRoom, LearnRoom
from game.shell.preferences import Preferences, PreferencesDialog, save_preferences, saved_preferences
from game.shell.presets import apply_preset
from game.shell.rooms import ROOMS, room_for
from game.shell.safekeeping import Mishap, NotKept, Safekeeping
from game.storage.levels import use_extra_levels
from game.storage.logs import log, log_file, start_logging
from game.storage.saves import kind_of
from game.text.language import _, current_language, languages, system_language, use_keys, use_language
from game.ui import toolkit
from game.ui.events import EventRouter, Fingers
from game.ui.geometry import DESIGN_SIZE, Box
from game.ui.layout import Node
from game.ui.painter import Painter
from game.ui.screen import Screen
from game.ui.sound import Speaker
from game.ui.stage import Stage
from game.ui.theme import Theme
from game.ui.widget import Widget, pressed

# Seconds that stepping may take, and how far into a frame drawing leaves lesser changes for the next.
STEP_BUDGET, DRAW_BUDGET = 0.006, 0.0025
_NO_CONFIG, _LOG = Config(), "window"
_DEEDS = (pygame.KEYDOWN, pygame.JOYBUTTONDOWN, pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN, pygame.DROPFILE)
_MOTIONS = (pygame.MOUSEMOTION, pygame.FINGERMOTION)
_HELP_LASTS = 12


class App:
    """Without `remembers`, no progress, preference or unsaved work is read from the disk or kept there."""

    is_exhibit = False

    def __init__(
        self,
        surface: pygame.Surface,
        seed: int,
        config: Config = _NO_CONFIG,
        remembers: bool = True,
        language: str | None = None,
    ) -> None:
        self.seed, self.config, self.remembers = seed, config, remembers
        self.speaker = Speaker(config.volume)
        use_extra_levels(Path(config.levels) if config.levels else None)
        self.offered = [info for name in config.rooms for info in ROOMS if info.name == name]
        self.hidden = hiding.hidden_by(config)
        # Controls that are hidden even where a room's task asks for them.
        self.barred = [f"*.room.{info.name}" for info in ROOMS if info not in self.offered]
        self.languages = config.languages or tuple(languages())
        self._first_preferences = self._starting_preferences(language)
        self.preferences = self._first_preferences
        self.stage = Stage(Painter(surface, scale_for(surface.size), Theme.load(self.preferences.theme)))
        self._scheduler = Scheduler()
        self._animation = Job(self._tick)
        self._built: Hashable = None
        # As last laid out.
        self.in_room: list[Widget] = []
        self.bar_strip = Box()
        self._screen: Hashable = None
        self.events, self._fingers = EventRouter(self.stage, self._key), Fingers(self.stage)
        toolkit.restyle(self.stage.paint)
        self.begin()
        self.safekeeping, self.is_closing = Safekeeping(self), False

    def _starting_preferences(self, language: str | None) -> Preferences:
        """The command line comes first, then the config, then what was chosen last time, then the system."""
        saved, config = saved_preferences() if self.remembers else Preferences(), self.config
        wishes = (*config.languages[:1], saved.language, system_language())
        return Preferences(
            language or next(code for code in wishes if code in self.languages),
            config.theme or saved.theme,
            saved.reduced_motion if config.reduced_motion is None else config.reduced_motion,
            saved.inside if config.controls is None else config.controls == "full",
            saved.muted,
        )

    def begin(self) -> None:
        """Be as at the start, with no trace of anything done since."""
        self.stage.clear()
        use_keys(not self.is_exhibit)
        self.rooms: dict[str, Room] = {bar.HOME: HomeRoom(self, self.offered)}
        if learning := bar.gathered(self.offered):
            self.rooms[bar.LEARN] = LearnRoom(self, learning)
        self.current = bar.HOME
        self.dialog: Screen | None = None
        self._focus_behind_dialog, self.hesitation, self._helping_for = "", 0.0, 0.0
        self.speaker.volume, self.speaker.muted = self.speaker.loudest, self._first_preferences.muted
        self.apply(self._first_preferences)

    @property
    def title(self) -> str:
        return in_language(self.config.title, current_language()) or TITLE

    @property
    def inside(self) -> bool:
        return self.preferences.inside

    @property
    def room(self) -> Room:
        return self.rooms[self.current]

    @property
    def theme(self) -> Theme:
        return self.stage.paint.theme

    # What rooms may ask

    def notify(self, words: str) -> None:
        self.stage.notice.say(words)

    def go(self, room: str, document: object = None) -> None:
        info = next((info for info in self.offered if info.name == room), None)
        if room not in self.rooms and not info:
            raise UserError(_("That room is not open here."))
        if room != self.current:
            self._let_go()
            self.notify("")
            self.dialog = None
        if info and room not in self.rooms:
            self.rooms[room] = info.room(self)
            apply_preset(self.rooms[room], self.config.preset.get(room, {}))
        if document is not None:
            self.rooms[room].receive(document)
        self.current = room

    def open_file(self, file: str) -> None:
        if not self.room.takes(Path(file)) and (room := room_for(Path(file))):
            self.go(room)
        elif not self.room.takes(Path(file)) and (folder := kit.class_folder(Path(file))):
            return show_class(self, folder)
        return self.open_here(file)

    def open_here(self, preset_or_file: str) -> None:
        self.room.open(preset_or_file)
        for saver in self.room.savers():
            if kind_of(path := saver.kind.find(preset_or_file)) == saver.kind.name:
                saver.adopt_instructions(path)

    def show_dialog(self, dialog: Screen | None) -> None:
        self._let_go()
        if not self.dialog:
            self._focus_behind_dialog = self.stage.focus_name
        self.dialog = dialog
        if not dialog and self._focus_behind_dialog:
            self.stage.wanted_focus = self._focus_behind_dialog

    def focus(self, name: str) -> None:
        self.stage.wanted_focus = name
        self._built = None

    def box_of(self, name: str) -> Box | None:
        widget = self.stage.find(name)
        return widget.box if widget else None

    def closing_sentence(self, own: str) -> str:
        return in_language(self.config.closing, current_language()) or own

    def ignore_double_tap(self) -> None:
        self.stage.shield()

    def toggle_sound(self) -> None:
        self.speaker.muted = not self.speaker.muted
        self.prefer(muted=self.speaker.muted)

    def toggle_depth(self) -> None:
        self._let_go()
        self.prefer(inside=not self.inside)

    # What the window asks

    @property
    def is_behind(self) -> bool:
        return self._scheduler.is_behind

    def resize(self, surface: pygame.Surface) -> None:
        self.stage.cancel()
        self._repaint(surface)
        self._build()
        # pygame-gui's elements refer to each other, and hold large surfaces until they are collected.
        gc.collect()

    def frame(
        self, events: Iterable[pygame.Event], seconds: float, patient: bool = False
    ) -> list[pygame.Rect]:
        """Answer the events, let `seconds` pass and draw. Returns the areas that changed."""
        is_whole, deadline = patient or not seconds, time.perf_counter() + DRAW_BUDGET
        for event in events:
            self.handle(event)
            # All that a tap or a key changes shows at once.
            is_whole = is_whole or event.type not in _MOTIONS
        self.advance(seconds, patient)
        self._build()
        return self.stage.draw(math.inf if is_whole else deadline - time.perf_counter())

    def advance(self, seconds: float, patient: bool = False) -> None:
        self._build()
        self.safekeeping.advance(seconds)
        jobs = () if self.dialog else self.room.jobs()
        self._scheduler.advance([self._animation, *jobs], seconds, STEP_BUDGET, patient)

    def close(self) -> bool:
        """Keep all unsaved work. If the disk refuses, ask what to do, and return False."""
        for room in self.rooms.values():
            with suppress(UserError):
                room.close()
        if saver := self.safekeeping.keep_now():
            self.show_dialog(NotKept(self, saver, partial(setattr, self, "is_closing", True)))
        return saver is None

    def recover(self) -> None:
        """Call it while handling an error in a room. That room starts afresh, once its work is safe."""
        start_logging(_LOG)
        log.exception("An error in %s led back to the start.", self.current)
        failed, is_safe = self.current, False
        try:
            is_safe = self.safekeeping.keep_now() is None
        except Exception:
            log.exception("The latest work could not be kept.")
            # What cannot even be written down would fail again every few seconds.
            self.rooms.pop(failed)
        if is_safe and failed not in (bar.HOME, bar.LEARN):
            del self.rooms[failed]
        self.stage.clear()
        self.rooms.setdefault(bar.HOME, HomeRoom(self, self.offered))
        self.current, self._built, self.safekeeping = bar.HOME, None, Safekeeping(self)
        self.dialog = Mishap(self, in_lines(log_file(_LOG)), self.safekeeping.is_offering)

    def handle(self, event: pygame.Event) -> None:
        self._build()
        if event.type in _DEEDS:
            self.hesitation = self._helping_for = 0
        try:
            if event.type == pygame.DROPFILE:
                self.show_dialog(None)
                self.open_file(event.file)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._let_go()
            elif not self._fingers.handle(event):
                self.events.handle(event)
        except UserError as error:
            self.notify(str(error))

    # Preferences

    def _scale(self, size: tuple[int, int]) -> float:
        is_turned = size[1] > size[0] and self.room.fits_upright(self.inside)
        return scale_for(size, DESIGN_SIZE[::-1] if is_turned else DESIGN_SIZE)

    def _repaint(self, surface: pygame.Surface) -> None:
        """A new painter also tells every widget that keeps a picture to draw it again."""
        old, theme, scale = self.stage.paint, Theme.load(self.preferences.theme), self._scale(surface.size)
        self.stage.paint = Painter(surface, scale, theme, self.preferences.reduced_motion)
        if (old.surface, old.scale, old.theme) != (surface, scale, theme):
            toolkit.restyle(self.stage.paint)

    def apply(self, preferences: Preferences) -> None:
        self.preferences = preferences
        use_language(preferences.language or system_language())
        self._repaint(self.stage.paint.surface)

    def prefer(self, **changes: object) -> None:
        """Only what was picked is remembered, and not the system's language or a config's choices."""
        self.apply(replace(self.preferences, **changes))
        self.notify("")
        if self.remembers:
            save_preferences(replace(saved_preferences(), **changes))

    def show_preferences(self) -> None:
        self.show_dialog(PreferencesDialog(self, self.languages, lambda: self.preferences, self.prefer))

    # The frame's parts

    def _tick(self) -> None:
        self.stage.tick()
        self.hesitation = (
            0 if self.stage.is_pressed or self.dialog or self.stage.helping else self.hesitation + STEP
        )
        self._helping_for += STEP * self.stage.helping
        # A child who cannot read would never find the way out.
        if (
            self._helping_for > _HELP_LASTS
            and self.stage.helping
            and not self.inside
            and self.room.has_play()
        ):
            self.toggle_help()
        if repeated := self.events.repeat():
            self.handle(repeated)

    def _let_go(self) -> None:
        self.stage.cancel()
        self.room.leave()

    def toggle_help(self) -> None:
        self.stage.set_helping(not self.stage.helping)
        self.notify(
            _("Tap anything to learn what it does. Tap “?” again to go on.") if self.stage.helping else ""
        )

    def _key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_F1) or (pressed(event, pygame.K_ESCAPE) and self.stage.helping):
            self.toggle_help()
            return True
        if self.stage.key(event) or (self.dialog or self.room).key(event):
            return True
        if is_mute := pressed(event, pygame.K_m) and self.room.has_play() and not self.dialog:
            self.toggle_sound()
        return is_mute

    def structure(self) -> Hashable:
        dialog = self.dialog
        return (
            self.stage.paint,
            self.room,
            self.room.structure(),
            self.speaker.muted,
            self.safekeeping.is_offering,
            kit.instructed(self),
            dialog,
            dialog and dialog.structure(),
        )

    def bar_extra(self, unit: float) -> Node | None:
        """One more control for the bar. `unit` is how large the bar's lengths are."""
        return self.safekeeping.button(unit, is_lit=self.current == bar.HOME)

    def widgets(self, window: Box) -> Iterator[Widget]:
        return framing.widgets(self, window)

    def _build(self) -> None:
        if (structure := self.structure()) == self._built:
            return
        if (screen := (self.room.screen(), self.inside, self.dialog)) != self._screen:
            self._screen, self.hesitation = screen, 0
            self.stage.shield()
        if self._scale(self.stage.paint.surface.size) != self.stage.paint.scale:
            self._repaint(self.stage.paint.surface)
            structure = self.structure()
        self._built = structure
        self.stage.show(self.widgets(self.stage.window))
