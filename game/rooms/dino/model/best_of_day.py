"""An exhibit's longest endless runs of today, under the dinos' generated names."""

from datetime import date

from game.storage.progress import Progress

_SHOWN = 5


class BestOfDay:
    """It is on disk, because an exhibit forgets each visitor's room."""

    def __init__(self) -> None:
        self._scores = Progress("dino-today", on_disk=True)

    def record(self, name: str, metres: int) -> None:
        if len(self._today()) < len(self._scores.scores):
            self._scores.reset()
        if len(best := self.best()) < _SHOWN or metres > best[-1][1]:
            self._scores.record(f"{date.today()} {name}", metres)

    def _today(self) -> dict[str, int]:
        prefix = f"{date.today()} "
        return {
            key.removeprefix(prefix): n for key, n in self._scores.scores.items() if key.startswith(prefix)
        }

    def best(self) -> list[tuple[str, int]]:
        return sorted(self._today().items(), key=lambda entry: -entry[1])[:_SHOWN]
