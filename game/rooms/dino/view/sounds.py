"""Each world's own sound for a jump and for a point."""

from game.rooms.dino.model.activity import Cue
from game.rooms.dino.model.trainer import DinoTrainer
from game.ui.sound import SOUNDS, Note, Speaker

# Above this tempo the sounds would be a buzz.
AUDIBLE = 2


def _notes(seconds: float, gap: float, loudness: float, *pitches: float) -> list[Note]:
    """Each note is softer than the one before."""
    return [Note(gap * k, seconds, pitch, pitch, loudness * 0.7**k) for k, pitch in enumerate(pitches)]


SOUNDS.update(
    {
        "duck": [Note(0, 0.14, 520, 210, 0.26)],
        "fruit": [Note(0, 0.07, 500, 1100, 0.3), Note(0.07, 0.12, 1320, 1760, 0.2)],
        # An echo, ice, wood, and a slow signal from far away.
        "canyon.jump": [Note(0.17 * k, 0.15, 280, 640, 0.38 / 3**k) for k in range(3)],
        "canyon.point": [Note(0.14 * k, 0.1, 1900, 1350, 0.13 / 2**k) for k in range(3)],
        "glacier.jump": [Note(0, 0.13, 620, 1500, 0.24)],
        "glacier.point": _notes(0.4, 0.05, 0.12, 2093, 2637, 3136),
        "jungle.jump": [Note(0, 0.07, 170, 330, 0.5), Note(0.07, 0.12, 260, 520, 0.36)],
        "jungle.point": _notes(0.08, 0.07, 0.3, 440, 587, 523),
        "moon.jump": [Note(0, 0.5, 150, 560, 0.34), Note(0, 0.5, 153, 570, 0.16)],
        "moon.point": _notes(0.3, 0.16, 0.13, 1175, 880, 1175),
    }
)


def play_cues(speaker: Speaker, model: DinoTrainer) -> set[Cue]:
    """Sound what has happened since the last call, and return it."""
    activity = model.activity
    cues = set(activity.cues)
    activity.cues.clear()
    for cue in cues if model.pace <= AUDIBLE else cues & {"chime"}:
        speaker.play(own if (own := f"{activity.course.world.name}.{cue}") in SOUNDS else cue)
    return cues
