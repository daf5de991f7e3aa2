import pygame
import pytest

from game.errors import UserError
from game.rooms.guide.model.name_maker import NameMaker
from game.rooms.guide.model.rude import is_fit_to_invent, is_rude
from game.rooms.guide.model.words import add_words, dinosaurs, read_words
from tests.driver import Driver

PETS = "Bello, Minka, Rocky, Luna, Jürgen, Niño, Félix, Tiger, Oscar, Daisy, Pepe"


@pytest.mark.parametrize(
    "word", ["Fuck", "shiiit", "Scheiße", "ARSCH", "coño", "Mierda", "enculé", "con", "tits"]
)
def test_rude_words_are_known_in_four_languages_however_they_are_spelt(word):
    assert is_rude(word)
    assert not is_fit_to_invent(word)


def test_harmless_words_pass_though_an_invention_may_not_hold_what_they_hold():
    assert not list(filter(is_rude, [*dinosaurs(), "Cassandra", "Annalena", "Computer", "Marsch", "Moses"]))
    assert not any(map(is_fit_to_invent, ["assosaurus", "megaputadon", "fukoraptor"]))


def test_a_network_that_learned_only_rude_words_shows_none():
    maker = NameMaker(0)
    maker.learn(
        tuple(f"{stem}{end}" for stem in ("shit", "merde", "puta") for end in ("a", "us", "on", "ix"))
    )
    while maker.running:
        maker.jobs[0].step()
    assert maker.copied > 20
    assert not any(is_rude(each.word) for each in maker.inventions)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 x", "no word"),
        ("ab" * 13, "too long"),
        ("привет", "Latin"),
        (
            " ".join(
                a + b + c for a in "bdg" for b in "abcdefghijklmnopqrstuvwxyz" for c in "abcdefghijklmno"
            ),
            "at most",
        ),
        ("abcdefghijklm nopqrstuvwxyz àáâãäåçèéêëìíîïñòóôõöù", "different letters"),
    ],
)
def test_a_list_past_a_limit_is_refused_with_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        add_words((), text)


@pytest.mark.parametrize(
    ("encoding", "between"), [("utf-8-sig", "\r\n"), ("utf-16", "\t"), ("cp1252", ";\n\n1. ")]
)
def test_a_file_gives_the_same_words_however_it_was_saved(tmp_path, encoding, between):
    (path := tmp_path / "pets.txt").write_bytes(PETS.replace(", ", between).encode(encoding))
    assert read_words(path).words == tuple(PETS.lower().split(", "))


def test_it_learns_on_screen_takes_a_beginning_and_names_the_dino():
    park = Driver("guide", "chatbot", size=(1024, 640))
    maker = park.room.experiment.maker
    assert not any("saurus" in each.word for each in maker.inventions)
    park.wait_until(lambda: not maker.running, 10)
    assert maker.model.loss < maker.model.pair_loss
    park.type("Ti")
    park.tap("letter.t")
    assert park.widget("beginning").look() == "Ti•"
    park.type("anosaur")
    assert park.widget("letter.u").look()[1] > 0.8
    assert all(each.word.startswith("titanosaur") for each in maker.inventions)
    park.check_screen()
    for _ in maker.beginning:
        park.key(pygame.K_BACKSPACE)
    for letter in "merde":
        park.type(letter)
    assert maker.beginning == "merd"
    assert "rude" in park.notice
    park.tap("restart")
    park.wait(3)
    park.slide("temperature", 0.1)
    assert max(maker.chances) > max(maker.model.chances("", 1))
    park.slide("temperature", 1.0)
    name = maker.inventions[0].word.capitalize()
    park.tap("name.0")
    park.tap("dialog.yes")
    assert (park.app.current, park.room.model.dino.look.name) == ("dino", name)


def test_the_riddle_keeps_score():
    park = Driver("guide", "chatbot")
    park.tap("riddle")
    riddle = park.app.dialog
    for is_right in (True, False):
        assert sum(word in dinosaurs() for word in riddle.words) == 1
        park.tap(f"riddle.{riddle.words.index(riddle.real) ^ (not is_right)}")
        park.tap("riddle.next")
    assert park.widget("riddle.score").words == "1 of 2 right"
    park.check_screen()


def test_own_words_are_checked_kept_and_learned(tmp_path):
    park = Driver("guide", "chatbot", size=(1024, 640))
    park.tap("words")
    park.type("Rex, Scheiße")
    park.tap("words.add")
    assert "1 word was left out" in park.app.dialog.problem
    park.tap("dialog.ok")
    assert "at least 10" in park.app.dialog.problem
    park.app.dialog.problem = ""
    park.send()
    park.check_screen()
    (path := tmp_path / "pets.txt").write_text(PETS, encoding="utf-8")
    park.drop(path)
    park.tap("dialog.ok")
    words = ("rex", *PETS.lower().split(", "))
    assert park.room.experiment.maker.words == words
    park.tap("letter.ñ")
    park.check_screen()
    later = Driver("guide", "chatbot")
    later.tap("words")
    assert later.app.dialog.words == words


@pytest.mark.parametrize("button", ["words.add", "dialog.ok"])
def test_typing_goes_on_after_a_button_of_the_word_list(button):
    park = Driver("guide", "chatbot")
    park.tap("words")
    for words in ("Anna, Ben", "Clara"):
        park.type(words)
        park.tap(button)
    assert park.app.dialog.words == ("anna", "ben", "clara")
