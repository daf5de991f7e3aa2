"""What a dino can wear on its head."""

from game.rooms.dino.model.looks import Wear
from game.rooms.dino.view.art.palette import DARK, LIGHT
from game.rooms.dino.view.art.pen import Pen, bend
from game.ui.theme import rgb

_RED, _BLUE, _YELLOW, _STEEL = map(rgb, ("#F0384F", "#2E6BFF", "#FFE14D", "#9AA3C7"))


def draw_wear(pen: Pen, wear: Wear) -> None:
    if wear == "cap":
        pen.shape(_BLUE, bend((0, 61), (11, 84), (25, 61)))
        pen.limb(_RED, 2, (18, 62), (35, 62))
        pen.oval(_RED, (12, 73), 2)
    elif wear == "bow":
        for side in (-1, 1):
            pen.shape(_RED, [(8, 67), (8 + 12 * side, 75 - 2 * side), (8 + 12 * side, 61 - 2 * side)])
        pen.oval(LIGHT, (8, 67), 3.2)
    elif wear == "glasses":
        pen.limb(DARK, 1.3, (2, 57), (29, 59))
        pen.oval(DARK, (17, 55), 8.5, 6.2)
        pen.limb(LIGHT, 0.8, (13, 54), (16, 58))
    elif wear == "helmet":
        pen.shape(LIGHT, [*bend((-3, 46), (-6, 84), (28, 64)), (26, 61), (8, 62), (6, 46)])
        pen.oval(_STEEL, (2, 52), 4.5)
        pen.limb(_STEEL, 0.9, (2, 54), (-3, 78))
        pen.oval(_RED, (-3, 79), 2.6)
    elif wear == "crown":
        pen.shape(_YELLOW, [(3, 62), (0, 78), (7, 71), (12, 82), (17, 71), (24, 78), (22, 62)])
        pen.oval(_RED, (12, 67), 2.4)
