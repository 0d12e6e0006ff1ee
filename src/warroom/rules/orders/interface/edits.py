"""The values that the GM may change."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, Placement, edit
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Field, Filled, Number, Option, Pick, Several, Spot, options
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.ground.measured.blocks import Block, Edge
from warroom.mechanics import editing
from warroom.rules.orders.book import phrases
from warroom.rules.orders.book.command import bag
from warroom.rules.orders.book.facts import LostStands
from warroom.rules.orders.book.house import characters, placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, State, Status, Unit
from warroom.rules.orders.interface.fields import ids, indexes, offered
from warroom.rules.orders.scenario.options import MOST_ORDERS
from warroom.rules.orders.scenario.stock import MOST_DICE, MOST_STANDS
from warroom.rules.orders.scenario.units import MOST_COST, MOST_HITS, Save
from warroom.text.parsing import plain
from warroom.text.wording import quoted

_FOR_FIGHTING = ("taken", "attacks", "hits", "save", "shots", "warded")


def edits(state: State, counter: str | None, setting: Setting) -> Iterator[Act[State]]:
    """On a map a counter is edited by selecting it. Without one, all are listed."""
    if counter is None and state.turn:
        yield _bag(state, setting)
    listed = counter is None and setting.ground is None
    for unit in state.units:
        if (listed or unit.id == counter) and not unit.left:
            yield _unit(state, unit, setting)
            if unit.stands:
                yield _move(state, unit, setting) if setting.ground else _contacts(state, unit)
    for character in state.characters:
        if listed or character.id == counter:
            yield _character(state, character, setting)
            if character.alive and setting.ground:
                yield _move(state, character, setting)
            elif character.alive and character.joined is None:
                yield _overrun(state, character)


def set_down(state: State, unit: Unit, block: Block, setting: Setting) -> State:
    """Not even the GM can put two units in one place."""
    if setting.ground is None:
        return placing.shift(state, unit, block)
    if why := placing.no_room(block, placing.others(state, unit), setting.ground):
        raise Illegal(f"{unit} {why}.")
    return placing.put(state, unit, block)


def _bag(state: State, setting: Setting) -> Act[State]:
    def tokens(side: Side) -> editing.Editable:
        most, label = bag.orders_left(state, side), f"Tokens of {setting.names[side]}"
        hint = "A side has no more tokens than its characters have orders."
        return editing.number(f"bag.{side}", 0, most, label, name=f"side{side + 1}", help=hint)

    return editing.edit("bag", "the bag", state, map(tokens, SIDES), lambda edited, *_: edited)


def _length(path: str, label: str, setting: Setting) -> editing.Editable:
    return editing.text(path, label, show=setting.told, parse=setting.measure.length)


def _unit(state: State, unit: Unit, setting: Setting) -> Act[State]:
    values = [
        editing.number("stands", 0, MOST_STANDS),
        editing.number("hits", 0, MOST_HITS - 1, "Hits taken", name="taken"),
        editing.pick("status", editing.each_of(Status), "This turn"),
        editing.number("orders", 0, setting.options.orders_per_unit, "Orders taken"),
        editing.number("base.intelligence", 1, 6),
        _length("base.move", "Move", setting),
        editing.number("base.attacks", 0, MOST_DICE),
        editing.number("base.hits", 1, MOST_HITS, "Hits a stand"),
        editing.pick("base.save", {each: Save(each.value).face for each in options(Save)}),
        _length("base.range", "Range", setting),
        editing.number("base.shots", 1, MOST_DICE),
        editing.flag("base.stupid"),
        editing.flag("warded"),
        editing.number("cost", 0, MOST_COST),
        editing.text("name"),
        editing.names("characters", "Player characters"),
        editing.removal("modifiers", lambda each: phrases.modifier(each, setting)),
    ]
    values = [each for each in values if setting.options.fighting or each.name not in _FOR_FIGHTING]

    def finish(edited: Unit, changed: Filled, table: Table) -> State:
        if not edited.name:
            raise Illegal("A unit needs a name.", "name")
        others = (each for each in state.units if each.side == unit.side and each is not unit)
        if any(plain(each.name) == plain(edited.name) for each in others):
            raise Illegal(f"Another unit is called {quoted(edited.name)}. Choose another.", "name")
        if edited.hits >= edited.base.hits:
            raise Illegal("That many hits would remove a stand. Lower `stands` instead.", "taken")
        if "stands" not in changed:
            return state.with_units(edited)
        if not edited.stands:
            table.tell(LostStands(state, unit, unit.stands))
            return characters.take_off(state, edited)
        full, width = max(unit.full, edited.stands), edited.stands * unit.stand
        edited = replace(
            edited, full=full, fled=0, cost=min(edited.cost * full // unit.full, MOST_COST)
        )
        return set_down(state, edited, replace(unit.block, width=width), setting)

    return editing.edit(unit.id, str(unit), unit, values, finish, side=unit.side)


def _contacts(state: State, unit: Unit) -> Act[State]:
    """Without a map, the players say who is in contact. A new foe is taken to be facing it."""
    foes = state.army(1 - unit.side)
    fields = {edge: edge.split()[0] for edge in Edge}
    now = {edge: ids([c.foe for c in unit.contacts if c.edge is edge], foes) for edge in Edge}
    form = [Several(fields[e], f"Enemies on its {e}", offered(foes), now[e]) for e in Edge]

    def change(changed: Filled) -> State:
        before = placing.meetings(state, unit)
        met = {foe: edges for foe, edges in before.items() if fields[edges[0]] not in changed}
        for edge, name in fields.items():
            for foe in indexes(changed.words(name), foes) if name in changed else ():
                met[foe] = edge, before.get(foe, (edge, Edge.FRONT))[1]
        return placing.engage(state, unit.index, met)

    return edit(f"contacts-{unit.id}", f"the contacts of {unit}", form, change, Seen.ALL, unit.side)


def _character(state: State, who: Character, setting: Setting) -> Act[State]:
    army = {Option(unit.id, str(unit)): unit.index for unit in state.army(who.side)}
    values = (
        editing.flag("alive"),
        editing.number("orders", 0, MOST_ORDERS, "Orders left"),
        editing.number("allowance", 1, MOST_ORDERS, "Orders a turn"),
        editing.number("intelligence", 1, 6),
        editing.number("attacks", 0, MOST_DICE),
        _length("range", "Command range", setting),
        editing.pick("joined", {Option("none", "No unit"): None, **army}, "With"),
    )

    def finish(edited: Character, changed: Filled, table: Table) -> State:
        if not edited.alive:
            return state.with_character(replace(edited, joined=who.joined).killed())
        if edited.orders > edited.allowance and "orders" in changed:
            raise Illegal("That is more than its orders a turn. Raise those too.", "orders")
        edited = replace(edited, died_with=None, orders=min(edited.orders, edited.allowance))
        if "joined" in changed and edited.joined is not None:
            return characters.join(state, edited, state.units[edited.joined])
        return state.with_character(edited)

    return editing.edit(who.id, who.name, who, values, finish, side=who.side)


def _overrun(state: State, character: Character) -> Act[State]:
    army = state.army(character.side)
    nobody = Option("none", "Nobody is near enough")
    form = (Pick("refuge", "Escapes to", (*offered(army), nobody)),)

    def apply(filled: Filled, table: Table) -> State:
        refuge = state.these(indexes([filled.word("refuge")], army))
        return characters.flee(state, character, refuge[0] if refuge else None, table)

    key, title = f"overrun-{character.id}", f"{character} is overrun"
    return Act(key, ActKind.EDIT, title, form, apply, Seen.ALL, character.side)


def _move(state: State, piece: Unit | Character, setting: Setting) -> Act[State]:
    at = piece.block.at if isinstance(piece, Unit) else piece.at
    form: list[Field] = [Spot("at", "To", setting.measure.spot(at))]
    if isinstance(piece, Unit):
        form.append(Number("facing", "Facing", 0, 359, piece.block.facing))

    def apply(filled: Filled, table: Table) -> State:
        to = filled.parsed("at", setting.measure.point)
        if isinstance(piece, Unit):
            place = piece.block.placed(to, filled.number("facing"))
            after = set_down(state, piece, place, setting)
        elif why := characters.no_footing(state, piece, to, setting):
            raise Illegal(why, "at")
        else:
            after = characters.stand_alone(state, piece, to)
        text = f"The GM moves {piece} to {setting.measure.spot(to)}."
        table.tell(lambda: Event("edit", text, Seen.ALL, piece.side, units=(piece.id,)))
        return after

    title, drag = f"Move {piece}", Placement("at")
    return Act("move", ActKind.EDIT, title, tuple(form), apply, Seen.ALL, piece.side, drag)
