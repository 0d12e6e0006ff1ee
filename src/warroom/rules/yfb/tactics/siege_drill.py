"""The rules of thumb that `drill` conducts a siege by. They see only what its side knows."""

from random import Random

from warroom.rules.yfb.book.morale import morale
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.siege.orders import GiveOrders
from warroom.rules.yfb.book.state import Army, Orders
from warroom.rules.yfb.scenario.points import POINT, halves
from warroom.rules.yfb.scenario.spells import Spell


def orders(decision: GiveOrders, rng: Random) -> Orders:
    return decision.fitted((_besieger if decision.besieging else _garrison)(decision, rng))


def _rested(army: Army) -> bool:
    return army.magic >= army.full_magic


def _volley(army: Army, enemy: Army, setting: Setting, rng: Random) -> int:
    """All its Magic, now and then, if that should get past the cover and the enemy's archers."""
    if not army.missile:
        return 0
    archers = enemy.might // 5 if setting.hidden else enemy.missile
    excess = army.missile + army.magic - archers - POINT * setting.options.siege_cover
    return army.magic // POINT if excess > 0 and _rested(army) and rng.random() < 0.6 else 0


def _day_spell(decision: GiveOrders, wall: int, rng: Random) -> str:
    """Magic comes back, so a full pool is best spent."""

    def worth(spell: Spell) -> float:
        walls = min(halves(spell.walls), wall) / POINT
        return (spell.damage + spell.summons + (walls + spell.spoils) / 6) * rng.uniform(0.5, 1.5)

    spells = decision.affordable() if _rested(decision.army) else []
    return max(spells, key=worth).name if spells and rng.random() < 0.7 else ""


def _power(army: Army) -> float:
    return army.might - food.hunger(army) / 2 + army.magic / 2


def _enemy_power(enemy: Army, setting: Setting) -> float:
    return enemy.might + enemy.full_magic / 2 if setting.hidden else _power(enemy)


def _garrison(decision: GiveOrders, rng: Random) -> Orders:
    army, enemy = decision.army, decision.enemy
    siege, setting = decision.known.besieged, decision.setting
    camp, days = army.encamped, siege.relief - siege.day
    lasts = camp.stores + camp.produces * (days - 1) >= army.might * days
    pressed = siege.wall < siege.full_wall // 4
    bearable = min(morale(army) - POINT, army.might // (4 if pressed else 2) + army.might // 4)
    room = POINT * bearable - camp.shortfall
    recovering = camp.shortfall > 0 and camp.fed_days > 0
    short = 0 if lasts or recovering or not siege.wall else max(0, min(room, army.might))
    starving = camp.stores < army.might and camp.produces < army.might / 2 and days > 3
    stronger = _power(army) > 1.4 * _enemy_power(enemy, setting)
    if (starving or (stronger and (pressed or not lasts))) and rng.random() < 0.8:
        return Orders(attack=True)
    if pressed:
        return Orders(short=short)
    spell = _day_spell(decision, 0, rng)
    return Orders(
        short=short, volley_magic=0 if spell else _volley(army, enemy, setting, rng), spell=spell
    )


def _foragers(army: Army) -> int:
    """The difficulty is paid anew each day, so it is best to forage seldom and in strength."""
    camp = army.encamped
    if camp.stores + camp.produces >= 2 * army.might:
        return 0
    return army.might if camp.barren < army.might else 0


def _besieger(decision: GiveOrders, rng: Random) -> Orders:
    army, enemy = decision.army, decision.enemy
    siege, setting = decision.known.besieged, decision.setting
    days, edge = siege.relief - siege.day, _power(army) / max(1, _enemy_power(enemy, setting))
    reach = army.might + min(army.might, POINT * army.full_strategy)
    scales = reach + army.magic // 2 > 2.5 * enemy.might + POINT * siege.cpd
    ready = _rested(army) and not food.hunger(army) and (scales or not siege.wall)
    failing = food.hunger(army) > army.might // 2
    if days == 1 or failing or (ready and edge > rng.uniform(1, 1.5) - 1 / days):
        return Orders(attack=True, breachers=army.might)
    foragers = _foragers(army)
    free = army.might - foragers
    # Fewer than half the garrison's Might would only be killed.
    breachers = (
        free if free >= (enemy.might + setting.options.might_band * setting.hidden) // 2 else 0
    )
    if siege.wall <= 3 * max(breachers, 1) and edge > 0.8:
        return Orders(foragers=foragers, breachers=breachers)
    spell = _day_spell(decision, siege.wall, rng)
    volley = 0 if spell or foragers else _volley(army, enemy, setting, rng)
    walls = army.magic // POINT if _rested(army) and not volley else 0
    return Orders(
        foragers=foragers, breachers=breachers, breach_magic=walls, volley_magic=volley, spell=spell
    )
