"""Check level files, and name the file, field and cause of each problem."""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from game.check.kinds import KINDS, Kind, kind_of_content, kind_of_folder
from game.common.options import add_json
from game.errors import UserError
from game.resources import LEVELS
from game.storage.levels import is_level_file, parse_toml
from game.storage.problems import Problem
from game.streams import printable
from game.text.language import _, ngettext


def arguments(parser: ArgumentParser) -> None:
    help = _("a level file, or a folder of them (default: the shipped levels)")
    parser.add_argument("path", nargs="?", type=Path, default=LEVELS, metavar="PATH", help=help)
    add_json(parser)


def run(options: Namespace) -> int:
    counts = dict.fromkeys((kind.folder for kind in KINDS), 0)
    found: list[tuple[Path, Problem]] = []
    files = _files(options.path)
    for path in files:
        kind, problems = check_file(path)
        if kind:
            counts[kind.folder] += 1
        found += [(path, problem) for problem in problems]
    if options.json:
        listed = [{"file": str(path), **problem._asdict()} for path, problem in found]
        print(json.dumps({**counts, "problems": listed}, indent=2))
    else:
        for path, problem in found:
            print(printable(f"{path}: {problem}"))
        print(_summary(len(files), counts, len(found)))
    return 1 if found else 0


def _files(path: Path) -> list[Path]:
    if not os.path.exists(path):  # noqa: PTH110
        raise UserError(_("There is no file or folder “{name}”.").format(name=path))
    if not path.is_dir():
        return [path]
    if files := sorted(filter(is_level_file, path.rglob("*"))):
        return files
    raise UserError(_("There are no .toml files in “{name}”.").format(name=path))


def check_file(path: Path) -> tuple[Kind | None, list[Problem]]:
    """A file in a kind's folder is checked as that kind, and any other as the kind that it is most like."""
    home = kind_of_folder(path)
    try:
        table = parse_toml(path)
    except UserError as error:
        return home, [Problem("", str(error))]
    if not table and not path.stat().st_size:
        return home, [Problem("", _("This file is empty. Has it been saved?"))]
    meant = kind_of_content(table)
    if home and meant and home.field_problems(table) and not meant.field_problems(table):
        words = _("This belongs in a folder called “{right}”, not in “{wrong}”.")
        return meant, [Problem("", words.format(right=meant.folder, wrong=home.folder))]
    kind = home or meant
    if not kind:
        words = _("This has the fields of no kind of level. The kinds are: {kinds}.")
        return None, [Problem("", words.format(kinds=", ".join(kind.folder for kind in KINDS)))]
    return kind, kind.field_problems(table) or _beyond_fields(kind, table, path.parent)


def _beyond_fields(kind: Kind, table: dict[str, object], folder: Path) -> list[Problem]:
    level = msgspec.convert(table, kind.type)
    try:
        found = kind.validate(level, folder) or ()
        return [Problem("", problem) if isinstance(problem, str) else problem for problem in found]
    except UserError as error:
        return [Problem("", str(error))]


def _summary(files: int, counts: dict[str, int], problems: int) -> str:
    kinds = ", ".join(f"{name}: {count}" for name, count in counts.items() if count)
    checked = ngettext("Checked {count} file.", "Checked {count} files.", files).format(count=files)
    outcome = ngettext("Found {count} problem.", "Found {count} problems.", problems).format(count=problems)
    parts = checked, kinds and f"({kinds})", outcome if problems else _("No problems.")
    return " ".join(filter(None, parts))
