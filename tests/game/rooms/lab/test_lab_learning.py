import math
import re

import numpy as np
import pytest
from sklearn import metrics

from game.common.model.work import finish
from game.errors import UserError
from game.rooms.lab.model.dataset import Dataset
from game.rooms.lab.model.diagnosis import diagnose
from game.rooms.lab.model.experiment import Experiment, find_experiment, from_saved, named_preset
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.landscape import survey_of
from game.rooms.lab.model.learning_step import LearningStep
from game.rooms.lab.model.one_page import one_page
from game.rooms.lab.model.pictures import rasterise
from game.rooms.lab.model.presets import shipped_presets
from game.rooms.lab.model.run import Headless
from game.rooms.lab.model.saving import EXPERIMENTS
from game.rooms.lab.model.script import as_script
from game.rooms.lab.model.step_working import step_working
from game.tables.reader import parse_table
from tests.game.rooms.lab.handwriting import written
from tests.game.rooms.lab.promises import keeps_promise, trained


def answers(run, given):
    return run.pipeline.answers(run.pipeline.ask(run.pipeline.scaled(given)))


@pytest.mark.parametrize("name", shipped_presets().levels)
def test_a_preset_keeps_its_promise(name):
    preset = shipped_presets().find(name)
    # The benchmark counts twenty seeds, of which one may miss.
    kept = [keeps_promise(trained(named_preset(name, seed)), preset) for seed in range(3)]
    assert preset.promise.train and sum(kept) >= 2


def test_names_ids_dates_and_gaps_are_left_out_with_a_count():
    rows = [
        f"{k},P{k},2024-01-{k * 7 % 20 + 1:02},{'x' * (k == 3)},"
        f"{'rgb'[k % 3]},5,{k / 2 if k != 4 else ''},{k % 2}"
        for k in range(20)
    ]
    data = Dataset.of(
        parse_table("\n".join(["PersonId,who,when,note,colour,constant,size,won", *rows])),
        None,
        fills_gaps=False,
    )
    assert data.left_out == {"PersonId": "ids", "who": "ids", "when": "dates", "note": "mostly empty"}
    assert [(field.name, field.width) for field in data.inputs] == [
        ("colour", 3),
        ("constant", 1),
        ("size", 1),
    ]
    assert (len(data.rows), data.rows_skipped, data.task) == (19, 1, "classification")
    assert data.notes()[0].startswith("1 row with") and data.notes()[1].startswith("4 columns")


@pytest.mark.parametrize(("text", "column"), [("a,b\n1,0\n\n2,1\n3o,0", "a"), ("a,b\n1,0\n\n2,1\n3,3o", "b")])
def test_a_typo_is_reported_and_never_learned(text, column):
    with pytest.raises(UserError, match=f"Row 5, column “{column}”: “3o” is not a number"):
        Dataset.of(parse_table(text), "classification")


def test_a_total_and_a_misspelt_class_are_pointed_out():
    rows = [f"P{k},{k},{'yess' if k == 7 else ['no', 'yes'][k % 2]}" for k in range(20)]
    notes = Dataset.of(parse_table("\n".join(["who,size,won", *rows, "Total,190,yes"])), None).notes()
    assert "sums up" in notes[0] and "“yess”" in notes[-1]


def test_test_rows_take_no_part_in_training_or_scaling():
    experiment = find_experiment("cooking", 3)
    run = trained(experiment, epochs=20)
    table = experiment.table
    for row in run.split.order[run.split.trained :]:
        table = table.with_cells(row, 0, [["9", "900", "9000"]])
    other = trained(experiment.with_table(table), epochs=20)
    assert np.array_equal(run.network.parameters, other.network.parameters)
    assert other.test_scores.error > 100 * run.test_scores.error


def test_marks_agree_with_scikit_learn():
    run = trained(find_experiment("cooking", 1), epochs=40)
    given, wanted = run.split.given[run.split.trained :], run.split.wanted[run.split.trained :]
    assert run.test_scores.error == pytest.approx(
        metrics.mean_squared_error(wanted, answers(run, given)), 1e-4
    )
    assert run.test_scores.quality == pytest.approx(metrics.r2_score(wanted, answers(run, given)))
    run = trained(find_experiment("iris", 1), epochs=10)
    given, wanted = run.split.given[run.split.trained :], run.split.wanted[run.split.trained :, 0]
    probabilities = run.pipeline.ask(run.pipeline.scaled(given)).outputs.T
    assert run.test_scores.error == pytest.approx(metrics.log_loss(wanted, probabilities), 1e-4)
    assert np.array_equal(
        run.test_scores.confusions[0], metrics.confusion_matrix(wanted, probabilities.argmax(axis=1))
    )


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize(("batch", "curriculum"), [(0, "all"), (16, "left"), (7, "widen")])
def test_fifty_saved_and_fifty_more_equal_a_hundred(tmp_path, optimizer, batch, curriculum):
    experiment = find_experiment("iris", 5)
    settings = {"optimizer": optimizer, "batch": batch, "curriculum": curriculum, "widen_over": 70}
    half = experiment.set_up(**settings)
    finish(half.training(50))
    EXPERIMENTS.write(tmp_path / "half.json", experiment.saved(half))
    resumed = from_saved(EXPERIMENTS.read(tmp_path / "half.json")).set_up()
    finish(resumed.training(100))
    assert (
        resumed.network.parameters.tobytes()
        == trained(experiment, epochs=100, **settings).network.parameters.tobytes()
    )
    assert [point[0] for point in resumed.curve.items] == list(range(101))


def test_a_curriculum_trains_only_on_its_window():
    run = find_experiment("sine", 0).set_up(curriculum="widen", widen_over=20)
    seen = []
    for _ in range(21):
        seen.append(run.pipeline.scale_in.undo(run.trainer.inputs).max())
        finish(run.training(run.epoch + 1))
    assert seen[0] < -4 and seen == sorted(seen) and run.trainer.rows == run.split.trained


@pytest.mark.parametrize(("name", "goal"), [("spiral", 0.99), ("iris", 0.95)])
def test_until_accuracy_stops_at_the_first_epoch_that_reaches_it(name, goal):
    quick, slow = (find_experiment(name, 2).set_up() for _ in range(2))
    finish(quick.training(1000, Headless(1000, goal)))
    while not slow.train_scores.quality >= goal:
        finish(slow.training(slow.epoch + 1))
    assert quick.epoch == slow.epoch > 5


@pytest.mark.parametrize(
    "source",
    [
        "penguins",
        "cooking",
        "xor",
        "a \"'''\\, b > c, d\n1,x,u,p\n2,y,v,q\n3,x,w,p",
        "day, off > n\n" + "".join(f"2024-01-{k:02}, {k % 5}%, {k / 3}\n" for k in range(1, 20)),
    ],
)
def test_the_exported_script_predicts_the_same(source):
    experiment = Experiment("", parse_table(source), 0) if ">" in source else find_experiment(source, 0)
    run, script = trained(experiment, epochs=30), {"__name__": "exported"}
    exec(as_script(run.pipeline, run.split.fills), script)
    for given, expected in zip(run.split.given[:30], answers(run, run.split.given[:30]), strict=True):
        row = [f.cell(float(value)) for f, value in zip(run.pipeline.inputs, given, strict=True)]
        pairs = zip(run.pipeline.outputs, expected, strict=True)
        assert script["predict"](*row) == {
            f.name: f.show(v) if f.categories else pytest.approx(v, 1e-5) for f, v in pairs
        }


def by_pencil(text):
    for printed, python in {"−": "-", "×": "*", "²": "**2", ",": "", "ReLU": "relu"}.items():
        text = text.replace(printed, python)
    functions = {"tanh": math.tanh, "exp": math.exp, "ln": math.log, "sqrt": math.sqrt, "linear": float}
    functions |= {"relu": lambda z: max(z, 0), "sigmoid": lambda z: 1 / (1 + math.exp(-z))}
    return eval(re.sub(r"√([\d.]+)", r"sqrt(\1)", re.sub(r"^.*(: | → )", "", text)), functions)


@pytest.mark.parametrize(
    ("name", "optimizer", "activation"),
    [
        ("cooking", "sgd", "tanh"),
        ("iris", "adam", "relu"),
        ("xor", "momentum", "sigmoid"),
        ("sine", "adam", "linear"),
    ],
)
def test_the_printed_formulas_yield_the_printed_numbers(name, optimizer, activation):
    run = trained(
        find_experiment(name, 1), optimizer=optimizer, activation=activation, hidden=(4, 3), l2=0.01, epochs=3
    )
    before = run.network.parameters.copy()
    working, text, results = step_working(LearningStep(run, 1)), "", []
    for line in (working[index] for index in range(len(working))):
        if line.kind in ("sum", "result"):
            text = f"{text} {line.text}" if line.text.startswith("+") else line.text
            if match := re.fullmatch(r"(.+) ([=≈]) (\S+)", text):
                results.append(by_pencil(match[3]))
                slack = (
                    {"rel": 1e-9}
                    if match[2] == "="
                    else {"rel": 2e-3, "abs": 2e-4 * min(1, abs(results[-1]) * 300)}
                )
                assert by_pencil(match[1]) == pytest.approx(results[-1], **slack), text
    each = 4 if optimizer == "adam" else 2
    assert results[-len(before) * each + each - 1 :: each] == pytest.approx(run.network.parameters, rel=1e-4)
    assert not np.array_equal(before, run.network.parameters)


def test_the_step_on_paper_has_friendly_numbers_that_a_pencil_gives_exactly():
    run = find_experiment("paper", 7).set_up()
    page = one_page(LearningStep(run, int(run.split.order.argmin())))
    sums = [text for line in page[1:-1] if not line.is_heading for text in (line.first, line.second)]
    assert len(sums) == 30 and not re.search(r"≈|\.\d{3}", " ".join(sums))
    for formula, result in (text.split(" = ") for text in sums):
        assert by_pencil(formula) == pytest.approx(by_pencil(result))
    assert run.network.parameters == pytest.approx([1.05, 0.6, 0.05, 0.95, -0.6, 0.95, 0.7, -0.4, 0.6])


def test_the_slope_of_a_nearly_full_neuron_can_be_worked_out_by_pencil():
    run = find_experiment("line", 1).set_up(hidden=(1,), activation="tanh")
    run.network.parameters[:] = 0, 4, 0.5, 0
    working = step_working(LearningStep(run, 0))
    formula, result = next(line.text for line in working if "(1 − 0.9" in line.text).split(" ≈ ")
    assert by_pencil(formula) == pytest.approx(by_pencil(result), rel=2e-4)


def test_a_landscape_holds_the_errors_of_real_networks():
    run = find_experiment("line", 0).set_up()
    finish(run.training(60))
    work = survey_of(run, (0, 1))
    with pytest.raises(StopIteration) as done:
        while True:
            next(work)
    land, split = done.value.value, run.split
    line = split.scale_out.undo(land.xs[3] * split.inputs[: split.trained] + land.ys[20])
    assert land.errors[20, 3] == pytest.approx(np.square(line - split.wanted[: split.trained]).mean(), 1e-4)
    assert land.path[-1] == pytest.approx(run.network.parameters) and land.explained == pytest.approx(1)


def test_digits_drawn_with_a_finger_are_usually_recognised():
    run, rng = trained(find_experiment("digits", 0)), np.random.default_rng(0)
    digits = np.arange(100) % 10
    drawn = np.array([rasterise(written(digit, rng), (8, 8)).ravel() * 16 for digit in digits])
    assert (answers(run, drawn)[:, 0] == digits).mean() >= 0.8


def test_unusual_ids_shared_names_and_an_average_are_left_out():
    rows = [f"{'ABCDEFGHI'[k % 9]},{k + 1},{7_000_000 + k * k},{k * 3},{k / 3}" for k in range(30)]
    text = "\n".join(["Vorname,Lfd,Matrikelnummer,SNR,y", *rows, "Mittelwert,,,43.5,4.8"])
    data = Dataset.of(parse_table(text), None)
    assert (
        data.left_out == {"Vorname": "names", "Lfd": "row numbers", "Matrikelnummer": "ids"} and data.totals
    )


@pytest.mark.parametrize(
    ("fall", "wobble", "kind"), [(0.95, 0.5, "learning"), (1.001, 0, "level"), (1.001, 0.5, "jumpy")]
)
def test_the_trend_is_told_through_the_wobble(fall, wobble, kind):
    lab = Lab(find_experiment("sine", 0))
    lab.toggle()
    lab.run.curve.items = [(k, fall**k * (1 + wobble * (-1) ** (k + 1)), math.nan) for k in range(40)]
    assert diagnose(lab).kind == kind
