"""A card for each army, and one for each kind of unit in it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from warroom.armies.characters.model import WOUNDS, Exploits
from warroom.armies.characters.party import Member, carried_on
from warroom.engine.ladder import level_name
from warroom.engine.picture import Counter, Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import Seat, Seen, Side
from warroom.files import losses
from warroom.text.wording import capitalised, counted, listed

MOST_TRACKS = 5
"""More like units than this go on to another card."""
MOST_REGIMENTS, MOST_DEEDS = 8, 3


class Card(Struct, frozen=True):
    side: Side
    title: str
    subtitle: str
    facts: tuple[Fact, ...]
    counters: tuple[Counter, ...] = ()
    """Each gets a track on which to mark its losses."""
    characters: str = ""
    account: str = ""
    """Empty while all are standing."""
    health: tuple[tuple[str, bool], ...] = ()
    """A character's steps of wounds, and whether each has been reached."""
    notes: tuple[str, ...] = ()


def cards(
    army: Muster, side: Side, counters: Mapping[str, Counter], seat: Seat, measure: str
) -> Iterator[Card]:
    """The cards of one army. `measure` is what the accounts count, such as "figures"."""

    def account(muster: Muster) -> str:
        if muster.account and (casualties := losses.casualties(muster.account)):
            return f"{losses.left(muster.account, measure)} left; {casualties}"
        return ""

    def facts(muster: Muster) -> tuple[Fact, ...]:
        return tuple(each for each in muster.facts if each.seen_by.admits(seat))

    def characters(muster: Muster) -> str:
        """The unit's characters that neither its facts nor the army's name already."""
        stated = " ".join(f"{each.label} {each.text}" for each in (*army.facts, *muster.facts))
        names = muster.characters
        return listed(
            each for each in names if not re.search(rf"(?<!\w){re.escape(each)}(?!\w)", stated)
        )

    if [unit.name for unit in army.units] == [army.name]:
        army = replace(army, units=(), characters=army.characters + army.units[0].characters)
    subtitle = _with_fate("The army", army)
    yield Card(side, army.name, subtitle, facts(army), (), characters(army), account(army))
    alike: dict[Card, list[Muster]] = {}
    for unit in army.units:
        if unit.fate != "destroyed" and (unit.account is None or unit.account.survivors):
            kind = unit.name.removesuffix(f" {unit.ids[0]}") if unit.ids else unit.name
            subtitle = _with_fate(army.name, unit)
            card = Card(side, kind, subtitle, facts(unit), (), characters(unit), account(unit))
            alike.setdefault(card, []).append(unit)
    for card, units in alike.items():
        own = [counters[key] for unit in units for key in unit.ids if key in counters]
        title = card.title if len(units) > 1 else units[0].name
        for batch in _batches([each for each in own if each.strength]):
            yield replace(card, title=title, counters=batch)


def regiment_cards(army: Muster, side: Side) -> Iterator[Card]:
    """Each regiment's account in people, and the pieces that stand for it."""

    def fact(regiment: Muster) -> Fact:
        assert regiment.account
        pieces = f"{len(regiment.units)} units" * (len(regiment.units) > 1)
        details = "; ".join(filter(None, [pieces, losses.casualties(regiment.account)]))
        return Fact(
            regiment.name, losses.left(regiment.account), Seen.ALL, (details,) * bool(details)
        )

    assert army.account
    title, subtitle = f"Regiments of {army.name}", losses.left(army.account, losses.PEOPLE)
    for at in range(0, len(army.units), MOST_REGIMENTS):
        yield Card(side, title, subtitle, (*map(fact, army.units[at : at + MOST_REGIMENTS]),))


def character_card(member: Member, army: str, exploits: Exploits) -> Card:
    """Their skills, a track for their wounds, what each risk takes, and their latest deeds."""
    sheet, post = carried_on(member), member.post
    rated = [*sheet.skills.items(), ("toughness", sheet.toughness)] if sheet.skills else []
    facts = tuple(Fact(capitalised(name), rating, Seen.ALL) for name, rating in rated)
    reached = WOUNDS.index(sheet.health) if sheet.health in WOUNDS else 0
    track = tuple(
        (f"{each} {each.penalty}" if each.fights else each.value, step <= reached)
        for step, each in enumerate(WOUNDS[1:], 1)
    )
    risks = [
        f"{name.capitalize()}: {level_name(risk.skill)} for {counted(risk.steps, 'step')}; "
        f"Toughness {level_name(risk.toughness)}"
        for name, risk in exploits.risks.items()
        if sheet.skills and sheet.health in WOUNDS
    ]
    deeds = "; ".join(sheet.deeds[-MOST_DEEDS:])
    notes = (*filter(None, (sheet.fate, deeds and f"Deeds: {deeds}")), *risks)
    place = post.unit if army in post.unit else f"{post.unit}, {army}"
    if sheet.health not in WOUNDS:
        place, track = f"{army} ({sheet.health})", ()
    return Card(post.side, member.name, place, facts, health=track, notes=notes)


def _with_fate(words: str, muster: Muster) -> str:
    return f"{words} ({muster.fate})" if muster.fate else words


def _batches(counters: Sequence[Counter]) -> list[tuple[Counter, ...]]:
    """The counters in groups that fit on one card. Short loss tracks fit two abreast."""
    size = MOST_TRACKS * (2 if all(each.full <= 5 for each in counters) else 1)
    return [(*counters[at : at + size],) for at in range(0, len(counters) or 1, size)]
