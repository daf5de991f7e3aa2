"""Settings. Each is declared once: its name, its range or options, its label and its help.

Its control on screen, its line in a config, its limits in a file and its command-line option all come from
that. Labels and help are marked for translation, and translated where they are shown.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, Literal, NoReturn, Self

from msgspec import Meta

from game.errors import UserError
from game.storage.problems import field_problems, no_such
from game.text.language import N_, _
from game.text.numbers import plain
from game.text.parsing import IN_DOUBT, AmbiguousNumber, ambiguous, parse_layers, read_number

# What a config can give.
Given = bool | float | str
ActivationName = Literal["tanh", "relu", "sigmoid", "linear"]
OptimizerName = Literal["sgd", "momentum", "adam"]
ACTIVATION_NAMES = {
    "tanh": N_("tanh"),
    "relu": N_("ReLU"),
    "sigmoid": N_("sigmoid"),
    "linear": N_("linear"),
    "softmax": N_("softmax"),
}


def _unbound(*_value: object) -> NoReturn:
    raise TypeError("this setting belongs to no room yet")


@dataclass(frozen=True, eq=False)
class Setting:
    """A room ties it to its model with `bound` or `on`."""

    name: str
    label: str | Callable[[], str]
    help: str
    get: Callable[[], Any] = field(default=_unbound, kw_only=True)
    set: Callable[[Any], object] = field(default=_unbound, kw_only=True)

    def bound(self, get: Callable[[], Any], set: Callable[[Any], object], **changes: Any) -> Self:
        return replace(self, get=get, set=set, **changes)

    def on(self, owner: object, attribute: str = "", **changes: Any) -> Self:
        """Bound to an attribute, by default the one of the setting's own name."""
        name = attribute or self.name
        return self.bound(partial(getattr, owner, name), partial(setattr, owner, name), **changes)

    def within(self, record: Callable[[], object], change: Callable[..., object]) -> Self:
        """Bound to a field of a record that never changes. `change` takes the new value by keyword."""
        return self.bound(lambda: getattr(record(), self.name), lambda value: change(**{self.name: value}))

    @property
    def title(self) -> str:
        return self.label() if callable(self.label) else _(self.label)

    def from_config(self, given: Given) -> Any:
        raise NotImplementedError

    def from_text(self, text: str) -> Any:
        """The value that was typed, in a field or on the command line."""
        return self.from_config(text)


@dataclass(frozen=True, eq=False)
class Amount(Setting):
    """A slider offers the `stops`. A file or an option may hold anything within `limits`, and an option
    also one of the `words`."""

    stops: Sequence[Any]
    show: Callable[[Any], str] = plain
    limits: Meta = field(default_factory=Meta)
    words: Mapping[str, int] = field(default_factory=dict)

    def from_config(self, given: Given) -> Any:
        if isinstance(given, bool):
            raise UserError(_("A slider takes a number, and a button takes true or false."))
        if given in self.stops or given == "max":
            return self.stops[-1 if given == "max" else self.stops.index(given)]
        numbers = [f"{stop:g}" for stop in self.stops if stop is not None and stop < math.inf]
        raise UserError(_("This slider stops at {stops}.").format(stops=", ".join([*numbers, '"max"'])))

    def from_text(self, text: str) -> Any:
        if text.casefold() in self.words:
            return self.words[text.casefold()]
        is_whole = all(isinstance(stop, int) for stop in self.stops)
        try:
            # 1.000 is hardly meant as one epoch, but may well be a rate of one.
            number = read_number(text, IN_DOUBT if is_whole else "")
        except AmbiguousNumber as error:
            raise ambiguous(text, ".") from error
        low, high = self.limits.ge or 0, self.limits.le or 0
        if not low <= number <= high:
            message = _("“{text}” is not between {low} and {high}")
            raise UserError(message.format(text=text, low=plain(low), high=plain(high)))
        value = int(number) if is_whole and number.is_integer() else number
        if problems := field_problems(value, Annotated[int if is_whole else float, self.limits]):
            raise UserError(f"{text}: {problems[0]}")
        return value


@dataclass(frozen=True, eq=False)
class Choice(Setting):
    """`options` gives each value its label and help."""

    options: Mapping[Any, tuple[str, str]]

    def from_config(self, given: Given) -> Any:
        names = {f"{self.name}.{value}".casefold(): value for value in self.options}
        if (name := f"{self.name}.{given}".casefold()) not in names:
            raise UserError(no_such(name, list(names)))
        return names[name]


@dataclass(frozen=True, eq=False)
class Toggle(Setting):
    def from_config(self, given: Given) -> Any:
        return as_toggle(given)


@dataclass(frozen=True, eq=False)
class Layers(Setting):
    """Hidden layers, typed as a list under the `prompt`."""

    prompt: str
    counts: range
    most_neurons: int

    @property
    def limits(self) -> Meta:
        return Meta(min_length=self.counts[0], max_length=self.counts[-1])

    def from_config(self, given: Given) -> Any:
        return parse_layers(str(given).removesuffix(".0"), self.counts, self.most_neurons)


def as_toggle(given: Given) -> bool:
    if not isinstance(given, bool):
        raise UserError(_("A slider takes a number, and a button takes true or false."))
    return given


def by_name(*settings: Setting) -> dict[str, Setting]:
    return {setting.name: setting for setting in settings}


def one_of(name: str, label: str = "", /, **options: tuple[str, str]) -> Choice:
    return Choice(name, label, "", options)


def activation_choice(label: str = "", **helps: str) -> Choice:
    return Choice(
        "activation", label, "", {name: (ACTIVATION_NAMES[name], help) for name, help in helps.items()}
    )


def optimizer_choice(sgd_help: str, label: str = "") -> Choice:
    momentum = N_("Momentum"), N_("Steps that gather speed, like a ball rolling downhill.")
    adam = N_("Adam"), N_("Gives each weight a step size of its own. It is usually the quickest.")
    return one_of("optimizer", label, sgd=(N_("SGD"), sgd_help), momentum=momentum, adam=adam)
