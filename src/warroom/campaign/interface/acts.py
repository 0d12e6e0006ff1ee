"""What a faction may tell one of its armies, as forms."""

from collections.abc import Callable, Iterator

from warroom.campaign.book import commands, places
from warroom.campaign.book.commands import (
    Command,
    Give,
    HandOver,
    Merge,
    Split,
    Surrender,
    TakeCharacter,
)
from warroom.campaign.book.state import Army, Do, Order, State
from warroom.campaign.book.war import War
from warroom.campaign.interface.typed_orders import GOALS
from warroom.campaign.interface.wording import sighted
from warroom.engine.acts import Act, ActKind
from warroom.engine.forms import Filled, Form, Number, Option, Pick, Spot, Text, options
from warroom.engine.seats import Seen
from warroom.engine.table import Table

_ORDERS = {
    Do.MARCH: "To a place or a hex, by the quickest way",
    Do.BESIEGE: "March to a walled place, and stay before it",
    Do.PURSUE: "Make for where an army was last seen",
    Do.HOLD: "Stay here, and forage",
    Do.REST: "Recover from marches and defeat",
    Do.AMBUSH: "Hide in any cover, and surprise whoever comes",
    Do.SAIL: "From a friendly port to any shore",
    Do.MAGIC_ROAD: "Unseen, for a toll in Magic",
}
_BY_LAND = (Do.MARCH.value, Do.BESIEGE.value, Do.PURSUE.value)


def army_acts(war: War, army: Army) -> Iterator[Act[State]]:
    def act(key: str, title: str, form: Form, read: Callable[[Filled], Command]) -> Act[State]:
        def apply(filled: Filled, table: Table) -> State:
            changed = War(war.setting, war.state)
            commands.carry_out(changed, army.faction, [read(filled)], table)
            return changed.frozen()

        return Act(key, ActKind.ORDER, title, form, apply, Seen.own(army.faction), army.faction)

    key = army.id
    yield act(
        "order",
        f"Give {army.name} an order",
        _order_form(war, army),
        lambda f: Give(key, read_order(war, f)),
    )
    if army.away:
        return
    if army.troops > 1 and places.has_room(war, army.faction):
        yield act(
            "split", "Split, or leave a garrison", _split_form(army), lambda f: _split(army, f)
        )
    allied = war.with_allies(army.faction)
    beside = [
        e
        for e in war.present(army.at)
        if e is not army and e.inside == army.inside and e.faction in allied
    ]
    own = [each for each in beside if each.faction == army.faction]
    if own:
        yield act(
            "merge",
            "Join another army",
            (_pick(own, "Join"),),
            lambda f: Merge(key, f.word("army")),
        )
    if beside and army.food >= 1:
        form = _pick(beside, "To"), Number("days", "Days of our own food", 1, int(army.food), 1)
        yield act(
            "food",
            "Hand over food",
            form,
            lambda f: HandOver(key, f.word("army"), f.number("days")),
        )
    if names := [each.name for each in war.state.people if any(e.id == each.army for e in own)]:
        who = (Pick("character", "Who", tuple(Option(each, each) for each in names), names[0]),)
        yield act(
            "character",
            "Take a character along",
            who,
            lambda f: TakeCharacter(key, f.word("character")),
        )
    if army.inside:
        yield act("surrender", "Surrender", (), lambda filled: Surrender(key))


def _pick(armies: list[Army], label: str) -> Pick:
    return Pick("army", label, tuple(Option(each.id, each.name) for each in armies), armies[0].id)


def _order_form(war: War, army: Army) -> Form:
    seen = [each for each in war.factions[army.faction].sightings if not each.gone]
    port = (place := war.setting.place(army.at)) is not None and place.port
    on_road = any((army.at, to) in war.country.magic_roads for to in war.country.around(army.at))
    offered = {
        Do.PURSUE: bool(seen),
        Do.SAIL: port,
        Do.MAGIC_ROAD: on_road,
        Do.AMBUSH: not army.inside,
    }
    orders = [army.order.do] if army.away else [each for each in _ORDERS if offered.get(each, True)]
    choices = tuple(Option(each.value, each.capitalize(), _ORDERS[each]) for each in orders)
    named = tuple(each.name for each in war.setting.campaign.places)
    to_a_goal = "order", (*map(str, GOALS),)
    quarries = tuple(Option(each.army, sighted(war.setting, each)) for each in seen)
    return (
        Pick("order", "Order", choices, choices[0].value),
        Spot("to", "To", None, named, when=to_a_goal),
        Text("via", "By way of", "", help="Places or hexes, with commas between.", when=to_a_goal),
        *[Pick("quarry", "Whom", quarries, when=("order", (Do.PURSUE.value,)))] * bool(seen),
        Pick(
            "march",
            "March",
            options(("usual", "forced", "foraging")),
            "usual",
            when=("order", _BY_LAND),
        ),
    )


def read_order(war: War, filled: Filled) -> Order:
    find, how = war.setting.campaign.hex, filled.word("march") if "march" in filled else ""
    do, flags = Do(filled.word("order")), (how == "forced", how == "foraging")
    if do not in GOALS:
        return Order(do, None, (), filled.word("quarry") if do is Do.PURSUE else "", *flags)
    via = filled.parsed("via", lambda typed: [find(e) for e in typed.split(",") if e.strip()])
    return Order(do, filled.parsed("to", find), tuple(via), "", *flags)


def _split_form(army: Army) -> Form:
    parts = (Number(each.id, each.name, 0, each.troops, 0) for each in army.ranks)
    return (*parts, Text("name", "The new army's name", ""))


def _split(army: Army, filled: Filled) -> Split:
    parts = tuple((each.id, filled.number(each.id)) for each in army.ranks)
    return Split(army.id, parts, filled.word("name"))
