import shutil
import string

import pytest
from fontTools.ttLib import TTFont

from game.cli import main
from game.errors import UserError
from game.text import language
from game.text.language import _, ngettext, system_language, use_language
from game.text.numbers import fixed, percent
from game.text.parsing import parse_number
from game.ui.fonts import FONT_FILES
from tests import translations
from tests.driver import Driver
from tests.translations import forms

CODES = sorted(set(language.languages()) - {"en"})


@pytest.fixture(scope="module")
def texts():
    return [message for message in translations.template() if message.id]


def placeholders(text):
    return {
        (name, spec) for _text, name, spec, _conversion in string.Formatter().parse(text) if name is not None
    }


def test_the_promised_languages_are_there():
    assert {"de", "es", "fr"} <= set(CODES)


@pytest.mark.parametrize("code", CODES)
def test_every_text_is_translated_with_its_placeholders(code, texts):
    catalog = translations.read(code)
    assert "model-translated" in catalog.header_comment.casefold()
    assert [message.id for message in catalog if message.id] == [
        m.id for m in catalog if m.id and not m.fuzzy
    ]
    assert {message.id for message in catalog if message.id} == {message.id for message in texts}
    for message in filter(lambda message: message.id, catalog):
        assert all(forms(message.string)), message.id
        assert placeholders(forms(message.string)[-1]) == placeholders(forms(message.id)[-1]), message.id
        assert placeholders(forms(message.string)[0]) <= placeholders(forms(message.id)[-1]), message.id


@pytest.mark.parametrize("font", FONT_FILES.values(), ids=lambda path: path.stem)
def test_the_font_has_every_glyph(font):
    sources = [
        *translations.SOURCE.rglob("*.py"),
        *translations.LEVELS.rglob("*.toml"),
        *language.FOLDER.glob("*.po"),
    ]
    glyphs = TTFont(font).getBestCmap()
    letters = {letter for path in sources for letter in path.read_text(encoding="utf-8")} - set("\n\t")
    assert not {letter for letter in letters if ord(letter) not in glyphs}


@pytest.mark.parametrize(
    ("code", "number", "share"),
    [
        ("en", "−12,345.50", "50%"),
        ("de", "−12.345,50", "50 %"),
        ("es", "−12.345,50", "50 %"),
        ("fr", "−12 345,50", "50 %"),
    ],
)
def test_numbers_are_written_and_read_in_the_local_way(code, number, share):
    use_language(code)
    assert [" ".join(text.split()) for text in (fixed(-12345.5), percent(0.5))] == [number, share]
    assert parse_number(fixed(-12345.5)) == -12345.5
    assert parse_number("0,125") == parse_number("0.125") == 0.125


@pytest.mark.parametrize(("code", "text"), [("en", "1,250"), ("de", "1.250")])
def test_a_number_that_could_mean_two_things_is_refused(code, text):
    use_language(code)
    with pytest.raises(UserError, match=text):
        parse_number(text)


def test_french_counts_zero_as_one():
    use_language("fr")
    zero, one, two = (ngettext("{count} hidden layer", "{count} hidden layers", count) for count in range(3))
    assert zero == one != two


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANGUAGE": "ca:es", "LANG": "fr_FR"}, "es"),
        ({"LANG": "C.UTF-8"}, "en"),
    ],
)
def test_the_system_language(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == code


def test_the_button_switches_language_keeps_the_work_and_is_remembered():
    park = Driver("playground", "xor")
    for name in ("step", "preferences", "language.de", "theme"):
        park.tap(name)
    park.check_screen()
    park.tap("dialog.close")
    assert park.widget("train").look()[0] == _("Train") != "Train"
    assert park.room.free.model.learner.whole_epochs == 1
    again = Driver()
    assert (language.current_language(), again.app.theme.is_light) == ("de", True)


def test_adding_a_language_is_adding_one_file(tmp_path, monkeypatch):
    shutil.copy(language.FOLDER / "de.po", tmp_path / "lb.po")
    monkeypatch.setattr(language, "FOLDER", tmp_path)
    language.languages.cache_clear()
    try:
        assert main(["--lang", "lb", "--screenshot", str(tmp_path / "a.png")]) == 0
        assert _("Train") != "Train"
    finally:
        language.languages.cache_clear()
