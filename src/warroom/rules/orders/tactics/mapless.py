"""The opponent beside real miniatures: which order it gives with each token, and what it learns."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.choices import Choice
from warroom.engine.facts import Told
from warroom.engine.plans.survey import Arm
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body
from warroom.mechanics.mapless.questions import FirstInReach, Reach, Reply, WhichAreNear
from warroom.rules.orders.book import facts, questions
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.decisions import ActAlone, Command, MoveCharacter
from warroom.rules.orders.book.house import movement, shooting
from warroom.rules.orders.book.state import (
    DONE,
    PASS,
    Character,
    Order,
    Reaction,
    State,
    Status,
    Unit,
    Verb,
)
from warroom.rules.orders.tactics.drill import WORTH_A_RALLY
from warroom.rules.orders.tactics.mapless_moves import Marching

T = TypeVar("T")

SURELY, SURELY_NOT = 0.8, 1.25
"""Shares of a character's range. Between them, it asks whether a unit is in command."""
EVADE, SHY = 0.6, 1.3
"""The odds of a charge from which a unit gets away if it can, and backs off beforehand."""
DRIVEN_BACK = 6 * INCH


class OrdersOpponent(Marching):
    moves: Sequence[Instruction] = ()
    """The ways in which the units that it has just ordered may move, if the test is passed."""
    put_off = False
    """There is more to ask with the next token."""

    def choose(self, choice: Choice[T]) -> T:
        answer: object
        match choice:
            case Command():
                answer = self._command(choice)
            case ActAlone():
                answer = self._act_alone(choice)
            case MoveCharacter():
                self.keep_up(choice.waiting())
                answer = DONE
            case questions.React():
                answer = self._react(choice)
            case questions.Possible():
                answer = None
            case _:
                answer = choice.drill(self.rng)
        return cast(T, answer)

    def settled(self, question: Choice[Any]) -> bool:
        """The player has been shown each of its orders, and could have refused it."""
        return isinstance(question, questions.Possible) and question.side == self.side

    def overhear(self, question: Choice[Any], answer: object) -> None:
        if isinstance(question, questions.UnderCover) and isinstance(answer, tuple):
            for unit in question.units:
                self.picture.cover(unit.id, unit.index in answer)
        elif isinstance(question, questions.Possible) and answer is None:
            order, state = question.order, question.state
            if order.verb in (Verb.CHARGE, Verb.SHOOT) and len(order.units) == 1:
                body = self.by_id[state.units[order.units[0]].id]
                reach = body.move if order.verb is Verb.CHARGE else body.range
                self.picture.within(body, self.by_id[state.target(order).id], reach)

    def hear(self, fact: Told) -> None:
        """A move of its own is worded only once its test is passed."""
        if not (isinstance(fact, facts.OrderTested) and fact.passed):
            return
        if self.moves:
            self._move()
        elif fact.order.verb is Verb.MOVE:
            for unit in self.state.these(fact.order.units):
                self.picture.may_have_moved(self.by_id[unit.id], unit.stats.move)

    def _move(self) -> None:
        bodies, given = self.moves[0].bodies, self.order(self.moves)
        for body in bodies if not given or given[1] is Reply.ARRIVED else ():
            self.first_time("halted", body.id)
        if not given:
            self.stands(bodies)
        if not given or len(given[0].bodies) == 1:
            self.leave_brigade(bodies[0].id)

    def end(self, known: State) -> None:
        before = self.state
        self.see(known)
        for old, new in zip(before.units, known.units, strict=False):
            shaken = new.stands != old.stands or new.status is Status.FELL_BACK
            if shaken or new.contacts != old.contacts:
                self.leave_brigade(new.id)
                self._follow_contacts(old, new)

    def _follow_contacts(self, old: Unit, new: Unit) -> None:
        """What the rules have told of a unit: that it has charged, or that a combat has parted."""
        picture, body = self.picture, self.by_id.get(new.id)
        was, now = ({contact.foe for contact in unit.contacts} for unit in (old, new))
        for index in sorted(was ^ now):
            if not (body and (foe := self.by_id.get(self.state.units[index].id))):
                continue
            if index in now and new.status is Status.CHARGED:
                for other in picture.foes(body):
                    gap = picture.gap(body, other)
                    picture.set_gap(body, other, gap.least - body.move, gap.most - body.move / 2)
            picture.measured(body, foe, 0, 0 if index in now else DRIVEN_BACK)

    def _react(self, asked: questions.React) -> Reaction:
        body, charger = self.by_id[asked.unit.id], self.by_id[asked.charger.id]
        far = movement.evasion(asked.unit, self.setting)
        question = FirstInReach(self.voice, body, Reach.ESCAPE, far, [charger])
        fears = self.odds(asked.charger, asked.unit) > EVADE and not self.guards(body)
        if fears and self.ask(question, None):
            return Reaction.FALL_BACK
        if Reaction.SHOOT not in asked.open_to:
            return Reaction.HOLD
        faces = self.ask(FirstInReach(self.voice, body, Reach.FACE, 0, [charger]), charger)
        return Reaction.SHOOT if faces else Reaction.HOLD

    def _maybe_within(self, body: Body, foes: Iterable[Body], length: int) -> list[Body]:
        gaps = ((foe, self.picture.gap(body, foe)) for foe in foes)
        return [foe for foe, gap in gaps if gap.least + gap.doubt // 5 <= length]

    def _target(self, body: Body, reach: Reach, length: int, foes: Iterable[Body]) -> Body | None:
        """It asks again only after an order to the unit or to one that it could charge."""
        near = self._maybe_within(body, foes, length)
        stirred = sum(self.unit(foe).orders for foe in near) * (reach is Reach.CHARGE)
        last_chance = not self.state.bag[1 - self.side]
        moment = body.id, reach.name, self.unit(body).orders, stirred, last_chance
        if not near or self.has(*moment):
            return None
        if self.table and not self.questions_left:
            self.put_off = True
            return None
        self.first_time(*moment)
        return self.first_in_reach(body, reach, length, near)

    def _attack(self, body: Body, by: Character | None) -> Order | None:
        """A charge or a volley that the player has said can be made."""
        ways = [(Verb.CHARGE, Go.CHARGE, Reach.CHARGE, body.move, [*self.worth_charging(body)])]
        if body.range:
            ways.append((Verb.SHOOT, Go.SHOOT, Reach.SHOOT, body.range, self.worth_shooting(body)))
        for verb, go, reach, length, foes in ways[::-1] if body.arm is Arm.SHOOTERS else ways:
            foe = self._target(body, reach, length, foes)
            if foe and self.order([self._given(Instruction(go, (body,), goal=foe), by)]):
                units, target = (self.unit(body).index,), self.unit(foe).index
                return Order(verb, units, by.index if by else None, target)
        return None

    def _given(self, order: Instruction, by: Character | None) -> Instruction:
        if by is None:
            return replace(order, note="They need no order, with an enemy so close.")
        note = f"On the order of {by}, who must be within {self.voice.length(by.range)}."
        return replace(order, by=by.id, note=note + " Move nothing yet." * (order.go is Go.CHARGE))

    def _act_alone(self, asked: ActAlone) -> Order:
        close, picture = self.setting.enemy_close, self.picture
        alert = [self.by_id[unit.id] for unit in asked.alert()]
        maybe = [each for each in alert if self._maybe_within(each, picture.foes(each), close)]
        if maybe and self.first_time("close", self.side):
            sure = (
                b for b in maybe if any(picture.gap(b, f).most <= close for f in picture.foes(b))
            )
            question = WhichAreNear(self.voice, maybe, (*sure,), close)
            near = self.ask(question, question.likely)
            for body in maybe:
                if body in near:
                    self.first_time("alert", body.id)
                else:
                    picture.beyond(body, picture.foes(body), close)
        acts = (self._attack(each, None) for each in alert if self.has("alert", each.id))
        if order := next(filter(None, acts), None):
            return order
        for body in (each for each in alert if self.has("alert", each.id)):
            unit, foe = self.unit(body), picture.nearest(body)
            if foe and self.odds(self.unit(foe), unit) > SHY and not self.guards(body):
                away = Instruction(Go.FALL_BACK, (body,), movement.evasion(unit, self.setting), foe)
                if self.first_time("shy", body.id) and self.order([self._given(away, None)]):
                    return Order(Verb.FALL_BACK, (unit.index,))
        return DONE

    def _commander(self, bodies: Sequence[Body]) -> Character | None:
        """The best who may be in range."""
        for each in orders.commanders(self.state, [*map(self.unit, bodies)], self.setting):
            far = min(self.distance(each, body) for body in bodies)
            if far <= each.range * SURELY_NOT and not self.has("too far", each.id, bodies[0].id):
                return each
        return None

    def _commander_in_range(self, bodies: Sequence[Body]) -> Character | None:
        """It asks only where the picture leaves that in doubt."""
        while by := self._commander(bodies):
            body = min(bodies, key=lambda each: self.distance(by, each))
            far = self.distance(by, body)
            question = FirstInReach(self.voice, self.figure(by), Reach.COMMAND, by.range, [body])
            if far <= by.range * SURELY or self.ask(question, body if far <= by.range else None):
                return by
            self.first_time("too far", by.id, bodies[0].id)
        return None

    def _command(self, asked: Command) -> Order:
        """The first that it can of a charge or a volley, a bolt, a rally or a move, and a ward."""
        picture = self.picture

        def away(body: Body) -> int:
            return min((picture.gap(body, foe).likely for foe in picture.foes(body)), default=0)

        def best_odds(body: Body) -> float:
            odds = self.worth_charging(body)
            return max((odds[foe] for foe in self._maybe_within(body, odds, body.move)), default=0)

        ready = [self.by_id[unit.id] for unit in asked.ready()]
        for body in sorted(ready, key=lambda each: (-best_odds(each), away(each))):
            if (by := self._commander([body])) and (order := self._attack(body, by)):
                return order
        if order := self._bolt():
            return order
        ready.sort(key=lambda body: self.unit(body).orders * body.move + away(body))
        for body in ready:
            if order := self._rally(body, WORTH_A_RALLY) or self._march(body, ready):
                return order
        rallies = (self._rally(body, 1) for body in ready)
        if order := self._ward() or next(filter(None, rallies), None):
            return order
        self.advice = "Nothing seems worth an order just now."
        return PASS if self.put_off or self.state.bag[1 - self.side] else DONE

    def _rally(self, body: Body, least: int) -> Order | None:
        unit = self.unit(body)
        if unit.hits < least or self.has("cannot rally", body.id):
            return None
        by = self._commander_in_range([body])
        if by and self.order([self._given(Instruction(Go.RALLY, (body,)), by)]):
            return Order(Verb.RALLY, (unit.index,), by.index)
        self.first_time("cannot rally", body.id)
        return None

    def _march(self, body: Body, ready: Sequence[Body]) -> Order | None:
        if self.has("halted", body.id) or not body.move or not self._commander([body]):
            return None
        bodies = self.marches_with(body, ready)
        if not ((moves := [*self.ways(bodies)]) and (by := self._commander_in_range(bodies))):
            return None
        self.moves = [self._given(each, by) for each in moves]
        self.advice = self.voice.words(moves[0])
        return Order(Verb.MOVE, tuple(self.unit(each).index for each in bodies), by.index)

    def _wizards(self, spell: Verb) -> list[Character]:
        known = spell in shooting.spells(self.setting)
        return shooting.casters(self.state, self.side, self.setting) if known else []

    def _bolt(self) -> Order | None:
        """Once it has found a target, it keeps to it for the turn.

        Told that there is none, it asks again only when somebody has moved.
        """
        for wizard in self._wizards(Verb.BOLT):
            figure = self.figure(wizard)
            beside = min(self.own(), key=lambda each: self.distance(wizard, each))
            foes = self.worth_shooting(beside)
            mark = next((foe for foe in foes if self.has("bolt", wizard.id, foe.id)), None)
            near = self._maybe_within(beside, foes, wizard.range)
            places = sorted(self.picture.place(each) for each in (beside, *near))
            unasked = not mark and near and self.questions_left
            if unasked and self.first_time("spell", wizard.id, places):
                question = FirstInReach(self.voice, figure, Reach.SEE, wizard.range, near)
                mark = self.ask(question, None if self.table else near[0])
            if not mark or self.has("no bolt", wizard.id):
                continue
            note = f"A bolt, which needs sight within {self.voice.length(wizard.range)}."
            if self.order([Instruction(Go.SHOOT, (figure,), goal=mark, note=note)]):
                self.first_time("bolt", wizard.id, mark.id)
                return Order(Verb.BOLT, (), wizard.index, self.unit(mark).index)
            self.first_time("no bolt", wizard.id)
        return None

    def _ward(self) -> Order | None:
        """For a unit that is about to fight."""
        fighting = [u for u in self.state.army(self.side) if u.contacts and not u.warded]
        for wizard in self._wizards(Verb.WARD):
            marks = [self.by_id[u.id] for u in fighting if not self.has("ward", wizard.id, u.id)]
            question = FirstInReach(
                self.voice, self.figure(wizard), Reach.WARD, wizard.range, marks
            )
            if marks and (found := self.ask(question, None)):
                return Order(Verb.WARD, (), wizard.index, self.unit(found).index)
            for each in marks:
                self.first_time("ward", wizard.id, each.id)
        return None
