"""Opening, saving and exporting, as the user meets them."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.common.view.saver import Saver
from game.errors import UserError
from game.rooms.lab.model.experiment import Experiment
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.saving import EXPERIMENTS, SavedExperiment
from game.rooms.lab.model.script import as_script
from game.storage.folders import export
from game.tables.reader import TEXTS, WORKBOOKS
from game.text.language import _, short, tail
from game.ui.dialogs import Entry, ListDialog
from game.ui.screen import Host


class LabFiles(Saver[SavedExperiment]):
    """Reading and writing a large experiment are left to the worker."""

    def __init__(self, host: Host, lab: Lab, open_file: Callable[[str], object]) -> None:
        super().__init__(host, EXPERIMENTS)
        self._lab, self._open_file = lab, open_file

    def open(self, path: Path, name: str = "") -> None:
        self._open_file(str(path))
        self.name = name

    def write_as(self, experiment: Experiment, name: str, path: Path) -> None:
        def written(_nothing: None) -> None:
            self._lab.mark_saved(experiment.table)
            self.announce(name)

        def write() -> None:
            self.kind.write(path, experiment.saved())

        self._lab.worker.do(_("Saving…"), write, written, experiment.table.is_large)

    def _offer(self, title: str, entries: list[Entry], footer: str = "") -> None:
        self._host.show_dialog(ListDialog(self._host, title, entries, footer))

    def offer_places(self) -> None:
        entries = [
            Entry(_("A saved experiment"), _("and tables kept when the window closed"), self.choose),
            Entry(_("A file in your home folder"), "CSV, TSV, xlsx, JSON", partial(self.browse, Path.home())),
            Entry(_("A file in the current folder"), "CSV, TSV, xlsx, JSON", partial(self.browse, Path())),
        ]
        self._offer(_("Open"), entries, _("You can also drop a file on the window."))

    def browse(self, folder: Path) -> None:
        try:
            folder = folder.resolve()
            shown = (path for path in folder.iterdir() if not path.name.startswith("."))
            paths = sorted(shown, key=lambda path: path.name.casefold())
            folders = [path for path in paths if path.is_dir()]
        except OSError as error:
            raise UserError(f"{folder.name}: {error.strerror}") from error
        files = [path for path in paths if path.suffix.lower() in (*TEXTS, *WORKBOOKS, ".json")]
        entries = [
            Entry("..", _("the folder above"), partial(self.browse, folder.parent)),
            *(Entry(short(path.name, 44), "", partial(self._open_file, str(path))) for path in files),
            *(Entry(short(path.name, 44), _("folder"), partial(self.browse, path)) for path in folders),
        ]
        self._offer(_("Open"), entries, tail(str(folder)))

    def offer_formats(self) -> None:
        def save(with_weights: bool) -> None:
            self.ask_for_name(partial(self.write_as, self._lab.snapshot(with_weights)))

        entries = [
            Entry(_("The experiment"), _("with the trained network"), partial(save, True)),
            Entry(_("The experiment, untrained"), _("to hand out"), partial(save, False)),
            Entry(_("The table"), _("as CSV"), self._export_table),
            Entry(_("The network"), _("as a Python script"), self._export_script),
        ]
        self._offer(_("Save or export"), entries)

    def _export_table(self) -> None:
        table = self._lab.table

        def content() -> bytes:
            # The mark at the start tells Excel that this is UTF-8.
            text = io.TextIOWrapper(encoded := io.BytesIO(), "utf-8-sig", "replace", newline="")
            table.write_csv(text)
            text.flush()
            return encoded.getvalue()

        self._export(".csv", content, table.is_large)

    def _export_script(self) -> None:
        self._export(".py", as_script(self._lab.ready().brain).encode, is_long=False)

    def _export(self, suffix: str, content: Callable[[], bytes], is_long: bool) -> None:
        stem = f"lab - {self._lab.state.experiment.title[:40]}"
        self._lab.worker.do(_("Saving…"), lambda: export(stem, suffix, content()), self._host.notify, is_long)

    def unsaved(self) -> list[SavedExperiment]:
        return self._lab.unsaved_work()
