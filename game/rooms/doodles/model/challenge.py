"""One try at a challenge: its own doodles, and how many stars they are worth."""

from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.drawing import Doodle, ink_of
from game.rooms.doodles.model.sets import DoodleChallenge, DoodleSet
from game.rooms.doodles.model.shelves import sketches
from game.rooms.doodles.model.sketchbook import Rules
from nn.arrays import Floats


class ChallengeAttempt:
    def __init__(self, level: DoodleSet, challenge: DoodleChallenge, seed: int) -> None:
        self.level, self.challenge, self.fools = level, challenge, challenge.task == "fool"
        given = sketches()[challenge.sketch] if self.fools else None
        rules = Rules(True, self.fools, challenge.most_examples, len(given.strokes) if given else 0)
        # Everybody has the same network to fool, so that their drawings can be compared.
        self.model = model = Doodles(0 if self.fools else seed, rules)
        model.take(level.made(), level.eyes, given)
        model.past.steps.clear()
        # The last stroke of an example is its accident.
        self._accidents = [
            drawing.strokes[-1]
            for ready, kind in zip(level.kinds, model.kinds, strict=True)
            for drawing in kind.examples
            if ready.accident
        ]
        if self.fools:
            model.start()

    def is_accident(self, stroke: Floats) -> bool:
        return any(stroke is accident for accident in self._accidents)

    def has_accident(self, drawing: Doodle) -> bool:
        return any(map(self.is_accident, drawing.strokes))

    @property
    def ink(self) -> float:
        pad = self.model.pad
        return ink_of(pad.strokes[self.model.rules.fixed_strokes :]) if pad else 0

    @property
    def stars(self) -> int:
        """None are given while anything is still changing."""
        model, marks = self.model, self.challenge.stars
        if model.is_drawing or not model.classifier.is_done or len(model.classifier.kinds) < len(model.kinds):
            return 0
        if self.fools:
            is_fooled = (guess := model.guess) and guess.is_clear and guess.best is model.kinds[0]
            return sum(self.ink <= mark for mark in marks) if is_fooled else 0
        return sum((model.final_accuracy or 0) >= mark for mark in marks)
