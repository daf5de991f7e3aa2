"""The Wiring room's state and rules: the targets, the circuit, what may be done to them, and training."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from game.common.model.memo import Memo
from game.common.model.piece import Editor, Piece
from game.common.model.settings import Amount, Setting, by_name, one_of
from game.common.model.undo import Undo
from game.errors import UserError
from game.rooms.wiring.model.circuit import BIAS_SOURCE, HIDDEN, INPUTS, OUTPUT, Circuit, Connection, written
from game.rooms.wiring.model.run import GATES, CircuitRun, Outcome, Targets
from game.scheduler import Job
from game.text.language import N_, _
from nn import Pass

RATE = Amount(
    "rate",
    N_("Learning rate η"),
    N_("How large each nudge is. Too small and it crawls, too large and it overshoots."),
    (0.01, 0.03, 0.1, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0),
)
_GATE_HELP = {
    "and": N_("The output should be 1 only when both inputs are 1."),
    "or": N_("The output should be 1 when at least one input is 1."),
    "nand": N_("The opposite of AND: the output should be 0 only when both inputs are 1."),
    "xor": N_("The output should be 1 when exactly one input is 1. This is the hard one."),
}
TARGET = one_of("target", **{gate: (gate.upper(), help) for gate, help in _GATE_HELP.items()})
DEFAULT_RATE = 2.0
LARGEST_BY_HAND = 50
# The plane shows the square of the four corners with a margin around it.
PLANE = (-0.3, 1.3)

_OPENING = {
    Connection("x1", OUTPUT): 0.6,
    Connection("x2", OUTPUT): 0.9,
    Connection(BIAS_SOURCE, OUTPUT): -0.4,
}
_SPREAD = 1.2
# Epochs a second. The first epochs change most, so training starts slowly and gathers speed.
_SLOWEST, _GATHERING, _FASTEST = 12, 1.6, 600


class _State(NamedTuple):
    targets: Targets
    hidden: int
    values: Mapping[Connection, float]
    trained: bool
    piece: Piece


class Wiring(Editor):
    """Every change by hand pauses training and begins a new `CircuitRun` from the numbers as they are."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.rate = DEFAULT_RATE
        self.job = Job(self._train, self._pace)
        self.point = (1.0, 0.0)
        self._probe: Memo[Pass] = Memo()
        # Whether a number was set by hand, and whether training has had a part in them.
        self.adjusted = self.trained = False
        self._rng = np.random.default_rng(seed)
        self._past: Undo[_State] = Undo()
        self._trained_before = False
        # The epoch and the outcome when Train was last pressed.
        self._started_at = 0
        self._known: Outcome | None = None
        self._begin(GATES["and"], Circuit(0, _OPENING))

    def controls(self) -> dict[str, Setting]:
        def gate() -> str | None:
            return next((name for name, targets in GATES.items() if targets == self.targets), None)

        return by_name(
            RATE.bound(lambda: self.rate, self.set_rate),
            TARGET.bound(gate, lambda name: self.aim_at(GATES[name])),
        )

    @property
    def circuit(self) -> Circuit:
        return self.run.circuit

    @property
    def targets(self) -> Targets:
        return self.run.targets

    @property
    def hidden(self) -> int:
        return len(self.circuit.hidden)

    @property
    def version(self) -> Hashable:
        return self.run, self.run.epoch

    def _begin(self, targets: Targets, circuit: Circuit) -> None:
        self.run = CircuitRun(circuit, targets, self.rate)
        self.running = False

    def _now(self) -> _State:
        return _State(self.targets, self.hidden, self.circuit.values(), self.trained, self.piece)

    def _change(self, targets: Targets, circuit: Circuit, gesture: Hashable = None) -> None:
        self._past.remember(self._now, gesture)
        self.piece.edits += 1
        self._begin(targets, circuit)

    def _use(self, values: Mapping[Connection, float], gesture: Hashable = None) -> None:
        """Other numbers for the same neurons and targets."""
        self._change(self.targets, Circuit(self.hidden, values), gesture)

    def _random(self, links: Iterable[Connection]) -> dict[Connection, float]:
        return {link: round(self._rng.normal(0, _SPREAD), 2) for link in links}

    # Feeding a point through

    def feed(self, x1: float, x2: float) -> None:
        """Two decimals are kept, so that the printed sum holds the very inputs."""
        low, high = PLANE
        self.point = (round(min(max(x1, low), high), 2), round(min(max(x2, low), high), 2))

    def flip_input(self, name: str) -> None:
        point, index = list(self.point), INPUTS.index(name)
        point[index] = float(point[index] < 0.5)
        self.feed(*point)

    @property
    def probe(self) -> Pass:
        """The forward pass of `point`."""
        return self._probe.get((self.version, self.point), lambda: self.circuit.trace([self.point]))

    # Changes by hand

    def set_up(self, targets: Targets, hidden: int, values: Mapping[Connection, float] | None = None) -> None:
        """A circuit of these `values` or, without any, a fully wired one of random numbers."""
        self._past.remember(self._now)
        self.take_up()
        self._begin(targets, Circuit(hidden, values or self._random(Circuit(hidden, {}).links)))
        self.adjusted = self.trained = False
        self.set_rate(DEFAULT_RATE)

    def set_up_opening(self) -> None:
        self.set_up(GATES["and"], 0, _OPENING)

    def aim_at(self, targets: Targets) -> None:
        if targets != self.targets:
            self._change(targets, Circuit(self.hidden, self.circuit.values()))

    def flip_target(self, corner: int) -> None:
        self.aim_at(tuple(1 - t if k == corner else t for k, t in enumerate(self.targets)))

    def add_neuron(self) -> None:
        """The new neuron has no wires yet."""
        if self.hidden == len(HIDDEN):
            raise UserError(_("Four hidden neurons fill the workbench. The Playground has room for more."))
        bias = self._random([Connection(BIAS_SOURCE, HIDDEN[self.hidden])])
        self._change(self.targets, Circuit(self.hidden + 1, self.circuit.values() | bias))

    def remove_neuron(self) -> None:
        """With the last one gone, the inputs are wired straight to the output again."""
        if not self.hidden:
            raise UserError(_("There is no hidden neuron to take away."))
        direct = self._random(Circuit(0, {}).wires) if self.hidden == 1 else {}
        self._change(self.targets, Circuit(self.hidden - 1, self.circuit.values() | direct))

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

    def _connect(self, wires: list[Connection]) -> None:
        self._use(self.circuit.values() | self._random(wires))

    def cut(self, wire: Connection, gesture: Hashable = None) -> None:
        if not wire.is_wire:
            raise UserError(_("A bias has no wire to cut. Set it to 0 instead."))
        if self.circuit.has(wire):
            values = {link: value for link, value in self.circuit.values().items() if link != wire}
            self._use(values, gesture)

    def set_value(self, link: Connection, value: float, gesture: Hashable = None) -> None:
        if abs(value) > LARGEST_BY_HAND:
            raise UserError(_("Choose a number from −{most} to {most}.").format(most=LARGEST_BY_HAND))
        if self.circuit.has(link) and value != self.circuit[link]:
            self._use(self.circuit.values() | {link: value}, gesture)
            self.adjusted = True

    def new_weights(self) -> None:
        """Cut wires stay cut."""
        self._use(self._random(self.circuit.values()))
        self.adjusted = self.trained = False

    def restart(self) -> None:
        if not self.run.epoch:
            raise UserError(_("These already are the starting weights. Train first."))
        self._use(self.run.start)
        self.trained = self._trained_before

    @property
    def can_undo(self) -> bool:
        return bool(self._past or self.run.epoch)

    def undo(self) -> None:
        """Take back the training since the last change or, if there was none, that change."""
        if self.run.epoch:
            before = self._now()._replace(values=self.run.start, trained=self._trained_before)
        else:
            before = self._past.take_back()
        self.take_up(before.piece)
        self.trained = before.trained
        self._begin(before.targets, Circuit(before.hidden, before.values))

    # Training

    def set_rate(self, rate: float) -> None:
        self.rate = self.run.trainer.optimizer.rate = rate

    def next_change(self, link: Connection) -> float:
        """What the next epoch will add to this number."""
        return -self.rate * float(self.run.gradient[self.circuit.links[link]])

    def start(self) -> None:
        self._check_wired()
        self.running = True
        self._started_at, self._known = self.run.epoch, self.run.outcome

    def step(self) -> None:
        self._check_wired()
        self.running = False
        self._run_epoch()

    def _check_wired(self) -> None:
        if len(self.circuit.unheard_inputs()) == len(INPUTS):
            raise UserError(_("No wires lead from an input to the output p yet. Connect some first."))

    def _run_epoch(self) -> None:
        if not self.run.epoch:
            self._trained_before = self.trained
            self.piece.edits += 1
        self.run.step()
        self.trained = True
        self._past.end_gesture()

    def _pace(self) -> float:
        if not self.running:
            return 0
        return min(_SLOWEST + _GATHERING * (self.run.epoch - self._started_at), _FASTEST)

    def _train(self) -> None:
        """It pauses at a result, and goes on past that result if started again."""
        self._run_epoch()
        if self.run.outcome not in (None, self._known):
            self.running = False
