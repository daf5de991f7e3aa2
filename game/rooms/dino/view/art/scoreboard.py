"""The numbers and announcements in the sky."""

from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.games import Game
from game.rooms.dino.model.imitation import Imitation
from game.rooms.dino.model.race import LIVES, Race
from game.rooms.dino.model.reward import Reward
from game.rooms.dino.model.solo import CourseTrial, EndlessRun
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.model.worlds import DESERT
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.notes import tag
from game.text.language import N_, _, has_keys, short
from game.text.numbers import whole
from game.ui.geometry import Box
from game.ui.painter import Painter

_BANNER_STAYS = 80
_HOLD_TO_RACE = N_("Hold the button to race it yourself!")
_COUNTERS_HEIGHT = 58


def scores(activity: Activity) -> list[tuple[str, str]]:
    story, streak = activity.dino.story, whole(activity.streak)
    record = 0 if isinstance(activity, Game) else story.best.get(activity.dino.world.name, 0)
    best = _("Best"), whole(max(activity.best, record))
    counts = [(_("In a row"), streak), best]
    if isinstance(activity, Evolution):
        alive = f"{whole(activity.herd.living)} / {whole(len(activity.population))}"
        generation = story.generations + (activity.halted_at is None)
        return [*counts, (_("Generation"), whole(generation)), (_("Alive"), alive)]
    if isinstance(activity, Reward):
        return [
            *counts,
            (_("Crashes"), whole(activity.crashes)),
            (_("In memory"), whole(activity.replay.size)),
        ]
    if isinstance(activity, Imitation) and activity.ghost:
        return [(_("Ghost in a row"), streak), best, (_("Examples"), whole(activity.shown))]
    if isinstance(activity, Race):
        return [
            (short(racer.name, 14), "♥" * racer.lives + "♡" * (LIVES - racer.lives))
            for racer in activity.racers
        ]
    if isinstance(activity, EndlessRun):
        return [
            (_("Metres"), whole(activity.metres)),
            (_("Record"), whole(max(activity.record, activity.metres))),
        ]
    return counts


def draw_counters(paint: Painter, sky: Box, counters: list[tuple[str, str]], right: bool = False) -> None:
    """On a card in a top corner, so that they can be read under any sky."""
    widths = [
        max(paint.text_width(title, 13), paint.text_width(value, 22, True), 36) + 2
        for title, value in counters
    ]
    width = sum(widths) + 18 * len(widths) + 12
    card = Box(sky.right - 12 - width if right else sky.x + 12, sky.y + 10, width, _COUNTERS_HEIGHT)
    paint.rounded(card, palette.DARK, 14)
    row = card.inset(15, 6)
    for (title, value), width in zip(counters, widths, strict=True):
        cell, row = row.cut_left(width, 18)
        paint.text(title, cell.cut_top(18)[0], 13, palette.FAINT)
        paint.text(value, cell.cut_top(18)[1], 22, palette.LIGHT, bold=True)


def draw_scores(paint: Painter, sky: Box, activity: Activity) -> None:
    draw_counters(paint, sky, scores(activity))
    levels = activity.dino.levels
    title = _(levels[activity.level - 1].title) if activity.level <= len(levels) else _("Endless run")
    words = _("Level {number} · {title}").format(number=activity.level, title=title)
    if activity.dino.settings.practice and not isinstance(activity, Game):
        words = _("Practice at level {number}").format(number=activity.level)
    if isinstance(activity, Race) and activity.warming_up:
        words = _("Warm-up: crashes are free")
    elif activity.dino.own_course and (isinstance(activity, CourseTrial) or not isinstance(activity, Game)):
        words = _("Your course")
    half = paint.text_width(words, 14, bold=True) / 2
    tag(
        paint,
        words,
        (sky.right - half - 22, sky.bottom - 20)
        if not isinstance(activity, Race)
        else (sky.centre[0] + 90, sky.bottom - 20),
        palette.LIGHT,
    )


def announcement(model: DinoTrainer, arcade: bool) -> tuple[str, str]:
    """A headline for the moments when all stands still, and what the button will do."""
    headline, hint = _announcement(model)
    if arcade and model.can_start_race:
        return headline, _(_HOLD_TO_RACE)
    if not (arcade and hint):
        return headline, hint
    if model.activity.player_steers:
        return headline, _("Press the button to run. Press again to jump, and hold to jump high.")
    return headline, _("Press the button to go on.")


def _question(dino: Dino) -> str:
    if dino.trained and dino.world.name in (*dino.records, *dino.story.best):
        return _("Can {name} get even better?").format(name=short(dino.look.name, 14))
    return _("Can a dino learn to jump?") if dino.world is DESERT else _("Can it learn this world?")


def _announcement(model: DinoTrainer) -> tuple[str, str]:
    activity = model.activity
    if activity.waiting:
        headline = activity.report().words if model.game else _("Ouch!")
        return headline, (
            _("Press Space or tap here to run again.") if has_keys() else _("Tap here to run again.")
        )
    if model.running:
        return "", ""
    if activity.clock:
        return _("Paused"), (
            _("Press Space or tap here to go on.") if has_keys() else _("Tap here to go on.")
        )
    if not activity.player_steers and not model.game:
        return _question(activity.dino), (
            _("Press Space or tap here to find out.") if has_keys() else _("Tap here to find out.")
        )
    if isinstance(activity, Race) and activity.kind == "people" and has_keys():
        keys = _("Space starts. Player 1 has the arrow keys, and player 2 has W and S.")
        return _("Three lives each. Ready?"), keys
    headline = (
        _("Three lives each. Ready?")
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


def headline_place(sky: Box) -> float:
    return sky.y + max(sky.h * 0.3, 112)


def draw_headline(paint: Painter, sky: Box, headline: str, hint: str) -> None:
    x, y = sky.centre[0], headline_place(sky)
    if headline:
        size = min(30, 28 * (sky.w - 90) / paint.text_width(headline, 30, True))
        tag(paint, headline, (x, y), palette.LIGHT, int(size))
    if hint:
        size = min(16, 15 * (sky.w - 50) / paint.text_width(hint, 16, True))
        tag(paint, hint, (x, y + 48), palette.SUN, int(size))


def draw_announcement(paint: Painter, sky: Box, model: DinoTrainer, arcade: bool, held: float) -> None:
    """`held` is how far a held button has got in calling for a race."""
    activity, (headline, hint) = model.activity, announcement(model, arcade)
    if headline:
        draw_headline(paint, sky, headline, hint)
    elif hint or held:
        hint = hint or _(_HOLD_TO_RACE)
        half = paint.text_width(hint, 18, bold=True) / 2
        box = tag(paint, hint, (sky.right - half - 26, sky.y + 96), palette.SUN, 18)
        if held:
            paint.bar(Box(box.x + 12, box.bottom + 4, box.w - 24, 8), held, palette.SUN, 8)
    if isinstance(activity, Race) and not headline and activity.level == 1 and activity.clock < _BANNER_STAYS:
        draw_headline(paint, sky, _("Warm-up") if activity.warming_up else _("Now it counts!"), "")
    elif not headline and activity.climbed and activity.clock < _BANNER_STAYS and model.pace <= 4:
        draw_headline(paint, sky, _("Level {number}!").format(number=activity.level), "")
