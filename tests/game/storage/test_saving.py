import errno
import json
import os

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.common.model.keeper import Draft, Keeper
from game.common.model.piece import Piece
from game.common.view.saver import Saver
from game.errors import UserError
from game.storage.folders import write_whole
from game.storage.kept import MOST_OF_A_WORTH, kept_files
from game.storage.saves import SaveKind, tidy
from tests.driver import Driver


class Note(msgspec.Struct, forbid_unknown_fields=True):
    words: str
    weight: float = 0.0


NOTES = SaveKind(
    "note", Note, version=2, largest=1_000_000, migrations={1: lambda old: {"words": old["text"]}}
)


def envelope(content, version=2, kind="neuron-park/note"):
    return json.dumps({"format": kind, "version": version, "content": content}).encode()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.text(min_size=1, max_size=40).filter(tidy)
    | st.sampled_from(["..", "../up", "CON", "a/b", "%41", "🦖" * 40])
)
def test_any_name_stays_in_the_folder_and_comes_back(name):
    path = NOTES.path_for(name)
    NOTES.write(path, Note(name, 0.1 + 0.2))
    assert path.parent == NOTES.folder
    assert [saved.name for saved in NOTES.saves()] == [tidy(name)]
    assert NOTES.read(NOTES.path_for(name)) == Note(name, 0.1 + 0.2)
    path.unlink()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (envelope({"words": "a"})[:-5], "not complete JSON"),
        (b"[" * 100_000, "not a Neuron Park file"),
        (b"\x89PNG\r\n", "not a Neuron Park file"),
        (b'{"name": "other"}', "not a Neuron Park file"),
        (envelope({"words": "a"}).decode().encode("utf-16"), "UTF-8"),
        (envelope({}, kind="neuron-park/dino"), "of the kind “dino”"),
        (envelope({"future": 1}, version=3), "newer"),
        (envelope({"words": 5}), "damaged.*`words`"),
        (envelope({"words": "a", "wieght": 1}), "wieght"),
        (envelope({"words": "a", "weight": float("nan")}), "damaged"),
        (envelope(None, version=1), "damaged"),
        (b" " * 1_000_001, "1 MB at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(UserError, match=f"^bad.json: .*{cause}"):
        NOTES.read(tmp_path / "bad.json")


def test_an_old_file_and_one_saved_by_a_text_editor_both_open(tmp_path):
    file = tmp_path / "note.json"
    for content in (
        envelope({"text": "a"}, 1),
        b"\xef\xbb\xbf" + envelope({"words": "a"}).replace(b", ", b",\r\n"),
    ):
        file.write_bytes(content)
        assert NOTES.read(file) == Note("a")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes among its files")
def test_only_plain_files_are_read_or_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(UserError, match="folder or a device"):
            NOTES.read(path)
        with pytest.raises(UserError, match="folder or a device"):
            write_whole(path, b"new")


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_whole(tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        write_whole(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name == "nt", reason="on Windows a link takes special rights")
def test_writing_follows_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"


def keep(words, worth):
    keeper = Keeper(NOTES, lambda: Draft.of(piece, 1, worth, lambda: Note(words)), print)
    piece = Piece()
    keeper.keep()
    keeper.wait()


def test_scraps_displace_only_scraps_and_never_a_save():
    own = [NOTES.path_for("mine"), NOTES.folder / "class 4" / "theirs.json", NOTES.folder / "note - .json"]
    # The first release kept files without their worth.
    own.append(NOTES.folder / "kept" / "2026-01-01 10.00.00.000000.json")
    for path in own:
        NOTES.write(path, Note("precious"))
    keep("real", 9)
    for count in range(MOST_OF_A_WORTH + 3):
        keep(str(count), 1)
    assert all(path.exists() for path in own)
    words = [NOTES.read(saved.path).words for saved in kept_files("note")]
    assert words == [*map(str, range(12, 2, -1)), "real", "precious"]
    assert NOTES.find("").name == ""


@pytest.fixture
def desk():
    app, opened = Driver("playground"), []
    saver = Saver(app.app, NOTES)
    saver.load, saver.draft = opened.append, lambda: None
    return app, saver, opened


def save_as(app, saver, name, words):
    app.open_dialog(lambda: saver.save(Note(words)))
    app.type(name)
    app.check_screen()
    app.tap("dialog.ok")


def test_nothing_is_replaced_without_asking(desk):
    app, saver, _opened = desk
    save_as(app, saver, "Café one", "first")
    for answer, left in (("dialog.no", "first"), ("dialog.yes", "second")):
        save_as(app, saver, " CAFE\u0301  one", "second")
        app.check_screen()
        app.tap(answer)
        assert [NOTES.read(saved.path).words for saved in NOTES.saves()] == [left]


def test_a_save_that_fails_keeps_the_dialog_open_and_says_why(desk, data_folder):
    app, saver, _opened = desk
    save_as(app, saver, " ", "words")
    assert "1 to 40" in app.app.dialog.problem
    data_folder.write_text("a file in the folder's place")
    save_as(app, saver, "name", "words")
    assert "could not be saved" in app.app.dialog.problem
    app.check_screen()


def test_the_list_pages_opens_and_deletes(desk):
    app, saver, opened = desk
    app.open_dialog(saver.choose)
    app.check_screen()
    for count in range(9):
        NOTES.write(path := NOTES.path_for(f"save {count}"), Note(str(count)))
        os.utime(path, (count, count))
    app.open_dialog(saver.choose)
    app.check_screen()
    app.tap("page.on")
    app.tap("entry.8.remove")
    app.tap("dialog.yes")
    assert len(NOTES.saves()) == 8
    app.tap("page.on")
    app.tap("entry.7")
    assert opened == [Note("1")] and saver.name == "save 1"
