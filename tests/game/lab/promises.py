"""Whether one press of Train does what a preset says."""

from game.lab.train_command import train


def trained(experiment, **settings):
    run = experiment.set_up(**settings)
    train(run, run.settings.epochs, None, False, lambda: None)
    return run


def keeps_promise(run, preset):
    promise, training, test = preset.promise, run.train_marks, run.test_marks
    pairs = (training.quality, promise.train), (test.quality, promise.test)
    return all(
        reached >= least
        for reached, least in (*pairs, (test.error / training.error, promise.overfit))
        if least
    )
