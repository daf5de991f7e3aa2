"""What a mutation did: a child beside its own parent, on the child's course."""

import numpy as np

from game.rooms.dino.model.actions import HIGH_JUMP, SHORT_JUMP
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.evolution import Parent
from game.rooms.dino.model.exam import crossings
from game.scheduler import STEP
from game.text.language import _
from game.text.numbers import fixed, whole


def changes(dino: Dino, child: Parent, course: Course) -> list[str]:
    """A few true sentences."""
    if child.origin is None:
        return [_("It is of the first generation: all of its weights are random.")]
    if not (changed := int(np.count_nonzero(child.weights != child.origin))):
        return [_("It is an exact copy of its parent: no weight has changed.")]
    brain, runs = dino.brain.copy(), []
    for weights in (child.origin, child.weights):
        brain.parameters[:] = weights
        runs.append(crossings(brain, dino.mask, course))
    old, new = runs
    before, after = (int(np.append(run.margins < 0, True).argmax()) for run in runs)
    words = _("{changed} of its {count} weights differ from its parent’s.")
    said = [words.format(changed=whole(changed), count=whole(len(child.weights)))]
    both_jump = (old.actions == new.actions) & np.isin(new.actions, (SHORT_JUMP, HIGH_JUMP))
    if both_jump.any() and abs(shift := float(np.mean((new.take_offs - old.take_offs)[both_jump]))) >= 0.5:
        words = _("It takes off {seconds} s later.") if shift > 0 else _("It takes off {seconds} s earlier.")
        said.append(words.format(seconds=fixed(abs(shift) * STEP, 2)))
    if differing := int(np.count_nonzero(old.actions != new.actions)):
        words = _("It acts differently at {count} of {total} obstacles.")
        said.append(words.format(count=whole(differing), total=whole(len(new.actions))))
    words = _("On this course it gets past {after}, and its parent past {before}.")
    return [*said, words.format(after=whole(after), before=whole(before))]
