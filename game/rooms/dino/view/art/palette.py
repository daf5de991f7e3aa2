"""The colours that all worlds share. They are pictures, so they look the same under every theme."""

from game.common.model.report import Mood
from game.ui.theme import RGB, rgb

SUN, CLOUD, FLOWER = rgb("#FFE29A"), rgb("#FFB3B0"), rgb("#FF7AB8")
LIGHT, FAINT, DARK, GOLD = rgb("#F6F7FF"), rgb("#BDC4E6"), rgb("#141833"), rgb("#FFB938")
MOODS: dict[Mood, RGB] = {"plain": rgb("#FFD479"), "good": rgb("#5CF0BE"), "trouble": rgb("#FF8FA5")}
# Children wear their family's colour.
FAMILIES = tuple(
    map(
        rgb,
        ("#6CC4FF", "#FF8AD0", "#7CEFA8", "#B99BFF", "#FF9A76", "#8F9BFF", "#5CE6E6", "#D4F060", "#FF6F7F"),
    )
)
