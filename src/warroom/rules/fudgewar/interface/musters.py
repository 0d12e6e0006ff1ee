"""Army lists as `check` shows them, with the working of each cost, and what looks amiss."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from warroom.engine.accounts import Account
from warroom.engine.events import Reason
from warroom.engine.ladder import FOUR_DF, LEGENDARY
from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seen, Side
from warroom.ground.measured.lengths import Measure
from warroom.mechanics.sums import total
from warroom.rules.fudgewar.book import victory
from warroom.rules.fudgewar.book.accounts import account, units
from warroom.rules.fudgewar.book.combat.hits import Wound, damage_chart, force, toughness
from warroom.rules.fudgewar.book.deployment import deployable
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, State
from warroom.rules.fudgewar.interface import picture, profile, survivors
from warroom.rules.fudgewar.scenario.cards import UNARMED, Card, armoured
from warroom.rules.fudgewar.scenario.costs import unit_cost
from warroom.rules.fudgewar.scenario.traits import named
from warroom.rules.fudgewar.scenario.units import TRAIT_NAMES, Unit
from warroom.text.wording import listed, signed

SIDE_FATES = {Reason.BROKE: "fled", Reason.DESTROYED: "destroyed", Reason.WITHDREW: "left"}
SUMMED = "`costing: summed` avoids this."


def _unit(setting: Setting, state: State, name: str, figures: Sequence[Figure]) -> Muster:
    """As it stands, on the card of its first survivor. What is lost has no price."""
    alive, counted = [each for each in figures if each.alive], account(setting, state, figures)
    card, points = setting.card((alive or figures)[0]), survivors.points(setting, figures)
    cost = unit_cost(setting.maker, card)
    stats: dict[str, int | float | None] = {"cost": cost.points if alive else None}
    stats |= {"hits": card.hits, "count": len(alive), "points": points, "scale": card.scale}
    stats |= {key: getattr(card, key) for key in TRAIT_NAMES}
    stats["move"] = round(setting.move(card) / setting.measure.unit, 1)
    each = f" each, {points} for {len(alive)}" if len(alive) > 1 else ""
    hits = [f"{named(card.damage_capacity)} Damage Capacity: {card.damage_capacity + 4}"]
    if card.scale:
        hits.append(f"Scale: {signed(card.scale)}")
    facts = [Fact("Cost", f"{cost.points}{each}", Seen.ALL, cost.working)] if alive else []
    if counted.standing < len(figures) > 1:
        facts.append(Fact("Figures", _strength(counted), Seen.ALL))
    facts += [Fact("Hits", str(card.hits), Seen.ALL, tuple(hits))]
    facts += [*_wear(setting, alive), *profile.card_facts(setting, card)]
    facts += [
        Fact(character, ", ".join(picture.conditions(each)) or "unhurt", Seen.ALL)
        for each in figures
        for character in each.characters
        if character not in setting.skilled
    ]
    characters = tuple(character for each in figures for character in each.characters)
    fate, ids = _fate(state, figures, counted), tuple(each.id for each in figures)
    origin = _came_from(state, figures[0])
    return Muster(name, stats, tuple(facts), (), characters, fate, ids, counted, origin)


def _came_from(state: State, figure: Figure) -> int | None:
    if figure.came_from is None or figure.side is None:
        return None
    return [*dict.fromkeys(f.unit for f in state.army(1 - figure.side))].index(figure.came_from)


def _strength(counted: Account) -> str:
    """Such as "3 of 5 (2 fled)": the survivors, of all that there have been."""
    whole, fled = counted.began + counted.joined, f" ({counted.fled:,} fled)" * bool(counted.fled)
    return f"{counted.survivors:,}{f' of {whole:,}' if counted.survivors < whole else ''}{fled}"


def _wear(setting: Setting, alive: Sequence[Figure]) -> Iterator[Fact]:
    hurt = (f"{f.id} ({setting.hits_left(f)} left)" for f in alive if f.injuries)
    spent = (f"{each.id}'s {name}" for each in alive for name in each.used)
    for label, text in (("Hurt", listed(hurt)), ("Spent", listed(spent))):
        if text:
            yield Fact(label, text, Seen.ALL)


def _fate(state: State, figures: Sequence[Figure], counted: Account) -> str:
    """Fugitives who are still on the table may rally until the battle ends."""
    if counted.standing:
        return ""
    if counted.fled:
        return "fled" if state.outcome or all(each.fate for each in figures) else "fleeing"
    if counted.left:
        return "left"
    return "captured" if any(each.fate is Fate.CAPTURED for each in figures) else "destroyed"


def _side_fate(setting: Setting, state: State, side: Side) -> str:
    """Before the end, a side with nobody left in view may still have a squad in hiding."""
    routed = state.outcome and victory.routed(setting, state, side)
    return SIDE_FATES[routed] if routed else ""


def figures(setting: Setting, state: State, side: Side) -> Muster:
    army, own = setting.scenario.sides[side], units(setting, state, side)
    mustered = tuple(_unit(setting, state, name, figures) for name, figures in own.items())
    costs = [
        (unit.name, int(unit.stats["points"] or 0)) for unit in mustered if unit.stats["count"]
    ]
    mines = survivors.buried(setting, state, side)
    costs += [(mine.type, setting.maker.piece(mine.type).cost) for mine in mines]
    points, limit = sum(cost for _, cost in costs), setting.scenario.limit(army)
    counted = account(setting, state, [*state.army(side)])
    working = tuple(f"{name}: {cost:,}" for name, cost in costs)
    facts = (
        Fact("Points", f"{points:,} of {limit:,}" if limit else f"{points:,}", Seen.ALL, working),
        Fact("Figures", _strength(counted), Seen.ALL),
    )
    stats = {"points": points, "limit": limit, "figures": counted.survivors}
    fate = _side_fate(setting, state, side)
    return Muster(army.name, stats, facts, mustered, fate=fate, account=counted)


def warnings(setting: Setting, state: State) -> Iterator[str]:
    if setting.options.measure is Measure.CENTIMETRES and setting.measure is Measure.INCHES:
        yield "Lengths are read in inches: with a `table`, put `measure: centimetres` in that."
    for side in SIDES:
        name, own = setting.side_name(side), state.standing(side)
        enemy, hardest = setting.side_name(1 - side), _hardest_blow(setting, state, 1 - side)
        for figures in units(setting, state, side).values():
            card = setting.card(figures[0])
            flaws = () if setting.scenario.fielding else _cost_flaws(setting, card)
            yield from (f"{card.name} ({name}) {flaw}" for flaw in flaws)
            if capped := _capped_armour(setting, setting.units[figures[0].unit], card):
                yield f"{card.name} ({name}) {capped}"
            if any(setting.driverless(state, each) for each in figures):
                yield f"{card.name} ({name}) has no driver inside, so it cannot move or fight."
            if damage_chart(hardest, toughness(setting, figures[0])) is Wound.NONE:
                yield f"Nothing that {enemy} has can hurt {card.name} ({name})."
        if spilt := _outside_the_zone(setting, state, side):
            yield f"The deployment zone of {name} has no room for {spilt:,} of its figures."
        if not any(victory.fights_on(setting, each) for each in own):
            yield f"{name} has only empty vehicles and unarmed bases, so it loses at once."


def _capped_armour(setting: Setting, unit: Unit, card: Card) -> str:
    earned = armoured(card.training, map(setting.maker.piece, card.equipment))
    if unit.defense is not None or earned <= card.defense:
        return ""
    most = min(earned, LEGENDARY)
    remedy = f", or buy more with `defense: {named(most)}`" if most > card.defense else ""
    return (
        f"pays for armour that would give Defense {signed(earned)}, but armour alone is capped at "
        f"{named(card.defense)} ({signed(card.defense)}) for a {card.type}. Wear less{remedy}."
    )


def _outside_the_zone(setting: Setting, state: State, side: Side) -> int:
    if not setting.mapped:
        return 0
    zone = setting.zone(side)
    return sum(not zone.holds(each.at) for each in deployable(setting, state, side))


def _hardest_blow(setting: Setting, state: State, side: Side) -> int:
    blows = [mine.weapon.damage for mine in state.mines if mine.side == side]
    for figure, *_ in units(setting, state, side).values():
        weapons = (UNARMED, *setting.card(figure).weapons)
        blows += [total(force(setting, state, figure, weapon)) for weapon in weapons]
    return max(blows) + FOUR_DF.highest


def _cost_flaws(setting: Setting, card: Card) -> Iterator[str]:
    """The published costs can make a better unit cheaper in three ways."""

    def cost(other: Card) -> int:
        return unit_cost(setting.maker, other).points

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
    if card.training < LEGENDARY:
        better = replace(card, training=card.training + 1)
        if cost(better) < points:
            yield f"costs {points}, but only {cost(better)} with {named(better.training)} Training."
