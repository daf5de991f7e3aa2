"""What is happening: why the dino is stuck, if it is, and otherwise what its method has just done."""

from game.common.model.report import Report
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.imitation import Imitation
from game.rooms.dino.model.trainer import DinoTrainer
from game.text.language import _


def diagnose(model: DinoTrainer) -> Report:
    if not model.game and (cause := _stuck(model)):
        return Report("stuck", cause, "trouble", urgent=True)
    method = model.method
    if (
        model.can_start_race
        and model.dino.passed == len(model.dino.levels)
        and method.streak
        and method.courses % 3 == 0
    ):
        return Report("top", _("It has got through the top level. Can you beat it in a race?"), "good")
    return model.activity.report()


def _stuck(model: DinoTrainer) -> str:
    settings, method = model.settings, model.method
    if "distance" in settings.muted:
        return _("Stuck, because Distance is muted: the dino cannot tell when an obstacle is near.")
    if "height" in settings.muted and 0 < model.dino.current_level.tall_share < 1:
        return _("Stuck, because Height is muted: tall cacti look just like low ones.")
    if "bottom" in settings.muted and "middle_bird" in model.dino.current_level.mix:
        return _("Stuck, because Above ground is muted: it cannot duck what it cannot see.")
    if isinstance(method, Evolution):
        if not settings.mutation:
            return _("Stuck, because mutation is zero: every child is an exact copy of its parent.")
        if method.generation > 8 and not method.best and settings.dinos < 10:
            return _("Stuck, because so few dinos try few new things. Add more.")
    elif not settings.rate and not (isinstance(method, Imitation) and method.taken_over):
        return _("Stuck, because the learning rate is zero: the weights never change.")
    return ""
