"""The missions in order, and how far the player has come."""

from game.common.model.goals import Campaign
from game.rooms.dino.model.journey.missions import Mission, missions
from game.storage.progress import Progress

# So many missions beyond those with a star are open, so that no single one blocks the way.
_OPEN_AHEAD = 3


class Journey(Campaign[Mission]):
    """The `short` one is for an exhibit: a few missions, all of them open."""

    def __init__(self, stars: Progress, short: bool) -> None:
        super().__init__(
            {name: m for name, m in missions().levels.items() if m.in_exhibit or not short}, stars
        )
        self._short = short

    def is_open(self, name: str) -> bool:
        begun = sum(other in self.stars for other in self.names)
        return self._short or name in self.stars or self.names.index(name) < begun + _OPEN_AHEAD

    @property
    def current(self) -> str:
        """The first with the fewest stars."""
        return min(self.names, key=self.won_in)

    def after(self, name: str) -> str | None:
        following = super().after(name)
        return following if following and self.is_open(following) else None
