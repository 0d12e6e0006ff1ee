"""The opponent beside real miniatures: which order it gives with each token, and what it asks."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import dist, sqrt
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.choices import Choice
from warroom.engine.facts import Told
from warroom.engine.mapless import BeatContext, Feature
from warroom.engine.plans.model import Posture
from warroom.engine.plans.survey import Arm
from warroom.ground.measured.blocks import Block
from warroom.mechanics.mapless.commander import Commander
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body
from warroom.mechanics.mapless.questions import FirstInReach, Reach, Reply, WhichAreNear
from warroom.mechanics.mapless.setup import INTERVAL, Field
from warroom.rules.orders.book import facts, questions
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.decisions import ActAlone, Command, MoveCharacter
from warroom.rules.orders.book.house import casualties, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import DONE, PASS, Character, Order, State, Status, Unit, Verb
from warroom.rules.orders.tactics import attacks
from warroom.rules.orders.tactics.situation import is_shooter
from warroom.rules.orders.tactics.survey import HORSE_MOVE

T = TypeVar("T")

WIDTH, ZONE = 72 * INCH, 9 * INCH
FAIR, TEMPTING = 0.8, 1.8
"""The odds at which it charges: with most units, and with shooters or the general's."""
SURELY_IN_COMMAND = 0.8
"""The share of a character's range within which the picture is trusted."""
BEHIND = 3 * INCH
_FACE_TO_FACE = Block(0, 0, 0, INCH, INCH), Block(0, -2 * INCH, 180, INCH, INCH)


def _field(setting: Setting) -> Field:
    widest = max(len(army.units) for army in setting.armies) * 5 * INCH
    return Field(
        setting.measure.layout,
        (max(WIDTH, widest), setting.armies_apart + 2 * ZONE),
        setting.armies_apart,
        frontage=5 * INCH + INTERVAL,
        where=f"{setting.told(setting.armies_apart)} from your line",
        turns=setting.options.turns,
        objectives=tuple(each.name for each in setting.objectives),
        brigades=True,
    )


class OrdersOpponent(Commander[State]):
    def __init__(self, context: BeatContext, setting: Setting) -> None:
        super().__init__(context, _field(setting), setting.armies[context.side])
        self.setting = setting
        self.moves: Sequence[Instruction] = ()
        """The ways in which the units that it has just ordered may move, if the test is passed."""
        self.put_off = False
        """There is more to ask with the next token."""

    def bodies(self, known: State) -> Sequence[Body]:
        return [self._body(known, unit) for unit in known.units if unit.stands]

    def _body(self, known: State, unit: Unit) -> Body:
        stats = unit.stats
        arm = Arm.HORSE if stats.move >= HORSE_MOVE else Arm.FOOT
        return Body(
            unit.id,
            unit.name,
            unit.side,
            Arm.SHOOTERS if is_shooter(unit) else arm,
            unit.worth,
            stats.move,
            stats.range,
            general=any(each.general for each in known.escort(unit)),
        )

    def _figure(self, character: Character) -> Body:
        move = self.setting.character_move
        return Body(
            character.id, character.name, character.side, move=move, plural=False, proper=True
        )

    def _stands_with(self, character: Character) -> Body:
        """Where it is in the picture: with its unit, or by itself."""
        if character.joined is None:
            return self._figure(character)
        return self.by_id.get(self.state.units[character.joined].id) or self._figure(character)

    def followers(self) -> Sequence[Body]:
        return [self._figure(c) for c in self.state.leaders(self.side) if c.joined is None]

    def time(self, known: State) -> tuple[int, bool]:
        return known.turn, not known.beats

    def cues(self) -> tuple[bool, bool]:
        own = [unit for unit in self.state.units if unit.side == self.side]
        fighting = any(unit.contacts or unit.status is Status.CHARGED for unit in own)
        return fighting, any(unit.stands < unit.full for unit in own)

    @cached_property
    def _index(self) -> dict[str, int]:
        return {unit.id: unit.index for unit in self.state.units}

    def _unit(self, body: Body) -> Unit:
        return self.state.units[self._index[body.id]]

    def choose(self, choice: Choice[T]) -> T:
        answer: object
        match choice:
            case Command():
                answer = self._command(choice)
            case ActAlone():
                answer = self._act_alone(choice)
            case MoveCharacter():
                answer = self._move_characters(choice)
            case questions.Possible():
                answer = None
            case _:
                answer = choice.drill(self.rng)
        return cast(T, answer)

    def settled(self, question: Choice[Any]) -> bool:
        return isinstance(question, questions.Possible) and question.side == self.side

    def overhear(self, question: Choice[Any], answer: object) -> None:
        if isinstance(question, questions.UnderCover) and isinstance(answer, tuple):
            for unit in question.units:
                self.picture.cover(unit.id, unit.index in answer)
        elif isinstance(question, questions.Possible) and answer is None:
            order = question.order
            if order.verb in (Verb.CHARGE, Verb.SHOOT) and len(order.units) == 1:
                body, foe = (
                    self.by_id[self.state.units[i].id] for i in (*order.units, order.target or 0)
                )
                self.picture.within(
                    body, foe, body.move if order.verb is Verb.CHARGE else body.range
                )

    def hear(self, fact: Told) -> None:
        """A move of its own is worded only once its test is passed, and before anything else."""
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
            self._leave_brigade(bodies[0].id)

    def end(self, known: State) -> None:
        before = self.state
        self.see(known)
        for old, new in zip(before.units, known.units, strict=False):
            if old is not new:
                self._follow_unit(old, new)

    def _follow_unit(self, old: Unit, new: Unit) -> None:
        """What the rules have told of a unit: that it has charged, or was driven back."""
        picture = self.picture
        if not (body := self.by_id.get(new.id)):
            self._leave_brigade(new.id)
            return
        if (
            new.contacts != old.contacts
            or new.stands != old.stands
            or new.status is Status.FELL_BACK
        ):
            self._leave_brigade(body.id)
        was, now = ({contact.foe for contact in unit.contacts} for unit in (old, new))
        for index in sorted(was ^ now):
            if not (foe := self.by_id.get(self.state.units[index].id)):
                continue
            if index in now and new.status is Status.CHARGED:
                for other in picture.foes(body):
                    gap = picture.gap(body, other)
                    picture.set_gap(body, other, gap.least - body.move, gap.most - body.move / 2)
            picture.measured(body, foe, 0, 0 if index in now else 6 * INCH)

    def _leave_brigade(self, unit: str) -> None:
        self.kept.brigades = [each for each in self.kept.brigades if unit not in each]

    def _odds(self, unit: Unit, foe: Unit) -> float:
        """Front to front, since it does not know how they stand."""
        ours, theirs = (
            replace(u, block=at) for u, at in zip((unit, foe), _FACE_TO_FACE, strict=True)
        )
        odds = attacks.odds(self.state, ours, theirs, self.setting)
        return odds * (0.7 if foe.id in self.kept.in_cover else 1)

    def _worth_charging(self, body: Body) -> list[Body]:
        """Best first."""
        unit, posture = self._unit(body), self.posture(body)
        if posture is Posture.WITHDRAW:
            return []
        least = TEMPTING if body.arm is Arm.SHOOTERS else 1.3 * FAIR if body.general else FAIR
        least *= attacks.BY_TEMPER.get(self.plan.temper, 1)
        odds = {foe: self._odds(unit, self._unit(foe)) for foe in self.picture.foes(body)}
        return sorted((foe for foe in odds if odds[foe] > least), key=lambda foe: -odds[foe])

    def _worth_shooting(self, body: Body) -> list[Body]:
        def harm(foe: Body) -> float:
            unit = self._unit(foe)
            hit = casualties.against(unit, 1, foe.id in self.kept.in_cover, self.setting).expected
            return hit * sqrt(unit.cost) / unit.hits_left

        free = (foe for foe in self.picture.foes(body) if self._unit(foe).free)
        return sorted(free, key=harm, reverse=True)

    def _target(self, body: Body, reach: Reach, length: int, foes: Sequence[Body]) -> Body | None:
        """It asks again only when the unit has had another order, or the enemy has finished."""
        near = [foe for foe in foes if self._may_be_within(body, foe, length)]
        moment = body.id, reach.name, self._unit(body).orders, not self.state.bag[1 - self.side]
        if not near or self.has(*moment):
            return None
        if self.table and not self.questions_left:
            self.put_off = True
            return None
        self.first_time(*moment)
        return self.first_in_reach(body, reach, length, near)

    def _may_be_within(self, body: Body, foe: Body, length: int) -> bool:
        gap = self.picture.gap(body, foe)
        return gap.least + gap.doubt // 6 <= length

    def _attack(self, body: Body, by: Character | None) -> Order | None:
        """A charge or a volley that the player has said can be made."""
        unit = self._unit(body)
        ways = [(Verb.CHARGE, Go.CHARGE, Reach.CHARGE, body.move, self._worth_charging(body))]
        if body.range:
            ways.append((Verb.SHOOT, Go.SHOOT, Reach.SHOOT, body.range, self._worth_shooting(body)))
        for verb, go, reach, length, foes in ways[::-1] if body.arm is Arm.SHOOTERS else ways:
            foe = self._target(body, reach, length, foes)
            if foe and self.order([self._given(Instruction(go, (body,), goal=foe), by)]):
                return Order(verb, (unit.index,), by.index if by else None, self._unit(foe).index)
        return None

    def _given(self, order: Instruction, by: Character | None) -> Instruction:
        if by is None:
            return replace(order, note="They need no order, with an enemy so close.")
        note = f"On the order of {by}, who must be within {self.voice.length(by.range)}."
        return replace(order, by=by.id, note=note)

    def _act_alone(self, asked: ActAlone) -> Order:
        close, picture = self.setting.enemy_close, self.picture
        alert = [self.by_id[unit.id] for unit in asked.alert()]
        if self.first_time("close", self.side):
            maybe = [
                b for b in alert if any(self._may_be_within(b, f, close) for f in picture.foes(b))
            ]
            likely = tuple(
                b for b in maybe if any(picture.gap(b, f).most <= close for f in picture.foes(b))
            )
            near = self.ask(WhichAreNear(self.voice, maybe, likely, close), likely) if maybe else ()
            for body in maybe:
                if body in near:
                    self.first_time("alert", body.id)
                else:
                    picture.beyond(body, picture.foes(body), close)
        for body in (each for each in alert if self.has("alert", each.id)):
            if order := self._attack(body, None):
                return order
        return DONE

    def _commander(self, bodies: Sequence[Body]) -> Character | None:
        """The best who is in range. It asks only if the picture leaves that in doubt."""
        units, picture = [self._unit(each) for each in bodies], self.picture
        for each in orders.commanders(self.state, units, self.setting):
            if self.has("too far", each.id, bodies[0].id):
                continue
            at = picture.place(self._stands_with(each))
            far = min(dist(at, picture.place(body)) for body in bodies)
            if far <= each.range * 1.25:
                return each
        return None

    def _in_command(self, by: Character, bodies: Sequence[Body]) -> bool:
        picture, body = self.picture, bodies[0]
        far = min(dist(picture.place(self._stands_with(by)), picture.place(b)) for b in bodies)
        if far <= by.range * SURELY_IN_COMMAND:
            return True
        question = FirstInReach(self.voice, self._figure(by), Reach.COMMAND, by.range, bodies[:1])
        if self.ask(question, body if far <= by.range else None):
            return True
        self.first_time("too far", by.id, body.id)
        return False

    def _command(self, asked: Command) -> Order:
        """The first that it can of a charge or a volley, a bolt, a rally, a move and a ward."""
        picture = self.picture

        def from_the_enemy(body: Body) -> int:
            return min((picture.gap(body, foe).likely for foe in picture.foes(body)), default=0)

        ready = sorted((self.by_id[unit.id] for unit in asked.ready()), key=from_the_enemy)
        for body in ready:
            if (by := self._commander([body])) and (order := self._attack(body, by)):
                return order
        if order := self._bolt():
            return order
        ready.sort(key=lambda body: self._unit(body).orders * 4 * INCH + from_the_enemy(body) // 2)
        for body in ready:
            unit = self._unit(body)
            by = self._commander([body]) if unit.hits > 1 else None
            rally = Instruction(Go.RALLY, (body,))
            if by and self._in_command(by, [body]) and self.order([self._given(rally, by)]):
                return Order(Verb.RALLY, (unit.index,), by.index)
            if order := self._march(body, ready):
                return order
        waits = self.put_off or (self.state.bag[1 - self.side] and self.state.turn > 1)
        return self._ward() or (PASS if waits else DONE)

    def _march(self, body: Body, ready: Sequence[Body]) -> Order | None:
        if self.has("halted", body.id) or not body.move or not self._commander([body]):
            return None
        mates = next((each for each in self.kept.brigades if body.id in each), [])
        together = [each for each in ready if each.id in mates]
        far_off = all(
            self.picture.gap(each, foe).least > each.move
            for each in together
            for foe in self.picture.foes(each)
        )
        bodies = together if mates and len(together) == len(mates) and far_off else [body]
        if not (moves := [*self._moves(bodies)]):
            return None
        while (by := self._commander(bodies)) and not self._in_command(by, bodies):
            pass
        if by is None:
            return None
        self.moves = [self._given(each, by) for each in moves]
        self.advice = self.voice.words(moves[0])
        return Order(Verb.MOVE, tuple(self._unit(each).index for each in bodies), by.index)

    def _moves(self, bodies: Sequence[Body]) -> Iterator[Instruction]:
        """As its posture says, best first; none if it does better to stay."""
        body, picture = bodies[0], self.picture
        posture, unit = self.posture(body), self._unit(body)
        if not (foe := picture.nearest(body)):
            return
        if goal := self._objective(body) or self.ground(body):
            if not self.is_at(body, goal):
                yield self.advance(bodies, goal)
                yield replace(self.advance(bodies[:1], foe, body.move // 2), passing=None)
            return
        if posture is Posture.WITHDRAW and not unit.orders:
            yield Instruction(Go.FALL_BACK, (body,), body.move, foe)
        if posture in (Posture.HOLD, Posture.RESERVE, Posture.WITHDRAW):
            return
        if posture is Posture.FLANK and self.state.turn == 1 and not unit.orders:
            yield replace(self.swing(body), bodies=(*bodies,))
            yield self.advance(bodies, None)
            return
        shoots = body.arm is Arm.SHOOTERS
        least = min(picture.gap(body, each).least for each in picture.foes(body))
        if least < max(2 * body.move, body.range) and self.first_time("looked", body.id):
            limits = body.move // 2, body.move, body.move * 3 // 2, 2 * body.move, 3 * body.move
            foe = self.look(body, limits, 2 * body.move) or foe
        prey = self._worth_shooting(body) if shoots else self._worth_charging(body)
        if not prey:
            if picture.gap(body, foe).likely > 3 * body.move:
                yield self.advance(bodies, foe, 2 * body.move)
            return
        target = min(prey, key=lambda f: picture.gap(body, f).likely + prey.index(f) * INCH)
        short = (body.range * 3 // 4 if shoots else body.move // 2) // self.voice.unit
        short *= self.voice.unit
        if not shoots and unit.orders + 1 >= self.setting.options.orders_per_unit:
            short = (target.move // self.voice.unit + 2) * self.voice.unit
        if picture.gap(body, target).most <= short:
            return
        yield self.advance(bodies, target, short)
        yield replace(self.advance(bodies[:1], foe, short), passing=None, length=body.move // 2)

    def _objective(self, body: Body) -> Feature | None:
        """In the last two turns, each objective draws the two free units that are nearest to it."""
        if self.state.turn + 2 <= self.field.turns:
            return None
        free = [b for b in self.picture.bodies if b.side == self.side and self._unit(b).free]
        for each in (feature for feature in self.kept.features if feature.objective):
            free.sort(key=lambda b, to=each: self.picture.gap(b, to).likely)  # type: ignore[misc]
            if body in free[:2]:
                return each
            del free[:2]
        return None

    def _bolt(self) -> Order | None:
        if Verb.BOLT not in shooting.spells(self.setting):
            return None
        for wizard in shooting.casters(self.state, self.side, self.setting):
            own = (each for each in self.picture.bodies if each.side == self.side)
            at = self.picture.place(self._stands_with(wizard))
            beside = min(own, key=lambda each: dist(self.picture.place(each), at))
            foes = self._worth_shooting(beside)
            marked = [foe for foe in foes if self.has("bolt", wizard.id, foe.id)]
            near = [f for f in foes if self.picture.gap(beside, f).likely <= wizard.range]
            if not marked and near and self.first_time("spell", wizard.id):
                question = FirstInReach(
                    self.voice, self._figure(wizard), Reach.SEE, wizard.range, near
                )
                marked = [*filter(None, [self.ask(question, None if self.table else near[0])])]
            for foe in marked[:1]:
                self.first_time("bolt", wizard.id, foe.id)
                note = f"A bolt, which needs sight within {self.voice.length(wizard.range)}."
                if self.order(
                    [Instruction(Go.SHOOT, (self._figure(wizard),), goal=foe, note=note)]
                ):
                    return Order(Verb.BOLT, (), wizard.index, self._unit(foe).index)
                self.kept.noted.remove(f"bolt/{wizard.id}/{foe.id}")
        return None

    def _ward(self) -> Order | None:
        if Verb.WARD not in shooting.spells(self.setting):
            return None
        fighting = [u for u in self.state.army(self.side) if u.contacts and not u.warded]
        for wizard in shooting.casters(self.state, self.side, self.setting):
            marks = [self.by_id[u.id] for u in fighting if not self.has("ward", wizard.id, u.id)]
            question = FirstInReach(
                self.voice, self._figure(wizard), Reach.WARD, wizard.range, marks
            )
            if marks and (found := self.ask(question, None)):
                return Order(Verb.WARD, (), wizard.index, self._unit(found).index)
            for each in marks:
                self.first_time("ward", wizard.id, each.id)
        return None

    def _move_characters(self, asked: MoveCharacter) -> Order:
        """Those who stand alone keep up behind the line, each with their own part of it."""
        picture = self.picture
        line = [each for each in picture.bodies if each.side == self.side]
        for character in asked.waiting():
            if character.joined is not None or not line:
                continue
            figure = self._figure(character)
            central = min(
                line, key=lambda b: sum(dist(picture.place(b), picture.place(o)) for o in line)
            )
            if dist(picture.place(figure), picture.place(central)) > BEHIND:
                order = Instruction(Go.FOLLOW, (figure,), figure.move, central, BEHIND)
                self.order([order])
            line = [each for each in line if each != central] or line
        return DONE
