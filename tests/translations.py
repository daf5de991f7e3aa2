"""Finds every text of the program and its levels. `python -m tests.translations [CODE]` brings the language
files up to date, or starts one for a new language."""

import ast
import sys
import tomllib

from babel import Locale
from babel.messages import Catalog, pofile

from game.resources import LEVELS
from game.text.language import FOLDER

SOURCE = LEVELS.parent / "game"
# The fields of level files that users read.
LEVEL_TEXTS = {
    "title",
    "help",
    "goal",
    "hint",
    "claim",
    "simple",
    "more",
    "story",
    "moral",
    "say",
    "name",
    "unit",
    "group",
}


def level_texts(value, key=None):
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from level_texts(inner, inner_key)
    elif isinstance(value, list):
        for inner in value:
            yield from level_texts(inner, key)
    elif isinstance(value, str) and key in LEVEL_TEXTS and any(letter.isalpha() for letter in value):
        yield value


def source_texts(path):
    """Babel's own extractor misses texts inside f-strings."""
    calls = [
        node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)
    ]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = tuple(arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant))
        if texts and getattr(call.func, "id", None) in ("_", "N_", "ngettext"):
            yield texts if len(texts) > 1 else texts[0]


def template():
    catalog = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        where = [(path.relative_to(SOURCE.parent).as_posix(), None)]
        for message in source_texts(path):
            catalog.add(message, locations=where)
    for path in sorted(LEVELS.rglob("*.toml")):
        for text in level_texts(tomllib.loads(path.read_text(encoding="utf-8"))):
            catalog.add(text, locations=[(path.relative_to(LEVELS.parent).as_posix(), None)])
    for message in catalog:
        # A percent sign is only ever a percent sign here.
        message.flags.discard("python-format")
    return catalog


def read(code):
    with (FOLDER / f"{code}.po").open("rb") as file:
        return pofile.read_po(file)


def write(code, catalog):
    for message in catalog:
        message.flags.discard("python-format")
    with (FOLDER / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def started(code):
    name = Locale.parse(code).display_name.capitalize()
    comment = f"# Neuron Park in {Locale.parse(code).english_name}."
    about = {"project": "Neuron Park", "version": "1", "msgid_bugs_address": " ", "last_translator": " "}
    return Catalog(code, header_comment=comment, language_team=name, fuzzy=False, **about)


def main(*new_codes):
    texts = template()
    for code in {*new_codes, *(path.stem for path in FOLDER.glob("*.po"))}:
        catalog = read(code) if (FOLDER / f"{code}.po").exists() else started(code)
        catalog.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        write(code, catalog)
        print(
            code,
            sum(not all(forms(message.string)) for message in catalog),
            "of",
            len(catalog),
            "texts to translate",
        )


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])


if __name__ == "__main__":
    main(*sys.argv[1:])
