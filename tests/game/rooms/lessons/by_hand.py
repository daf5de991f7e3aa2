"""Lessons worked out with exact fractions, straight from their files: nothing here uses `nn` or `game`."""

import tomllib
from fractions import Fraction
from itertools import product
from pathlib import Path

FOLDER = Path(__file__).parents[4] / "levels" / "lessons"
KEYS = [f"{part}.{n}" for part, count in enumerate((5, 10, 5, 5, 5, 5, 5), 1) for n in range(1, count + 1)]


def load(key):
    lesson = tomllib.loads((FOLDER / f"{key}.toml").read_text(encoding="utf-8"), parse_float=Fraction)
    for column, layer in enumerate(lesson["layers"]):
        for row, node in enumerate(layer):
            node.setdefault("name", f"{column}/{row}")
    return lesson


def names(lesson):
    return [[node["name"] for node in layer] for layer in [lesson["inputs"], *lesson["layers"]]]


def weights(lesson):
    """By (from, to)."""
    found = {}
    for before, layer in zip(names(lesson), lesson["layers"], strict=False):
        for node in layer:
            found |= {(name, node["name"]): w for name, w in zip(before, node["weights"], strict=True)}
            if "bias" in node:
                found["bias", node["name"]] = node["bias"]
    return found


class Sheet:
    """One round on paper."""

    def __init__(self, lesson, round, changed=None):
        self.round = round
        self.weights = w = weights(lesson) | (changed or {})
        inputs, *layers = names(lesson)
        self.values = dict(zip(inputs, round["inputs"], strict=True)) | {"bias": 1}
        self.held, self.arriving, self.kept = set(), {}, {}
        for layer in layers:
            activation = lesson.get("output_activation" if layer is layers[-1] else "middle_activation")
            for name in layer:
                total = sum(self.values[start] * w[start, end] for start, end in w if end == name)
                if activation == "relu" and total <= 0:
                    self.held.add(name)
                self.values[name] = 0 if name in self.held else total
        targets = dict(zip(layers[-1], round["targets"], strict=True))
        for name in (name for layer in reversed(layers) for name in layer):
            sent = sum(self.kept[end] * w[start, end] for start, end in w if start == name)
            self.arriving[name] = self.values[name] - targets[name] if name in targets else sent
            self.kept[name] = 0 if name in self.held else self.arriving[name]
        self.errors = [self.arriving[name] for name in targets]
        self.blames = {(start, end): self.values[start] * self.kept[end] for start, end in w}

    @property
    def loss(self):
        return sum(Fraction(error) ** 2 for error in self.errors) / 2

    def stepped(self, rate):
        return {link: weight - rate * self.blames[link] for link, weight in self.weights.items()}


def sheets(lesson, changed=None):
    return [Sheet(lesson, round, changed) for round in lesson["rounds"]]


def task_sheets(lesson, task):
    changed = None
    for number in task.get("rounds", range(1, len(lesson["rounds"]) + 1)):
        yield (sheet := Sheet(lesson, lesson["rounds"][number - 1], changed))
        changed = sheet.stepped(task["rate"]) if task.get("keep") else None


def answers(lesson, task):
    """Each (names in the question, answer), in the order of asking: outputs first, top first."""
    backward = [name for layer in reversed(names(lesson)) for name in layer]
    forward = [name for layer in names(lesson) for name in layer if name in task.get("values", ())]
    for sheet in task_sheets(lesson, task):
        yield from (([name], sheet.values[name]) for name in forward)
        yield from (([name], sheet.kept[name]) for name in backward if name in task.get("errors", ()))
        for field in ("blames", "updates"):
            for link in ((weight["from"], weight["to"]) for weight in task.get(field, ())):
                yield link, sheet.blames[link] if field == "blames" else sheet.stepped(task["rate"])[link]
        if task.get("retry"):
            again = Sheet(lesson, sheet.round, sheet.stepped(task["rate"]))
            yield from (([name], again.values[name]) for name in forward)
            yield from (([name], again.kept[name]) for name in names(lesson)[-1] if name in task["errors"])


def nudged(lesson, task, by):
    bias = ("bias", task["node"])
    return Sheet(
        lesson, lesson["rounds"][task.get("round", 1) - 1], {bias: weights(lesson).get(bias, 0) + by}
    )


def settings(lesson, task):
    """Each (presses of + for each control, worst error)."""
    links, first = [(knob["from"], knob["to"]) for knob in task["change"]], weights(lesson)
    reach = [
        range(
            int((knob["low"] - first[link]) / knob["step"]),
            int((knob["high"] - first[link]) / knob["step"]) + 1,
        )
        for knob, link in zip(task["change"], links, strict=True)
    ]
    for presses in product(*reach):
        changed = {
            link: first[link] + n * knob["step"]
            for link, n, knob in zip(links, presses, task["change"], strict=True)
        }
        yield presses, max(abs(error) for sheet in sheets(lesson, changed) for error in sheet.errors)
