from itertools import accumulate


def mostly(verdicts):
    """Whether 18 of 20 seeds' verdicts are true. It asks for no more of them once 18 are."""
    return 18 in accumulate(map(bool, verdicts))
