"""Beside real figures: a whole attack at once, what to do on the table, and the set-up sheet."""

from dataclasses import replace

import msgspec
from rich.text import Text

from warroom.app.miniatures.attacks import Attack, screen_for
from warroom.app.miniatures.table_work import last_step, table_work
from warroom.cli.draw import gauges
from warroom.cli.draw.set_up import sheet
from warroom.cli.play.filling import Filling
from warroom.cli.play.session import Session
from warroom.cli.terminal import say
from warroom.engine.errors import Malformed, NotOpen
from warroom.engine.forms import Values
from warroom.engine.miniatures import BUTTON, Screen
from warroom.files.set_up import set_up
from warroom.play.entries import Kind
from warroom.play.questions import Question
from warroom.text.parsing import plain, yes_or_no


def work_to_tell(session: Session, question: Question) -> list[Text]:
    """What has not been told yet. It waits for an attack's last dice, and on a map for a bot."""
    battle = session.battle
    wanted = session.tape if session.tape is not None else not battle.board or session.control.bots
    if question.dice or not wanted:
        return []
    since = last_step(battle)
    work = table_work(battle, session.usual_viewer, since)
    before, session.work_told = session.work_told, {(since, each) for each in work}
    new = (each for each in work if (since, each) not in before)
    return [Text.assemble(("On the table: ", "dim"), (each, "bold")) for each in new]


def offer(session: Session, question: Question) -> None:
    if question.kind is Kind.DICE or not screen_for(session.battle, question):
        return
    if not question.secret:
        session.hint("`quick` takes a whole attack at once, and rolls all of its dice.")
    elif session.role.is_common and session.keyboard.has_screen:
        session.hint("With nothing to hide, `quick .` ends the move without passing the terminal.")


def quick(session: Session, typed: str) -> None:
    question = None if session.battle.outcome else session.question
    if not (question and (screen := screen_for(session.battle, question))):
        raise NotOpen("There is no attack to make here. It is for play without a map.")
    attack = Attack(session.role, session.control, question.id)
    if question.kind is Kind.DICE:
        _with_dice(session, attack, typed or "roll")
        return
    asked = screen if "=" in typed else msgspec.structs.replace(screen, rare=())

    def give(values: Values) -> None:
        whole = replace(attack, value=values)
        if facts := whole.outlook(session.battle):
            say(gauges.gauges(facts))
        rolled = question.seat in session.control.rolled or not _is_usual(screen, values)
        _with_dice(session, whole, "roll" if rolled else "")

    Filling(session, asked.form).run(give, typed)


def _is_usual(screen: Screen, values: Values) -> bool:
    return values[BUTTON] == screen.buttons[0].value


def _with_dice(session: Session, attack: Attack, typed: str) -> None:
    """Real dice are gathered first, and nothing is played until the last is in."""
    while plain(typed) != "roll":
        given = tuple(each.strip() for each in typed.split(",") if each.strip())
        try:
            wanted = (longer := replace(attack, throws=(*attack.throws, *given))).next_throw(
                session.battle
            )
        except Malformed as error:
            if not given:
                raise
            say(Text(str(error), "red"))
            typed = ""
            continue
        attack = longer
        if wanted is None:
            attack.carry_out(session.battle, roll=False)
            return
        session.hint("Enter rolls all the rest; or type your own throws, with commas between.")
        typed = session.read(f"{wanted.prompt} ({wanted.dice}) [roll all]: ") or "roll"
    attack.carry_out(session.battle, roll=True)


def tape(session: Session, typed: str) -> None:
    try:
        session.tape = yes_or_no(typed or "yes")
    except ValueError as error:
        raise Malformed(str(error)) from None
    say(f"What to do on a real table is {'now' if session.tape else 'no longer'} told.")


def show_set_up(session: Session, typed: str) -> None:
    shown = set_up(session.battle, session.viewer)
    if session.battle.board:
        session.show_map(session.stage())
    say(*sheet(shown))
