"""The missions in order, and how far the player has come."""

from game.rooms.dino.model.journey.missions import missions
from game.storage.progress import Progress

# So many missions beyond those with a star are open, so that no single one blocks the way.
_OPEN_AHEAD = 3


class Journey:
    """The `short` one is for an exhibit: a few missions, all of them open."""

    def __init__(self, stars: Progress, short: bool) -> None:
        self.stars, self._short = stars, short
        self.missions = {name: m for name, m in missions().levels.items() if m.in_exhibit or not short}
        self.names = list(self.missions)

    @property
    def total(self) -> int:
        return sum(min(self.stars.score(name), 3) for name in self.names)

    def is_open(self, name: str) -> bool:
        won = sum(other in self.stars for other in self.names)
        return self._short or name in self.stars or self.names.index(name) < won + _OPEN_AHEAD

    @property
    def current(self) -> str:
        """The first with the fewest stars."""
        return min(self.names, key=self.stars.score)

    def after(self, name: str) -> str | None:
        later = self.names[self.names.index(name) + 1 :] if name in self.names else []
        return later[0] if later and self.is_open(later[0]) else None
