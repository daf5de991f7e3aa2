"""Short names for networks, to tell them apart on screen."""

from collections.abc import Callable, Sequence

from game.language import _, ngettext
from game.numbers import plain, whole
from game.plane.comparison import Entrant
from game.views.arithmetic import ACTIVATION_NAMES
from nn import Network


def parameter_count(network: Network) -> str:
    count = len(network.parameters)
    return ngettext("{count} parameter", "{count} parameters", count).format(count=whole(count))


def sizes_name(sizes: Sequence[int]) -> str:
    return "-".join(map(str, sizes))


def _penalty(entrant: Entrant) -> str:
    tuning = entrant.tuning
    return _("no L2") if tuning.penalty == "none" else f"{tuning.penalty.upper()} {plain(tuning.strength)}"


_TRAITS: tuple[Callable[[Entrant], str], ...] = (
    lambda entrant: _(ACTIVATION_NAMES[entrant.shape.activation]),
    lambda entrant: _("rate {rate}").format(rate=plain(entrant.tuning.rate)),
    _penalty,
    lambda entrant: _("start {number}").format(number=entrant.start),
)


def difference(entrant: Entrant, others: Sequence[Entrant]) -> str:
    """What sets this one apart, besides the layers."""
    return ", ".join(trait(entrant) for trait in _TRAITS if len(set(map(trait, others))) > 1)
