"""Starting a room as a config's preset asks, and finding the names in a config that do not exist."""

from collections.abc import Sequence

from game.common.model.settings import Given, as_toggle
from game.common.view.room import Room
from game.errors import UserError
from game.shell.config import Config, RoomPreset
from game.shell.hiding import is_hidden
from game.shell.rooms import RoomInfo
from game.storage.problems import Problem, no_such
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.layout import Filter
from game.ui.screen import Host
from game.ui.widget import Widget, now

_AREA = Box(16, 64, 1248, 640)
_BAR = ("help", "preferences", "depth", "mute", "start_over", "room.home", "room.learn")


def _widgets(room: Room) -> dict[str, Widget]:
    """Those on every page, by name. Of two with one name, the one in sight comes first."""
    found: dict[str, Widget] = {}
    for widget in room.layout(_AREA).widgets(_AREA, Filter(every_page=True)):
        if widget.name:
            found.setdefault(widget.name, widget)
    return found


def _apply(room: Room, name: str, given: Given) -> None:
    if name == "open":
        return room.open(str(given))
    settings = room.settings()
    if setting := settings.get(name):
        if (value := setting.from_config(given)) != setting.get():
            setting.set(value)
        return None
    # What is not a setting is something to do: `race = true`, or `pattern = "moons"` for `pattern.moons`.
    buttons = {key: widget for key, widget in _widgets(room).items() if isinstance(widget, Button)}
    if (option := f"{name}.{given}".casefold()) in buttons:
        name, given = option, True
    elif name not in buttons:
        is_group = any(known.startswith(f"{name}.") for known in buttons)
        raise UserError(no_such(option if is_group else name, list({**settings, **buttons})))
    if as_toggle(given) != now(buttons[name].selected):
        buttons[name].action()
    return None


def apply_preset(room: Room, preset: RoomPreset) -> None:
    for name, given in preset.items():
        _apply(room, name, given)


def control_problems(host: Host, offered: Sequence[RoomInfo], config: Config) -> list[Problem]:
    """Try `preset` and `hide` on rooms that are then thrown away."""
    problems, names = [], [("bar", name) for name in _BAR]
    for info in (info for info in offered if config.hide or info.name in config.preset):
        room = info.room(host)
        names += [(info.name, name) for name in (*_widgets(room), *room.settings())]
        for name, given in config.preset.get(info.name, {}).items():
            try:
                _apply(room, name, given)
            except UserError as error:
                problems.append(Problem(f"preset.{info.name}.{name}", str(error)))
    groups = list(dict.fromkeys(f"{room}.{name.split('.')[0]}" for room, name in names))
    for pattern in config.hide:
        if not any(is_hidden(room, [pattern], name) for room, name in names):
            in_room = [group for group in groups if group.split(".")[0] == pattern.split(".")[0]]
            # A question mark asks for the whole list.
            problems.append(Problem("hide", no_such(pattern, in_room or groups, suggest="?" not in pattern)))
    return problems
