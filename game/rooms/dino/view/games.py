"""The screen of races and runs, which the scene fills."""

from game.rooms.dino.model.best_of_day import BestOfDay
from game.rooms.dino.model.games import Play
from game.rooms.dino.model.race import Race
from game.rooms.dino.model.solo import CourseTrial, EndlessRun
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.files import DinoFiles
from game.text.language import _
from game.text.numbers import whole
from game.ui.controls import Action, Button
from game.ui.geometry import GAP, Box
from game.ui.layout import Column, Grid, Node, Row
from game.ui.painter import Painter
from game.ui.widget import Drawing


def game_page(model: DinoTrainer, files: DinoFiles, stage: Node, upright: bool, build: Action) -> Node:
    game = model.game
    if isinstance(game, CourseTrial):

        def train() -> None:
            model.end_game()
            model.running = not model.activity.player_steers

        change = Button(
            "build",
            _("Build a course"),
            build,
            _("Drag obstacles onto a course, to stump your dino."),
            icon="brush",
            size=20,
        )
        learn = Button(
            "train_on_it",
            _("Train on it"),
            train,
            _("Trains your dino on this course."),
            icon="play",
            style="main",
            size=24,
        )
        return Column(stage, Row(change, learn, gap=GAP).tall(76), gap=GAP)
    kind = game.kind if isinstance(game, Race) else ""

    def tile(name: str, icon: str, label: str, action: Action, help: str, selected: bool = False) -> Node:
        return Button(name, label, action, help, icon=icon, selected=selected, size=16)

    tiles = [
        tile("end_game", "left", _("Training"), model.end_game, _("Back to training (Esc).")),
        tile(
            "race",
            "flag",
            _("Race it"),
            model.race,
            _("You against the brain, on the same course."),
            selected=kind == "brain",
        ),
        tile(
            "two_people",
            "person",
            _("Two people"),
            model.race_two_people,
            _("Two people race. The second has W and S, a second gamepad, or the pads on the right."),
            selected=kind == "people",
        ),
        tile(
            "then_and_now",
            "undo",
            _("Then and now"),
            model.race_its_past,
            _("Races its very first brain against today’s."),
            selected=kind == "past",
        ),
        tile(
            "endless",
            "step",
            _("Endless run"),
            model.run_endlessly,
            _("Your dino runs alone, ever faster, for a record."),
            selected=isinstance(game, EndlessRun),
        ),
        tile(
            "play",
            "star",
            _("Just play"),
            model.play,
            _("Run by yourself, from level 1 upward, for a best score."),
            selected=isinstance(game, Play),
        ),
        tile(
            "files.rival",
            "open",
            _("Saved dino"),
            files.choose_rival,
            _("Races your dino against a saved one."),
            selected=kind == "saved",
        ),
    ]
    return Column(stage, Grid(tiles, 4 if upright else len(tiles)).tall(136 if upright else 64), gap=GAP)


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
