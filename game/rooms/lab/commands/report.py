"""What `train` prints."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from game.rooms.lab.model import description
from game.rooms.lab.model.experiment import Experiment
from game.rooms.lab.model.importance import Importance
from game.rooms.lab.model.multirun import MultiRun
from game.rooms.lab.model.remarks import Baselines, cautions, comparison, remarks
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.score import Scores
from game.text.language import _, ngettext
from game.text.numbers import fixed, percent, plain, whole


def _known(value: float) -> float | None:
    return value if math.isfinite(value) else None


@dataclass(frozen=True)
class TrainingReport:
    experiment: Experiment
    multirun: MultiRun
    run: Run
    baselines: Baselines
    ranking: list[Importance]

    def _scores(self, epochs: int, train: Scores, test: Scores) -> dict[str, float | None]:
        quality = "accuracy" if self.run.pipeline.classifies else "r2"
        return {
            "epochs": epochs,
            "train_loss": _known(train.error),
            "test_loss": _known(test.error),
            f"train_{quality}": _known(train.quality),
            f"test_{quality}": _known(test.quality),
        }

    def as_json(self) -> dict[str, object]:
        run, baselines, multirun = self.run, self.baselines, self.multirun
        data, settings, tested = run.split.data, run.settings, run.split.tested
        ends = zip(multirun.curves, multirun.scores, strict=True)
        runs = [self._scores(int(curve[0, -1]), *scores) for curve, scores in ends]
        if_any = {
            "sheet": self.experiment.table.origin.sheet,
            "importance": {data.inputs[field].name: loss for field, loss in self.ranking},
            "runs": runs if len(runs) > 1 else [],
        }
        return {
            "rows": len(run.split),
            "rows_skipped": data.rows_skipped,
            "columns_skipped": list(data.left_out),
            "gaps_filled": data.gaps,
            "targets": [field.name for field in data.outputs],
            "task": data.task,
            "parameters": len(run.network.parameters),
            **self._scores(run.epoch, run.train_scores, run.test_scores),
            "typical_miss": _known(run.test_scores.miss),
            "baseline": _known(baselines.guessing.quality) if tested else None,
            "straight_line": _known(baselines.line.quality) if tested else None,
            "remarks": [
                {"kind": kind, "text": words} | ({"columns": list(columns)} if columns else {})
                for kind, words, columns in remarks(run, baselines)
            ],
            "seed": self.experiment.seed,
            "hidden": settings.hidden,
            "activation": settings.activation,
            "optimizer": settings.optimizer,
            "learning_rate": settings.rate,
            "batch": settings.batch or "full",
            "l2": settings.l2,
        } | {name: value for name, value in if_any.items() if value}

    def in_lines(self) -> Iterator[str]:
        run, split, data = self.run, self.run.split, self.run.split.data
        words = _("Predicting {outputs} from {rows} rows, of which {tests} are kept for testing.")
        outputs = ", ".join(field.name for field in data.outputs)
        yield words.format(outputs=outputs, rows=whole(len(split)), tests=whole(split.tested))
        yield _("How I read this") + ":"
        yield from (f"  {line}" for line in description.in_lines(self.experiment.table, split))
        yield from data.notes()
        words = ngettext(
            "Network {sizes} with {parameters} parameters, after {epochs} epoch.",
            "Network {sizes} with {parameters} parameters, after {epochs} epochs.",
            run.epoch,
        )
        sizes = "-".join(map(str, run.network.sizes))
        yield words.format(
            sizes=sizes, parameters=whole(len(run.network.parameters)), epochs=whole(run.epoch)
        )
        yield from self._score_lines()
        yield comparison(run, self.baselines)
        yield from cautions(run, self.baselines)
        yield from (remark.words for remark in remarks(run, self.baselines))
        if self.ranking:
            yield _("Which columns matter?") + " " + _("The score falls by this much when one is shuffled.")
        for field, loss in self.ranking:
            yield f"  {fixed(loss, 3):>7}  {data.inputs[field].name}"

    def _score_lines(self) -> Iterator[str]:
        run, errors = self.run, self.multirun.final_errors()[0].tolist()
        for name, scores in ((_("Training"), run.train_scores), (_("Test"), run.test_scores)):
            if not math.isnan(scores.error):
                if run.pipeline.classifies:
                    words, quality = _("{part}: error {error}, accuracy {quality}"), percent(scores.quality)
                else:
                    words, quality = _("{part}: error {error}, R² {quality}"), fixed(scores.quality, 3)
                yield words.format(part=name, error=plain(scores.error), quality=quality)
        if len(errors) > 1:
            words = _("This is the best of {runs} runs, with training errors from {low} to {high}.")
            yield words.format(runs=len(errors), low=plain(min(errors)), high=plain(max(errors)))
