"""What each seat sees. A side's gauges are drawn from the battle as that side knows it."""

from collections.abc import Iterable, Iterator

from warroom.engine.picture import Bar, Fact, Gauge, Panel, Picture, Pool
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.yfb.book import might
from warroom.rules.yfb.book.morale import morale
from warroom.rules.yfb.book.secrets import known
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Army, Losses, Modifier, Siege, Stance, State
from warroom.rules.yfb.interface import siege_wording
from warroom.rules.yfb.interface.wording import band_name, might_working
from warroom.rules.yfb.scenario.model import Options
from warroom.rules.yfb.scenario.points import POINT, amount, change, changes
from warroom.text.wording import capitalised, counted, listed, with_plus


def picture(state: State, setting: Setting) -> Picture:
    panels = [
        Panel(army.name, army.side, (*_gauges(state, army, setting),)) for army in state.armies
    ]
    if state.siege:
        panels.append(Panel("The siege", None, tuple(_siege(state, state.siege))))
    return Picture(tuple(panels))


def _gauges(state: State, army: Army, setting: Setting) -> Iterator[Gauge]:
    side = army.side
    yield from _numbers(known(state, side, setting), side, setting)
    if setting.hidden:
        yield from bands(army, setting.options, Seen.outside(side))
    if army.camp:
        yield from _camp(army, setting)
    if army.stance is not Stance.FIGHT:
        clear = f", clear in {counted(army.engaged, 'round')}" if army.engaged else ""
        yield Fact("Leaving", army.stance.capitalize() + clear, Seen.ALL)
    if army.casting:
        yield Fact("Casting", army.casting, Seen.ALL)
    if shown := [each for each in army.modifiers if each.public]:
        yield Fact("In effect", _effects(shown), Seen.ALL)
    if army.characters:
        yield Fact("Characters", listed(army.characters), Seen.ALL)


def _of(value: int, full: int) -> str:
    return with_plus(value) + (f" of {with_plus(full)}" if value != full else "")


def _numbers(seen: State, side: Side, setting: Setting) -> Iterator[Gauge]:
    army, who = seen.armies[side], setting.seen(side)
    yield Bar(
        "Might", _of(army.might, army.full_might), who, army.might / POINT, army.full_might / POINT
    )
    if army.might and might.modifiers(seen, side):
        total = f"{with_plus(might.before_bids(seen, side))} before bids"
        yield Fact("Effective Might", total, who, might_working(seen, side))
    pool = _of(army.magic, army.full_magic)
    yield Pool("Magic", pool, who, army.magic / POINT, army.full_magic / POINT)
    pool = _of(POINT * army.strategy, POINT * army.full_strategy)
    yield Pool("Strategy", pool, who, army.strategy, army.full_strategy)
    rows = changes((each.name, each.morale) for each in army.modifiers)
    working = (f"{with_plus(army.morale)} as mustered", *rows) if rows else ()
    yield Fact("Morale", with_plus(morale(army)), who, working)
    for label, text in (
        ("Fear", army.fear and with_plus(army.fear)),
        ("Missile troops", army.missile and amount(army.missile, "Might")),
        ("Aerial troops", army.aerial and amount(army.aerial, "Might")),
        ("Spells", len(army.spells) < len(setting.spells) and listed(army.spells)),
        ("Out foraging", army.away and amount(army.away, "Might")),
        ("Lost", _lost(army.losses)),
    ):
        if text:
            yield Fact(label, str(text), who)


def _lost(losses: Losses) -> str:
    return listed(f"{with_plus(count)} {how}" for how, count in losses._asdict().items() if count)


def bands(army: Army, options: Options, seen: Seen) -> Iterator[Fact]:
    strength = band_name(army.total, options.might_band) if army.total else "none"
    yield Fact("Might", strength.capitalize(), seen)
    yield Fact(
        "Magic at the start", band_name(army.full_magic, options.magic_band).capitalize(), seen
    )


def _effects(modifiers: Iterable[Modifier]) -> str:
    def told(each: Modifier) -> str:
        parts = [change(each.amount)] * bool(each.amount)
        parts += [f"{change(each.morale)} to Morale"] * bool(each.morale)
        return f"{each.name} ({', '.join(parts) or 'no change'})"

    return "; ".join(map(told, modifiers))


def _camp(army: Army, setting: Setting) -> Iterator[Gauge]:
    camp, own = army.encamped, Seen.own(army.side)
    text = f"{with_plus(camp.stores)}. {siege_wording.food_lasts(army)}"
    yield Bar("Food", text, own, camp.stores / POINT, camp.full_stores / POINT)
    if penalty := food.hunger(army):
        weak = "; too weak to fight" * food.helpless(army)
        yield Fact("Hunger", change(-penalty).capitalize() + weak, setting.seen(army.side))
    told = siege_wording.standing_orders(camp.orders)
    yield Fact("Standing orders", capitalised(told), own)
    if camp.mood:
        yield Fact("Against desertion", _effects(camp.mood), Seen.GM)


def _siege(state: State, siege: Siege) -> Iterator[Gauge]:
    days = siege.relief - siege.day
    text = f"On day {siege.relief}" + (f", in {counted(days, 'day')}" if days > 0 else "")
    yield Bar("Relief", text, Seen.ALL, siege.day, siege.relief)
    text = f"{_of(siege.wall, siege.full_wall) if siege.wall else 'Breached'} (CPD {siege.cpd})"
    yield Bar("Walls", text, Seen.ALL, siege.wall / POINT, siege.full_wall / POINT)
    yield Fact("Difficulty of foraging", with_plus(siege.forage), Seen.GM)
    if siege.fight and not state.outcome:
        held = any(might.wall_bonus(state, side) for side in SIDES)
        yield Fact("Under way", siege.fight.capitalize() + "; the walls hold" * held, Seen.ALL)
