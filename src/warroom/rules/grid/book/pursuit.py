"""Whether a unit goes after an enemy that leaves it, and the race of Dexterity if it does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from warroom.engine.choices import Listed
from warroom.engine.forms import Form, Option, Pick
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Seen, Side
from warroom.engine.simulation import chances
from warroom.engine.table import Table
from warroom.rules.grid.book.battlefield import Bonuses, Fray, total
from warroom.rules.grid.book.combat import best_roll
from warroom.rules.grid.book.command import D20, Check, passes
from warroom.rules.grid.book.movement import speed
from warroom.rules.grid.book.state import Order, Trait, Unit
from warroom.rules.grid.interface import wording
from warroom.text.wording import percent

_RESTRAINT = Check("restraint", "not to pursue", failing=" and gave chase")
_PURSUE = Option("pursue", "Pursue", "An opposed Dexterity roll.")
_HOLD = Option("hold", "Hold", "It takes a Command check not to pursue.")


def dexterity(fray: Fray, unit: Unit) -> Bonuses:
    return ((fray.stats(unit).dexterity, "Dexterity"), *fray.modifiers(unit, Trait.DEXTERITY))


def race(fray: Fray, unit: Unit, other: Unit, table: Table) -> tuple[int, tuple[int, int]]:
    """By how much a unit wins an opposed Dexterity roll, and the two dice."""
    ours = best_roll(fray, unit, f"Dexterity against unit {other.id}", D20.name, 1, table)
    theirs = best_roll(fray, other, f"Dexterity against unit {unit.id}", D20.name, 1, table)
    lead = ours + total(dexterity(fray, unit)) - theirs - total(dexterity(fray, other))
    return lead, (ours, theirs)


def race_working(fray: Fray, unit: Unit, other: Unit, rolls: tuple[int, int]) -> tuple[str, ...]:
    return tuple(
        f"Roll of {fray.name(each)}: {wording.added(roll, dexterity(fray, each))}"
        for each, roll in zip((unit, other), rolls, strict=True)
    )


def free_to_pursue(fray: Fray, unit: Unit, quarry: Unit) -> bool:
    """Not if it is fleeing, has gone to ground, or is held by another enemy that stands."""
    others = (each for each in fray.opponents(unit) if each.index != quarry.index)
    return not (unit.fleeing or unit.covered or any(each.steady for each in others))


def pursuers(fray: Fray, fugitive: Unit) -> list[Unit]:
    """A pursuer needs at least the fugitive's move, not counting its double time."""
    free = (each for each in fray.opponents(fugitive) if free_to_pursue(fray, each, fugitive))
    return [each for each in free if speed(fray, each) >= fray.stats(fugitive).move]


def pursues(fray: Fray, unit: Unit, quarry: Unit, table: Table) -> bool:
    """A unit may choose to pursue, and must pass a Command check not to."""
    chosen = table.choose(ChoosePursuit(unit.side, fray.fork(), unit, quarry))
    return chosen or not passes(fray, unit, _RESTRAINT, table)


@dataclass(slots=True)
class ChoosePursuit(Listed[bool]):
    side: Side
    fray: Fray
    unit: Unit
    quarry: Unit

    field = "pursuit"

    @property
    def key(self) -> str:
        return f"{self.unit.id}/pursue"

    def prompt(self) -> str:
        whom = "the fleeing" if self.quarry.fleeing else "the skirmishing"
        return f"{self.fray.name(self.unit)}: pursue {whom} {self.fray.name(self.quarry)}?"

    def answers(self) -> Mapping[bool, Option]:
        return {True: _PURSUE, False: _HOLD}

    def form(self) -> Form:
        """Neither answer is the default."""
        return (Pick(self.field, "Pursuit", (_PURSUE, _HOLD)),)

    def candidates(self) -> Sequence[bool]:
        return (True, False) if self._worth_it() else (False, True)

    def random(self, rng: Random) -> bool:
        return rng.random() < 0.5

    def drill(self, rng: Random) -> bool:
        return self._worth_it()

    def _worth_it(self) -> bool:
        """Fugitives are run down by those who are fit to; skirmishers only by the nimble."""
        fray, unit, quarry = self.fray, self.unit, self.quarry
        ours, theirs = fray.stats(unit), fray.stats(quarry)
        if not quarry.fleeing:
            return ours.dexterity >= theirs.dexterity and not (theirs.ranged and not ours.ranged)
        return not (unit.below_half or ours.ranged)

    def standing(self) -> bool | None:
        return self._worth_it() if self.unit.order in (Order.BOT, Order.FIGHT) else None

    def outlook(self, answer: bool) -> Sequence[Fact]:
        fray, unit = self.fray, self.unit
        if answer:
            won = chances(lambda table: race(fray, unit, self.quarry, table)[0] > 0)
            label = "Catches them" if self.quarry.fleeing else "Wins the roll"
        else:
            won, label = chances(lambda table: passes(fray, unit, _RESTRAINT, table)), "Holds"
        return [Fact(label, percent(won.get(True, 0)), Seen.ALL)]

    def preview(self, gesture: Gesture) -> Preview:
        return Preview((self.unit.id,), (self.quarry.id,), proposals=self.proposals())
