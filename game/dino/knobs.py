"""The controls: a first page for everyone, and the rest behind "More"."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from game.dino import settings
from game.dino.games import Play, Race
from game.dino.imitation import Imitation
from game.dino.kennel import Kennel
from game.dino.levels import ladder
from game.dino.model import DinoTrainer
from game.dino.settings import Method
from game.language import _
from game.numbers import percent, plain, whole
from game.scheduler import FLAT_OUT
from game.ui.controls import Button, RunButton, Slider, Switch, choice
from game.ui.geometry import FINGER, Box, Column
from game.ui.sound import Speaker
from game.ui.widget import Label, Panel, Widget

_SLIDER = 48
_AUTO = 0


class Knobs:
    def __init__(self, model: DinoTrainer, kennel: Kennel, speaker: Speaker) -> None:
        self._model, self._kennel, self._speaker = model, kennel, speaker
        self.more = False

    def build(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        bottom, rest = box.inset(10).cut_bottom(56, 8)
        yield from self._more_page(rest) if self.more else self._first_page(rest)
        yield from self._main_buttons(bottom)

    def _main_buttons(self, box: Box) -> Iterator[Widget]:
        model = self._model
        main, more = box.columns([2.1, 1])
        start = (
            _("Run") if model.activity.player_steers or model.settings.method == "imitation" else _("Train")
        )
        yield RunButton(
            "train",
            main,
            (start, _("Pause")),
            lambda: model.running and not model.activity.waiting,
            model.toggle,
            _("Starts and pauses the dino (P)."),
        )
        label, icon = (_("Back"), "left") if self.more else (_("More"), "knobs")
        help = _("Switches between the main controls and the brain, practice, sound and saving.")
        yield Button("more", more, label, partial(setattr, self, "more", not self.more), help, icon=icon)

    def _slider(
        self, field: str, box: Box, label: str, stops: Sequence[Any], show: Callable[[Any], str], help: str
    ) -> Widget:
        model = self._model

        def change(value: Any) -> None:
            model.change(**{field: value})

        return Slider(
            field, box.inset(4, 0), label, stops, lambda: getattr(model.settings, field), change, show, help
        )

    def _first_page(self, box: Box) -> Iterator[Widget]:
        model = self._model
        games, rest = box.cut_bottom(FINGER, 8)
        tabs, rest = rest.cut_top(FINGER, 8)
        methods: dict[Method, tuple[str, str]] = {
            "evolution": (
                _("Evolution"),
                _("Many dinos run. The best have children, each a little different."),
            ),
            "reward": (_("Reward"), _("One dino tries jumps, and learns from how each of them went.")),
            "imitation": (_("Teach it"), _("Imitation: you run, and a white ghost learns to copy you.")),
        }
        yield from choice(
            "method", tabs.columns(3, 6), methods, lambda: model.settings.method, model.switch, 15
        )
        first, second, tempo, level = (Box.around(cell.centre, cell.w, _SLIDER) for cell in rest.grid(2, 2))
        yield from self._method_knobs(first, second)
        yield Slider(
            "tempo",
            tempo.inset(4, 0),
            _("Tempo"),
            settings.TEMPOS,
            lambda: model.tempo,
            partial(setattr, model, "tempo"),
            self._show_tempo,
            _("Slow motion to flat out: it learns just the same. While you steer, 1× is the most."),
        )
        yield Slider(
            "level",
            level.inset(4, 0),
            _("Level"),
            range(_AUTO, len(ladder()) + 1),
            lambda: _AUTO if model.settings.climbs else model.settings.level,
            lambda level: model.set_level(level or None),
            lambda level: whole(level) if level else _("{level} · auto").format(level=model.settings.level),
            _("At the far left the level climbs by itself with success. Anywhere else it stays put."),
        )
        yield from self._game_buttons(games)

    def _show_tempo(self, tempo: float) -> str:
        words = _("Max") if tempo == FLAT_OUT else f"{plain(tempo)}×"
        return words if self._model.pace == tempo else _("{tempo}, now 1×").format(tempo=words)

    def _method_knobs(self, first: Box, second: Box) -> Iterator[Widget]:
        model, method = self._model, self._model.method
        if model.settings.method == "evolution":
            help = _("How many dinos run in each generation. More of them try more things at once.")
            yield self._slider("dinos", first, _("Dinos"), settings.DINOS, whole, help)
            help = _("The share of a child’s weights that are changed. With none, nothing new is tried.")
            yield self._slider("mutation", second, _("Mutation"), settings.MUTATIONS, percent, help)
            return
        help = _("How far the weights move each time it rehearses. Too small crawls; too large forgets.")
        yield self._slider("rate", first, _("Learning rate"), settings.RATES, plain, help)
        if isinstance(method, Imitation):
            yield Button(
                "take_over",
                second,
                lambda: _("I steer again") if method.taken_over else _("AI takes over"),
                lambda: model.take_over(not method.taken_over),
                _("Freezes the student’s brain and lets it run alone. It learns only while you steer."),
                selected=lambda: method.taken_over,
            )
        else:
            help = _("How far its take-offs stray from what it thinks best, to try other distances.")
            yield self._slider("curiosity", second, _("Curiosity"), settings.CURIOSITIES, percent, help)

    def _game_buttons(self, box: Box) -> Iterator[Widget]:
        model = self._model
        race, play, last = box.columns(3, 6)
        help = _("You against the brain, on the same 20 cacti of this level.")
        yield Button(
            "race", race, _("Race it"), model.race, help, icon="flag", selected=isinstance(model.game, Race)
        )
        help = _("Run by yourself, from level 1 upward, for a best score.")
        yield Button(
            "play", play, _("Just play"), model.play, help, icon="star", selected=isinstance(model.game, Play)
        )
        if model.game:
            yield Button(
                "end_game", last, _("Training"), model.end_game, _("Back to training (Esc)."), icon="left"
            )
        else:
            help = _("Starts again with a newborn brain that knows nothing.")
            yield Button("new_dino", last, _("New dino"), self._kennel.ask_for_newborn, help, icon="dice")

    def _more_page(self, box: Box) -> Iterator[Widget]:
        model, kennel = self._model, self._kennel
        column = Column(box, (box.h - 2 * FINGER - 2 * _SLIDER) / 3)
        title, layers = column.take(FINGER).columns(2)
        yield Label(title.inset(4, 0), _("Hidden layers"), ink="quiet")
        help = _("Type the neurons in each hidden layer, such as 6 or 8,4. The dino gets a new brain.")
        yield Button("layers", layers, lambda: kennel.layers, kennel.ask_for_layers, help, size=17)
        switch, height = column.take(_SLIDER).columns(2)
        help = _(
            "Speed and cactus height stay the same, and a mark on the ground shows the learned take-off."
        )
        yield Switch(
            "practice",
            switch,
            _("Practice"),
            lambda: model.settings.practice,
            lambda on: model.change(practice=on),
            help,
        )
        if model.settings.practice:
            help = _("How high every cactus is in practice. The three highest need a held jump.")
            yield self._slider("practice_height", height, _("Cactus height"), settings.HEIGHTS, whole, help)
        else:
            yield Label(height.inset(4, 6), _("The same cactus, again and again."), 13, "quiet", wrap=True)
        if self._speaker.loudest:
            yield self._volume_slider(column.take(_SLIDER).inset(4, 0))
        save, only_settings, load = column.take(FINGER).columns([1, 1.35, 1], 6)
        help = _("Saves this dino under a name: its brain, method and settings.")
        yield Button("files.save", save, _("Save"), partial(kennel.save, True), help, icon="save")
        help = _("Saves the method and settings without the brain, so that someone else can train it.")
        yield Button(
            "files.save_settings", only_settings, _("Save settings"), partial(kennel.save, False), help
        )
        yield Button(
            "files.open", load, _("Open"), kennel.saver.choose, _("Opens a saved dino."), icon="open"
        )

    def _volume_slider(self, box: Box) -> Widget:
        speaker = self._speaker

        def set_volume(volume: float) -> None:
            speaker.volume, speaker.muted = volume, False
            speaker.play("point")

        stops, help = [tenth / 10 * speaker.loudest for tenth in range(11)], _("How loud the sounds are.")
        return Slider("volume", box, _("Volume"), stops, lambda: speaker.volume, set_volume, percent, help)
