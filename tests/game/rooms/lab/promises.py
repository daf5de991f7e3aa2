"""Whether one press of Train does what a preset says."""

from game.common.model.work import finish
from game.rooms.lab.model.run import Headless


def trained(experiment, **settings):
    run = experiment.set_up(**settings)
    finish(run.training(run.settings.epochs, Headless(run.settings.epochs)))
    return run


def keeps_promise(run, preset):
    promise, training, test = preset.promise, run.train_scores, run.test_scores
    pairs = (training.quality, promise.train), (test.quality, promise.test)
    return all(
        reached >= least
        for reached, least in (*pairs, (test.error / training.error, promise.overfit))
        if least
    )
