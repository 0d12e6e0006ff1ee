"""The values that the GM may change."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, Placement, edit
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import (
    Field,
    Filled,
    Flag,
    Number,
    Option,
    Pick,
    Several,
    Spot,
    Text,
    Values,
    options,
)
from warroom.engine.seats import SIDES, Seen
from warroom.engine.table import Table
from warroom.ground.measured.blocks import Block, Edge
from warroom.rules.orders.book.command import bag
from warroom.rules.orders.book.house import casualties, characters, placing
from warroom.rules.orders.naming import ids, indexes, offered
from warroom.rules.orders.scenario.options import MOST_ORDERS
from warroom.rules.orders.scenario.units import MOST_COST, MOST_HITS, Save
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import MOST_DICE, MOST_STANDS, Battle, Character, Status, Unit
from warroom.rules.orders.interface.wording import modifier_text
from warroom.text.parsing import plain
from warroom.text.wording import quoted

_NOBODY = Option("none", "No unit")
_FOR_FIGHTING = ("taken", "attacks", "hits", "save", "shots", "warded")


def edits(battle: Battle, counter: str | None, setting: Setting) -> Iterator[Act[Battle]]:
    """On a map a counter is edited by selecting it. Without one, all are listed."""
    if counter is None and battle.turn:
        yield _bag(battle, setting)
    listed = counter is None and setting.ground is None
    for unit in battle.units:
        if listed or unit.id == counter:
            yield _unit(battle, unit, setting)
            if unit.stands:
                yield _move(battle, unit, setting) if setting.ground else _contacts(battle, unit)
    for character in battle.characters:
        if listed or character.id == counter:
            yield _character(battle, character, setting)
            if character.alive and setting.ground:
                yield _move(battle, character, setting)
            elif character.alive and character.joined is None:
                yield _overrun(battle, character)


def set_down(battle: Battle, unit: Unit, block: Block, setting: Setting) -> Battle:
    """Not even the GM can put two units in one place."""
    if setting.ground is None:
        return placing.shift(battle, unit, block)
    if why := placing.no_room(block, placing.others(battle, unit), setting.ground):
        raise Illegal(f"{unit} {why}.")
    return placing.put(battle, unit, block)


def _bag(battle: Battle, setting: Setting) -> Act[Battle]:
    hint = "A side has no more tokens than its characters have orders."
    form = [
        Number(
            f"side{s + 1}",
            f"Tokens of {setting.names[s]}",
            0,
            max(bag.orders_left(battle, s), battle.bag[s]),
            battle.bag[s],
            help=hint,
        )
        for s in SIDES
    ]

    def change(changed: Filled) -> Battle:
        after = battle
        for side in (side for side in SIDES if f"side{side + 1}" in changed):
            after = bag.holding(after, side, changed.number(f"side{side + 1}"))
        return after

    return edit("bag", "the bag", form, change, Seen.ALL)


def _unit(battle: Battle, unit: Unit, setting: Setting) -> Act[Battle]:
    base = unit.base
    form: list[Field] = [
        Number("stands", "Stands", 0, MOST_STANDS, unit.stands),
        Number("taken", "Hits taken", 0, MOST_HITS - 1, unit.hits),
        Pick("status", "This turn", options(Status), unit.status.value),
        Number("orders", "Orders taken", 0, setting.options.orders_per_unit, unit.orders),
        Number("intelligence", "Intelligence", 1, 6, base.intelligence),
        Text("move", "Move", setting.told(base.move)),
        Number("attacks", "Attacks", 0, MOST_DICE, base.attacks),
        Number("hits", "Hits a stand", 1, MOST_HITS, base.hits),
        Pick("save", "Save", options(Save), Save.of(base.save).value),
        Text("range", "Range", setting.told(base.range)),
        Number("shots", "Shots", 1, MOST_DICE, base.shots),
        Flag("stupid", "Stupid", base.stupid),
        Flag("warded", "Warded", unit.warded),
        Number("cost", "Cost", 0, MOST_COST, unit.cost),
        Text("name", "Name", unit.name),
        Text("characters", "Player characters", ", ".join(unit.characters), limit=2000),
    ]
    if not setting.options.fighting:
        form = [each for each in form if each.name not in _FOR_FIGHTING]
    if unit.modifiers:
        held = (Option(str(n), modifier_text(m, setting)) for n, m in enumerate(unit.modifiers, 1))
        form.append(Several("remove", "Modifiers removed", tuple(held)))

    def change(changed: Filled) -> Battle:
        edited = _with_values(unit, changed, setting)
        if not edited.name:
            raise Illegal("A unit needs a name.", "name")
        others = (each for each in battle.units if each.side == unit.side and each is not unit)
        if any(plain(each.name) == plain(edited.name) for each in others):
            raise Illegal(f"Another unit is called {quoted(edited.name)}. Choose another.", "name")
        if edited.hits >= edited.base.hits:
            raise Illegal("That many hits would remove a stand. Lower `stands` instead.", "taken")
        if "stands" in changed:
            return _with_stands(battle.having(edited), edited, changed.number("stands"), setting)
        return battle.having(edited)

    act = edit(unit.id, str(unit), form, change, Seen.ALL, unit.side)

    def apply(filled: Filled, table: Table) -> Battle:
        after = act.apply(filled, table)
        assert isinstance(after, Battle)
        if unit.stands and not after.units[unit.index].stands:
            casualties.report_losses(battle, unit, unit.stands, table)
        return after

    return dataclasses.replace(act, apply=apply)


def _with_values(unit: Unit, changed: Filled, setting: Setting) -> Unit:
    """`changed` holds only the fields that differ, and most are named after what they set."""
    length = setting.measure.length
    base = replace(
        unit.base, **_among(changed, "intelligence", "attacks", "hits", "shots", "stupid")
    )
    if "move" in changed:
        base = replace(base, move=changed.parsed("move", length))
    if "range" in changed:
        base = replace(base, range=changed.parsed("range", length))
    if "save" in changed:
        base = replace(base, save=Save(changed.word("save")).face)
    unit = replace(unit, base=base, **_among(changed, "name", "orders", "warded", "cost"))
    if "taken" in changed:
        unit = replace(unit, hits=changed.number("taken"))
    if "status" in changed:
        unit = replace(unit, status=Status(changed.word("status")))
    if "characters" in changed:
        names = [name.strip() for name in changed.word("characters").split(",")]
        unit = replace(unit, characters=tuple(name for name in names if name))
    if "remove" in changed:
        gone = changed.words("remove")
        kept = [each for n, each in enumerate(unit.modifiers, 1) if str(n) not in gone]
        unit = replace(unit, modifiers=tuple(kept))
    return unit


def _among(changed: Filled, *names: str) -> Values:
    return {name: changed.values[name] for name in names if name in changed}


def _with_stands(battle: Battle, unit: Unit, stands: int, setting: Setting) -> Battle:
    """A unit that is removed leaves its characters on the field."""
    if not stands:
        for character in battle.escort(unit):
            battle = characters.stand_alone(battle, character, character.at)
        return placing.engage(battle.having(replace(unit, stands=0, hits=0)), unit.index, {})
    full = max(unit.full, stands)
    cost = min(unit.cost * full // unit.full, MOST_COST)
    changed = replace(unit, stands=stands, full=full, cost=cost)
    return set_down(battle, changed, replace(unit.block, width=stands * unit.stand), setting)


def _contacts(battle: Battle, unit: Unit) -> Act[Battle]:
    """Without a map, the players say who is in contact. A new foe is taken to be facing it."""
    foes = battle.army(1 - unit.side)
    fields = {edge: edge.split()[0] for edge in Edge}
    form = [
        Several(
            name,
            f"Enemies on its {edge}",
            offered(foes),
            ids([c.foe for c in unit.contacts if c.edge is edge], foes),
        )
        for edge, name in fields.items()
    ]

    def change(changed: Filled) -> Battle:
        before = placing.meetings(battle, unit)
        met = {foe: edges for foe, edges in before.items() if fields[edges[0]] not in changed}
        for edge, name in fields.items():
            for foe in indexes(changed.words(name), foes) if name in changed else ():
                met[foe] = edge, before.get(foe, (edge, Edge.FRONT))[1]
        return placing.engage(battle, unit.index, met)

    return edit(f"contacts-{unit.id}", f"the contacts of {unit}", form, change, Seen.ALL, unit.side)


def _character(battle: Battle, character: Character, setting: Setting) -> Act[Battle]:
    army = battle.army(character.side)
    joined = _NOBODY.value if character.joined is None else battle.units[character.joined].id
    form: list[Field] = [
        Flag("alive", "Alive", character.alive),
        Number("orders", "Orders left", 0, MOST_ORDERS, character.orders),
        Number("allowance", "Orders a turn", 1, MOST_ORDERS, character.allowance),
        Number("intelligence", "Intelligence", 1, 6, character.intelligence),
        Number("attacks", "Attacks", 0, MOST_DICE, character.attacks),
        Text("range", "Command range", setting.told(character.range)),
        Pick("joined", "With", (_NOBODY, *offered(army)), joined),
    ]

    def change(changed: Filled) -> Battle:
        values = _among(changed, "alive", "orders", "allowance", "intelligence", "attacks")
        edited = replace(character, **values)
        if "range" in changed:
            edited = replace(edited, range=changed.parsed("range", setting.measure.length))
        if not edited.alive:
            return battle.with_character(edited.killed())
        edited = replace(edited, died_with=None)
        if edited.orders > edited.allowance:
            if "orders" in changed:
                raise Illegal("That is more than its orders a turn. Raise those too.", "orders")
            edited = replace(edited, orders=edited.allowance)
        if "joined" not in changed:
            return battle.with_character(edited)
        for unit in battle.these(indexes([changed.word("joined")], army)):
            return characters.join(battle, edited, unit)
        return characters.stand_alone(battle, edited, edited.at)

    return edit(character.id, character.name, form, change, Seen.ALL, character.side)


def _overrun(battle: Battle, character: Character) -> Act[Battle]:
    army = battle.army(character.side)
    form = (
        Pick("refuge", "Escapes to", (*offered(army), Option("none", "Nobody is near enough"))),
    )

    def apply(filled: Filled, table: Table) -> Battle:
        refuge = battle.these(indexes([filled.word("refuge")], army))
        return characters.flee(battle, character, refuge[0] if refuge else None, table)

    key, title = f"overrun-{character.id}", f"{character} is overrun"
    return Act(key, ActKind.EDIT, title, form, apply, Seen.ALL, character.side)


def _move(battle: Battle, piece: Unit | Character, setting: Setting) -> Act[Battle]:
    at = piece.block.at if isinstance(piece, Unit) else piece.at
    form: list[Field] = [Spot("at", "To", setting.measure.spot(at))]
    if isinstance(piece, Unit):
        form.append(Number("facing", "Facing", 0, 359, piece.block.facing))

    def apply(filled: Filled, table: Table) -> Battle:
        to = filled.parsed("at", setting.measure.point)
        if isinstance(piece, Unit):
            after = set_down(
                battle, piece, piece.block.placed(to, filled.number("facing")), setting
            )
        elif why := characters.no_footing(battle, piece, to, setting):
            raise Illegal(why, "at")
        else:
            after = characters.stand_alone(battle, piece, to)
        text = f"The GM moves {piece} to {setting.measure.spot(to)}."
        table.tell(lambda: Event("edit", text, Seen.ALL, piece.side, units=(piece.id,)))
        return after

    return Act(
        "move",
        ActKind.EDIT,
        f"Move {piece}",
        tuple(form),
        apply,
        Seen.ALL,
        piece.side,
        Placement("at"),
    )
