"""The situations that a scenario's house rules can name, and the sums that those rules add to."""

from collections.abc import Callable, Mapping
from enum import Enum, auto

from warroom.engine.board import INCH
from warroom.engine.forms import Option
from warroom.engine.picture import Symbol
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.ground.measured.blocks import Edge, within
from warroom.mechanics.house_rules import Factors, Test
from warroom.mechanics.sums import Terms
from warroom.mechanics.table_questions import Asker
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Status, Unit
from warroom.rules.orders.scenario.terrain import MOST_DEFENCE, Kind

SUPPORT = 4 * INCH
_KINDS = (None, *Kind)
_GROUNDS = (Option("open", "Open ground"), *(Option(k.value, k.capitalize()) for k in Kind))
_DEFENCES = (Option("0", "None"), *(Option(str(n), str(n)) for n in range(1, MOST_DEFENCE + 1)))
_EDGES = (Edge.FRONT, Edge.LEFT, Edge.REAR)
_QUARTERS = (Option("front", "Its front"), Option("flank", "A flank"), Option("rear", "Its rear"))


class How(Enum):
    """What a unit is doing when one of its values is summed."""

    WAITING = auto()
    MELEE = auto()
    SHOOTING = auto()
    SHOT_AT = auto()
    AIMING = auto()
    """Its range is wanted, with no target yet."""
    AIMING_DOWN = auto()


class Scene(Asker):
    """The battle as the house rules see it. What no map can tell is asked at the table."""

    __slots__ = ("ground", "setting", "state")

    def __init__(
        self, state: State, setting: Setting, table: Table | None = None, purpose: str = ""
    ) -> None:
        super().__init__(table, purpose)
        self.state, self.setting, self.ground = state, setting, setting.ground

    def terms(
        self,
        value: str,
        unit: Unit,
        enemy: Unit | None = None,
        how: How = How.WAITING,
        base: float = 0,
    ) -> Terms:
        house = self.setting.house
        if house is None or value not in house.values:
            return ()
        return house.terms(value, self.setting.labels(unit), self, unit, enemy, how, base=base)

    def parts(self, value: str, unit: Unit, enemy: Unit | None, how: How) -> tuple[Terms, Factors]:
        house = self.setting.house
        if house is None or value not in house.values:
            return (), ()
        return house.parts(value, self.setting.labels(unit), self, unit, enemy, how)

    def higher(self, unit: Unit, other: Unit) -> bool:
        if self.ground:
            return self.ground.overlooks(unit.block.at, other.block.at)
        pair = sorted((unit, other), key=lambda each: each.index)
        options = Option("neither", "Neither"), *(Option(each.id, str(each)) for each in pair)
        words = f"Which stands higher, {pair[0]} or {pair[1]}?"
        return (
            options[self.ask(f"{pair[0].id}/{pair[1].id}/higher", words, options)].value == unit.id
        )

    def defence(self, unit: Unit, enemy: Unit) -> int:
        """House: a unit that has charged has left its defences."""
        if unit.status is Status.CHARGED:
            return 0
        if self.ground:
            return self.ground.defence(unit.block, enemy.block.at, enemy.status is Status.CHARGED)
        words = f"What is the defence of any wall or rampart that {unit} holds against {enemy}?"
        return self.ask(f"{unit.id}/{enemy.id}/defence", words, _DEFENCES)

    def is_in(self, unit: Unit, terrain: str) -> bool:
        if self.ground:
            return self.ground.is_in(unit.block, terrain)
        return _KINDS[self.ask(f"{unit.id}/terrain", f"What is {unit} in?", _GROUNDS)] == terrain

    def in_cover(self, unit: Unit) -> bool:
        if self.ground:
            return self.ground.covers(unit.block)
        return bool(self.ask(f"{unit.id}/cover", f"Is {unit} in cover?"))

    def edge_attacked(self, unit: Unit, enemy: Unit) -> Edge:
        """House: a blow falls on the edge in contact, and a shot on the quarter it comes from."""
        for contact in enemy.contacts:
            if contact.foe == unit.index:
                return contact.edge
        if self.ground:
            return enemy.block.quarter(unit.block.at)
        words = f"Which quarter of {enemy} is {unit} in?"
        return _EDGES[self.ask(f"{unit.id}/quarter", words, _QUARTERS)]

    def supported(self, unit: Unit) -> bool:
        """House: a friend is on one side if it is near, with its centre past that end."""
        if self.ground is None:
            words = f"Has {unit} a friend within {self.setting.told(SUPPORT)} on each side?"
            return bool(self.ask(f"{unit.id}/supported", words))
        block = unit.block
        near = (u.block for u in self.state.army(unit.side) if within(block, u.block, SUPPORT))
        across = [block.offset(friend.at)[0] for friend in near]
        return bool(across) and min(max(across), -min(across)) > block.width / 2

    def general_near(self, unit: Unit) -> bool:
        general = next((each for each in self.state.leaders(unit.side) if each.general), None)
        if general is None or general.joined == unit.index:
            return general is not None
        if self.ground:
            return unit.block.reaches(general.at, general.range)
        words = f"Is {unit} within {self.setting.told(general.range)} of {general}?"
        return bool(self.ask(f"{unit.id}/general", words))

    def general_fallen(self, unit: Unit) -> bool:
        return any(c.general and not c.alive and c.side == unit.side for c in self.state.characters)

    def percent_lost(self, side: Side) -> int:
        """Of an army's stands, those that are dead or have fled."""
        lost = full = 0
        for each in self.state.units:
            if each.side == side:
                lost, full = lost + each.full - each.stands - each.left, full + each.full
        return 100 * lost // full


def _own(test: Callable[[Scene, Unit], int]) -> Test:
    return lambda scene, unit, enemy, how: test(scene, unit)


def _paired(test: Callable[[Scene, Unit, Unit], int]) -> Test:
    return lambda scene, unit, enemy, how: enemy is not None and test(scene, unit, enemy)


def _attacking(scene: Scene, unit: Unit, enemy: Unit | None, how: How) -> bool:
    return how is How.SHOOTING or (how is How.MELEE and unit.status is Status.CHARGED)


def _defending(scene: Scene, unit: Unit, enemy: Unit | None, how: How) -> bool:
    return how is How.SHOT_AT or (how is How.MELEE and unit.status is not Status.CHARGED)


def _higher(scene: Scene, unit: Unit, enemy: Unit | None, how: How) -> bool:
    return scene.higher(unit, enemy) if enemy else how is How.AIMING_DOWN


def _against(word: str, scene: Scene, unit: Unit, enemy: Unit | None, how: How) -> bool:
    return enemy is not None and word in scene.setting.labels(enemy)


def _striking(*edges: Edge) -> Test:
    return lambda scene, unit, enemy, how: (
        how in (How.MELEE, How.SHOOTING) and scene.edge_attacked(unit, enemy) in edges
    )


_SHOOTING = (How.SHOOTING, How.AIMING, How.AIMING_DOWN)

TESTS: Mapping[str, Test] = {
    "from turn <number>": lambda turn, scene, *_: scene.state.turn >= turn,
    "in melee": lambda scene, unit, enemy, how: how is How.MELEE,
    "shooting": lambda scene, unit, enemy, how: how in _SHOOTING,
    "shot at": lambda scene, unit, enemy, how: how is How.SHOT_AT,
    "attacking": _attacking,
    "defending": _defending,
    "charging": lambda scene, unit, enemy, how: unit.status is Status.CHARGED,
    "charged": _paired(lambda scene, unit, enemy: enemy.status is Status.CHARGED),
    "against <unit>": _against,
    "engaged": lambda scene, unit, enemy, how: bool(unit.contacts),
    "flanked": lambda scene, unit, enemy, how: unit.outflanked or unit.ordeal.flanked,
    "outnumbering": _paired(lambda scene, unit, enemy: unit.stands >= 2 * enemy.stands),
    "outnumbered": _paired(lambda scene, unit, enemy: 2 * unit.stands <= enemy.stands),
    "ordered": lambda scene, unit, enemy, how: unit.orders,
    "stands lost": lambda scene, unit, enemy, how: unit.dead,
    "below half strength": lambda scene, unit, enemy, how: 2 * unit.stands < unit.full,
    "just lost a stand": lambda scene, unit, enemy, how: unit.ordeal.lost_a_stand,
    "beaten": lambda scene, unit, enemy, how: unit.ordeal.beaten_by > 0,
    "beaten by <number>": lambda hits, scene, unit, *_: unit.ordeal.beaten_by >= max(hits, 1),
    "mounted": lambda scene, unit, enemy, how: unit.symbol is Symbol.HORSE,
    "led": _own(lambda scene, unit: bool(scene.state.escort(unit))),
    "general fallen": _own(Scene.general_fallen),
    "general just fell": _own(
        lambda scene, unit: scene.general_fallen(unit) and unit.side not in scene.state.leaderless
    ),
    "army losses": _own(lambda scene, unit: scene.percent_lost(unit.side) // 10),
    "army has lost <number>%": lambda share, scene, unit, *_: (
        scene.percent_lost(unit.side) >= share
    ),
    "losing": _own(lambda scene, u: scene.percent_lost(u.side) > scene.percent_lost(1 - u.side)),
    "on the flank": _striking(Edge.LEFT, Edge.RIGHT),
    "in the rear": _striking(Edge.REAR),
    "general near": _own(Scene.general_near),
    "supported": _own(Scene.supported),
    "higher": _higher,
    "lower": _paired(lambda scene, unit, enemy: scene.higher(enemy, unit)),
    "behind defences": _paired(Scene.defence),
    "against defences": _paired(lambda scene, unit, enemy: scene.defence(enemy, unit)),
    "in cover": _own(Scene.in_cover),
    "in <terrain>": lambda terrain, scene, unit, enemy, how: scene.is_in(unit, terrain),
    "enemy in <terrain>": lambda terrain, scene, unit, enemy, how: (
        enemy is not None and scene.is_in(enemy, terrain)
    ),
}
