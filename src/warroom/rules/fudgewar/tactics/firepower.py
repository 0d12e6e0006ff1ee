"""Tables of the harm that one kind of figure does to another, filled from the book's own sums.

They leave out what comes and goes: the GM's modifiers, and house rules about a place or a time.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.seats import Side
from warroom.memo import Memo
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.combat.best_attack import harm, thrift, worth
from warroom.rules.fudgewar.book.combat.hits import IN_CONTACT, Sighting
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.scenario.cards import Card, Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.tactics.stands import COVERS, View, lazy_table

CHARGE = 0.5
"""What being outfought hand to hand next turn counts for, against a shot in this one."""
CLOSING = 0.7
"""The share of its move by which an enemy that has yet to move is expected to come nearer."""
ONE_USE = 0.5
"""What a weapon counts for in choosing ground, if its uses are limited."""

Design = tuple[Side | None, str, Card | None, int]
"""A figure's side, unit, own card and radius."""
Condition = tuple[Side | None, str, Card | None, int, int, bool, bool]
"""The same, with its injuries, and whether it is fleeing and has acted."""

design: Callable[[Figure], Design] = attrgetter("side", "unit", "card", "radius")
condition: Callable[[Figure], Condition] = attrgetter(
    "side", "unit", "card", "radius", "injuries", "fleeing", "acted"
)

_APART = 1000 * INCH


def _model(of: Design, injuries: int = 0, fleeing: bool = False, acted: bool = False) -> Figure:
    side, unit, card, radius = of
    return Figure(
        "", "", side, "", unit, radius, card=card, injuries=injuries, fleeing=fleeing, acted=acted
    )


class Duel(NamedTuple):
    """A squad of ours against one of theirs, for one unhurt figure of each."""

    gain: Memo[View, float]
    """The worth of our shot."""
    danger: tuple[Memo[View, float], Memo[View, float]]
    """The share of a kill that their shot or charge does: if they have moved, and if not yet."""
    blow: float
    """The worth of our blow, hand to hand."""
    worth: float
    """Of their figure."""


class Firepower:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self.duels: Memo[tuple[Design, tuple[str, ...]], Memo[Design, Duel]] = lazy_table(
            self._duels
        )
        """By our design and the uses that it has spent, and then by theirs."""
        self.attacks: Memo[
            tuple[Design, int, bool, Weapon], Memo[Condition, list[dict[Cover, float]]]
        ] = lazy_table(self._attacks)
        """By the attacker's design, injuries, surprise and weapon, and then by the target: an
        attack's worth in each of the weapon's bands and each cover."""

    def _attacks(
        self, key: tuple[Design, int, bool, Weapon]
    ) -> Memo[Condition, list[dict[Cover, float]]]:
        ours, injuries, surprising, weapon = key
        setting, figure = self._setting, replace(_model(ours, injuries), surprising=surprising)

        def against(theirs: Condition) -> list[dict[Cover, float]]:
            foe = _model(theirs[:4], *theirs[4:])
            return [
                {
                    cover: worth(setting, foe)
                    * self._harm(figure, weapon, foe, Sighting(far, cover))
                    - thrift(weapon)
                    for cover in Cover
                }
                for far in weapon.bands
            ]

        return lazy_table(against)

    def _duels(self, key: tuple[Design, tuple[str, ...]]) -> Memo[Design, Duel]:
        setting, figure = self._setting, replace(_model(key[0]), used=key[1])

        def duel(theirs: Design) -> Duel:
            foe = _model(theirs)
            prize, reach = worth(setting, foe), setting.move(setting.card(foe))
            blow = self._blow(figure, foe)
            threat = CHARGE * max(self._blow(foe, figure) - blow, 0) * bool(reach)

            def danger(view: View, closing: int = 0) -> float:
                charge = threat if _gap(foe, figure, view) <= reach else 0
                return max(self._shot(foe, figure, view, closing), charge)

            return Duel(
                lazy_table(lambda view: prize * self._shot(figure, foe, view)),
                (lazy_table(danger), lazy_table(lambda view: danger(view, round(CLOSING * reach)))),
                prize * blow,
                prize,
            )

        return lazy_table(duel)

    def _harm(self, figure: Figure, weapon: Weapon, target: Figure, seen: Sighting) -> float:
        """The two are alone and off the table, so no house rule about a place or a turn holds."""
        figure = replace(figure, id="1", squad="1", at=(-_APART, 0))
        target = replace(target, id="2", squad="2", at=(0, -_APART))
        return harm(self._setting, State((figure, target)), figure, weapon, target, seen)

    def _shot(self, figure: Figure, target: Figure, view: View, closing: int = 0) -> float:
        if (cover := COVERS[view % len(COVERS)]) is None:
            return 0.0
        setting, seen = self._setting, Sighting(max(_gap(figure, target, view) - closing, 0), cover)
        harms = (
            self._harm(figure, weapon, target, seen) * (ONE_USE if weapon.uses else 1)
            for weapon in targets.arms(setting, figure, Phase.SHOOTING)
            if seen.distance <= targets.reach_of(weapon)
        )
        return max(harms, default=0.0)

    def _blow(self, figure: Figure, target: Figure) -> float:
        weapons = targets.arms(self._setting, figure, Phase.HAND_TO_HAND)
        harms = (self._harm(figure, w, target, IN_CONTACT) for w in weapons)
        return max(harms, default=0.0)


def _gap(first: Figure, second: Figure, view: View) -> int:
    return max(view // len(COVERS) * INCH - first.radius - second.radius, 0)
