from game.storage.progress import Progress


def test_the_best_score_is_kept_between_runs_until_reset():
    progress = Progress("stars", on_disk=True)
    progress.record("spiral", 3)
    progress.record("spiral", 2)
    again = Progress("stars", on_disk=True)
    assert again.score("spiral") == 3 and "spiral" in again and "moons" not in again
    assert Progress("other", on_disk=True).scores == {}
    again.reset()
    assert Progress("stars", on_disk=True).scores == {}


def test_two_windows_lose_nothing():
    first, second = Progress("stars", on_disk=True), Progress("stars", on_disk=True)
    first.record("a")
    second.record("b")
    assert Progress("stars", on_disk=True).scores == {"a": 1, "b": 1}


def test_in_memory_it_neither_reads_nor_writes(data_folder):
    Progress("stars", on_disk=True).record("a")
    visitor = Progress("stars", on_disk=False)
    visitor.record("b")
    assert visitor.scores == {"b": 1}
    visitor.reset()
    assert Progress("stars", on_disk=True).scores == {"a": 1}


def test_a_damaged_file_is_reported_and_kept(data_folder):
    folder = data_folder / "progress"
    folder.mkdir(parents=True)
    (folder / "stars.json").write_text("{half")
    heard = []
    Progress("stars", on_disk=True, warn=heard.append).record("a")
    [aside] = folder.glob("stars unreadable*")
    assert aside.read_text() == "{half"
    assert "could not be read" in heard[0] and aside.name in heard[1]
    assert "a" in Progress("stars", on_disk=True)


def test_an_unwritable_folder_is_reported_once_and_play_goes_on(data_folder):
    data_folder.write_text("a file where the folder should be")
    heard = []
    progress = Progress("stars", on_disk=True, warn=heard.append)
    progress.record("a")
    progress.record("b")
    assert progress.scores == {"a": 1, "b": 1}
    assert len(heard) == 1 and "could not be saved" in heard[0]
