"""The situations that a scenario's house rules can name, and the sums that those rules add to."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import dist

from msgspec import Struct

from warroom.engine.board import INCH
from warroom.engine.forms import Option
from warroom.engine.table import Table
from warroom.ground.measured.geometry import TOUCH
from warroom.mechanics.house_rules import Lines, Test, multiplied, parts_of
from warroom.mechanics.sums import Terms, total
from warroom.mechanics.table_questions import Asker
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.equipment import Use
from warroom.rules.fudgewar.scenario.terrain import Cover, Kind
from warroom.text.parsing import plain

_GROUNDS = (Option("open", "Open ground"), *(Option(k.value, k.capitalize()) for k in Kind))
_BY_THE_WEAPON = frozenset(
    {"attacking", "defending", "in melee", "shooting", "shot at"}
    | {"with <weapon>", "hit by <weapon>", "against <unit>"}
)
_CHARGES = frozenset({"charging", "charged"})
_plain = lru_cache(1024)(plain)


class Blow(Struct, frozen=True):
    """An attack, as one of its two figures has part in it."""

    weapon: Weapon
    own: bool
    """The figure makes it."""
    distance: float | None = None
    """None for a mine, or before a target is chosen."""
    cover: Cover | None = None
    """The target's against a shot."""

    @property
    def close(self) -> bool:
        return self.weapon.use is Use.HAND_TO_HAND


class Scene(Asker):
    """The battle as the house rules see it. What no map can tell is asked at the table.

    Nothing here turns on a figure in hiding, other than the one whose value is summed.
    """

    __slots__ = ("setting", "state")

    def __init__(self, setting: Setting, state: State, table: Table | None = None) -> None:
        super().__init__(table)
        self.setting, self.state = setting, state

    def terms(
        self,
        value: str,
        figure: Figure,
        enemy: Figure | None = None,
        blow: Blow | None = None,
        base: float = 0,
    ) -> Terms:
        house = self.setting.house
        if house is None or value not in house.values:
            return ()
        return self.summed(self.lines(figure, enemy, blow), value, figure, enemy, blow, base)

    def lines(self, figure: Figure, enemy: Figure | None, blow: Blow | None) -> dict[str, Lines]:
        """By value, the rules that are left to try once the figures and the weapon are known."""
        setting = self.setting
        ours, theirs = setting.labels(figure), enemy and setting.labels(enemy)
        kind = blow and (blow.own, (w := blow.weapon).name, w.use, w.range > 0)
        if (found := setting.cases.get(case := (ours, theirs, kind))) is None:
            assert setting.house
            settled = _BY_THE_WEAPON if blow and blow.close else _BY_THE_WEAPON | _CHARGES
            found = setting.house.lines(ours, settled, self, figure, enemy, blow)
            setting.cases[case] = found
        return found

    def summed(
        self,
        lines: Mapping[str, Lines],
        value: str,
        figure: Figure,
        enemy: Figure | None,
        blow: Blow | None,
        base: float = 0,
    ) -> Terms:
        if value not in lines:
            return ()
        terms, factors = parts_of(lines[value], (self, figure, enemy, blow))
        return terms + multiplied(base + total(terms), factors) if factors else terms

    def is_in(self, figure: Figure, terrain: str) -> bool:
        if self.setting.mapped:
            return self.setting.is_in(self.state.outside(figure).at, terrain)
        answer = self.ask(f"{figure.id}/terrain", f"What is {figure} in?", _GROUNDS)
        return _plain(_GROUNDS[answer].value) == terrain

    def in_cover(self, figure: Figure) -> bool:
        if self.setting.mapped:
            return self.setting.ground.shelters(self.state.outside(figure).at)
        return bool(self.ask(f"{figure.id}/cover", f"Is {figure} in cover?"))

    def moved(self, figure: Figure) -> bool:
        """Holding spends the least length that there is."""
        if self.setting.mapped or figure.moved > 1:
            return figure.moved > 1
        return bool(self.ask(f"{figure.id}/moved", f"Has {figure} moved this turn?"))

    def foes_touched(self, figure: Figure) -> int:
        at, side, reach, touched = figure.at, figure.side, figure.radius + TOUCH, 0
        for each in () if figure.inside else self.state.near(at, reach + 1):
            if each.side != side and -(gap := reach + each.radius) <= each.at[0] - at[0] <= gap:
                touched += dist(each.at, at) <= gap and each.exposed
        return touched

    def engaged(self, figure: Figure) -> bool:
        return self.foes_touched(figure) > 0 if self.setting.mapped else figure.engaged

    def outnumbered(self, figure: Figure) -> bool:
        if self.setting.mapped:
            return self.foes_touched(figure) > 1
        return bool(self.ask(f"{figure.id}/foes", f"Does {figure} touch two enemies or more?"))

    def below_half(self, figure: Figure) -> bool:
        return 2 * len(self.state.squad(figure.squad)) < len(self.state.index.squads[figure.squad])

    def percent_lost(self, figure: Figure) -> int:
        fates = [each.fate for each in self.state.army(figure.side) if not each.hidden]
        return 100 * (len(fates) - fates.count(None)) // (len(fates) or 1)

    def larger(self, figure: Figure, other: Figure) -> bool:
        return self.setting.card(figure).scale > self.setting.card(other).scale


def _own(test: Callable[[Scene, Figure], int]) -> Test:
    return lambda scene, figure, enemy, blow: test(scene, figure)


def _paired(test: Callable[[Scene, Figure, Figure], int]) -> Test:
    return lambda scene, figure, enemy, blow: enemy is not None and test(scene, figure, enemy)


def _of_attack(test: Callable[[Blow], bool]) -> Test:
    return lambda scene, figure, enemy, blow: blow is not None and test(blow)


def _weapon(own: bool) -> Test:
    return lambda name, scene, figure, enemy, blow: (
        blow is not None and blow.own is own and _plain(blow.weapon.name) == name
    )


def _against(word: str, scene: Scene, figure: Figure, enemy: Figure | None, _: object) -> bool:
    return enemy is not None and word in scene.setting.labels(enemy)


def _within(inches: int, scene: Scene, figure: Figure, _: object, blow: Blow | None) -> bool:
    return blow is not None and blow.distance is not None and round(blow.distance) <= inches * INCH


def _in_cover(scene: Scene, figure: Figure, enemy: Figure | None, blow: Blow | None) -> bool:
    if blow and not blow.own and blow.cover:
        return blow.cover is not Cover.NONE
    return scene.in_cover(figure)


def _charging(scene: Scene, figure: Figure, enemy: Figure | None, blow: Blow | None) -> bool:
    return blow is not None and blow.own and blow.close and scene.moved(figure)


def _charged(scene: Scene, figure: Figure, enemy: Figure | None, blow: Blow | None) -> bool:
    return bool(blow and enemy and not blow.own and blow.close and scene.moved(enemy))


TESTS: Mapping[str, Test] = {
    "from turn <number>": lambda turn, scene, *_: scene.state.turn >= turn,
    "attacking": _of_attack(lambda blow: blow.own),
    "defending": _of_attack(lambda blow: not blow.own),
    "in melee": _of_attack(lambda blow: blow.close),
    "shooting": _of_attack(lambda blow: blow.own and not blow.close),
    "shot at": _of_attack(lambda blow: not blow.own and blow.weapon.range > 0),
    "with <weapon>": _weapon(own=True),
    "hit by <weapon>": _weapon(own=False),
    "against <unit>": _against,
    "within <number> inches": _within,
    "at long range": _of_attack(lambda blow: round(blow.distance or 0) > blow.weapon.range),
    "surprising": lambda scene, figure, enemy, blow: figure.surprising,
    "surprised": _paired(lambda scene, figure, enemy: enemy.surprising),
    "larger": _paired(Scene.larger),
    "smaller": _paired(lambda scene, figure, enemy: scene.larger(enemy, figure)),
    "injured": lambda scene, figure, enemy, blow: figure.injuries,
    "fleeing": lambda scene, figure, enemy, blow: scene.state.running(figure),
    "aboard": lambda scene, figure, enemy, blow: figure.inside is not None,
    "led": lambda scene, figure, enemy, blow: figure.leader is not None,
    "engaged": _own(Scene.engaged),
    "below half strength": _own(Scene.below_half),
    "general fallen": _own(lambda scene, f: f.side is not None and scene.state.leaderless[f.side]),
    "army losses": _own(lambda scene, figure: scene.percent_lost(figure) // 10),
    "army has lost <number>%": lambda share, scene, figure, *_: scene.percent_lost(figure) >= share,
    "enemy in cover": _of_attack(lambda blow: blow.own and blow.cover not in (None, Cover.NONE)),
    "in cover": _in_cover,
    "moved": _own(Scene.moved),
    "charging": _charging,
    "charged": _charged,
    "outnumbered": _own(Scene.outnumbered),
    "outnumbering": _paired(lambda scene, figure, enemy: scene.outnumbered(enemy)),
    "in <terrain>": lambda terrain, scene, figure, enemy, blow: scene.is_in(figure, terrain),
    "enemy in <terrain>": lambda terrain, scene, figure, enemy, blow: (
        enemy is not None and scene.is_in(enemy, terrain)
    ),
}
