"""A language model in small: a network that guesses a word's next letter from the few before it."""

from collections.abc import Generator, Sequence
from string import ascii_lowercase

import numpy as np

from game.common.model.history import History
from game.common.model.training import new_version
from game.rooms.guide.model.words import LONGEST_WORD, Words
from nn import LearningPass, Network, Predictor, Trainer
from nn.arrays import Floats, Ints

CONTEXT = 6
# It stands before a word's first letter, and after its last.
END = "."
_HIDDEN, _BATCH, _RATE = 96, 48, 0.003
_HELD_OUT = 0.15
# Letters that are scored, of the learned words and of the held-out ones.
_MOST_PRACTICE, _MOST_TESTS = 500, 1000
_SMOOTHINGS = (0.01, 0.03, 0.1, 0.3, 1.0)


class NextLetter:
    """Some words are `held_out`, and never learned from. The `history` has the steps, the loss on the
    `learned` words and the loss on the held-out ones."""

    def __init__(self, words: Words, seed: int) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self.letters = ascii_lowercase + "".join(sorted(set("".join(words)) - set(ascii_lowercase))) + END
        shuffled, count = [words[k] for k in rng.permutation(len(words))], round(len(words) * _HELD_OUT)
        self.held_out, self.learned = tuple(shuffled[:count]), tuple(shuffled[count:])
        self._one_hot = np.eye(len(self.letters), dtype=np.float32)
        self._examples, self._tests = self._windows(self.learned), self._windows(self.held_out)[:_MOST_TESTS]
        self.network = Network([CONTEXT * len(self.letters), _HIDDEN, len(self.letters)], "relu", "softmax")
        self.network.randomize(rng, last=0.1)
        self._trainer = Trainer(self.network, *self._rows(self._examples[:_BATCH]), rng, rate=_RATE)
        self._pass = LearningPass(self.network, _BATCH)
        self._scored = [
            (Predictor(self.network), *self._rows(part))
            for part in (rng.permutation(self._examples)[:_MOST_PRACTICE], self._tests)
        ]
        self._predictor = Predictor(self.network)
        self.pair_loss, self.pair_right = self._score_pairs()
        self.history: History[tuple[int, float, float]] = History(200)
        self.steps, self.version = 0, new_version()
        self.score()

    def _numbers(self, text: str) -> list[int]:
        return [self.letters.index(letter) for letter in text]

    def _windows(self, words: Sequence[str]) -> Ints:
        """A row for each letter to be guessed: the letters before it, and then itself."""
        text = np.array(self._numbers("".join(END * CONTEXT + word + END for word in words)))
        windows = np.lib.stride_tricks.sliding_window_view(text, CONTEXT + 1)
        kept: Ints = windows[(windows[:, -2:] != self.letters.index(END)).any(axis=1)]
        return kept

    def _inputs(self, contexts: Ints) -> Floats:
        return self._one_hot[contexts].reshape(len(contexts), -1)

    def _rows(self, windows: Ints) -> tuple[Floats, Floats]:
        return self._inputs(windows[:, :-1]), self._one_hot[windows[:, -1]]

    def _score_pairs(self) -> tuple[float, float]:
        """The rival: count which letter follows which. It gets the smoothing that suits the test best."""
        counts, (before, after) = np.zeros(self._one_hot.shape), self._tests[:, -2:].T
        np.add.at(counts, tuple(self._examples[:, -2:].T), 1)
        tables = ((counts + k) / (counts + k).sum(axis=1, keepdims=True) for k in _SMOOTHINGS)
        loss = min(float(-np.log(table[before, after]).mean()) for table in tables)
        return loss, float(np.mean(counts.argmax(axis=1)[before] == after))

    def step(self) -> None:
        inputs, targets = self._rows(self._examples[self._rng.integers(len(self._examples), size=_BATCH)])
        self._pass.forward(inputs)
        self._trainer.apply(self._pass.backward(targets.T))
        self.steps, self.version = self.steps + 1, new_version()

    def score(self) -> None:
        """`right` is the share of the held-out words' letters that are its first guess."""
        (practice, practice_targets), (test, targets) = ((ask(rows), to) for ask, rows, to in self._scored)
        self.loss, self.right = (
            float(test.losses(targets).mean()),
            float(np.mean(test.winners() == targets.argmax(1))),
        )
        self.history.add((self.steps, float(practice.losses(practice_targets).mean()), self.loss))

    def _chances(self, contexts: Ints, temperature: float) -> Floats:
        sums = self._predictor(self._inputs(contexts)).sums.T.astype(float) / temperature
        odds = np.exp(sums - sums.max(axis=1, keepdims=True))
        chances: Floats = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def _context(self, beginning: str) -> Ints:
        return np.array([self._numbers((END * CONTEXT + beginning)[-CONTEXT:])])

    def chances(self, beginning: str, temperature: float) -> Floats:
        """Of each of the `letters` coming next."""
        chances: Floats = self._chances(self._context(beginning), temperature)[0]
        return chances

    def invent(self, beginning: str, temperature: float, dice: Floats) -> Generator[None, None, list[str]]:
        """A word for each row of `dice`, which has a throw from 0 to 1 for each letter."""
        contexts, end = self._context(beginning).repeat(len(dice), axis=0), self.letters.index(END)
        drawn = np.full((len(dice), LONGEST_WORD - len(beginning)), end)
        for place in range(drawn.shape[1]):
            below = self._chances(contexts, temperature).cumsum(axis=1) < dice[:, place, None]
            drawn[:, place] = np.minimum(below.sum(axis=1), end)
            contexts = np.column_stack([contexts[:, 1:], drawn[:, place]])
            if (drawn[:, : place + 1] == end).any(axis=1).all():
                break
            if place % 6 == 5:
                yield
        return [
            beginning + "".join(row).partition(END)[0] for row in np.array(list(self.letters))[drawn].tolist()
        ]
