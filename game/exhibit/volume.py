"""The volume that staff set. It holds until they set another, or the config's own volume changes."""

from typing import Annotated

import msgspec
from msgspec import Meta

from game.errors import UserError
from game.storage.folders import data_folder
from game.storage.saves import SaveKind


class _SavedVolume(msgspec.Struct, frozen=True):
    volume: Annotated[float, Meta(ge=0, le=1)]
    configured: float


_KIND = SaveKind("volume", _SavedVolume, largest=1_000_000)


def saved_volume(configured: float) -> float:
    try:
        saved = _KIND.read(data_folder() / "volume.json")
    except UserError:
        return configured
    return saved.volume if saved.configured == configured else configured


def save_volume(volume: float, configured: float) -> None:
    _KIND.write(data_folder() / "volume.json", _SavedVolume(volume, configured))
