"""The numbers and announcements in the sky."""

from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.games import RACE_CACTI, Game, Race
from game.rooms.dino.model.imitation import Imitation
from game.rooms.dino.model.levels import ladder
from game.rooms.dino.model.reward import Reward
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.art import dino, figures, palette
from game.rooms.dino.view.art.camera import Camera
from game.rooms.dino.view.art.notes import tag
from game.text.language import _, has_keys
from game.text.numbers import whole
from game.ui.geometry import Box, ease

_PARENTS_SHOWN = 5
_BANNER_STAYS = 80
# In a narrower sky the parents stand below the scores.
_ONE_ROW = 980


def _scores(activity: Activity) -> list[tuple[str, str]]:
    streak, best = whole(activity.streak), (_("Best"), whole(activity.best))
    scores = [(_("Cacti cleared"), streak), best]
    if isinstance(activity, Evolution):
        alive = f"{whole(activity.herd.living)} / {whole(len(activity.population))}"
        return [*scores, (_("Generation"), whole(activity.generation)), (_("Alive"), alive)]
    if isinstance(activity, Reward):
        return [
            *scores,
            (_("Crashes"), whole(activity.crashes)),
            (_("In memory"), whole(activity.memory.size)),
        ]
    if isinstance(activity, Imitation) and activity.ghost:
        return [(_("Ghost in a row"), streak), best, (_("Jumps shown"), whole(activity.shown))]
    if isinstance(activity, Race):
        return [
            (_("The brain"), whole(activity.rival_score)),
            (_("You"), streak),
            (_("Finish"), whole(RACE_CACTI)),
        ]
    return scores


def draw_scores(camera: Camera, activity: Activity) -> None:
    paint, row = camera.paint, Box(camera.box.x + 20, camera.box.y + 12, 700, 48)
    for index, (title, value) in enumerate(_scores(activity)):
        cell, row = row.cut_left(
            max(paint.text_width(title, 13), paint.text_width(value, 24, True), 44) + 2, 24
        )
        paint.text(title, cell.cut_top(18)[0], 13, palette.FAINT)
        paint.text(value, cell.cut_top(18)[1], 24, palette.GOLD if index == 1 else palette.LIGHT, bold=True)
    words = _("Level {number} · {title}").format(
        number=activity.level, title=_(ladder()[activity.level - 1].title)
    )
    if activity.pupil.settings.practice and not isinstance(activity, Game):
        words = _("Practice at level {number}").format(number=activity.level)
    half = paint.text_width(words, 16, bold=True) / 2
    tag(
        camera,
        words,
        (camera.box.right - 72 / camera.zoom - half - 8, camera.box.y + 34 / camera.zoom)
        if camera.box.w > _ONE_ROW
        else (camera.box.x + half + 30, camera.box.y + 92),
        palette.LIGHT,
        16,
    )


def draw_parents(camera: Camera, evolution: Evolution) -> None:
    """The last generation's best, each with its cacti and in the colour that its children wear."""
    if not evolution.parents:
        return
    paint, shown = camera.paint, evolution.parents[:_PARENTS_SHOWN]
    title = _("Parents") if evolution.halted_at is None else _("New parents")
    others = len(evolution.parents) - len(shown)
    title_width = paint.text_width(_("New parents"), 14, True) + 2
    card = Box.around(
        (camera.box.at(0.55, 0)[0], camera.box.y + (36 if camera.box.w > _ONE_ROW else 146)),
        title_width + 36 + 42 * (len(shown) + bool(others)),
        54,
    )
    paint.rounded(card, palette.DARK, 14)
    if evolution.halted_at is not None:
        paint.rounded(card, palette.GOLD, 14, stroke=2)
    words, row = card.inset(14, 0).cut_left(title_width, 8)
    paint.text(
        title, words, 14, palette.FAINT if evolution.halted_at is None else palette.GOLD, True, "centre"
    )
    # Parents chosen for the nearest miss have no cacti to show.
    scored = any(parent.cleared for parent in shown)
    for index, parent in enumerate(shown):
        x = row.x + 42 * index + 21
        feet = x, card.y + (34 if scored else 42)
        figures.stamp(camera, feet, dino.STANDING, palette.FAMILIES[parent.family], size=0.42)
        if scored:
            paint.label(whole(parent.cleared), (x, card.y + 44), 12, palette.LIGHT, bold=True)
    if others:
        paint.label(f"+{whole(others)}", (row.right - 19, card.centre[1]), 14, palette.FAINT, bold=True)


def announcement(model: DinoTrainer, arcade: bool) -> tuple[str, str]:
    """A headline for the moments when all stands still, and what the button will do."""
    headline, hint = _announcement(model)
    if not (arcade and hint):
        return headline, hint
    if not headline:
        return headline, _("Press the button to race it yourself!")
    if model.activity.player_steers:
        return headline, _("Press the button to run. Press again to jump, and hold to jump high.")
    return headline, _("Press the button to go on.")


def _announcement(model: DinoTrainer) -> tuple[str, str]:
    activity = model.activity
    if activity.waiting:
        headline = activity.report().words if model.game else _("Ouch!")
        return headline, (
            _("Press Space or tap here to run again.") if has_keys() else _("Tap here to run again.")
        )
    if model.running:
        return "", "" if activity.player_steers else _("Tap here to race it yourself!")
    if activity.clock:
        return _("Paused"), (
            _("Press Space or tap here to go on.") if has_keys() else _("Tap here to go on.")
        )
    if not activity.player_steers:
        return _("Can a dino learn to jump?"), (
            _("Press Space or tap here to find out.") if has_keys() else _("Tap here to find out.")
        )
    headline = (
        _("Race the brain!")
        if isinstance(activity, Race)
        else _("Ready?")
        if model.game
        else _("Show it how!")
    )
    return headline, (
        _("Press Space or tap here to start. Tap to jump, and hold to jump high.")
        if has_keys()
        else _("Tap to jump, and hold to jump high.")
    )


def draw_announcement(camera: Camera, model: DinoTrainer, arcade: bool) -> None:
    paint, activity, (x, y) = camera.paint, model.activity, camera.box.at(0.55, 0.36)
    headline, hint = announcement(model, arcade)
    if headline:
        paint.label(headline, (x, y), 32, palette.LIGHT, bold=True)
        tag(camera, hint, (x, y + 42), palette.SUN, 16)
        return
    if hint:
        size = 18 if arcade else 13
        half = paint.text_width(hint, size, bold=True) / 2
        tag(camera, hint, (camera.box.right - half - 26, camera.box.y + 92), palette.SUN, size)
    if activity.climbed and camera.now < _BANNER_STAYS and model.pace <= 4:
        words = _("Level {number}!").format(number=activity.level)
        paint.label(
            words, (x, y + 24 * (0 if paint.calm else 1 - ease(camera.now / 20))), 36, palette.SUN, bold=True
        )
