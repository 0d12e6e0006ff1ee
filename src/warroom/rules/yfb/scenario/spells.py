"""Spells as data, and the list that every scenario starts from."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from warroom.engine.errors import Problem
from warroom.engine.models import WHOLE, Model, Name, Names
from warroom.rules.yfb.scenario.points import Change, Points, amount, change, halves
from warroom.text.parsing import plain
from warroom.text.wording import counted, listed

NO_SPELL = "none"


class Spell(Model):
    name: Name
    """A spell with the name of a standard one replaces it."""
    cost: Annotated[int, Field(ge=1, le=1000), WHOLE]
    """Points of Magic. Dispelling it costs twice as many."""
    rounds: Annotated[int, Field(ge=0, le=100), WHOLE] = 1
    """How long its changes to effective Might and Morale last; 0 for the whole battle."""
    might: Change = 0
    """Added to the caster's effective Might."""
    enemy_might: Change = 0
    """Added to the enemy's effective Might, so usually below 0."""
    morale: Change = 0
    """Added to the caster's Morale."""
    enemy_morale: Change = 0
    """Added to the enemy's Morale, so usually below 0."""
    damage: Points = 0
    """Enemy Might killed at once."""
    summons: Points = 0
    """Actual Might that joins the caster."""
    fear: Points = 0
    """Fear that the enemy must face at once."""
    walls: Points = 0
    """Damage to the walls, when a besieger casts it."""
    spoils: Points = 0
    """Food points of the enemy's stores destroyed, in a siege."""
    cancels: Names = ()
    """Enemy spells that it ends, or stops if they are cast in the same round."""

    def problems(self) -> Iterator[Problem]:
        if plain(self.name) == NO_SPELL:
            yield Problem("That word means casting no spell. Choose another name.", ("name",))
        if not self.describe():
            yield Problem("This spell does nothing. Give it an effect, such as `damage: 1`.")

    @property
    def lingers(self) -> bool:
        return bool(self.might or self.enemy_might or self.morale or self.enemy_morale)

    @property
    def in_battle(self) -> bool:
        """Whether it does anything in a round of fighting."""
        return self.lingers or bool(self.damage or self.summons or self.fear or self.cancels)

    def in_siege(self, besieging: bool) -> bool:
        """Whether it does anything on a day of a siege, with no fighting."""
        return bool(self.damage or self.summons or self.spoils or (besieging and self.walls))

    def describe(self) -> str:
        return "; ".join(self._effects())

    def _effects(self) -> Iterator[str]:
        span = f"for {counted(self.rounds, 'round')}" if self.rounds else "for the battle"
        for points, what in (
            (self.might, "the caster's effective Might"),
            (self.enemy_might, "the enemy's effective Might"),
            (self.morale, "the caster's Morale"),
            (self.enemy_morale, "the enemy's Morale"),
        ):
            if points:
                yield f"{change(halves(points))} to {what} {span}"
        for points, verb, what in (
            (self.damage, "deals", "damage"),
            (self.summons, "summons", "Might"),
            (self.fear, "causes", "Fear"),
            (self.walls, "deals", "damage to the walls"),
            (self.spoils, "spoils", "food"),
        ):
            if points:
                yield f"{verb} {amount(halves(points), what)}"
        if self.cancels:
            yield f"cancels {listed(self.cancels)}"


STANDARD = (
    Spell(name="Iron Chant", cost=3, rounds=2, might=2),
    Spell(name="Clinging Fog", cost=3, rounds=0, enemy_might=-1),
    Spell(name="Ember Rain", cost=4, damage=2),
    Spell(name="Barrow Levy", cost=5, summons=2),
    Spell(name="Stout Hearts", cost=1, rounds=3, morale=3),
    Spell(name="Long Shadow", cost=5, fear=5),
    Spell(name="Clean Wind", cost=1, cancels=("Clinging Fog", "Ember Rain")),
    Spell(name="Groaning Earth", cost=5, walls=7),
    Spell(name="Weevils", cost=4, spoils=6),
)


def spellbook(added: Iterable[Spell]) -> dict[str, Spell]:
    """The standard spells and a scenario's own, by name."""
    merged = {plain(spell.name): spell for spell in (*STANDARD, *added)}
    return {spell.name: spell for spell in merged.values()}
