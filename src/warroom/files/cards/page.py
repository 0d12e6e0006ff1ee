"""The parts to print, each on pages of its own."""

from collections.abc import Collection
from enum import StrEnum

from warroom.armies.characters.hooks import HasCharacters
from warroom.armies.characters.party import carried_on, members
from warroom.engine.errors import WarroomError
from warroom.engine.seats import SIDES, Seat, Side
from warroom.files import fates, losses
from warroom.files.cards.cutouts import cutout
from warroom.files.cards.deck import Card, cards, character_card, regiment_cards
from warroom.files.drawing import Theme
from warroom.files.printing import PageTemplate
from warroom.play.aid import aid_for
from warroom.play.battle import Battle
from warroom.play.position import Position
from warroom.text.wording import listed

CARDS = PageTemplate("warroom.files.cards", Theme.PRINT)


class Part(StrEnum):
    CARDS = "cards"
    COUNTERS = "counters"
    AID = "aid"


def to_html(
    battle: Battle, seat: str = Seat.GM, parts: Collection[Part] = (), stylesheet: str = ""
) -> str:
    """The GM gets both armies, a side its own, and the audience the aid. No `parts` means all.

    `stylesheet` is the address of `CARDS.styles()`, where a page may not hold its own.
    """
    seat, rules, parts = battle.seat(seat), battle.rules, parts or [*Part]
    view, armies = battle.view(seat), fates.musters(battle.position(seat))
    own = [each for each in view.picture.counters if seat in (Seat.GM, Seat.of(each.side))]
    by_id = {each.id: each for each in own}
    sides = [side for side in SIDES if seat in (Seat.GM, Seat.of(side))]
    counted, people = losses.measure_of_pieces(rules), fates.in_people(battle.position(seat))
    deck: list[Card] = []
    for side in sides:
        deck += regiment_cards(people[side], side) if people else ()
        deck += cards(armies[side], side, by_id, seat, counted)
        deck += _character_cards(battle.position(seat), side)
    printed = {
        Part.CARDS: deck,
        Part.COUNTERS: [each for each in own if each.strength or each.at],
        Part.AID: aid_for(battle, seat),
    }
    if not any(printed[part] for part in parts):
        raise WarroomError(f"This battle has no {listed(parts, 'or')} to print.")
    wanted = {part.value: each if part in parts else [] for part, each in printed.items()}
    return CARDS.render(stylesheet, name=view.name, rules=rules, cutout=cutout, **wanted)


def _character_cards(position: Position, side: Side) -> list[Card]:
    """A bare name is only named on their unit's card."""
    if not isinstance(rules := position.rules, HasCharacters):
        return []
    army, exploits = rules.scenario.side_names[side], rules.character_options.exploits
    return [
        character_card(each, army, exploits)
        for each in members(rules, position.scene)
        if each.post.side == side and not carried_on(each).is_bare
    ]
