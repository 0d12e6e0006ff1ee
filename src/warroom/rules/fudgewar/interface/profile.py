"""One figure in detail: its card, its state and its reach."""

from collections.abc import Iterator

from warroom.engine.picture import Area, Bar, Fact, Gauge, Marking
from warroom.engine.previews import Profile
from warroom.engine.seats import Seen
from warroom.rules.fudgewar.book import morale
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.book.tasks import Cause
from warroom.rules.fudgewar.interface.outlook import command_circle, inches, range_bands
from warroom.rules.fudgewar.interface.picture import conditions
from warroom.rules.fudgewar.scenario.cards import Card
from warroom.rules.fudgewar.scenario.traits import named
from warroom.rules.fudgewar.scenario.units import TRAIT_NAMES
from warroom.text.wording import counted, listed


def card_facts(setting: Setting, card: Card, seen_by: Seen = Seen.ALL) -> list[Fact]:
    told, pieces = setting.told, map(setting.maker.piece, card.equipment)
    facts = {label: named(getattr(card, key)) for key, label in TRAIT_NAMES.items()}
    facts |= {"Scale": str(card.scale), "Move": told(setting.move(card))}
    if card.command:
        facts["Leads within"] = told(card.command)
    if card.capacity:
        facts["Holds"] = counted(card.capacity, "figure")
    facts |= {each.name.capitalize(): each.summary(setting.measure) for each in pieces}
    return [Fact(label, text, seen_by) for label, text in facts.items()]


def _house_lengths(setting: Setting, figure: Figure) -> Iterator[Fact]:
    if figure.pace:
        now = setting.told(setting.full_move(figure))
        yield Fact("Move this turn", now, figure.seen_by, (*inches(setting, figure.pace),))
    for weapon in targets.arms(setting, figure, Phase.SHOOTING):
        if terms := dict(figure.ranges).get(weapon.name):
            label, now = f"Range of its {weapon.name} now", setting.told(weapon.range)
            yield Fact(label, now, figure.seen_by, (*inches(setting, terms),))


def profile(setting: Setting, state: State, unit: str) -> Profile:
    if unit not in state:
        mines = (setting.maker.piece(each.weapon.name) for each in state.mines if each.id == unit)
        return Profile(tuple(Fact(m.name.capitalize(), m.summary(), Seen.ALL) for m in mines))
    figure = state[unit]
    card, seen_by, left = setting.card(figure), figure.seen_by, setting.hits_left(figure)
    notes = {
        "Type": card.type.value,
        "State": ", ".join(conditions(figure)),
        "Scratches": str(figure.scratches or ""),
        "Characters": listed(figure.characters),
        "Inside": listed(each.id for each in state.riders(figure)),
        "Spent": listed(figure.used),
    }
    if morale.checks_morale(setting, state, figure):
        least = morale.needed(*morale.remaining(state, figure), Cause.ATTACKED)
        notes["Morale check"] = "" if least is None else f"needs {named(least)}"
    gauges: list[Gauge] = [Bar("Hits", f"{left} of {card.hits}", seen_by, left, card.hits)]
    gauges += [Fact(label, text, seen_by) for label, text in notes.items() if text]
    gauges += card_facts(setting, card, seen_by)
    gauges += _house_lengths(setting, figure)
    if not setting.mapped or figure.fate:
        return Profile(tuple(gauges))
    origin, shooting = state.outside(figure), state.but(phase=Phase.SHOOTING)
    arms = targets.arms(setting, figure, Phase.SHOOTING)
    areas = range_bands(setting, origin, arms[0]) if arms else []
    areas += [command_circle(setting, origin, figure)] if card.command else []
    if move := setting.full_move(figure):
        areas.append(Area(Marking.REACH, "", seen_by, (origin.at,), move, figure.side))
    marks = dict.fromkeys(foe.id for _, foe in targets.openings(setting, shooting, figure))
    return Profile(tuple(gauges), tuple(areas), tuple(marks))
