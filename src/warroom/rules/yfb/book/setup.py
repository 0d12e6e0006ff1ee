"""The state in which a battle begins."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from warroom.armies.characters.model import names
from warroom.mechanics.sums import total
from warroom.rules.yfb.book import accounts, circumstances, muster, rounds
from warroom.rules.yfb.book.march import FATIGUE, fatigue
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import day, walls
from warroom.rules.yfb.book.state import Army, Camp, Modifier, Phase, Siege, State
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.model import Scenario
from warroom.rules.yfb.scenario.points import halves
from warroom.text.parsing import plain


def start(scenario: Scenario, setting: Setting) -> State:
    armies = _army(scenario, 0, setting), _army(scenario, 1, setting)
    if (plan := scenario.siege) is None:
        state = State(armies, Phase.CONTACT)
        state = replace(state, outcome=rounds.ending(state, setting))
        return under_house_rules(state, scenario, setting)
    wall = walls.wall_strength(plan.cpd, scenario.options.wall_strength)
    castle = Siege(scenario.garrison, plan.cpd, wall, wall, plan.relief, halves(plan.forage))
    state = State(armies, Phase.DAWN, siege=castle)
    return under_house_rules(replace(state, outcome=day.ending(state)), scenario, setting)


def under_house_rules(state: State, scenario: Scenario, setting: Setting) -> State:
    """With the rules that are for the units which each army now has."""
    if not (house := setting.house):
        return state
    for army, side in zip(state.armies, scenario.sides, strict=True):
        if entries := accounts.entries(army, side):
            present = (each for each in entries if not each.share.left)
            units = (each.given.model_copy(update={"name": each.name}) for each in present)
            state = state.with_army(house.tagged(army, units))
    return house.laid(state)


def _modifiers(side: spec.Side) -> Iterator[Modifier]:
    for each in side.circumstances:
        if each in circumstances.MIGHT:
            yield Modifier(
                each.value, halves(circumstances.MIGHT[each]), last=circumstances.ROUNDS.get(each)
            )
    for own in side.modifiers:
        if own.might or own.morale:
            last = own.rounds or None
            yield Modifier(own.name, halves(own.might), last=last, morale=halves(own.morale))
    if tired := fatigue(muster.arrival(side).forced):
        yield Modifier(FATIGUE, -tired)


def _army(scenario: Scenario, at: int, setting: Setting) -> Army:
    side = scenario.sides[at]
    learnt = set(map(plain, setting.spells if side.spells is None else side.spells))
    stores, plans = halves(side.stores), muster.strategy(side).value
    camp = Camp(stores, stores, halves(side.produces), halves(side.engines), side.born_foragers)
    characters = chain(side.characters, *(unit.characters for unit in side.units))
    began = muster.might(side).value
    return Army(
        at,
        side.name,
        began,
        muster.full_magic(side).value,
        modifiers=tuple(_modifiers(side)),
        characters=tuple(dict.fromkeys(names(characters))),
        magic=muster.magic(side).value,
        strategy=plans,
        full_strategy=plans,
        morale=muster.morale(side).value,
        fear=muster.fear(side).value,
        arms=muster.arms(side),
        sky=total(muster.sky_rows(side, scenario)),
        spells=tuple(name for name in setting.spells if plain(name) in learnt),
        camp=camp if scenario.siege else None,
        began=began,
    )
