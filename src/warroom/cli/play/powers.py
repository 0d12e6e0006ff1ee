"""Commands that change the battle: the GM's powers, and a side's own orders."""

from collections.abc import Callable
from contextlib import nullcontext, suppress

from rich.console import RenderableType
from rich.text import Text

from warroom.app.roles import Role, owner
from warroom.cli.play.draft import field_names, split
from warroom.cli.play.filling import Filling, choose, overview
from warroom.cli.play.session import Session
from warroom.cli.terminal import say
from warroom.engine.acts import ActKind, Placement
from warroom.engine.errors import NotOpen, WarroomError
from warroom.engine.forms import Values
from warroom.engine.picture import Counter
from warroom.engine.seats import Seat
from warroom.mechanics.leaving import is_leaving
from warroom.play.views import Offer
from warroom.text.parsing import plain

LONG_FORM = 3


def undo(session: Session, typed: str) -> None:
    session.battle.undo(Seat.GM)
    say(Text("Undone.", "dim"))
    session.forget_the_screen()


def of_kind(kind: ActKind) -> Callable[[Session, str], None]:
    """A unit's leaving is an edit to the rules, and has a command of its own here."""
    return lambda session, typed: _act(
        session, typed, lambda offer: offer.kind is kind and not is_leaving(offer.form)
    )


def depart(session: Session, typed: str) -> None:
    _act(session, typed, lambda offer: is_leaving(offer.form))


def any_act(session: Session, typed: str) -> None:
    _act(session, typed, lambda offer: True)


def place(session: Session, typed: str) -> None:
    if not typed:
        raise WarroomError("Name a unit and a place.")
    name, rest = _leading_name(session, typed)
    session.counter(name)
    line = f"{typed} ." if rest else typed
    _act(session, line, lambda offer: isinstance(offer.gesture, Placement))


def _act(session: Session, typed: str, wanted: Callable[[Offer], bool]) -> None:
    """A line that starts with a unit is about that unit, if there is such an act for it."""
    unit, offers, (name, rest) = None, [], _leading_name(session, typed)
    with suppress(WarroomError):
        unit = session.counter(name).id if name else None
    if unit and (offers := _offers(session, unit, wanted)):
        typed = rest
    else:
        unit, offers = None, _offers(session, None, wanted)
    per_unit = not unit and any(
        _offers(session, each.id, wanted) for each in _one_of_each_side(session)
    )
    if not offers:
        raise NotOpen("Put a unit's id after the command." if per_unit else "There is none now.")
    if per_unit and not typed:
        say(Text("For one unit, put its id after the command.", "dim"))
    name, equals, _ = typed.partition("=")
    if equals:
        named = {plain(name), plain(name.rpartition(" ")[2])}
        offers = [each for each in offers if named & field_names(each.form).keys()] or offers
    # An act with no form to fill, such as a withdrawal, is never taken without being named.
    titles = [each.title for each in offers]
    index, typed = choose(session, "Which", titles, typed, even_one=not offers[0].form)
    take(session, offers[index], unit, typed)


def _leading_name(session: Session, typed: str) -> tuple[str, str]:
    """The most opening words that are a unit's name, or else the first word; and the rest."""
    words = split(typed)
    names = {plain(each.name) for each in session.view.picture.counters}
    lengths = (n for n in range(len(words), 1, -1) if plain(" ".join(words[:n])) in names)
    length = next(lengths, 1)
    return " ".join(words[:length]).strip('"'), " ".join(words[length:])


def _one_of_each_side(session: Session) -> list[Counter]:
    return [*{each.side: each for each in reversed(session.view.picture.counters)}.values()]


def _offers(session: Session, unit: str | None, wanted: Callable[[Offer], bool]) -> list[Offer]:
    """The orders of the sides that people play come first, and a bot's last."""
    people, bots = session.control.people(session.battle.sides), session.control.bots
    acts = filter(wanted, session.role.acts(session.battle, unit))
    return sorted(acts, key=lambda each: (owner(each) in bots, owner(each) not in people))


def take(
    session: Session, offer: Offer, unit: str | None, typed: str, *beneath: RenderableType
) -> None:
    """Has the act's form filled in. `beneath` is shown under its title."""
    battle, keyboard, role = session.battle, session.keyboard, session.role
    # An exploit is told to all. Only what it is worth could show a side's secret.
    in_the_open = offer.kind is ActKind.EXPLOIT and not battle.rules.keeps_secrets
    hidden = not (in_the_open or offer.seen_by.admits(role.seat))
    if role.needs_peek(offer):
        if not keyboard.agrees("That shows a secret, and goes in the log. Go ahead? [yes]: "):
            return
        battle.remark(f"A player peeked: {offer.title}.")
        role = Role.at_one_screen(session.control, Seat.GM)
    elif hidden and keyboard.has_screen:
        keyboard.read(f"Press Enter when only {session.name(owner(offer))} can see: ")

    def give(values: Values) -> None:
        role.act(battle, offer.key, values, unit)

    shared = session.viewer is Seat.AUDIENCE
    with session.privately(owner(offer)) if hidden and shared else nullcontext():
        filling = Filling(session, offer.form)
        if offer.form and not typed:
            say(Text.assemble((offer.title, "bold"), ("  `cancel` leaves it.", "dim")), *beneath)
            if offer.kind is ActKind.EDIT and len(offer.form) >= LONG_FORM and not filling.blind:
                say(overview(offer.form))
                say(Text("Type NAME=VALUE for those that change, or go through them.", "dim"))
        filling.run(give, typed)
    if offer.kind is not ActKind.ORDER:
        session.drawn = None
    if (following := session.control.after_act(offer)) != session.control:
        session.reseat(following)
        say(Text("Standing orders run by themselves; `auto routine` has them asked again.", "dim"))


def overrule(session: Session, typed: str) -> None:
    """A result may be one side's secret, so its value is shown only to those who see everything."""
    battle = session.battle
    if not (results := battle.results()):
        raise NotOpen("There is no recent result to overrule. `edit` changes any value.")
    open_table = session.view.picture == battle.view(Seat.GM).picture
    titles = [each.label + f": {each.text}" * open_table for each in results]
    index, typed = choose(session, "Which result", titles, typed)
    result = results[index]
    if not (open_table or typed):
        typed = session.read(f"{result.field.label}: ") or "none"
    Filling(session, (result.field,)).run(lambda values: battle.overrule(result.key, values), typed)
    session.forget_the_screen()


def reroll(session: Session, typed: str) -> None:
    if not (rolls := session.battle.rolls()):
        raise NotOpen("There is no recent roll to throw again.")
    titles = [each.prompt for each in rolls]
    index = -1 if typed == "last" else choose(session, "Which roll", titles, typed)[0]
    session.battle.reroll(rolls[index].key)
    session.forget_the_screen()
