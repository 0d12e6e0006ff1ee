"""The hidden map of `orders`."""

from collections.abc import Sequence
from math import dist
from typing import Any

from msgspec.structs import force_setattr, replace

from benchmarks.mapless.hidden import HiddenMap
from warroom.engine.board import INCH, Point
from warroom.engine.choices import Choice
from warroom.engine.mapless import Feature
from warroom.ground.measured.blocks import HAIR, Block, gap
from warroom.ground.measured.geometry import ahead, bearing, centre, toward
from warroom.mechanics.mapless import questions
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body, Mark
from warroom.mechanics.mapless.questions import Reach, Reply
from warroom.rules.orders.book import facts
from warroom.rules.orders.book import questions as book
from warroom.rules.orders.book.command import brigades, enemy_close, orders
from warroom.rules.orders.book.decisions import ActAlone, Command, Deploy, MoveCharacter
from warroom.rules.orders.book.house import (
    characters,
    charges,
    deployment,
    manoeuvres,
    movement,
    placing,
    shooting,
)
from warroom.rules.orders.book.state import DONE, Order, Phase, State, Status, Verb


class HiddenOrders(HiddenMap):
    side_at_the_top = 1
    moving: Order | None = None
    looked_in = 1
    """The last turn in which the opponent was asked about acting alone."""

    def objectives(self) -> Sequence[Point]:
        return [each.at for each in self.setting.objectives]

    def wiped(self, state: State) -> State:
        """Without a map every unit is offered the chance to act alone."""
        alarm = state.phase is Phase.ENEMY_CLOSE
        units = tuple(
            replace(u, block=u.block.placed((0, 0), 0), alert=alarm and u.status is Status.READY)
            for u in state.units
        )
        return replace(
            state, units=units, characters=(*(replace(c, at=(0, 0)) for c in state.characters),)
        )

    def find(self, body: Body | str) -> Any:
        key = body if isinstance(body, str) else body.id
        return next(each for each in (*self.state.units, *self.state.characters) if each.id == key)

    def gap(self, body: Body, mark: Mark) -> float:
        block = self.find(body).block
        if isinstance(mark, Feature):
            return self.to_feature(block.at, mark)
        return gap(block, self.find(mark).block)

    def across(self, body: Body) -> int:
        return self.find(body).block.x

    def reaches(self, body: Body, reach: Reach, length: int, mark: Body) -> bool:
        own, other = self.find(body), self.find(mark)
        match reach:
            case Reach.CHARGE:
                return bool(charges.landing(self.state, own, other, self.setting))
            case Reach.SHOOT:
                return not shooting.cannot_shoot(own, other, self.setting)
            case Reach.FACE:
                return shooting.faces(own, other)
            case Reach.ESCAPE:
                return self.charged.escapes()
            case Reach.SEE:
                return not shooting.cannot_cast(own, Verb.BOLT, other, self.setting)
        return other.block.distance(own.at) <= length

    def is_near(self, mark: Mark, length: int) -> bool:
        return self.find(mark).alert

    def deploy(self, order: questions.Deploy) -> bool:
        state, ground = self.state, self.setting.ground
        across = self.line(order, lambda body: self.find(body).block.width + HAIR)
        _, top, _, bottom = ground.zone(self.side)
        standing = state.army(1 - self.side)
        for key, x in across.items():
            unit = self.find(key)
            y = bottom - unit.block.depth // 2 - 1 if self.side else top + unit.block.depth // 2 + 1
            wanted = unit.block.placed((x, y), deployment.FACINGS[self.side])
            block = deployment.nearest_room(wanted, self.side, standing, ground)
            if block != wanted and order.apart:
                return False
            standing.append(replace(unit, block=block))
        state = state.with_units(*standing)
        for unit in state.army(self.side):
            state = placing.put(state, unit, unit.block)
        for number, body in enumerate(order.behind):
            x, y = deployment.behind(state.army(self.side), 2 * INCH, ground)
            state = state.with_character(replace(self.find(body), at=(x + number * INCH, y)))
        self.state = state
        return True

    def beat(self) -> None:
        state, self.moving = self.state, None
        if state.turn > self.looked_in and not enemy_close.alert(state, self.side):
            # The map has nobody alert, but at a real table the opponent would have had to ask.
            self.looked_in, unsure = state.turn, replace(state, phase=Phase.ENEMY_CLOSE)
            self.opponent.choose(ActAlone(self.side, self.wiped(unsure), self.blind.setting))
        waiting = [each for each in state.characters if each.alive and not each.moved]
        if state.phase is Phase.CHARACTERS and waiting[0].side == self.side:
            self.opponent.choose(MoveCharacter(self.side, self.wiped(state), self.blind.setting))
        super().beat()

    def choose(self, choice: Choice[Any]) -> Any:
        if choice.side != self.side:
            return super().choose(choice)
        if isinstance(choice, Deploy | MoveCharacter):
            return DONE
        wiped, setting = self.wiped(choice.state), self.blind.setting
        if isinstance(choice, book.React):
            unit, charger = wiped.these((choice.unit.index, choice.charger.index))
            self.charged, open_to = choice, enemy_close.reactions(unit)
            asked = book.React(self.side, wiped, setting, unit, charger, None, open_to, None, bool)
            return self.opponent.choose(asked)
        if isinstance(choice, book.Aim):
            return self.opponent.choose(book.Aim(self.side, wiped, setting, choice.unit))
        if isinstance(choice, ActAlone):
            self.looked_in = choice.state.turn
        order = self.opponent.choose(type(choice)(self.side, wiped, setting))
        self.story(f"Turn {wiped.turn}: {order.verb} {order.units} {order.target}")
        if order.verb not in (Verb.PASS, Verb.DONE):
            self.count["activations"] += 1
        if order.verb is Verb.MOVE:
            # The move is worded after its test, and `_march` then fills in where it ends.
            self.moving = order.ending_at(self.state.units[order.units[0]].block)
            return self.moving
        if isinstance(choice, Command | ActAlone) and order.verb not in (Verb.PASS, Verb.DONE):
            assert not choice.objection(order), choice.objection(order)
        return order

    def tell(self, event: Any) -> None:
        """The opponent hears what the rules would have asked the players."""
        if isinstance(event, facts.Shot | facts.Struck):
            target = event.other
            covered = (target.index,) * self.setting.covers(target.block)
            self.opponent.overhear(book.UnderCover(None, [target]), covered)
        elif isinstance(event, facts.OrderTested | facts.ActedAlone):
            state = self.wiped(event.state)
            order = replace(event.order, to=None, facing=None)
            if order.units and state.units[order.units[0]].side != self.side:
                self.opponent.overhear(book.Possible(1 - self.side, state, None, order), None)
            if isinstance(event, facts.OrderTested):
                self.opponent.hear(facts.OrderTested(state, order, 0, 0, event.passed))

    def carry_out(self, order: Instruction) -> Reply:
        own = [self.find(each) for each in order.bodies]
        if order.go is Go.FOLLOW:
            return self._follow(own[0], self.find(order.goal), order)
        if order.by and not orders.in_range(self.find(order.by), own, self.setting):
            return Reply.CANNOT
        if order.go in (Go.CHARGE, Go.SHOOT):
            reach = Reach[order.go.name] if hasattr(own[0], "block") else Reach.SEE
            return (
                Reply.DONE if self.reaches(order.bodies[0], reach, 0, order.goal) else Reply.CANNOT
            )
        if order.go is Go.RALLY or (order.go is Go.FALL_BACK and not order.by):
            return Reply.DONE
        return self._march(own, order) if brigades.in_one_piece(own) else Reply.CANNOT

    def _follow(self, character: Any, unit: Any, order: Instruction) -> Reply:
        wanted = deployment.behind([unit], order.short, self.setting.ground)
        to = toward(character.at, wanted, min(dist(character.at, wanted), order.length - 2))
        if characters.cannot_move(self.state, character, to, self.setting):
            return Reply.CANNOT
        self.state = self.state.with_character(replace(character, at=to))
        return Reply.DONE

    def _march(self, own: Sequence[Any], order: Instruction) -> Reply:
        start, goal, lead = centre([u.block.at for u in own]), order.goal, own[0].block
        if goal is None:
            aim, room = self.heading(order, start), order.length
        elif isinstance(goal, Feature):
            aim = self.spot(goal)
            room = dist(start, aim)
        else:
            aim = self.find(goal).block.at
            room = min(self.gap(each, goal) for each in order.bodies) - order.short
        if not self.keeps_landmark(order, start, aim):
            return Reply.CANNOT
        way, stride = bearing(start, aim), min(max(room, 0), order.length)
        end: Block | None
        if order.go is Go.FALL_BACK:
            end = movement.farthest(
                self.state, own, ahead(lead.at, way, -order.length), lead.facing, self.setting
            )
        elif order.go is Go.SWING:
            end = movement.farthest(
                self.state, own, ahead(lead.at, way, stride), lead.facing, self.setting
            )
        elif stride < INCH:
            end = movement.farthest(self.state, own, lead.at, way, self.setting) or lead
        else:
            end = manoeuvres.advance(
                self.state, own, aim, self.setting, round(dist(start, aim) - stride)
            )
        if end is None:
            return Reply.CANNOT
        assert self.moving
        force_setattr(self.moving, "units", tuple(each.index for each in own))
        force_setattr(self.moving, "to", end.at)
        force_setattr(self.moving, "facing", end.facing)
        if isinstance(goal, Feature):
            blocks = movement.formation(own, end.at, end.facing)
            there = any(
                b.distance(aim) <= 2 * INCH or not self.to_feature(b.at, goal) for b in blocks
            )
            return Reply.ARRIVED if there else Reply.DONE
        halted = order.short and room - dist(lead.at, end.at) < INCH
        return Reply.ARRIVED if halted else Reply.DONE
