"""The Wiring room's state and rules: the targets, the circuit, what may be done to them, and training."""

from collections import deque
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from game.errors import UserError
from game.language import _
from game.scheduler import Job
from game.wiring.attempt import GATES, Attempt, Outcome, Targets
from game.wiring.circuit import BIAS, HIDDEN, INPUTS, OUTPUT, Circuit, Link, written
from nn import Pass

RATES = (0.01, 0.03, 0.1, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0)
DEFAULT_RATE = 2.0
LARGEST_BY_HAND = 50
# The plane shows the square of the four corners with a margin around it.
PLANE = (-0.3, 1.3)

_OPENING = {Link("x1", OUTPUT): 0.6, Link("x2", OUTPUT): 0.9, Link(BIAS, OUTPUT): -0.4}
_SPREAD = 1.2
# Epochs a second. The first epochs change most, so training starts slowly and gathers speed.
_SLOWEST, _GATHERING, _FASTEST = 12, 1.6, 600


class _Memory(NamedTuple):
    targets: Targets
    hidden: int
    values: Mapping[Link, float]
    trained: bool


class Wiring:
    """Every change by hand pauses training and begins a new `Attempt` from the numbers as they then are."""

    def __init__(self, seed: int) -> None:
        self.rate = DEFAULT_RATE
        self.running = False
        self.job = Job(self._train, self._pace)
        self.point = (1.0, 0.0)
        self._changes = 0
        # Whether a number was set by hand, and whether training has had a part in them.
        self.adjusted = self.trained = False
        self._rng = np.random.default_rng(seed)
        self._undo: deque[_Memory] = deque(maxlen=100)
        self._gesture: Hashable = None
        self._trained_before = False
        # The epoch and the outcome when Train was last pressed.
        self._started_at = 0
        self._known: Outcome | None = None
        self._begin(GATES["and"], Circuit(0, _OPENING))

    @property
    def circuit(self) -> Circuit:
        return self.attempt.circuit

    @property
    def targets(self) -> Targets:
        return self.attempt.targets

    @property
    def hidden(self) -> int:
        return len(self.circuit.hidden)

    @property
    def version(self) -> Hashable:
        return self._changes, self.attempt.epoch

    def _begin(self, targets: Targets, circuit: Circuit) -> None:
        self.attempt = Attempt(circuit, targets, self.rate)
        self.running = False
        self._changes += 1
        self._probe = Pass(circuit.network, 1)
        self._probed: Hashable = None

    def _change(
        self, targets: Targets, hidden: int, values: Mapping[Link, float], gesture: Hashable = None
    ) -> None:
        """All changes of one `gesture` are undone together."""
        if gesture is None or gesture != self._gesture:
            self._undo.append(_Memory(self.targets, self.hidden, self.circuit.values(), self.trained))
        self._gesture = gesture
        self._begin(targets, Circuit(hidden, values))

    def _random(self, links: Iterable[Link]) -> dict[Link, float]:
        return {link: round(self._rng.normal(0, _SPREAD), 2) for link in links}

    # Feeding a point through

    def feed(self, x1: float, x2: float) -> None:
        """Two decimals are kept, so that the printed sum holds the very inputs."""
        low, high = PLANE
        self.point = (round(min(max(x1, low), high), 2), round(min(max(x2, low), high), 2))

    def flip_input(self, name: str) -> None:
        self.feed(
            *(float(x < 0.5) if each == name else x for each, x in zip(INPUTS, self.point, strict=True))
        )

    @property
    def probe(self) -> Pass:
        """The forward pass of `point`."""
        if self._probed != (self.version, self.point):
            self._probed = self.version, self.point
            self._probe.forward([self.point])
        return self._probe

    # Changes by hand

    def set_up(self, targets: Targets, hidden: int, values: Mapping[Link, float] | None = None) -> None:
        """A fully wired circuit, of random numbers unless `values` are given."""
        self._change(targets, hidden, values or self._random(Circuit(hidden, {}).links))
        self.adjusted = self.trained = False
        self.set_rate(DEFAULT_RATE)

    def set_up_opening(self) -> None:
        self.set_up(GATES["and"], 0, _OPENING)

    def aim_at(self, targets: Targets) -> None:
        if targets != self.targets:
            self._change(targets, self.hidden, self.circuit.values())

    def flip_target(self, corner: int) -> None:
        self.aim_at(tuple(1 - t if k == corner else t for k, t in enumerate(self.targets)))

    def add_neuron(self) -> None:
        """The new neuron has no wires yet."""
        if self.hidden == len(HIDDEN):
            raise UserError(_("Four hidden neurons fill the workbench. The Playground has room for more."))
        bias = self._random([Link(BIAS, HIDDEN[self.hidden])])
        self._change(self.targets, self.hidden + 1, self.circuit.values() | bias)

    def remove_neuron(self) -> None:
        """With the last one gone, the inputs are wired straight to the output again."""
        if not self.hidden:
            raise UserError(_("There is no hidden neuron to take away."))
        direct = self._random(Circuit(0, {}).wires) if self.hidden == 1 else {}
        self._change(self.targets, self.hidden - 1, self.circuit.values() | direct)

    def join(self, one: str, other: str) -> None:
        """Connect two neurons, whichever of them comes first."""
        wire = next((w for w in self.circuit.wires if {w.source, w.target} == {one, other}), None)
        if wire is None:
            raise UserError(_("A wire joins a neuron to one in the very next column."))
        if self.circuit.has(wire):
            words = _("{source} and {target} are already connected.")
            raise UserError(words.format(source=written(wire.source), target=written(wire.target)))
        self._connect([wire])

    def join_all(self) -> None:
        if not self.circuit.cut_wires():
            raise UserError(_("Every wire is already connected."))
        self._connect(self.circuit.cut_wires())

    def _connect(self, wires: list[Link]) -> None:
        self._change(self.targets, self.hidden, self.circuit.values() | self._random(wires))

    def cut(self, wire: Link, gesture: Hashable = None) -> None:
        if not wire.is_wire:
            raise UserError(_("A bias has no wire to cut. Set it to 0 instead."))
        if self.circuit.has(wire):
            values = {link: value for link, value in self.circuit.values().items() if link != wire}
            self._change(self.targets, self.hidden, values, gesture)

    def set_value(self, link: Link, value: float, gesture: Hashable = None) -> None:
        if abs(value) > LARGEST_BY_HAND:
            raise UserError(_("Choose a number from −{most} to {most}.").format(most=LARGEST_BY_HAND))
        if self.circuit.has(link) and value != self.circuit[link]:
            self._change(self.targets, self.hidden, self.circuit.values() | {link: value}, gesture)
            self.adjusted = True

    def new_weights(self) -> None:
        """Cut wires stay cut."""
        self._change(self.targets, self.hidden, self._random(self.circuit.values()))
        self.adjusted = self.trained = False

    def restart(self) -> None:
        if not self.attempt.epoch:
            raise UserError(_("These already are the starting weights. Train first."))
        self._change(self.targets, self.hidden, self.attempt.start)
        self.trained = self._trained_before

    @property
    def can_undo(self) -> bool:
        return bool(self._undo or self.attempt.epoch)

    def undo(self) -> None:
        """Take back the training since the last change or, if there was none, that change."""
        if self.attempt.epoch:
            memory = _Memory(self.targets, self.hidden, self.attempt.start, self._trained_before)
        elif self._undo:
            memory = self._undo.pop()
        else:
            raise UserError(_("There is nothing to undo."))
        self._gesture, self.trained = None, memory.trained
        self._begin(memory.targets, Circuit(memory.hidden, memory.values))

    # Training

    def set_rate(self, rate: float) -> None:
        self.rate = self.attempt.trainer.optimizer.rate = rate

    def next_change(self, link: Link) -> float:
        """What the next epoch will add to this number."""
        return -self.rate * float(self.attempt.gradient[self.circuit.links[link]])

    def start(self) -> None:
        self._check_wired()
        self.running = True
        self._started_at, self._known = self.attempt.epoch, self.attempt.outcome

    def toggle(self) -> None:
        if self.running:
            self.running = False
        else:
            self.start()

    def step(self) -> None:
        self._check_wired()
        self.running = False
        self._run_epoch()

    def _check_wired(self) -> None:
        if len(self.circuit.unheard_inputs()) == len(INPUTS):
            raise UserError(_("No wires lead from an input to the output p yet. Connect some first."))

    def _run_epoch(self) -> None:
        if not self.attempt.epoch:
            self._trained_before = self.trained
        self.attempt.step()
        self.trained, self._gesture = True, None

    def _pace(self) -> float:
        if not self.running:
            return 0
        return min(_SLOWEST + _GATHERING * (self.attempt.epoch - self._started_at), _FASTEST)

    def _train(self) -> None:
        """It pauses at a result, and goes on past that result if started again."""
        self._run_epoch()
        if self.attempt.outcome not in (None, self._known):
            self.running = False
