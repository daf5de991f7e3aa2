"""Opening, saving and exporting, as the user meets them."""

import io
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.common.model.keeper import Draft
from game.common.view.saver import Saver
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.saving import EXPERIMENTS, SavedExperiment
from game.rooms.lab.model.script import as_script
from game.storage.saves import LONGEST_NAME
from game.tables.reader import TEXTS, WORKBOOKS
from game.text.language import _, anew, printable
from game.ui.dialogs import Entry, ListDialog
from game.ui.screen import Host


class LabFiles(Saver[SavedExperiment]):
    """Reading and writing a large experiment are left to the worker."""

    suffixes = (".json", *TEXTS, *WORKBOOKS)

    def __init__(self, host: Host, lab: Lab, open_file: Callable[[str], object]) -> None:
        super().__init__(host, EXPERIMENTS)
        self._lab, self._open_file, lab.before_replacing = lab, open_file, self._put_away
        # While a file to hand out is being saved, the name of the experiment itself.
        self._own_name: str | None = None

    def _put_away(self) -> None:
        self.keeper.keep()
        self.name = ""

    def open(self, path: Path) -> None:
        self._open_file(str(path))

    def saved(self, draft: Draft[SavedExperiment] | None) -> None:
        """The next save must not be offered the name of a file to hand out, and put pupils' names in it."""
        super().saved(draft)
        if self._own_name is not None:
            self.name, self._own_name = self._own_name, None

    def draft(self) -> Draft[SavedExperiment] | None:
        lab = self._lab
        if not lab.piece.edits:
            return None
        # A network is worth more the longer it would take to train again.
        rows_seen = lab.run.epoch * lab.run.split.trained if lab.run else 0
        worth = max(lab.piece.worth, int(math.log10(rows_seen + 1)) - 3)
        version = lab.table, lab.settings, lab.run and lab.run.version
        return Draft(lab.piece, version, worth, lambda: lab.snapshot().saved)

    def write(self, work: Callable[[], object], then: Callable[[], object]) -> None:
        self._lab.worker.do(_("Saving…"), work, lambda _result: then(), self._lab.table.is_large)

    def offer_formats(self) -> None:
        def save(with_weights: bool, is_whole: bool) -> None:
            experiment = self._lab.snapshot(with_weights)
            saved = experiment.saved if is_whole else lambda: experiment.to_hand_out().saved()
            name = self.name
            if not is_whole:
                self.name = _("{name} to hand out").format(name=name[: LONGEST_NAME // 2].strip())
            self.save_later(saved, self.draft() if with_weights and is_whole else None)
            self.name, self._own_name = name, None if is_whole else name

        self.name = self.name or printable(anew(self._lab.state.experiment.title))[:LONGEST_NAME].strip()
        entries = [
            Entry(_("The whole experiment"), _("with the trained network"), partial(save, True, True)),
            Entry(_("The whole experiment"), _("untrained"), partial(save, False, True)),
            Entry(_("To hand out"), _("with the trained network"), partial(save, True, False)),
            Entry(_("To hand out"), _("untrained"), partial(save, False, False)),
            Entry(_("The whole table"), _("as CSV"), self._export_table),
            Entry(_("The network"), _("as a Python script"), self._export_script),
        ]
        footer = _("A file to hand out holds no column that is left out, such as people's names.")
        self._host.show_dialog(ListDialog(self._host, _("Save or export"), entries, footer))

    def _export_table(self) -> None:
        table = self._lab.table

        def content() -> bytes:
            # The mark at the start tells Excel that this is UTF-8.
            text = io.TextIOWrapper(encoded := io.BytesIO(), "utf-8-sig", "replace", newline="")
            # Among commas, 1.200 would be read as a little over one.
            has_commas = any(column.meaning.mark == "," for column in table.columns)
            table.write_csv(text, ";" if has_commas else ",")
            text.flush()
            return encoded.getvalue()

        self.export(".csv", content)

    def _export_script(self) -> None:
        run = self._lab.ready()
        self.export(".py", as_script(run.pipeline, run.split.fills).encode)
