def mostly(verdicts):
    """Whether 18 of 20 seeds' verdicts are true. It asks for no more of them once 18 are."""
    held = 0
    for verdict in verdicts:
        if (held := held + bool(verdict)) == 18:
            return True
    return False
