"""The Playground's settings, tied to a network and to the dots."""

from dataclasses import replace
from typing import Any, Protocol

from game.common.model.plane.settings import (
    ACTIVATION,
    BATCH,
    COUNT,
    EXTRA_HELP,
    NOISE,
    OPTIMIZER,
    PENALTY,
    RATE,
    SPEED,
    STRENGTH,
    TEST_SHARE,
    Architecture,
    Extra,
    Tuning,
)
from game.common.model.settings import Setting, Toggle, by_name
from game.rooms.playground.model.playground import Playground
from game.text.language import _


class Tunable(Protocol):
    @property
    def shape(self) -> Architecture: ...
    @property
    def tuning(self) -> Tuning: ...
    def reshape(self, shape: Architecture) -> None: ...
    def tune(self, tuning: Tuning) -> None: ...


def network_settings(model: Tunable) -> dict[str, Setting]:
    def tune(**changes: Any) -> None:
        model.tune(replace(model.tuning, **changes))

    def set_strength(strength: float) -> None:
        """From off upward. It turns L2 on where no penalty is chosen."""
        if strength:
            tune(penalty="l1" if model.tuning.penalty == "l1" else "l2", strength=strength)
        else:
            tune(penalty="none")

    def extra(name: Extra) -> Setting:
        return Toggle(f"input.{name}", name, EXTRA_HELP[name]).bound(
            lambda: name in model.shape.extras,
            lambda _on: model.reshape(model.shape.with_extra_toggled(name)),
        )

    return by_name(
        *(setting.within(lambda: model.tuning, tune) for setting in (RATE, BATCH, OPTIMIZER, PENALTY)),
        STRENGTH.bound(
            lambda: 0.0 if model.tuning.penalty == "none" else model.tuning.strength,
            set_strength,
            label=lambda: _("{penalty} strength").format(
                penalty="L1" if model.tuning.penalty == "l1" else "L2"
            ),
        ),
        ACTIVATION.within(lambda: model.shape, lambda **new: model.reshape(replace(model.shape, **new))),
        *map(extra, EXTRA_HELP),
    )


def playground_settings(model: Playground) -> dict[str, Setting]:
    def resample(**changes: Any) -> None:
        model.resample(replace(model.sampling, **changes))

    dots = (setting.within(lambda: model.sampling, resample) for setting in (NOISE, COUNT, TEST_SHARE))
    return network_settings(model) | by_name(SPEED.on(model), *dots)
