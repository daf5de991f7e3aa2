"""What is happening in a comparison: a line a network, and no advice, since failing may be the point."""

from game.language import N_, _
from game.plane.comparison import Comparison
from game.plane.diagnosis import diagnose
from game.report import Report

SIDE_NAMES = "ABC"
_LINES = {
    "blown up": N_("{side} blew up."),
    "overfitting": N_("{side} is overfitting."),
    "solved": N_("{side} has learned its dots."),
    "clash": N_("{side} has learned its dots."),
    "line": N_("{side} cannot bend its line."),
    "jumpy": N_("{side} takes too large steps."),
    "stuck": N_("{side} is hardly changing."),
    "paused": N_("{side} is paused."),
    "learning": N_("{side} is learning."),
}


def standings(comparison: Comparison) -> Report:
    reports = [diagnose(learner, comparison.running, editable=False) for learner in comparison.learners]
    if len(reports) == 1 or any(report.kind not in _LINES for report in reports):
        return reports[0]
    lines = (
        _(_LINES[report.kind]).format(side=side) for side, report in zip(SIDE_NAMES, reports, strict=False)
    )
    return Report(" ".join(report.kind for report in reports), "\n".join(lines))
