"""The set-up panel: data, network and training in turn, and the rest behind "More"."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from game.lab import editing
from game.lab.experiment import Experiment, from_preset
from game.lab.file_actions import FileActions
from game.lab.model import Lab
from game.lab.presets import Preset, shipped_presets
from game.lab.settings import parse_hidden
from game.lab.views.view import short
from game.language import _, anew
from game.numbers import percent, plain, whole
from game.ui.controls import Button, Slider, Switch, choice
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box, Column
from game.ui.list_dialog import Entry, ListDialog
from game.ui.screen import Host
from game.ui.widget import Label, Widget
from game.views.arithmetic import ACTIVATION_NAMES

_SHARES = tuple(step / 20 for step in range(11))
_RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.1, 0.3, 1.0, 3.0)
_STRENGTHS = (0.0, 0.00001, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
_BATCHES = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, None)
_EPOCHS = (1, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000)
_RUNS = (2, 3, 5, 10, 20, 50, 100)


class Steps:
    """`show_tab` turns the large view to a tab, by name."""

    def __init__(
        self, host: Host, lab: Lab, files: FileActions, show_tab: Callable[[str | None], object]
    ) -> None:
        self._host, self._lab, self._files, self._show_tab = host, lab, files, show_tab
        self.page = "data"

    def build(self, box: Box) -> Iterator[Widget]:
        column, turn = Column(box, 6), partial(setattr, self, "page")
        more, tabs = column.take(FINGER, 10).cut_right(FINGER, 4)
        pages = {
            "data": (_("1 Data"), _("The table to learn from.")),
            "network": (_("2 Network"), _("The network's shape. Changing it starts again.")),
            "training": (_("3 Training"), _("How the weights are changed. What it has learned stays.")),
        }
        yield from choice("step", tabs.columns([1, 1.4, 1.4], 4), pages, lambda: self.page, turn)
        help = _("More: train on part of the data, or many times over.")
        yield Button(
            "more", more, "", partial(turn, "more"), help, icon="knobs", selected=self.page == "more"
        )
        contents = {
            "data": self._data,
            "network": self._network,
            "training": self._training,
            "more": self._more,
        }
        yield from contents[self.page](column)

    def _set(self, setting: str, value: object) -> None:
        self._lab.set(**{setting: value})

    def _choice(
        self, setting: str, cells: Sequence[Box], options: Mapping[Any, tuple[str, str]]
    ) -> Iterator[Widget]:
        return choice(
            setting, cells, options, lambda: getattr(self._lab.settings, setting), partial(self._set, setting)
        )

    def _slider(
        self,
        setting: str,
        column: Column,
        label: str,
        stops: Sequence[Any],
        show: Callable[[Any], str],
        help: str,
    ) -> Widget:
        box, change = column.take(48, 12).inset(3, 0), partial(self._set, setting)
        return Slider(
            setting, box, label, stops, lambda: getattr(self._lab.settings, setting), change, show, help
        )

    def _title(self, column: Column, words: str) -> Widget:
        return Label(column.take(18, 3).inset(3, 0), words, 14, "quiet")

    def _open_preset(self, preset: Preset) -> None:
        self._lab.open(from_preset(preset, self._host.seed))
        self._show_tab(None)

    def _offer_presets(self) -> None:
        presets = shipped_presets().levels.values()
        entries = [
            Entry(_(preset.title), _(preset.group), partial(self._open_preset, preset)) for preset in presets
        ]
        footer = _("Each comes with settings that work. Undo brings back your table.")
        self._host.show_dialog(ListDialog(self._host, _("Presets"), entries, footer))

    def _new_table(self) -> None:
        self._lab.open(Experiment(_("My table"), editing.blank_table(), self._host.seed))
        self._show_tab("table")
        self._host.focus("grid")

    def _data(self, column: Column) -> Iterator[Widget]:
        lab = self._lab
        yield Label(
            column.take(28).inset(3, 0),
            short(anew(lab.state.experiment.title), 32),
            18,
            bold=True,
            name="title",
        )
        # An exhibit hides Open and Save, and then their neighbours fill the rows.
        presets, opener = column.take(FINGER).columns(2, 6)
        new, saver = column.take(FINGER, 14).columns(2, 6)
        yield Button(
            "presets", presets, _("Presets"), self._offer_presets, _("Ready-made tables to try."), icon="grid"
        )
        yield Button(
            "files.open",
            opener,
            _("Open"),
            self._files.open,
            _("Opens a table or an experiment."),
            icon="open",
        )
        help = _("Starts an empty table to type or paste into.")
        yield Button("new", new, _("New table"), self._new_table, help, icon="plus")
        help = _("Saves the experiment, or exports the table or the network.")
        yield Button("files.save", saver, _("Save"), self._files.save, help, icon="save")
        help = _("These rows are kept out of training and scaling, to test the network on rows it never saw.")
        yield self._slider("test_share", column, _("Test share"), _SHARES, percent, help)
        if run := lab.run:
            words = _("{training} rows to train on, {test} to test.").format(
                training=whole(run.split.trained), test=whole(len(run.split) - run.split.trained)
            )
            yield Label(column.take(20).inset(3, 0), words, 14, "quiet")
        notes = run.split.data.notes() if run else []
        words = (
            "\n".join(notes)
            or _("You can also drop a CSV or xlsx file on the window.") * self._host.remembers
        )
        yield Label(
            column.rest.inset(3, 0), words, 14, "accent" if notes else "quiet", wrap=True, name="notes"
        )

    def _network(self, column: Column) -> Iterator[Widget]:
        lab = self._lab
        tasks = {
            "regression": (
                _("Regression"),
                _("Predicts numbers, with a linear output and the mean squared error."),
            ),
            "classification": (
                _("Classification"),
                _("Predicts classes, with sigmoid or softmax and cross-entropy."),
            ),
        }
        task: str = lab.run.split.data.task if lab.run else lab.settings.task or ""
        yield from choice(
            "task", column.take(FINGER, 12).columns(2, 4), tasks, lambda: task, partial(self._set, "task")
        )
        layers = ",".join(map(str, lab.settings.hidden))

        def ask() -> None:
            Prompt(
                self._host,
                _("Hidden layers, like 8,8"),
                layers,
                lambda text: lab.set(hidden=parse_hidden(text)),
            ).ask()

        button, title = column.take(FINGER, 10).cut_right(170, 4)
        yield Label(title.inset(3, 0), _("Hidden layers"), 14, "quiet")
        help = _("How many neurons each hidden layer has. Tap to type them, like 8,8, or 0 for none.")
        yield Button("hidden", button, short(layers, 18) or _("none"), ask, help, size=17)
        yield self._title(column, _("Activation"))
        activations = {
            "tanh": _("A smooth S from −1 to 1. It makes smooth curves."),
            "relu": _("Zero, then a straight ramp. It makes curves from straight pieces."),
            "sigmoid": _("A smooth S from 0 to 1. It learns more slowly."),
            "linear": _("No bend at all, so the whole network stays a straight line."),
        }
        options = {name: (_(ACTIVATION_NAMES[name]), help) for name, help in activations.items()}
        yield from self._choice("activation", column.take(FINGER, 10).columns([1, 1, 1.25, 1], 4), options)
        yield self._title(column, _("Scaling"))
        scalings = {
            "standard": (
                _("Standard"),
                _("Each column gets mean 0 and spread 1. It copes best with outliers."),
            ),
            "unit": (_("0…1"), _("Each column runs from 0 to 1. Answers are shown in your own units.")),
            "symmetric": (
                _("−1…1"),
                _("Each column runs from −1 to 1. Answers are shown in your own units."),
            ),
            "none": (_("None"), _("The numbers go in as they are. Large ones make learning hard.")),
        }
        yield from self._choice("scaling", column.take(FINGER, 14).columns([1.45, 1, 1, 1], 4), scalings)
        help = _("Chooses a network and training to suit the table's size and noise.")
        yield Button("suggest", column.take(FINGER), _("Suggest settings"), lab.suggest, help, icon="hint")

    def _training(self, column: Column) -> Iterator[Widget]:
        optimizers = {
            "sgd": (_("SGD"), _("Plain steps downhill.")),
            "momentum": (_("Momentum"), _("Steps that gather speed, like a ball rolling downhill.")),
            "adam": (_("Adam"), _("Gives each weight a step size of its own. It is usually the quickest.")),
        }
        yield from self._choice("optimizer", column.take(FINGER, 18).columns([1, 1.6, 1], 4), optimizers)
        help = _("The size of each step. Too small is slow, and too large jumps about.")
        yield self._slider("rate", column, _("Learning rate"), _RATES, plain, help)

        def show(batch: int | None) -> str:
            return _("all rows") if batch is None else _("1 (online)") if batch == 1 else whole(batch)

        lab, help = self._lab, _("How many rows it looks at for each step. Few rows make quick, shaky steps.")
        box = column.take(48, 12).inset(3, 0)
        yield Slider(
            "batch",
            box,
            _("Batch"),
            _BATCHES,
            lambda: lab.settings.batch or None,
            lambda rows: lab.set(batch=rows or 0),
            show,
            help,
        )
        help = _("A price on large weights. It makes the fit smoother, which fights overfitting.")
        yield self._slider("l2", column, _("L2"), _STRENGTHS, plain, help)
        help = _("One epoch is one look at every training row. Press Train again to go on.")
        yield self._slider("epochs", column, _("Epochs per press"), _EPOCHS, whole, help)

    def _compare(self) -> None:
        if self._lab.comparing:
            self._lab.pause()
        else:
            self._lab.compare()
            self._show_tab("loss")

    def _set_curriculum(self, curriculum: str) -> None:
        lab = self._lab
        lab.set(curriculum=curriculum, widen_over=max(1, lab.settings.epochs * 2 // 3))
        if curriculum == "widen" and lab.run and lab.run.has_trained:
            lab.restart()

    def _more(self, column: Column) -> Iterator[Widget]:
        lab = self._lab
        yield self._title(column, _("Curriculum: a window of the first input"))
        windows = {
            "left": (_("Left"), _("Trains only where the first input is small.")),
            "centre": (_("Centre"), _("Trains only on the middle of the first input.")),
            "right": (_("Right"), _("Trains only where the first input is large.")),
            "all": (_("All rows"), _("Trains on the whole range.")),
            "widen": (
                _("Widening"),
                _("Starts afresh on a small left window, which widens by itself to the whole range."),
            ),
        }
        cells = [*column.take(FINGER, 4).columns(3, 4), *column.take(FINGER, 16).columns(2, 4)]
        yield from choice(
            "curriculum", cells, windows, lambda: str(lab.settings.curriculum), self._set_curriculum
        )
        help = _("How often a multi-run trains from fresh weights.")
        yield self._slider("runs", column, _("Runs"), _RUNS, whole, help)

        def label() -> str:
            if lab.multirun and lab.comparing:
                return _("Cancel ({done} done)").format(done=percent(lab.multirun.progress))
            return _("Start a multi-run")

        help = _("Trains again and again from fresh weights, shows every curve, and keeps the best network.")
        yield Button(
            "multirun", column.take(FINGER, 16), label, self._compare, help, selected=lambda: lab.comparing
        )
        help = _("Small tables are slowed down so that you can watch. This trains as fast as it can.")
        yield Switch(
            "hurry",
            column.take(FINGER),
            _("Full speed"),
            lambda: lab.hurries,
            partial(setattr, lab, "hurries"),
            help,
        )
