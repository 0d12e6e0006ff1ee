"""Who sits at the table, and which of them may see a thing."""

from enum import StrEnum

Side = int
"""0 for a scenario's first side and 1 for its second, so that `1 - side` is the enemy."""

SIDES: tuple[Side, Side] = (0, 1)


class Seat(StrEnum):
    GM = "gm"
    SIDE1 = "side1"
    SIDE2 = "side2"
    AUDIENCE = "audience"

    @staticmethod
    def of(side: Side | None) -> "Seat":
        """The seat that plays a side. What belongs to no side falls to the GM."""
        return Seat.GM if side is None else (Seat.SIDE1, Seat.SIDE2)[side]

    @property
    def side(self) -> Side | None:
        return {Seat.SIDE1: 0, Seat.SIDE2: 1}.get(self)


class Seen(StrEnum):
    """The seats to which an event or a part of a picture is shown."""

    ALL = "all"
    GM = "gm"
    SIDE1 = "side1"
    SIDE2 = "side2"
    OUTSIDE1 = "outside side1"
    OUTSIDE2 = "outside side2"

    @staticmethod
    def own(side: Side | None) -> "Seen":
        """A side's secret: that side and the GM."""
        return Seen.GM if side is None else (Seen.SIDE1, Seen.SIDE2)[side]

    @staticmethod
    def outside(side: Side) -> "Seen":
        """The seats that do not know a side's secrets: its enemy and the audience."""
        return (Seen.OUTSIDE1, Seen.OUTSIDE2)[side]

    def admits(self, seat: Seat) -> bool:
        return seat in _ADMITTED[self]


_ADMITTED = {
    Seen.ALL: set(Seat),
    Seen.GM: {Seat.GM},
    Seen.SIDE1: {Seat.GM, Seat.SIDE1},
    Seen.SIDE2: {Seat.GM, Seat.SIDE2},
    Seen.OUTSIDE1: {Seat.SIDE2, Seat.AUDIENCE},
    Seen.OUTSIDE2: {Seat.SIDE1, Seat.AUDIENCE},
}
