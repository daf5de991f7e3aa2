"""`neuron-park class`: a folder of pupils' progress files as a table."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from game.common.options import add_json, add_language, add_save
from game.shell.classroom import Classroom
from game.storage.folders import check_save_target, write_whole
from game.tables.export import csv_file, csv_text
from game.text.language import _, printable, use_language


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=_("a folder of pupils' progress files"))
    parser.add_argument("--csv", action="store_true", help=_("print CSV, with a column for each lesson"))
    add_save(parser, _("write that CSV to a file for a spreadsheet"))
    add_language(parser)
    add_json(parser)


def run(options: Namespace) -> None:
    if options.lang:
        use_language(options.lang)
    if options.save:
        check_save_target(options.save, None, options.overwrite)
    classroom = Classroom.read(options.folder)
    if options.save:
        write_whole(options.save, csv_file(classroom.in_full()))
    if options.json:
        print(json.dumps({"pupils": msgspec.to_builtins(classroom.pupils), "skipped": classroom.problems}))
        return
    for problem in classroom.problems:
        print(printable(_("Left out: {problem}").format(problem=problem)), file=sys.stderr)
    if options.csv:
        print(csv_text(classroom.in_full()), end="")
        return
    rows = [list(map(str, row)) for row in classroom.summary()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (f"{cell:{'<' if k < 2 else '>'}{widths[k]}}" for k, cell in enumerate(row))
        print("  ".join(cells))
