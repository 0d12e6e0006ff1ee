"""Army lists as `check` shows them, with the working of each cost, and what looks amiss."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.words import listed, signed
from warroom.ground.measured.lengths import Measure
from warroom.rules.fudgewar import profile, victory, view
from warroom.rules.fudgewar.attack import Wound, damage_chart, force, toughness
from warroom.rules.fudgewar.costs import unit_cost
from warroom.rules.fudgewar.deployment import deployable
from warroom.rules.fudgewar.design import UNARMED, Card
from warroom.rules.fudgewar.roster import CHAMPIONS, TRAIT_NAMES
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Fate, Figure
from warroom.rules.fudgewar.traits import named, total
from warroom.rules.ladder import FOUR_DF, GREAT, LEGENDARY

SUMMED = "`costing: summed` avoids this."


def _by_unit(battle: Battle, side: Side | None) -> dict[str, list[Figure]]:
    units: dict[str, list[Figure]] = {}
    for figure in battle.figures:
        if figure.side == side:
            units.setdefault(figure.unit, []).append(figure)
    return units


def _unit(setting: Setting, figures: Sequence[Figure]) -> Muster:
    card = setting.cards.get(figures[0].unit) or setting.card(figures[0])
    cost, left = unit_cost(setting.shop, card), sum(not each.fate for each in figures)
    stats: dict[str, int | float | None] = {"cost": cost.points, "hits": card.hits}
    stats |= {"count": left, "points": cost.points * len(figures), "scale": card.scale}
    stats |= {key: getattr(card, key) for key in TRAIT_NAMES}
    stats["move"] = round(setting.move(card) / setting.measure.unit, 1)
    each = f" each, {stats['points']} for {len(figures)}" if len(figures) > 1 else ""
    hits = [f"{named(card.damage_capacity)} Damage Capacity: {card.damage_capacity + 4}"]
    if card.scale:
        hits.append(f"Scale: {signed(card.scale)}")
    facts: tuple[Fact, ...] = (
        Fact("Cost", f"{cost.points}{each}", Seen.ALL, cost.working),
        Fact("Hits", str(card.hits), Seen.ALL, tuple(hits)),
        *profile.card_facts(setting, card),
    )
    facts += tuple(
        Fact(name, ", ".join(view.conditions(each)) or "unhurt", Seen.ALL)
        for each in figures
        for name in each.characters
    )
    fled = any(each.fate is Fate.FLED for each in figures)
    characters = tuple(name for each in figures for name in each.characters)
    fate = "" if left else "fled" if fled else "destroyed"
    return Muster(card.name, stats, facts, (), characters, fate, tuple(each.id for each in figures))


def figures(setting: Setting, battle: Battle, side: Side) -> Muster:
    army = setting.scenario.sides[side]
    units = tuple(_unit(setting, figures) for figures in _by_unit(battle, side).values())
    costs = [(unit.name, int(unit.stats["points"] or 0)) for unit in units]
    costs += [(mine.type, setting.shop.piece(mine.type).cost) for mine in army.mines]
    points, limit = sum(cost for _, cost in costs), setting.scenario.limit(army)
    figures = len(battle.standing(side))
    working = tuple(f"{name}: {cost:,}" for name, cost in costs)
    facts = (
        Fact("Points", f"{points:,} of {limit:,}" if limit else f"{points:,}", Seen.ALL, working),
        Fact("Figures", f"{figures:,}", Seen.ALL),
    )
    return Muster(army.name, {"points": points, "limit": limit, "figures": figures}, facts, units)


def warnings(setting: Setting, battle: Battle) -> Iterator[str]:
    if setting.options.measure is Measure.CENTIMETRES and setting.measure is Measure.INCHES:
        yield "Lengths are read in inches: with a `table`, put `measure: centimetres` in that."
    for side in SIDES:
        name, own = setting.side_name(side), battle.standing(side)
        enemy, hardest = setting.side_name(1 - side), _hardest_blow(setting, battle, 1 - side)
        for figures in _by_unit(battle, side).values():
            card = setting.card(figures[0])
            yield from (f"{card.name} ({name}) {flaw}" for flaw in _cost_flaws(setting, card))
            if any(setting.driverless(battle, each) for each in figures):
                yield f"{card.name} ({name}) has no driver inside, so it cannot move or fight."
            if damage_chart(hardest, toughness(setting, figures[0])) is Wound.NONE:
                yield f"Nothing that {enemy} has can hurt {card.name} ({name})."
        if spilt := _outside_the_zone(setting, battle, side):
            yield f"The deployment zone of {name} has no room for {spilt:,} of its figures."
        if not any(victory.fights_on(setting, each) for each in own):
            yield f"{name} has only empty vehicles and unarmed bases, so it loses at once."


def _outside_the_zone(setting: Setting, battle: Battle, side: Side) -> int:
    if not setting.mapped:
        return 0
    zone = setting.zone(side)
    return sum(not zone.holds(each.at) for each in deployable(setting, battle, side))


def _hardest_blow(setting: Setting, battle: Battle, side: Side) -> int:
    blows = [mine.weapon.damage for mine in battle.mines if mine.side == side]
    for figure, *_ in _by_unit(battle, side).values():
        weapons = (UNARMED, *setting.card(figure).weapons)
        blows += [total(force(setting, battle, figure, weapon)) for weapon in weapons]
    return max(blows) + FOUR_DF.highest


def _cost_flaws(setting: Setting, card: Card) -> Iterator[str]:
    """The published costs can make a better unit cheaper in three ways."""

    def cost(other: Card) -> int:
        return unit_cost(setting.shop, other).points

    points = cost(card)
    padding = [
        name
        for place, name in enumerate(card.equipment)
        if cost(replace(card, equipment=card.equipment[:place] + card.equipment[place + 1 :]))
        > points
    ]
    if padding:
        yield f"is cheaper for carrying its {listed(padding)}, as costs are averaged. {SUMMED}"
    if (human := cost(replace(card, scale=0))) > points:
        yield f"costs {points} at Scale {card.scale} but {human} at Scale 0. {SUMMED}"
    if card.training < (LEGENDARY if card.type in CHAMPIONS else GREAT):
        better = replace(card, training=card.training + 1)
        if cost(better) < points:
            yield f"costs {points}, but only {cost(better)} with {named(better.training)} Training."
