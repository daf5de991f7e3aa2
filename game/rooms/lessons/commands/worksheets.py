"""`neuron-park worksheets`: printable worksheets and their answer keys, from the lesson files."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.rooms.lessons.commands.pages import document
from game.rooms.lessons.model.lesson import Lesson
from game.rooms.lessons.model.syllabus import FOLDER, PARTS, Syllabus, place_in_course
from game.storage.folders import check_save_target, write_whole
from game.storage.progress import Progress
from game.text.language import _, current_language, languages, use_language

_ALL = "all"


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    help = _("a part such as 7, a lesson such as 2.3, or a lesson file (default: the whole course)")
    add("lessons", nargs="*", metavar="LESSON", help=help)
    help = _("the language, or all (default: the system's)")
    add("--lang", type=str.casefold, choices=[*languages(), _ALL], help=help)
    add("--to", type=Path, default=Path(), metavar="FOLDER", help=_("where to write (default: here)"))
    add("--overwrite", action="store_true", help=_("replace files that are there already"))


def run(options: Namespace) -> None:
    lessons, own = _chosen(options.lessons), current_language()
    codes = list(languages()) if options.lang == _ALL else [options.lang or own]
    files = {
        options.to / f"{name}-{code}.html": (code, name == "answers")
        for code in codes
        for name in ("worksheets", "answers")
    }
    for path in files:
        check_save_target(path, None, options.overwrite)
    for path, (code, with_answers) in files.items():
        use_language(code)
        content = document(lessons, with_answers).encode(errors="replace")
        use_language(own)
        write_whole(path, content)
        print(path)
    print(_("Open a file in a web browser, and print it from there."))


def _chosen(names: list[str]) -> dict[str, Lesson]:
    course, lessons = Syllabus(Progress(FOLDER, on_disk=False)), {}
    parts = {str(part): [key for key in course.keys if place_in_course(key)[0] == part] for part in PARTS}
    for name in names or parts:
        for each in parts.get(name) or [
            name.replace(",", ".") if name.replace(",", ".") in course.keys else name
        ]:
            player = course.play(each)
            lessons[player.key or each] = player.lesson
    return lessons
