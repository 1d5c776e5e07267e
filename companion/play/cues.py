"""The buzzer's short tunes, as hertz and milliseconds."""

from hardware.rig import Note

Cue = tuple[Note, ...]

CLICK: Cue = ((1760, 12),)
LANDED: Cue = ((1319, 30),)
ROLLED: Cue = ((1047, 20), (0, 30), (1397, 20), (0, 30), (1175, 20))
ACCEPTED: Cue = ((1319, 60), (1760, 90))
REFUSED: Cue = ((392, 90), (0, 30), (330, 140))
TIME_UP: Cue = ((2093, 120), (0, 60), (2093, 120), (0, 60), (2093, 260))
WON: Cue = ((1047, 110), (1319, 110), (1568, 110), (2093, 300))
LOST: Cue = ((784, 160), (659, 160), (523, 320))
