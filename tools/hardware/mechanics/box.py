"""A maker's measurements, and the reasons that some cannot be built."""

from dataclasses import dataclass, replace

from tools.hardware.mechanics.sensing import Row, at_most, edge


class Impossible(ValueError):
    """Says what is wrong and what to do next."""


def within(option: str, value: float, low: float, high: float, advice: str) -> None:
    if not low <= value <= high:  # written this way round, nan fails too
        raise Impossible(f"--{option} must be from {low:g} to {high:g}, not {value}. {advice}")


@dataclass(frozen=True)
class Box:
    """A bought box with a magnet in each flap."""

    flaps: int = 9
    pitch: float = 25.0
    reach: float = 40.0
    button: float = 30.0

    def row(self) -> Row:
        """The magnets either way up if that works, and otherwise in pairs."""
        free = Row(self.flaps, self.pitch, self.reach)
        paired = replace(free, paired=True)
        for row in (free, paired):
            if row.works():
                return row
        least = edge(lambda pitch: replace(paired, pitch=pitch).works(), 50, self.pitch)
        raise Impossible(
            f"A pitch of {self.pitch:g} is too close: a neighbour's magnet could keep a raised "
            f"flap reading as down. These flaps need {at_most(least, 1)} mm or more. "
            "Choose a box with wider flaps."
        )
