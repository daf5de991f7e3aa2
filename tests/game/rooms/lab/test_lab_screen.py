import numpy as np
import openpyxl
import pygame
import pytest

from game.common.model.handover import Handover
from game.rooms.lab.model.saving import EXPERIMENTS
from game.rooms.lab.view.latent import main_directions
from game.rooms.lab.view.plotting import axis_over
from game.rooms.lab.view.room import TABS
from game.shell.config import Config
from game.ui.widget import now
from nn import Network, predict
from tests.driver import Driver
from tests.game.rooms.lab.handwriting import written
from tests.kept import last_kept


def opened(preset=None, epochs=None, **options):
    driver = Driver("lab", preset, **options)
    driver.room.model.at_full_speed = True
    if epochs:
        driver.room.model.set(epochs=epochs)
        press_train(driver)
    return driver


def press_train(driver):
    driver.tap("train")
    driver.wait_until(lambda: not driver.room.model.running, 60)


def taps(driver, names):
    for name in names.split():
        driver.tap(name)
        # A landscape or a multi-run goes on in every frame, and two pictures of it would differ.
        driver.wait_until(lambda: driver.app.dialog or not any(job.rate() for job in driver.room.jobs()), 20)
        driver.check_screen()


def words(driver, name):
    return now(driver.widget(name).words)


def answer(driver, text):
    driver.type(text)
    driver.tap("dialog.ok")


def cells(driver):
    return [column.texts() for column in driver.room.model.table.columns]


def type_table(driver, *typed):
    driver.tap("new")
    for text in typed:
        driver.type(text)
        driver.key(pygame.K_RETURN)


@pytest.mark.parametrize(
    ("preset", "size"),
    [("sine", (1024, 640)), ("cooking", (1280, 720)), ("penguins", (1024, 640)), ("digits", (1280, 720))],
)
def test_every_view_keeps_the_look_rules(preset, size):
    driver = opened(preset, epochs=3, size=size)
    taps(
        driver, "step.network step.training more curriculum.centre " + " ".join(f"tab.{tab}" for tab in TABS)
    )
    taps(
        driver,
        "predict.example predict.explain tab.maths maths.step maths.depth.detail maths.down tab.landscape",
    )
    assert driver.room.views["landscape"].landscape
    taps(driver, "landscape.over.weights landscape.x.on")


def test_pressing_again_trains_on_and_a_new_network_can_be_undone():
    driver = opened("xor", epochs=20)
    press_train(driver)
    assert now(driver.widget("readout.epoch").value) == "40"
    taps(driver, "step.network hidden")
    answer(driver, "3,2")
    assert (driver.room.model.run.network.sizes, driver.room.model.run.epoch) == ((2, 3, 2, 1), 0)
    driver.tap("undo")
    assert driver.room.model.run.epoch == 40


def test_a_typed_table_trains_and_survives_being_replaced_and_closing():
    driver = opened()
    type_table(driver, "1", "2", "2", "4", "3", "6,5")
    assert cells(driver) == [["1", "2", "3"], ["2", "4", "6,5"]]
    press_train(driver)
    assert driver.room.model.run.train_scores.quality > 0.99
    taps(driver, "presets entry.2")
    driver.app.close()
    driver = opened()
    taps(driver, "files.kept entry.0")
    assert cells(driver) == [["1", "2", "3"], ["2", "4", "6,5"]]


def test_a_cell_still_being_typed_is_kept_on_closing():
    driver = opened()
    type_table(driver, "1")
    driver.type("7")
    driver.app.close()
    assert last_kept(EXPERIMENTS).table().columns[1].texts() == ["7"]


def test_a_typo_in_a_dropped_file_is_shown_and_can_be_put_right_by_finger(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1,1.5\n2x,2.5\n3,3.5\n")
    driver = opened()
    driver.drop(tmp_path / "t.csv")
    assert "Row 3, column “a”" in driver.room.status.shown.words
    taps(driver, " ".join(f"tab.{tab}" for tab in TABS) + " tab.table table.cells")
    driver.tap(driver.widget("grid").cell_box(1, 0).centre)
    taps(driver, "key.2 dialog.ok")
    assert len(driver.room.model.run.split) == 3


def test_columns_are_added_renamed_and_made_the_target():
    driver = opened("iris")
    driver.user_text = {"input"}
    taps(driver, "tab.table table.input")
    driver.tap(driver.widget("grid").cell_box(-1, 0).centre)
    taps(driver, "column.rename")
    answer(driver, "length")
    driver.tap(driver.widget("grid").cell_box(-1, 0).centre)
    taps(driver, "column.target")
    run = driver.room.model.run
    assert (run.pipeline.output_names, run.split.data.task, run.network.sizes[0]) == (
        ["length"],
        "regression",
        6,
    )
    assert "input (mostly empty)" in words(driver, "notes")


def test_pasting_a_table_and_then_cells(monkeypatch):
    driver = opened()
    for text in ("a\tb\r\n1\t0,5\r\n2\t1,5\r\n", "7\t8\n9\t10\n11\t12\n"):
        monkeypatch.setattr(pygame.scrap, "get_text", lambda text=text: text)
        driver.key(pygame.K_v, pygame.KMOD_CTRL)
    assert cells(driver) == [["7", "9", "11"], ["8", "10", "12"]]
    driver.tap("undo")
    assert cells(driver) == [["1", "2"], ["0,5", "1,5"]]


def test_painted_dots_become_rows_and_the_weights_stay():
    driver = opened()
    driver.user_text = {"Gold", "Blue", "Pink", "Silver", "colour"}
    taps(driver, "tab.draw draw.new draw.class.1")
    press_train(driver)
    weights, plot = driver.room.model.run.network.parameters.copy(), driver.widget("plane").axes.plot
    driver.drag(plot.at(0.5, 0.5), plot.at(0.6, 0.5), plot.at(0.7, 0.5))
    xs, ys, colours = cells(driver)
    assert colours[2:] == ["Blue"] * 3 and [float(xs[2]), float(ys[2])] == pytest.approx([0, 0], abs=0.01)
    assert np.array_equal(driver.room.model.run.network.parameters, weights)


def test_a_tap_on_the_plane_is_copied_into_the_prediction_which_warns_outside_the_range():
    driver = opened("cooking", epochs=5)
    taps(driver, "tab.plane")
    driver.tap(driver.widget("plane").axes.to_screen([0.05], [20])[0].tolist())
    taps(driver, "tab.predict")
    assert driver.room.model.query == pytest.approx([0.05, 20], rel=0.01)
    assert words(driver, "predict.warning") == ""
    driver.tap("predict.1")
    answer(driver, "90")
    assert "start temperature lies outside the training range" in words(driver, "predict.warning")


def test_a_digit_drawn_on_the_pad_is_recognised():
    driver = opened("digits", epochs=15)
    driver.tap("predict.clear")
    for stroke in written(3, np.random.default_rng(1)):
        driver.drag(*(driver.widget("pad").box.at(*point) for point in stroke.tolist()))
    driver.check_screen()
    pipeline = driver.room.model.run.pipeline
    assert pipeline.answers(pipeline.ask(pipeline.scaled(driver.room.model.query[None])))[0, 0] == 3


@pytest.mark.parametrize("finished", [10, 2])
def test_a_multi_run_keeps_its_best_network_even_when_cancelled(finished):
    driver = opened("circle", epochs=30)
    lab = driver.room.model
    driver.tap("more")
    driver.tap("multirun")
    while len(lab.multirun.curves) < finished:
        lab.job.step()
    driver.tap("multirun") if finished < 10 else driver.wait(0.1)
    errors = lab.multirun.final_errors()[0]
    assert not lab.running and len(set(errors)) == finished and lab.run.train_scores.error == errors.min()
    driver.check_screen()


def test_a_blow_up_stops_training_and_keeps_sound_weights():
    driver = opened("cooking")
    taps(driver, "step.network scaling.none activation.linear step.training optimizer.sgd")
    press_train(driver)
    assert "blew up" in driver.notice and driver.room.model.run.train_scores.error < 1e6
    taps(driver, " ".join(f"tab.{tab}" for tab in TABS))


def test_saving_opening_and_exporting(data_folder):
    driver = opened("iris", epochs=5)
    weights = driver.room.model.run.network.parameters
    taps(driver, "files.save entry.0")
    answer(driver, "flowers")
    taps(
        driver, "files.save entry.4 dialog.ok files.save entry.5 dialog.ok presets entry.0 files.open entry.0"
    )
    assert np.array_equal(driver.room.model.run.network.parameters, weights)
    assert sorted(path.suffix for path in (data_folder / "exports").iterdir()) == [".csv", ".py"]


@pytest.mark.parametrize(
    ("outputs", "output", "loss", "classes"),
    [(3, "softmax", None, ("z", "b", "a")), (1, "sigmoid", "squared", ())],
)
def test_a_handover_keeps_its_network_and_the_typed_table(outputs, output, loss, classes):
    driver, rng = opened(), np.random.default_rng(0)
    type_table(driver, "1", "2")
    network, inputs = (
        Network([2, 3, outputs], "sigmoid", output, loss).randomize(rng),
        rng.random((6, 2), np.float32),
    )
    driver.app.go(
        "lab",
        Handover(
            "Dots",
            ("x", "y"),
            inputs,
            ("c",),
            np.arange(6.0)[:, None] % 2,
            classes,
            network,
            activation="sigmoid",
        ),
    )
    driver.send()
    pipeline = driver.room.model.run.pipeline
    assert np.array_equal(pipeline.ask(pipeline.scaled(inputs)).outputs.T, predict(network, inputs))
    assert (pipeline.outputs[0].categories, pipeline.network.loss) == (classes, network.loss)
    taps(driver, "tab.maths maths.step maths.depth.detail undo")
    assert cells(driver) == [["1"], ["2"]]


def test_a_network_from_another_room_is_not_called_new():
    driver, network, inputs = opened(), Network([1, 1]), np.array([[-1.0], [1.0]])
    network.parameters[0] = 5
    driver.app.go("lab", Handover("Dots", ("x",), inputs, ("c",), np.arange(2.0), ("a", "b"), network))
    driver.wait(0.5)
    assert "It gets 100% of its rows right" in driver.room.status.shown.words
    driver.tap("restart")
    assert "knows nothing" in driver.room.status.shown.words


def test_a_perfect_fit_is_not_said_to_be_still_learning():
    driver = opened()
    type_table(driver, "1", "2", "2", "4", "3", "7")
    lab = driver.room.model
    lab.at_full_speed = False
    driver.tap("train")
    driver.wait_until(lambda: lab.run.train_scores.quality > 0.99999, 4)
    driver.wait(0.1)
    assert lab.running and driver.room.status.shown.kind == "good"


def test_without_files_the_data_step_has_no_hole_and_no_clipboard(monkeypatch):
    driver = opened(remembers=False, config=Config(hide=("lab.files",)))
    monkeypatch.setattr(pygame.scrap, "get_text", pytest.fail)
    driver.key(pygame.K_v, pygame.KMOD_CTRL)
    presets, new, share = (driver.widget(name).box for name in ("presets", "new", "test_share"))
    assert share.y - new.bottom < 20 and new.y - presets.bottom < 20 and min(presets.w, new.w) >= share.w


def test_the_squared_error_of_house_prices_fits_its_readout(tmp_path):
    (tmp_path / "houses.csv").write_text("size,price\n50,200000\n100,600000\n150,1000000\n")
    driver = opened(str(tmp_path / "houses.csv"), size=(1024, 640))
    run = driver.room.model.run
    # With no weights it answers the mean, 600,000, and misses two of the three houses by 400,000.
    run.network.parameters[:] = 0
    run.changed()
    driver.wait(0.1)
    assert now(driver.widget("readout.error").value) == "1.07×10¹¹"
    taps(driver, "tab.loss")


CLUBS = ["Art", "art", "Art", "Chess", "NA"]
PUPILS = "Marks\npupil,sleep,club,passed,mark\n" + "".join(
    f"Pupil {chr(65 + k)}x,{k * 7 % 11 if k else '?'},{CLUBS[k % 5]},{'ny'[k % 2]},{k % 2}\n"
    for k in range(24)
)


def dropped(tmp_path, text, **options):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    driver = opened(**options)
    driver.drop(tmp_path / "t.csv")
    return driver


def test_a_new_table_opens_on_its_account_and_one_tap_corrects_it(tmp_path):
    driver = dropped(tmp_path, PUPILS, size=(1024, 640))
    lab = driver.room.model
    assert "The target is “mark”" in words(driver, "account.words")
    taps(driver, "account.3.role.output")
    assert [field.name for field in lab.run.pipeline.outputs] == ["passed"]
    taps(driver, "account.2 column.gap.0")
    driver.tap("column.merges")
    assert lab.run.pipeline.inputs[1].categories == ("Art", "Chess", "NA", "art")
    for name in ("dialog.close", "gaps.drop"):
        driver.tap(name)
    assert len(lab.run.split) == 23
    taps(driver, "account.1.kind entry.3 account.header")
    assert "sleep" in lab.state.left_out
    driver.tap("entry.0")
    assert (lab.table.columns[0].name, len(lab.table)) == ("column 1", 25)


def test_a_question_is_answered_with_one_tap_and_ragged_rows_can_be_skipped(tmp_path):
    driver = dropped(tmp_path, "a\tb\n1,125\t1.5\n1,250\t2,5\n7\n1,550\t4.5\n")
    driver.tap("dialog.yes")
    assert "could be 1.125 or 1125" in words(driver, "account.question")
    taps(driver, "account.skipped dialog.close account.answer.0")
    assert sorted(driver.room.model.run.split.given[:, 0]) == [1.125, 1.25, 1.55]


def test_another_sheet_can_be_chosen(tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, 12), (book.create_sheet("More"), 15)):
        for row in [["x", "y"], *([k, k / 2] for k in range(rows))]:
            sheet.append(row)
    book.save(tmp_path / "b.xlsx")
    driver = opened(str(tmp_path / "b.xlsx"))
    for name in ("account.sheet", "entry.1"):
        driver.tap(name)
    assert len(driver.room.model.table) == 15


def test_a_giveaway_is_ranked_first_and_left_out_with_one_tap_and_a_handout_has_no_names(tmp_path):
    driver = dropped(tmp_path, PUPILS)
    driver.room.model.set(epochs=50)
    press_train(driver)
    assert driver.room.tab == "fit"
    taps(driver, "tab.score")
    assert driver.room.views["score"].importances.answer[0].field == 2
    assert "“passed” gives the answer away" in driver.room.status.shown.words
    for name in ("score.leave_out", "files.save", "entry.3"):
        driver.tap(name)
    answer(driver, "out")
    assert [column.name for column in EXPERIMENTS.read(EXPERIMENTS.find("out")).columns] == [
        "sleep",
        "club",
        "mark",
    ]


@pytest.mark.parametrize("preset", ["iris", "shapes"])
def test_a_cell_of_the_confusion_matrix_shows_its_rows(preset):
    driver = opened(preset, epochs=3)
    driver.tap("tab.fit")
    run = driver.room.model.run
    counts = run.test_scores.confusions[0] * (1 - np.eye(3, dtype=int))
    true, said = np.unravel_index(counts.argmax(), counts.shape)
    driver.tap(driver.widget("fit").cell_box(true, said).centre)
    driver.check_screen()
    assert len(driver.app.dialog.rows) == counts.max()
    driver.tap("example.0")
    assert (driver.room.tab, run.pipeline.answers_to(driver.room.model.query[None])[0, 0]) == (
        "predict",
        said,
    )


def test_drawing_in_a_table_of_pictures_is_the_pad_and_an_empty_pad_adds_nothing():
    driver = opened("shapes")
    lab, rows = driver.room.model, len(driver.room.model.table)
    for name in ("tab.draw", "predict.clear", "draw.add"):
        driver.tap(name)
    assert len(lab.table) == rows and driver.room.views["predict"].is_blank(lab.run)
    driver.tap("pad")
    for name in ("draw.class.2", "draw.add"):
        driver.tap(name)
    assert [column[-1] for column in cells(driver)] == [*"0" * 12, "1", *"0" * 12, "square"]


def test_an_invisible_cell_can_be_edited(tmp_path):
    driver = dropped(tmp_path, "x,note,y\n1,\u200b,2\n2,a,5\n4,b,7\n")
    driver.tap("table.cells")
    for _tap in range(2):
        driver.tap(driver.widget("grid").cell_box(0, 1).centre)
    answer(driver, "b")
    assert cells(driver)[1] == ["b", "a", "b"]


def test_large_inputs_that_lie_close_together_fill_the_plot():
    axis = axis_over("t", 1.7e12 + np.arange(60.0))
    assert axis.share(1.7e12 + 59) - axis.share(1.7e12) > 0.8
    assert (axis.name, axis.show(1.7e12 + 20)) == ("t − 1,700,000,000,000", "20")


def test_the_step_on_paper_opens_on_its_first_row_and_needs_no_scrolling():
    driver = opened("paper", size=(1024, 640))
    taps(driver, "maths.step")
    assert driver.has("maths.page") and driver.room.model.step.table_row == 0


@pytest.fixture
def marks(tmp_path):
    """Only the last two of nine inputs go with the mark."""
    given = np.random.default_rng(0).integers(0, 20, (60, 9))
    rows = [
        f"Pupil {k},{','.join(map(str, row))},{40 + 2 * row[7] + row[8]}.5" for k, row in enumerate(given)
    ]
    (path := tmp_path / "Class 9.csv").write_text("\n".join(["name,a,b,c,d,e,f,g,mock,revised,mark", *rows]))
    return str(path)


def test_the_target_of_a_wide_table_is_on_the_first_page_and_stays_in_place(marks):
    driver = opened(marks)
    top = driver.widget("account.10").box
    assert top.y < driver.widget("account.0").box.y
    driver.tap("account.2.role.output")
    assert driver.widget("account.10").box == top


def test_the_plane_opens_on_the_inputs_that_matter_and_painted_rows_are_in_range(marks):
    driver = opened(marks, epochs=5)
    taps(driver, "tab.predict tab.draw")
    axes, highest = driver.widget("plane").axes, driver.room.model.run.split.wanted.max()
    assert (axes.x.name, axes.y.name) == ("mock", "revised")
    driver.tap("plane")
    assert float(cells(driver)[-1][60]) == highest


def test_a_file_to_hand_out_and_the_experiment_are_offered_different_names(marks):
    driver = opened(marks)
    for names in ("files.save entry.3 dialog.ok", "files.save entry.0 dialog.ok", "presets entry.0"):
        for name in names.split():
            driver.tap(name)
    for name in ("files.save", "entry.0", "dialog.ok"):
        driver.tap(name)
    firsts = {saved.name: EXPERIMENTS.read(saved.path).columns[0].name for saved in EXPERIMENTS.saves()}
    preset = driver.room.model.state.experiment.title
    assert firsts == {"Class 9 to hand out": "a", "Class 9": "name", preset: "x"}


@pytest.mark.parametrize("spreads", [(9, 4, 1, 1, 0.5), (1e9, 0, 0, 0, 0), (0, 0, 0, 0, 0)])
def test_the_latent_plane_holds_as_much_spread_as_any(spreads):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(200, 5)) * spreads @ np.linalg.qr(rng.normal(size=(5, 5)))[0]
    directions = main_directions(values, rng.normal(size=(5, 2)))
    assert directions.T @ directions == pytest.approx(np.eye(2), abs=1e-6)
    most = np.square(np.linalg.svd(values)[1][:2]).sum()
    assert np.square(values @ directions).sum() == pytest.approx(most, rel=1e-4)
