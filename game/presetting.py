"""Setting a room's controls as a config asks, by using them, and finding the names that do not exist."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress

from game.config import Config, Preset, no_such
from game.errors import UserError
from game.files.problems import Problem
from game.language import _
from game.offer import is_hidden
from game.ui.controls import Button, Slider, Switch
from game.ui.door import Door
from game.ui.geometry import Box
from game.ui.screen import Host, Room
from game.ui.widget import Widget, now

_AREA = Box(16, 64, 1248, 640)
_BAR = ("help", "preferences", "room.home")
# Buttons that bring other controls into view.
_TABS = ("page.", "view.", "method.", "step.", "tab.")


def _named(room: Room) -> dict[str, Widget]:
    return {widget.name: widget for widget in room.build(_AREA) if widget.name}


def _press(room: Room, name: str) -> None:
    if isinstance(button := _named(room).get(name), Button):
        # A tab may have nothing to show yet.
        with suppress(UserError):
            button.action()


def _pages(room: Room) -> Generator[dict[str, Widget], None, None]:
    """The controls in sight, and then those on each page behind "More"."""
    yield (first := _named(room))
    if "more" in first:
        _press(room, "more")
        try:
            yield (behind := _named(room))
            for name in [name for name in behind if name.startswith("page.")]:
                _press(room, name)
                yield _named(room)
        finally:
            _press(room, "more")


def _use(control: Widget, value: bool | float | str) -> None:
    if isinstance(control, Slider) and not isinstance(value, bool):
        control.choose(value)
    elif isinstance(control, Button) and isinstance(value, bool):
        if value != (control.on() if isinstance(control, Switch) else now(control.selected)):
            control.action()
    else:
        raise UserError(_("A slider takes a number, and a button takes true or false."))


def _set(room: Room, name: str, value: bool | float | str) -> None:
    """`activation = "relu"` presses the button `activation.relu`."""
    option, seen = f"{name}.{value}".casefold(), []
    with closing(_pages(room)) as pages:
        for controls in pages:
            if option in controls:
                return _use(controls[option], True)
            if name in controls:
                return _use(controls[name], value)
            seen += [known for known, control in controls.items() if isinstance(control, Button | Slider)]
    wanted = option if any(known.startswith(f"{name}.") for known in seen) else name
    raise UserError(no_such(wanted, list(dict.fromkeys(seen))))


def apply_preset(room: Room, preset: Preset) -> None:
    for name, value in preset.items():
        if name == "open":
            room.open(str(value))
        else:
            _set(room, name, value)


def _all_names(room: Room) -> Iterator[str]:
    for tab in ["", *(name for name in _named(room) if name.startswith(_TABS))]:
        _press(room, tab)
        for controls in _pages(room):
            yield from controls


def control_problems(host: Host, doors: Sequence[Door], config: Config) -> list[Problem]:
    """Try `preset` and `hide` on rooms that are then thrown away."""
    problems = []
    for door in (door for door in doors if door.name in config.preset):
        room = door.room(host)
        for name, value in config.preset[door.name].items():
            try:
                apply_preset(room, {name: value})
            except UserError as error:
                problems.append(Problem(f"preset.{door.name}.{name}", str(error)))
    if config.hide:
        names = [(door.name, name) for door in doors for name in _all_names(door.room(host))]
        names += [("bar", name) for name in _BAR]
        idle = [pattern for pattern in config.hide if not any(is_hidden(*name, [pattern]) for name in names)]
        groups = list(dict.fromkeys(f"{room}.{name.split('.')[0]}" for room, name in names))
        for pattern in idle:
            in_room = [group for group in groups if group.split(".")[0] == pattern.split(".")[0]]
            # A question mark asks for the whole list.
            problems.append(Problem("hide", no_such(pattern, in_room or groups, suggest="?" not in pattern)))
    return problems
