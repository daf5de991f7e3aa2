"""The set-up panel: data, network and training in turn, and the rest behind "More"."""

from collections.abc import Callable
from functools import partial

from game.common.model.settings import by_name, one_of
from game.common.view.controls import choice, layers_button, option_buttons, slider, switch
from game.rooms.lab.model import editing
from game.rooms.lab.model.experiment import Experiment
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.presets import shipped_presets
from game.rooms.lab.view.files import LabFiles
from game.text.language import N_, _, anew, short
from game.text.numbers import percent, whole
from game.ui.controls import Button
from game.ui.dialogs import Entry, ListDialog
from game.ui.geometry import FINGER
from game.ui.layout import Column, Grid, Node, Pages, Row, Space
from game.ui.screen import Host
from game.ui.widget import Label, now

_STEP = one_of(
    "step",
    data=(N_("1 Data"), N_("The table to learn from.")),
    network=(N_("2 Network"), N_("The network's shape. Changing it starts again.")),
    training=(N_("3 Training"), N_("How the weights are changed. What it has learned stays.")),
)


class SetupPanel:
    """`show_tab` turns the large view to a tab, by name."""

    def __init__(
        self,
        host: Host,
        lab: Lab,
        files: LabFiles,
        show_tab: Callable[[str | None], object],
        open_preset: Callable[[str], object],
    ) -> None:
        self._open_preset = open_preset
        self._host, self._lab, self._files, self._show_tab = host, lab, files, show_tab
        self.page = "data"
        self.settings = lab.controls() | by_name(_STEP.on(self, "page"))

    def layout(self) -> Node:
        pages = {"data": self._data, "network": self._network, "training": self._training, "more": self._more}
        help = _("More: train on part of the data, or many times over.")
        turn = partial(setattr, self, "page", "more")
        more = Button("more", "", turn, help, icon="knobs", selected=self.page == "more")
        steps = zip(option_buttons(self.settings["step"]), pages.values(), strict=False)
        tabs = [tab.share(len(now(tab.label)) + 3).only_with(page()) for tab, page in steps]
        return Column(Row(*tabs, more.wide(FINGER), gap=4).tall(FINGER), Pages(self.page, pages), gap=10)

    def _slider(self, name: str) -> Node:
        return slider(self.settings[name]).inset(3, 0).then(12)

    def _captioned(self, name: str, control: Node) -> Node:
        return Column(Label(self.settings[name].title, 14, "quiet").inset(3, 0).tall(18), control, gap=3)

    def _offer_presets(self) -> None:
        presets = shipped_presets().levels.items()
        entries = [
            Entry(_(each.title), _(each.group), partial(self._open_preset, name)) for name, each in presets
        ]
        footer = _("Each comes with settings that work. Undo brings back your table.")
        self._host.show_dialog(ListDialog(self._host, _("Presets"), entries, footer))

    def _new_table(self) -> None:
        self._lab.open(Experiment(_("My table"), editing.blank_table(), self._host.seed))
        self._show_tab("table")
        self._host.focus("grid")

    def _data(self) -> Node:
        lab, files, run = self._lab, self._files, self._lab.run
        title = Label(short(anew(lab.state.experiment.title), 32), 18, bold=True, name="title")
        help = _("Ready-made tables to try.")
        presets = Button("presets", _("Presets"), self._offer_presets, help, icon="grid")
        help = _("Opens a table or an experiment.")
        load = Button("files.open", _("Open"), files.choose, help, icon="open")
        help = _("Starts an empty table to type or paste into.")
        new = Button("new", _("New table"), self._new_table, help, icon="plus")
        help = _("Saves the experiment, or exports the table or the network.")
        save = Button("files.save", _("Save"), files.offer_formats, help, icon="save")
        counts, notes = None, []
        if run:
            words = _("{training} rows to train on, {test} to test.")
            words = words.format(training=whole(run.split.trained), test=whole(run.split.tested))
            counts, notes = Label(words, 14, "quiet").inset(3, 0).tall(20), run.split.data.notes()
        tip = _("You can also drop a CSV or xlsx file on the window.") if self._host.remembers else ""
        words = "\n".join(notes) or tip

        return Column(
            title.inset(3, 0).tall(28),
            Row(presets, load, gap=6).tall(FINGER),
            Row(new, save, gap=6).tall(FINGER, 14),
            self._slider("test_share"),
            counts,
            Label(words, 14, "accent" if notes else "quiet", wrap=True, name="notes").inset(3, 0),
            gap=6,
        )

    def _network(self) -> Node:
        settings = self.settings
        help = _("Chooses a network and training to suit the table's size and noise.")
        title = Label(settings["hidden"].title, 14, "quiet").inset(3, 0)
        return Column(
            choice(settings["task"]).then(12),
            Row(title, layers_button(self._host, settings["hidden"]).wide(170), gap=4).tall(FINGER),
            self._captioned("activation", choice(settings["activation"], [1, 1, 1.25])),
            self._captioned("scaling", choice(settings["scaling"], [1.45])).then(14),
            Button("suggest", _("Suggest settings"), self._lab.suggest, help, icon="hint").tall(FINGER, 0),
            Space(),
            gap=10,
        )

    def _training(self) -> Node:
        sliders = map(self._slider, ("rate", "batch", "l2", "epochs"))
        return Column(choice(self.settings["optimizer"], [1, 1.6]).then(18), *sliders, Space())

    def _compare(self) -> None:
        if self._lab.comparing:
            self._lab.pause()
        else:
            self._lab.compare()
            self._show_tab("loss")

    def _more(self) -> Node:
        lab = self._lab

        def label() -> str:
            if lab.multirun and lab.comparing:
                return _("Cancel ({done} done)").format(done=percent(lab.multirun.progress))
            return _("Start a multi-run")

        windows = Grid(option_buttons(self.settings["curriculum"]), 3, 4).tall(2 * FINGER + 4)
        help = _("Trains again and again from fresh weights, shows every curve, and keeps the best network.")
        return Column(
            self._captioned("curriculum", windows),
            self._slider("runs"),
            Button("multirun", label, self._compare, help, selected=lambda: lab.comparing).tall(FINGER),
            switch(self.settings["hurry"]),
            Space(),
            gap=16,
        )
