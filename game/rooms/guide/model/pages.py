"""The guide's pages, as `levels/guide` describes them."""

from collections.abc import Collection
from functools import cache
from typing import Annotated

from msgspec import Meta

from game.common.model.plane.experiments import shipped_experiments
from game.storage.levels import Catalog, LevelFile
from game.storage.problems import Problem, no_such


class GuidePage(LevelFile, frozen=True, kw_only=True):
    """Beside the text run either `experiments` on the plane, or the `live` one that a room supplies."""

    simple: str
    more: str
    experiments: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    live: str = ""

    def __post_init__(self) -> None:
        if bool(self.experiments) == bool(self.live):
            raise ValueError("a page needs either `experiments` or `live`")
        if unknown := set(self.experiments) - set(shipped_experiments().levels):
            raise ValueError(f"`experiments` names {', '.join(sorted(unknown))}, which does not exist")


def page_problems(page: GuidePage, live: Collection[str]) -> list[Problem]:
    """Only the shell knows which `live` experiments there are."""
    return [Problem("live", no_such(page.live, list(live)))] if page.live and page.live not in live else []


@cache
def shipped_pages() -> Catalog[GuidePage]:
    return Catalog.load("guide", GuidePage)
