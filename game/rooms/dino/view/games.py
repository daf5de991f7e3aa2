"""The screen of races and runs, which the scene fills."""

from game.rooms.dino.model.best_of_day import BestOfDay
from game.rooms.dino.model.games import PlayAlone
from game.rooms.dino.model.race import Race
from game.rooms.dino.model.solo import CourseTrial, EndlessRun
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.buttons import BUILD, MAP, PLAY, RACE, TRAIN_ON_IT, Destination
from game.rooms.dino.view.files import DinoFiles
from game.text.language import N_, _
from game.text.numbers import whole
from game.ui.controls import Action, Button
from game.ui.geometry import GAP, Box
from game.ui.layout import Column, Grid, Node, Row
from game.ui.painter import Painter
from game.ui.widget import Drawing

_TRAINING = Destination("end_game", "left", N_("Free training"), N_("Back to training (Esc)."))
_TWO_PEOPLE = Destination(
    "two_people",
    "person",
    N_("Two people"),
    N_("Two people race. The second has W and S, a second gamepad, or the pads on the right."),
)
_THEN_AND_NOW = Destination(
    "then_and_now", "undo", N_("Then and now"), N_("Races its very first brain against today’s.")
)
_ENDLESS = Destination(
    "endless", "step", N_("Endless run"), N_("Your dino runs alone, ever faster, for a record.")
)
_RIVAL = Destination("files.rival", "open", N_("Saved dino"), N_("Races your dino against a saved one."))


def game_page(
    model: DinoTrainer, files: DinoFiles, stage: Node, upright: bool, build: Action, to_map: Action | None
) -> Node:
    game, leave = model.game, [MAP.button(to_map, size=16)] if to_map else []
    if isinstance(game, CourseTrial):
        name, _icon, label, help = TRAIN_ON_IT
        learn = Button(name, _(label), model.train_on_course, _(help), icon="play", style="main", size=24)
        return Column(
            stage,
            Row(*leave, BUILD.button(build, size=20).share(2), learn.share(2), gap=GAP).tall(76),
            gap=GAP,
        )
    kind = game.kind if isinstance(game, Race) else ""
    games = (
        (_TRAINING, model.end_game, False),
        (RACE, model.race, kind == "brain"),
        (_TWO_PEOPLE, model.race_two_people, kind == "people"),
        (_THEN_AND_NOW, model.race_its_past, kind == "past"),
        (_ENDLESS, model.run_endlessly, isinstance(game, EndlessRun)),
        (PLAY, model.play, isinstance(game, PlayAlone)),
        (_RIVAL, files.choose_rival, kind == "saved"),
    )
    buttons = [*leave, *(place.button(action, is_on, 16) for place, action, is_on in games)]
    return Column(stage, Grid(buttons, 4 if upright else len(buttons)).tall(136 if upright else 64), gap=GAP)


def best_of_day_card(board: BestOfDay) -> Node:
    def draw(paint: Painter, box: Box, entries: tuple[tuple[str, int], ...]) -> None:
        paint.rounded(box._replace(h=44 + 24 * len(entries)), palette.DARK, 14)
        title, rest = box.inset(14, 8).cut_top(26)
        paint.text(_("Best of the day"), title, 16, palette.GOLD, bold=True)
        for name, metres in entries:
            row, rest = rest.cut_top(24)
            paint.clipped_text(name, row.cut_left(110)[0], 15, palette.LIGHT)
            paint.text(f"{whole(metres)} m", row, 15, palette.LIGHT, True, "right")

    card = Drawing(lambda: tuple(board.best()), draw, "best_of_day")
    return card.fitted(lambda sky: Box(sky.x + 12, sky.y + 78, 210, 164))
