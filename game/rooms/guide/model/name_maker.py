"""The chatbot page's state: a next-letter network in training, the reader's beginning, and its inventions."""

from itertools import islice, repeat
from typing import Literal, NamedTuple

import numpy as np

from game.common.model.training import Runnable
from game.common.model.work import Work, finish, result_of
from game.errors import UserError
from game.rooms.guide.model.next_letter import NextLetter
from game.rooms.guide.model.rude import begins_rudely, is_fit_to_invent, is_rude, plain_letters
from game.rooms.guide.model.words import LONGEST_WORD, Words, dinosaurs
from game.scheduler import STEPS_PER_SECOND, Job
from game.text.language import _
from game.text.numbers import percent, whole

SHOWN, SAMPLES, LONGEST_BEGINNING = 8, 40, 16
TEMPERATURES = (0.1, 0.2, 0.4, 0.6, 0.8, 1.0, 1.3, 1.6, 2.0, 3.0)
# It rests after each: first when it guesses new names best, and then when it knows its list by heart.
STAGES = (600, 8000)
_SLOWEST, _FASTEST, _REST = 8, 540, 24


class Invention(NamedTuple):
    """A `found` one is in the list, though the network never saw it."""

    word: str
    kind: Literal["new", "copied", "found"]


class NameMaker(Runnable):
    """The same throws of the dice serve from moment to moment, so that each name is seen to improve."""

    def __init__(self, seed: int) -> None:
        self._rng, self.temperature = np.random.default_rng(seed), 0.8
        # It starts slowly, or the noise would be over before it was read.
        pace = Job(self._train, lambda: min(_SLOWEST + self.model.steps / 2, _FASTEST) * self.running)
        self.jobs = pace, Job(lambda: next(self._scoring), lambda: STEPS_PER_SECOND * self.running)
        self.learn(dinosaurs())

    def learn(self, words: Words) -> None:
        """Start from nothing."""
        self.words, self.beginning = words, ""
        self.model = NextLetter(words, int(self._rng.integers(2**32)))
        self.throw_dice()
        self.running = True

    @property
    def is_finished(self) -> bool:
        return self.model.steps >= STAGES[-1]

    def start(self) -> None:
        if self.is_finished:
            self.learn(self.words)
        self.running = True

    def pause(self) -> None:
        self.running = False
        self.model.score()
        self._invent()

    def _train(self) -> None:
        self.model.step()
        if self.model.steps in STAGES:
            self.pause()

    def _keep_scoring(self) -> Work:
        """While it trains, it is scored and invents anew about twice a second, a little in each frame."""
        while True:
            yield from repeat(None, _REST)
            self.model.score()
            yield
            yield from self._inventing()

    def throw_dice(self) -> None:
        self._dice = self._rng.random((SAMPLES, LONGEST_WORD))
        self._invent()

    def set_temperature(self, temperature: float) -> None:
        self.temperature = temperature
        self._invent()

    def type(self, text: str) -> None:
        """A letter that its list does not use counts as the one without an accent."""
        letters = self.model.letters[:-1]
        typed = "".join(letter if letter in letters else plain_letters(letter) for letter in text.lower())
        if not set(typed) <= set(letters):
            raise UserError(_("It knows only the letters on these keys."))
        if len(self.beginning + typed) > LONGEST_BEGINNING:
            raise UserError(_("A beginning may have {most} letters at most.").format(most=LONGEST_BEGINNING))
        if begins_rudely(self.beginning + typed):
            raise UserError(_("That could be rude in some language. Try another letter."))
        self.beginning += typed
        self._invent()

    def rub_out(self) -> None:
        self.beginning = self.beginning[:-1]
        self._invent()

    @property
    def shown_beginning(self) -> str:
        """Harmless names pass through rude words as they are typed, so the last letter waits for the next."""
        return (self.beginning[:-1] + "•" if is_rude(self.beginning) else self.beginning).capitalize()

    def _invent(self) -> None:
        finish(self._inventing())
        self._scoring = self._keep_scoring()

    def _inventing(self) -> Work:
        model = self.model
        self.chances = tuple(model.chances(self.beginning, self.temperature).tolist())
        words = yield from model.invent(self.beginning, self.temperature, self._dice)
        learned, held_out = set(model.learned), set(model.held_out)
        self.copied = sum(word in learned for word in words)
        fit = (
            word
            for word in words
            if (not is_rude(word) if word in learned else word[1:] and is_fit_to_invent(word))
        )
        self.inventions = tuple(
            Invention(word, "copied" if word in learned else "found" if word in held_out else "new")
            for word in islice(fit, SHOWN)
        )

    def riddle(self) -> tuple[str, str] | None:
        """A word from the list and an invention, to be told apart. None, if it only repeats the list."""
        known, dice = set(self.words), self._rng.random((SAMPLES, LONGEST_WORD))
        made = [
            word for word in result_of(self.model.invent("", self.temperature, dice)) if word not in known
        ]
        invention = next((word for word in made if len(word) > 2 and is_fit_to_invent(word)), None)
        return (self.words[self._rng.integers(len(self.words))], invention) if invention else None

    def outcome(self) -> str:
        model = self.model
        if self.running and model.steps < STAGES[0]:
            return _("Its inventions begin as noise. Step by step it learns which letters follow which.")
        if self.running:
            return _("It goes over the same words again and again. Count how many it only copies.")
        counts = {"copied": whole(self.copied), "new": whole(SAMPLES - self.copied), "all": whole(SAMPLES)}
        if self.copied >= SAMPLES * 0.4:
            words = _("{copied} of {all} inventions only repeat its list.").format(**counts)
            if model.loss > model.pair_loss:
                return (
                    words
                    + "\n"
                    + _(
                        "It has learned by heart. On new words, its loss is now worse than the letter pairs'."
                    )
                )
            return words + "\n" + _("A low temperature or a long beginning leaves it little choice.")
        words = _("In new words it guesses {right} of the letters, and letter-pair counts {pairs}.")
        words = words.format(right=percent(model.right), pairs=percent(model.pair_right))
        if model.loss >= model.pair_loss:
            return words
        moral = _("{new} of {all} inventions are not in its list. Sounding real does not make them real.")
        return words + "\n" + moral.format(**counts)
