"""The desert's colours. It is a picture, so it looks the same under every theme."""

from game.common.model.report import Mood
from game.ui.theme import RGB, rgb

SKY = {
    0: rgb("#161C4A"),
    0.34: rgb("#3F3274"),
    0.6: rgb("#82498C"),
    0.78: rgb("#E07F78"),
    0.9: rgb("#FFB877"),
}
SUN, CLOUD = rgb("#FFE29A"), rgb("#FFB3B0")
MESAS, FAR_DUNES, NEAR_DUNES = rgb("#8A4F88"), rgb("#5A3C7A"), rgb("#3C2C62")
GROUND, CRUST, PEBBLE, DUST = rgb("#211A3D"), rgb("#6B4F94"), rgb("#3A2E60"), rgb("#D9B8D8")
CACTUS, CACTUS_LIGHT, CACTUS_SHADE, FLOWER = rgb("#2FB584"), rgb("#7BE8B4"), rgb("#1F8F6C"), rgb("#FF7AB8")
LIGHT, FAINT, DARK, GOLD = rgb("#F6F7FF"), rgb("#BDC4E6"), rgb("#141833"), rgb("#FFB938")
MOODS: dict[Mood, RGB] = {"plain": rgb("#FFD479"), "good": rgb("#5CF0BE"), "trouble": rgb("#FF8FA5")}
# Children wear their parent's colour. The second is the champion's.
FAMILIES = tuple(map(rgb, ("#8FD0FF", "#FFD98A", "#FFA6DA", "#9CF2D0", "#C9B2FF", "#FFB59A", "#DDE3F2")))
