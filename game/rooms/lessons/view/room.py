"""The Lessons room: the course map, or a lesson."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import pygame

from game.common.model.settings import Setting, by_name
from game.common.view.room import Room
from game.errors import UserError
from game.rooms.lessons.model.player import Player
from game.rooms.lessons.model.syllabus import FOLDER, Syllabus
from game.rooms.lessons.model.tuning import Training
from game.rooms.lessons.model.walkthrough import PACE, Walkthrough
from game.rooms.lessons.view.course_map import CourseMap
from game.rooms.lessons.view.lesson_page import Exit, LessonPage
from game.scheduler import Job
from game.storage.progress import Progress
from game.text.language import _
from game.ui.geometry import Box
from game.ui.layout import Node
from game.ui.screen import Host
from game.ui.widget import ENTER, pressed


class LessonsRoom(Room):
    """It opens on the first lesson that is not yet done or, if that cannot be played, on the map."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.course = Syllabus(Progress(FOLDER, on_disk=host.remembers, warn=host.notify))
        self.map = CourseMap(host, self.course, self.open, self._resume)
        self.page: LessonPage | None = None
        self.on_map = True
        self._jobs = Job(self._animate), Job(self._train, self._training_speed)
        self.warn(self.course.catalog.problems)
        with suppress(UserError):
            self._resume()

    @property
    def _shown_page(self) -> LessonPage | None:
        return None if self.on_map else self.page

    def jobs(self) -> Sequence[Job]:
        return self._jobs

    def open(self, preset_or_file: str) -> None:
        self._show(self.course.play(preset_or_file))

    def start(self) -> None:
        attempt = self.page and self.page.player.attempt
        # The other tasks wait for an answer, which only the learner can give.
        if isinstance(attempt, Training) or (isinstance(attempt, Walkthrough) and not attempt.question):
            self._go_on()

    def _go_on(self) -> None:
        if page := self._shown_page:
            page.go_on()
        else:
            self._resume()

    def _show(self, player: Player) -> None:
        in_course, replay = player.key in self.course.keys, lambda: self._show(player.again())
        self.page = LessonPage(
            self.host, player, in_course, self._show_map, replay, partial(self._exits, player)
        )
        self.on_map = False

    def _show_map(self) -> None:
        self.on_map = True
        self.map.look_for_lessons()

    def _resume(self) -> None:
        if self.page and not self.page.player.finished:
            self.on_map = False
        else:
            self.open(self.course.first_unfinished())

    def _exits(self, player: Player) -> list[Exit]:
        exits = []
        if isinstance(training := player.attempt, Training):
            exits.append(Exit(_("Open in the Lab"), lambda: self.host.go("lab", training.handover())))
        if following := self.course.after(player.key):
            exits.append(Exit(_("Next lesson"), partial(self.open, following)))
        return exits or [Exit(_("All lessons"), self._show_map)]

    def _animate(self) -> None:
        if page := self._shown_page:
            page.player.attempt.reveal.tick()

    def _training(self) -> Training | None:
        attempt = self._shown_page and self._shown_page.player.attempt
        return attempt if isinstance(attempt, Training) else None

    def _training_speed(self) -> float:
        return training.speed() if (training := self._training()) else 0

    def _train(self) -> None:
        if training := self._training():
            training.repeat()

    def key(self, event: pygame.Event) -> bool:
        page = self._shown_page
        if page and page.asking and (event.type == pygame.TEXTINPUT or pressed(event, pygame.K_BACKSPACE)):
            self.host.focus(page.field.name)
            page.field.take(event)
        elif pressed(event, *ENTER) or (pressed(event, pygame.K_SPACE) and not (page and page.asking)):
            self._go_on()
        elif pressed(event, pygame.K_ESCAPE):
            self.on_map = not (self.on_map and self.page)
        elif pressed(event, pygame.K_PAGEDOWN) and page:
            page.step()
        elif pressed(event, pygame.K_PAGEUP) and page and isinstance(page.player.attempt, Walkthrough):
            page.player.attempt.back()
        else:
            return False
        return True

    def structure(self) -> Hashable:
        return self.on_map, self.course.version, self.page, self.page and self.page.structure()

    def settings(self) -> Mapping[str, Setting]:
        attempt = self.page and self.page.player.attempt
        return by_name(PACE.on(attempt)) if isinstance(attempt, Walkthrough) else {}

    def layout(self, area: Box) -> Node:
        if page := self._shown_page:
            return page.layout(area)
        return self.map.layout(self.page.player.key if self.page else "")
