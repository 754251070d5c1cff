"""Shut the Box as plain values: no I/O, no clock and no randomness.

Rules, turns and matches never change; each step returns a new one.
"""

from shutbox.game.errors import IllegalPlay, InvalidRules
from shutbox.game.match import Match
from shutbox.game.presets import PRESETS
from shutbox.game.rules import Player, Rules
from shutbox.game.turn import Turn

__all__ = ["PRESETS", "IllegalPlay", "InvalidRules", "Match", "Player", "Rules", "Turn"]
