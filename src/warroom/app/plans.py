"""Each side's plan and groups as one person is shown them, and changing one group at a time."""

from collections.abc import Collection, Iterator, Sequence
from statistics import mode

from msgspec import Struct
from msgspec.structs import replace

from warroom.app.roles import Role
from warroom.engine.errors import Illegal, Malformed, NotOpen
from warroom.engine.plans import groups, wording
from warroom.engine.plans.model import Group, Posture, Temper
from warroom.engine.plans.survey import Piece, Survey
from warroom.engine.seats import Seat
from warroom.mechanics.names import unused_name
from warroom.play.battle import Battle
from warroom.play.plans.briefings import surveyed
from warroom.play.plans.commands import in_words
from warroom.text.parsing import plain, suggest
from warroom.text.wording import quoted

POSTURE_HELP = {
    Posture.HOLD: "Stand on its ground, shoot, and strike only at what comes close.",
    Posture.ATTACK: "Advance in line and fight.",
    Posture.FLANK: "Keep clear of the enemy's front, go round it, and then attack.",
    Posture.SCREEN: "Go forward to shoot, and give ground rather than be caught.",
    Posture.RESERVE: "Wait out of the fight, and then attack.",
    Posture.TAKE: "Go for an objective or a place, and keep it.",
    Posture.WITHDRAW: "Fall back, and stay on the field.",
}
WITHOUT_A_PLACE = (Posture.ATTACK, Posture.SCREEN)


class OwnGroup(Struct, frozen=True):
    name: str
    """No other of this person's groups has it."""
    units: tuple[str, ...]
    posture: Posture | None = None
    """None while its units are ordered one by one."""
    at: str | None = None
    """An objective's name, or a place."""
    until: str | None = None
    task: str = ""
    """Its posture in words."""


class Body(Struct, frozen=True):
    """Counters that are kept in one group: a unit, a squad or a brigade."""

    name: str
    units: tuple[str, ...]


class Place(Struct, frozen=True):
    name: str
    at: str


class SidePlan(Struct, frozen=True):
    """To the enemy, a side seems to have no plan and no groups until the battle is over."""

    seat: Seat
    name: str
    known: bool
    """Whether this person may know its plan."""
    over: bool
    """The battle has ended."""
    scheme: str | None = None
    """The name of the plan that the scenario or the GM gave it."""
    temper: Temper | None = None
    story: tuple[str, ...] = ()
    """Its plans in words."""
    groups: tuple[OwnGroup, ...] = ()
    """The groups of the units that this person commands."""
    bodies: tuple[Body, ...] = ()
    objectives: tuple[Place, ...] = ()
    turn: int = 0
    by_bot: bool = False
    """A bot plays those units, unless they are given postures."""
    awaits_word: bool = False
    """Its groups wait to be told to carry on."""


def offers_plans(battle: Battle) -> bool:
    """`has_plans` is not asked of a finished battle, whose sides may have no units left."""
    return bool(battle.board and not battle.is_war and (battle.outcome or battle.has_plans))


def side_plan(battle: Battle, role: Role, side: Seat, bots: Collection[Seat] = ()) -> SidePlan:
    assert side.side is not None
    assert battle.board
    command = battle.command(role.seat, side)
    known = bool(battle.outcome) or role.seat in (Seat.GM, side)
    shown = SidePlan(
        side,
        battle.record.header.sides[side.side],
        known,
        bool(battle.outcome),
        command.given.name if command.given and command.binding else None,
        command.temper,
        (*in_words(command, battle.board.layout, postures=bool(battle.outcome)),),
    )
    if battle.outcome or not (known and role.commands(side)):
        return shown
    survey, usual = _survey(battle, side), role.groups(battle, side)
    own = {unit for units in usual.values() for unit in units}
    posted = command.postures.groups if command.postures else ()
    listed = _own_groups(survey, usual, posted)
    return replace(
        shown,
        groups=(*listed,),
        bodies=(*_bodies(battle, side, [each for each in survey.ours if each.id in own], listed),),
        objectives=(*(Place(o.name, survey.layout.spot(o.at)) for o in survey.objectives),),
        turn=survey.turn,
        by_bot=side in bots and not role.player,
        awaits_word=bool(own) and battle.awaits_word(side),
    )


def change_group(
    battle: Battle,
    role: Role,
    side: Seat,
    name: str,
    posture: Posture | None,
    units: Sequence[str] = (),
    at: str | None = None,
    until: str | None = None,
) -> None:
    """Gives one group a posture, or with None takes it back. Other groups keep theirs.

    `units` make it up, in place of those that it has, and leave any other group.
    """
    role.groups(battle, side)  # It refuses another's side, and a battle that has no plans.
    shown = side_plan(battle, role, side)
    group = next((each for each in shown.groups if plain(each.name) == plain(name)), None)
    if group is None and not (units and posture):
        hint = suggest(name, [each.name for each in shown.groups]) if shown.groups else ""
        raise Malformed(f"{quoted(name)} is not a group of yours. {hint}".strip())
    had = group.units if group and group.posture else ()
    if posture is None and not had:
        raise NotOpen(f"{quoted(name)} has no posture: its units are yours to order already.")
    if at and posture in WITHOUT_A_PLACE:
        raise Illegal(f"A group that is to {posture} goes where the enemy is. Leave out the place.")
    members = _with_their_bodies(units, shown.bodies) if units or not group else group.units
    stated = {"name": name, "units": members, "posture": posture, "at": at, "until": until}
    role.give_postures(battle, side, [stated] if posture else None, instead_of=had)


def _survey(battle: Battle, side: Seat) -> Survey:
    assert side.side is not None
    return surveyed(battle.rules, battle.position(side).state, side.side)


def _with_their_bodies(units: Sequence[str], bodies: Sequence[Body]) -> list[str]:
    """A name that is not known is kept, to be refused with the rest of the order."""
    whole = {plain(word): each.units for each in bodies for word in (each.name, *each.units)}
    return [*dict.fromkeys(unit for word in units for unit in whole.get(plain(word), (word,)))]


def _own_groups(
    survey: Survey, usual: dict[str, tuple[str, ...]], posted: Sequence[Group]
) -> list[OwnGroup]:
    """Those with postures, and what they leave of the usual groups, in the usual order."""
    free = {unit for units in usual.values() for unit in units}
    found: dict[str, OwnGroup] = {}
    for group in posted:
        if units := tuple(each for each in group.units if each in free):
            name = unused_name(group.name, found)
            found[name] = _worded(survey, replace(group, name=name, units=units))
            free -= {*units}
    for name, members in usual.items():
        if units := tuple(each for each in members if each in free):
            unused = unused_name(name, found)
            found[unused] = OwnGroup(unused, units)
    order = {name: place for place, name in enumerate(groups.NAMES)}
    return sorted(found.values(), key=lambda g: (order.get(g.name.split()[0], len(order)), g.name))


def _worded(survey: Survey, group: Group) -> OwnGroup:
    """A posture whose last turn has passed is shown as what it has become."""
    if 0 < group.by_turn <= survey.turn:
        posture = group.posture_in(survey.turn, contact=False, losses=False)
        group = Group(group.name, group.units, posture, group.goal)
    named = (each.name for each in survey.objectives if each.at == group.at)
    placed = group.at and group.posture not in WITHOUT_A_PLACE
    at = next(named, survey.layout.spot(group.at)) if group.at and placed else None
    until = group.until or (f"turn {group.by_turn}" if group.by_turn else None)
    task = wording.task(group, survey.layout, survey.objectives)
    return OwnGroup(group.name, group.units, group.posture, at, until, task)


def _bodies(
    battle: Battle, side: Seat, pieces: Sequence[Piece], listed: Sequence[OwnGroup]
) -> Iterator[Body]:
    """A leader goes with the nearest squad, which names the body, unless it is in another group."""
    counters = {each.id: each for each in battle.view(side).picture.counters}
    group_of = {unit: group.name for group in listed for unit in group.units}
    together: dict[tuple[str, str], list[str]] = {}
    for piece in pieces:
        together.setdefault((piece.body or piece.id, group_of[piece.id]), []).append(piece.id)
    for units in together.values():
        squads = [counters[each].group or counters[each].name for each in units]
        yield Body(mode(squads) if units[1:] else counters[units[0]].name, (*units,))
