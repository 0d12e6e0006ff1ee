"""Every command that is at hand during play, and those that say who plays."""

from dataclasses import replace

from rich.text import Text

from warroom.app.seating import FINISHING, playing
from warroom.cli.draw import gauges
from warroom.cli.play import asking, characters, looking, miniatures, plans, powers, seating
from warroom.cli.play.keyboard import Leave
from warroom.cli.play.session import Session, Verb
from warroom.cli.terminal import say
from warroom.engine.acts import ActKind
from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.files.set_up import has_sheet
from warroom.text.parsing import plain, yes_or_no
from warroom.text.wording import listed


def _run(session: Session, typed: str) -> None:
    if not any(each.routine for each in session.battle.questions()):
        raise NotOpen("This is a real decision. `finish` leaves them all to a bot.")
    session.play_on(session.control.running_on(session.role.runs_on(session.battle)))


def _finish(session: Session, typed: str) -> None:
    session.play_on(replace(FINISHING, bots=FINISHING.bots | session.control.bots))


def _auto(session: Session, typed: str) -> None:
    if plain(typed) == "routine":
        routine = () if session.control.routine else playing(session.battle)
        session.reseat(replace(session.control, routine=routine))
        say(f"Routine questions are {'answered for you' if routine else 'asked'}.")
        return
    rolled = _rolled(session, typed)
    dice = tuple(seat for seat in playing(session.battle) if seat in rolled)
    session.reseat(replace(session.control, dice=dice))
    whose = "everyone" if dice == playing(session.battle) else listed(map(session.name, dice))
    say(f"Dice are rolled for {whose}." if dice else "You are asked for every roll.")


def _rolled(session: Session, typed: str) -> set[Seat]:
    """Yes or no is for everyone. A side's name switches its dice, and nothing switches all."""
    now = set(session.control.dice)
    try:
        everyone = yes_or_no(typed) if typed else not now
    except ValueError:
        return now ^ {session.battle.seat(typed)}
    return set(playing(session.battle)) if everyone else set()


def _bots(session: Session, typed: str) -> None:
    if typed:
        control = seating.with_players(session.control, typed, session.battle.sides)
        session.reseat(
            seating.with_sight(
                control, session.battle.sides, referee=session.usual_viewer is Seat.GM
            )
        )
    bots = session.control.bots
    players = (
        f"{session.name(seat)}: {bots.get(seat, seating.PERSON)}" for seat in session.battle.sides
    )
    say("; ".join(players) + ".")


def _cancel(session: Session, typed: str) -> None:
    """As a command that changes things, it has the question put afresh; it need do no more."""


def _quit(session: Session, typed: str) -> None:
    raise Leave


def _help(session: Session, typed: str) -> None:
    shown = [each for each in VERBS if session.battle.board or each not in _ON_A_MAP]
    shown = [each for each in shown if has_sheet(session.battle) or each not in _WITH_MINIATURES]
    rows = (
        (Text.assemble((f"  {each.name}", "bold cyan"), (f" {each.usage}", "cyan")), each.help)
        for each in shown
    )
    say(gauges.labelled(rows), Text(_ANSWERING, "dim"))
    if session.battle.board:
        say(Text(_POINTING, "dim"))


_ANSWERING = (
    "Dice: Enter rolls; or type the faces (3 5, or ++0-) or their total. Forms: Enter takes the "
    "value in brackets; several values on a line go in order, NAME=VALUE sets one, - skips one "
    "and . keeps the rest. Start a command with / where it could be taken for an answer."
)
_POINTING = (
    "Map: type [UNIT] PLACE-OR-TARGET [n, ne, e...] to list what can be done there, then pick "
    "from the list. Write @F7 for a cell that has the name of a unit."
)

_ON_A_MAP = (
    Verb(
        "map", "[UNIT|PLACE|all]", "Draw the map and its key.", looking.show_map, aliases=("key",)
    ),
    Verb("zoom", "[in|out]", "Draw it closer, or further off.", looking.zoom),
    Verb("look", "[UNIT]", "A unit's figures, reach and targets.", looking.look),
    Verb("units", "", "List every unit.", looking.units),
    Verb("place", "UNIT PLACE", "As GM, put a unit elsewhere.", powers.place, True),
    Verb("groups", "[SIDE]", "Your groups, their units and their postures.", plans.groups),
    Verb(
        "posture",
        "[GROUP POSTURE [PLACE]]",
        "Have a group played for you. Alone, it explains.",
        plans.posture,
        True,
        ("postures",),
    ),
    Verb("go", "", "Let your groups carry on for this turn.", plans.carry_on, True),
    Verb("plan", "[SIDE PLAN TEMPER]", "As GM, tell a bot how to fight.", plans.plan, True),
)
_WITH_MINIATURES = (
    Verb("quick", "[ANSWERS]", "With no map: a whole attack at once.", miniatures.quick, True),
    Verb("tape", "[on|off]", "Say what to do on a real table.", miniatures.tape),
    Verb("setup", "", "Where everything stands, to set up again.", miniatures.show_set_up),
)
VERBS = (
    Verb("undo", "", "Take back the last step.", powers.undo, True),
    Verb("run", "", "Roll on to the next real decision.", _run, True),
    Verb("auto", "[on|off|SIDE|routine]", "Have dice, or routine questions, seen to.", _auto, True),
    Verb("finish", "", "Let bots fight it out.", _finish, True),
    Verb("hint", "[BOT|take]", "What a bot would do here, and why.", asking.hint),
    Verb("odds", "[what-if|N]", "The chances from here.", looking.odds),
    Verb("why", "[N|armies]", "The dice and arithmetic of what just happened.", looking.why),
    Verb("log", "[N|all]", "The story so far.", looking.log),
    Verb("armies", "", "Both sides at a glance.", looking.armies, aliases=("status",)),
    Verb("rules", "", "The order of play, and the tables.", looking.aid),
    *_ON_A_MAP,
    *_WITH_MINIATURES,
    Verb(
        "order",
        "[UNIT]",
        "A side's own orders, standing orders too.",
        powers.of_kind(ActKind.ORDER),
        True,
        ("orders",),
    ),
    Verb("party", "", "The player characters, and how they stand.", characters.party),
    Verb("exploit", "[NAME]", "See a character's chances, and try.", characters.exploit, True),
    Verb("worth", "[NAME]", "What an exploit would do to the odds.", characters.worth),
    Verb("fate", "[NAME]", "As GM, have the last word on a character.", characters.fate, True),
    Verb("deed", "", "Credit a character with a deed.", powers.of_kind(ActKind.DEED), True),
    Verb("modifier", "", "Add a named modifier.", powers.of_kind(ActKind.MODIFIER), True),
    Verb("edit", "[UNIT]", "Change any value.", powers.of_kind(ActKind.EDIT), True),
    Verb("reinforce", "", "Bring reinforcements.", powers.of_kind(ActKind.REINFORCE), True),
    Verb("depart", "[UNIT]", "Have a unit march off, or change sides.", powers.depart, True),
    Verb("overrule", "", "Change a result, such as casualties.", powers.overrule, True),
    Verb("reroll", "[last]", "Throw recent dice again.", powers.reroll, True),
    Verb("call", "", "End the battle, with a winner or none.", powers.of_kind(ActKind.END), True),
    Verb("act", "[UNIT]", "List all of the orders and powers above.", powers.any_act, True),
    Verb("mine", "[SIDE]", "Look at a side's own secrets, unseen.", looking.mine),
    Verb("peek", "", "See everything. This is logged.", looking.peek),
    Verb("bots", "[A,B]", "Change who plays each side: you,drill.", _bots, True),
    Verb("cancel", "", "Drop what you were typing.", _cancel, True, ("back",)),
    Verb("help", "", "This list.", _help, aliases=("?",)),
    Verb("quit", "", "Leave. Every step is already saved.", _quit, aliases=("q", "exit")),
)
