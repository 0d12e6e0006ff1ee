"""Putting an open question: dice, a decision, or a decision behind a cover."""

from functools import partial

from rich.text import Text

from warroom.app.advice import facing_in_words
from warroom.bots import opponents
from warroom.cli.draw import gauges
from warroom.cli.play import characters, miniatures, plans
from warroom.cli.play.filling import Filling
from warroom.cli.play.pointing import Pointing
from warroom.cli.play.session import Interrupted, Session
from warroom.cli.terminal import progress, say
from warroom.engine import forms
from warroom.engine.errors import Illegal, NotOpen
from warroom.engine.forms import Pick, Values
from warroom.engine.picture import Pool
from warroom.engine.seats import Seat
from warroom.play.entries import Kind
from warroom.play.planning import Planner
from warroom.play.questions import Question
from warroom.text.parsing import plain

RECALLED = 14
"""The most lines of a seat's own log that head its private screen."""
BENEATH = 8
_COVER = "Press Enter when nobody else can see: "


def ask(session: Session, question: Question) -> None:
    """Returns once it is answered. Raises `Interrupted` if a command changed the battle."""
    view, news, session.question = session.view, session.news(), question
    fresh, session.asked_in = view.clock != session.asked_in, view.clock
    covered = session.viewer is Seat.AUDIENCE and _is_private(session, question)
    mapped = _on_a_field(session) and question.kind is not Kind.DICE and not covered
    work = miniatures.work_to_tell(session, question)

    def bring_up_to_date() -> None:
        session.narrate(news)
        session.head(view.clock)
        if fresh or session.drawn is None or not (covered or question.kind is Kind.DICE):
            session.show_panels(view)
        characters.prompt(session, view)
        if work:
            say(*work)
        miniatures.offer(session, question)

    if mapped:
        # A map fills the screen, so a few lines of news go beneath it, where they can be read.
        pointing = Pointing(session, question)
        if len(news) + len(work) <= BENEATH:
            pointing.show()
            bring_up_to_date()
        else:
            bring_up_to_date()
            pointing.show()
        plans.prompt(session, question.seat)
        return _decide(session, question, pointing)
    bring_up_to_date()
    if question.kind is Kind.DICE:
        return _roll(session, question)
    if covered:
        return _behind_a_cover(session, question)
    return _decide(session, question, Filling(session, question.form))


def _on_a_field(session: Session) -> bool:
    """Whether answers are given by pointing at a battle's map."""
    return bool(session.battle.board) and not session.battle.is_war


def _is_private(session: Session, question: Question) -> bool:
    """An open answer is private too if its side has secret pools, which the form would betray."""
    if question.kind is Kind.DICE:
        return False
    if question.kind is Kind.SEALED or question.secret:
        return True
    own = (
        session.battle.view(question.seat).picture.panels if question.seat.side is not None else ()
    )
    pools = (gauge for panel in own for gauge in panel.gauges if isinstance(gauge, Pool))
    return any(not pool.seen_by.admits(Seat.AUDIENCE) for pool in pools)


def _roll(session: Session, question: Question) -> None:
    field = question.form[0]
    session.hint("Enter rolls; or type what your own dice show. `help` lists what else you can do.")
    if isinstance(field, Pick):
        say(Text(", ".join(f"{each.label} ({each.help})" for each in field.options), "dim"))
    elif field.help:
        session.hint(f"{question.dice}: {field.help}")
    dice = f" ({question.dice})" if question.dice and question.dice not in question.prompt else ""
    while True:
        typed = session.read(f"{question.prompt}{dice} [roll]: ")
        with session.forgiving():
            return session.battle.answer(question.seat, question.id, typed)


def _decide(session: Session, question: Question, filling: Filling) -> None:
    if session.battle.is_war:
        from warroom.cli.play import wars

        if question.key.endswith(wars.ORDERS):
            wars.give_orders(session, question, blind=filling.blind)
            return
    if not filling.blind:
        say(session.labelled(question.prompt, question.seat))
    if len(question.form) > 1 and not session.battle.board and not filling.blind:
        names = ", ".join(dict.fromkeys(each.name for each in question.form))
        say(Text(f"One at a time, or on one line: {names}. A `.` keeps the rest.", "dim"))
    if question.routine:
        session.hint("This is routine: `run` goes on to the next real decision.")
    filling.run(partial(_commit, session, question, filling))


def _commit(session: Session, question: Question, filling: Filling, values: Values) -> None:
    """Shows what the answer is likely to bring, and gives it unless the player thinks again."""
    battle, weighed = session.battle, isinstance(filling, Pointing) and filling.weighed
    facts = [] if weighed or filling.blind else battle.outlook(question.seat, question.id, values)
    if facts := [each for each in facts if each.seen_by.admits(session.viewer)]:
        say(gauges.gauges(facts, working=True))
        if not session.keyboard.takes("Go ahead? [yes]: "):
            raise Illegal("That order is dropped.")
    battle.answer(question.seat, question.id, values)


def _behind_a_cover(session: Session, question: Question) -> None:
    seat, name = question.seat, session.name(question.seat)
    if session.keyboard.has_screen:
        passed = f"{name} again" if seat is session.holder else f"Pass the terminal to {name}"
        say(session.labelled(f"{passed}, for a secret answer.", seat))
        while typed := session.read(_COVER):
            session.keyboard.retract(_COVER, typed)
            say(Text("Not yet: what is typed here can be seen.", "red"))
    else:
        say(session.labelled(f"A secret answer from {name}.", seat))
    with session.privately(seat):
        filling = Filling(session, question.form)
        if session.keyboard.has_screen:
            own_screen(session)
            if _on_a_field(session):
                filling = Pointing(session, question)
                filling.show()
            say(Text("What you type is not shown.", "dim"))
        _decide(session, question, filling)


def hint(session: Session, typed: str) -> None:
    """What a bot would answer, on what this seat knows."""
    battle, question = session.battle, session.question
    if battle.outcome or not question or question.kind not in (Kind.CHOICE, Kind.SEALED):
        raise NotOpen("There is no decision to advise on.")
    if session.viewer is Seat.AUDIENCE and _is_private(session, question):
        raise NotOpen("A hint would give your answer away. Ask for it behind the cover.")
    take = plain(typed) == "take"
    usual = opponents.DRILL if battle.is_war else opponents.GENERAL
    bot = usual if take or not typed else opponents.bot(typed)
    if battle.is_war and isinstance(bot, Planner):
        raise NotOpen(f"The {bot.name} plays only battles. Say `hint` alone.")
    with progress(f"The {bot.name} is thinking"):
        advice = battle.ponder(question.id, bot)()
    assert isinstance(advice.value, dict)
    given = {each.name: each for each in question.form if forms.applies(each, advice.value)}
    said = facing_in_words(question.form, advice.value, session.view.picture, battle.board)
    values = (
        f"{field.label}: {forms.shown(field, said[name])}"
        for name, field in given.items()
        if advice.value.get(name) not in (None, "", ())
    )
    say(Text.assemble(("; ".join(values), "bold"), f"\n{advice.reason}" if advice.reason else ""))
    if take or (session.keyboard.live and session.keyboard.takes("Take it? [yes]: ")):
        battle.answer(question.seat, question.id, advice.value)
        raise Interrupted


def own_screen(session: Session) -> None:
    """The battle as the seat at the screen knows it, with what is new since it last looked."""
    lines = session.battle.log(session.viewer)
    unread = len(lines) - session.read_up_to.get(session.viewer, 0)
    session.read_up_to[session.viewer] = len(lines)
    session.tell(lines[-max(3, min(unread, RECALLED)) :])
    session.show_panels(session.view, again=True)
