"""The armies' figures with their arithmetic, and what looks amiss in a scenario."""

from collections.abc import Iterator
from math import ceil

from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import Seen, Side
from warroom.rules.yfb.book import accounts, circumstances, might, muster
from warroom.rules.yfb.book.facts import IDS
from warroom.rules.yfb.book.march import unpaid_km
from warroom.rules.yfb.book.muster import Figure, decimal
from warroom.rules.yfb.book.state import Army, State
from warroom.rules.yfb.interface import picture, siege_wording, wording
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.circumstances import Circumstance
from warroom.rules.yfb.scenario.model import Arm, Scenario, Unit
from warroom.rules.yfb.scenario.points import POINT, amount, changes
from warroom.text.wording import counted, in_points, listed, quoted, with_plus

_STATS = "might", "magic", "morale", "strategy", "fear", "missile", "aerial", "dead", "fled"


def figures(state: State, side: Side, scenario: Scenario) -> Muster:
    army, given, fate = state.armies[side], scenario.sides[side], state.fate(side)
    counts = {key: getattr(army, key) for key in _STATS} | {"might": army.total}
    counts["strategy"] *= POINT
    if army.camp:
        counts |= {"stores": army.camp.stores, "deserted": army.deserted}
    ids = (IDS[side],)
    if army.began is None:
        # Even the army's fate would tell whether any of it had fled.
        bands = tuple(picture.bands(army, scenario.options, Seen.ALL))
        return Muster(army.name, dict.fromkeys(counts), bands, (), army.characters, ids=ids)
    listed_units = accounts.entries(army, given) if accounts.itemised(army, given) else ()
    units = tuple(_unit(entry, army, fate) for entry in listed_units)
    with_units = {name for unit in units for name in unit.characters}
    return Muster(
        army.name,
        {key: in_points(count) for key, count in counts.items()},
        tuple(_facts(state, army, given, scenario)),
        units,
        tuple(name for name in army.characters if name not in with_units),
        fate,
        ids,
        accounts.account(accounts.whole(army), routed=fate == "fled"),
    )


def _facts(state: State, army: Army, given: spec.Side, scenario: Scenario) -> Iterator[Fact]:
    def fact(label: str, now: int, mustered: Figure, scale: int = 1) -> Fact:
        since = [f"{with_plus(scale * mustered.value)} at the start"] * (now != mustered.value)
        return Fact(label, with_plus(scale * now), Seen.ALL, tuple(since) or mustered.working)

    yield fact("Might", army.total, muster.might(given))
    yield fact("Magic", army.magic, muster.magic(given))
    yield fact("Morale", army.morale, muster.morale(given))
    yield fact("Strategy", army.strategy, muster.strategy(given), POINT)
    if army.fear:
        yield fact("Fear", army.fear, muster.fear(given))
    if army.missile:
        yield Fact("Missile troops", amount(army.missile, "Might"), Seen.ALL)
    if army.aerial:
        archers = "enemy missile troops", -might.cost_to_fliers(state.armies[1 - army.side])
        working = changes((*muster.sky_rows(given, scenario), archers))
        yield Fact("Aerial troops", amount(army.aerial, "Might"), Seen.ALL, working)
    if army.might and might.modifiers(state, army.side):
        total = with_plus(might.before_bids(state, army.side))
        yield Fact("Effective Might", total, Seen.ALL, wording.might_working(state, army.side))
    if given.march:
        end = muster.arrival(given)
        span = f"{int(end.km):,} km in {counted(ceil(end.days), 'day')}"
        yield Fact("Arrives from", f"a march of {span}", Seen.ALL)
    if army.camp:
        lasts = siege_wording.food_lasts(army)
        yield Fact("Food", with_plus(army.camp.stores), Seen.ALL, (lasts[:1].lower() + lasts[1:],))
    if given.spells is not None:
        yield Fact("Spells", listed(army.spells) or "none", Seen.ALL)


def fallen(army: Army, fate: str, scenario: Scenario) -> list[tuple[Side, int]]:
    """The units of an army that have met a fate, without the working that `figures` words."""
    given = scenario.sides[army.side]
    units = accounts.entries(army, given) if accounts.itemised(army, given) else ()
    return [(army.side, at) for at, entry in enumerate(units) if _fate(entry, army, fate)]


def _as_shown(entry: accounts.Entry, army: Army) -> Unit | None:
    """Until its Might changes it is shown as the scenario gave it, turncoats and all."""
    changed = entry.share.standing != entry.share.began or army.lost or not army.total
    return entry.standing if changed else entry.given


def _fate(entry: accounts.Entry, army: Army, armys_fate: str) -> str:
    if entry.share.left and not entry.share.survivors:
        return "left"
    if not _as_shown(entry, army) and armys_fate != "surrendered":
        return "fled" if entry.survivors else "destroyed"
    return armys_fate


def _unit(entry: accounts.Entry, army: Army, fate: str) -> Muster:
    share, given = entry.share, entry.given
    if unit := _as_shown(entry, army):
        stats, facts = _figures(unit)
    else:
        stats = {**_figures(given)[0], "troops": given.troops and 0, "might": 0.0, "magic": 0.0}
        facts = [Fact("Might", "0", Seen.ALL)]
    if given.troops and (troops := stats["troops"]) != given.troops:
        facts.insert(0, Fact("Troops", f"{troops:,} of {given.troops:,}", Seen.ALL))
    account = accounts.account(share, routed=fate == "fled")
    characters, fate = army.among(given.characters), _fate(entry, army, fate)
    return Muster(entry.name, stats, (*facts,), (), characters, fate, (), account, entry.came_from)


def _figures(unit: Unit) -> tuple[dict[str, int | float | None], list[Fact]]:
    strength, magic = muster.unit_might(unit), muster.unit_magic(unit)
    count = f"{unit.troops or 0:,} / 100 x {muster.MIGHT[unit.quality]} for {unit.quality} troops"
    facts = [Fact("Might", decimal(strength), Seen.ALL, ("its own" if unit.might else count,))]
    if magic:
        working = [f"{decimal(unit.magic)} of its own"] * bool(unit.magic)
        if unit.spirit and unit.troops:
            support = f"{unit.troops:,} / {10 if unit.priests else 100}"
            working.insert(0, f"{support} x {muster.MAGIC[unit.spirit]} for {unit.spirit} spirit")
        facts.append(Fact("Magic", decimal(magic), Seen.ALL, tuple(working)))
    facts.append(Fact("Morale", str(muster.MORALE[unit.morale]), Seen.ALL))
    if unit.fear:
        facts.append(Fact("Fear", decimal(unit.fear), Seen.ALL))
    if unit.arm is not Arm.MELEE:
        facts.append(Fact("Arm", unit.arm.value, Seen.ALL))
    stats: dict[str, int | float | None] = {
        "troops": unit.troops,
        "might": float(strength),
        "magic": float(magic),
        "morale": muster.MORALE[unit.morale],
    }
    return stats, facts


def warnings(scenario: Scenario) -> Iterator[str]:
    for at, side in enumerate(scenario.sides):
        enemy = scenario.sides[1 - at]
        for warning in (*_muster_warnings(side, enemy), *_siege_warnings(scenario, at)):
            yield f"{side.name}: {warning}"
    if not scenario.options.spells and (scenario.spells or any(s.spells for s in scenario.sides)):
        yield "Spells are listed, but `spells` is off in the options."


def _muster_warnings(side: spec.Side, enemy: spec.Side) -> Iterator[str]:
    commanding = muster.in_command(side.officers)
    if side.officers and side.strategy is not None:
        yield "Strategy is stated outright, so the officers add nothing."
    elif idle := len(side.officers) - len(commanding):
        limit = f"a general of {commanding[0]}% can use {counted(len(commanding), 'officer')}"
        yield f"{limit}, so {idle} of them will add no Strategy."
    if not muster.might(side).value:
        yield "the turncoats take all of its Might, so it has lost before it fights."
    if Circumstance.TURNCOATS in enemy.circumstances and not side.lost_to_turncoats:
        yield "the enemy has turncoats in its ranks; say what they cost in `lost_to_turncoats`."
    for pair in circumstances.DEGREES:
        if all(each in side.circumstances for each in pair):
            yield f"{listed(map(quoted, pair))} are degrees of one thing, and both are counted."
    _, _, aerial = muster.arms(side)
    if not aerial and any(each in circumstances.AERIAL for each in side.circumstances):
        yield "it has no aerial troops, so the rows of the aerial table do nothing."
    if unpaid := unpaid_km(muster.route(side)):
        yield (
            f"its magic roads cost more Magic than it has, so it goes {unpaid:,} km of them by "
            "land. Give it more `magic`, or a day's `rest` on the way."
        )


def _siege_warnings(scenario: Scenario, at: Side) -> Iterator[str]:
    side = scenario.sides[at]
    if scenario.siege is None:
        if side.stores or side.produces or side.engines or side.born_foragers:
            yield "food and engines count only in a siege. Add `siege:`, or drop them."
    elif at == scenario.garrison:
        if not (side.stores or side.produces):
            yield "the garrison has no `stores`, and starves from the first day."
        if side.engines or side.born_foragers:
            yield "`engines` and `born_foragers` count only for the besieger."
