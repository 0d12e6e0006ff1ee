"""The hidden map of `fudgewar`."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Any

from msgspec.structs import replace

from benchmarks.mapless.hidden import HiddenMap
from warroom.engine.board import INCH, Point
from warroom.engine.choices import Choice
from warroom.engine.errors import Illegal
from warroom.engine.mapless import Feature
from warroom.ground.measured.geometry import ahead, bearing, centre
from warroom.mechanics.mapless import questions
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body, Mark
from warroom.mechanics.mapless.questions import Reach, Reply
from warroom.rules.fudgewar.book import deployment, facts, observations, turn
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.combat.hits import Sighting
from warroom.rules.fudgewar.book.decisions import READY, Advantage, ChooseAction, MoveByHand
from warroom.rules.fudgewar.book.figures import apart, nearest, touching
from warroom.rules.fudgewar.book.movement import moves, routes
from warroom.rules.fudgewar.book.orders import ActionKind, Order, Verb
from warroom.rules.fudgewar.book.state import NOWHERE, Figure, Phase, State, by_squad
from warroom.rules.fudgewar.scenario.terrain import Cover


class HiddenFudgeWar(HiddenMap):
    engaged: frozenset[str] = frozenset()
    """Those who touched an enemy when movement last ended, which the rules would have asked."""

    def objectives(self) -> Sequence[Point]:
        return self.setting.objectives

    def wiped(self, state: State) -> State:
        figures = (
            replace(f, at=NOWHERE, facing=0, engaged=f.id in self.engaged) for f in state.figures
        )
        return replace(state, figures=(*figures,))

    def find(self, body: Body) -> list[Figure]:
        if body.id in self.state.index.squads:
            return [each for each in self.state.squad(body.id) if each.exposed]
        return [self.state[body.id]]

    def gap(self, body: Body, mark: Mark) -> float:
        if isinstance(mark, Feature):
            return min(self.to_feature(each.at, mark) for each in self.find(body))
        return min(apart(own, other) for own in self.find(body) for other in self.find(mark))

    def across(self, body: Body) -> int:
        return centre([each.at for each in self.find(body)])[0]

    def reaches(self, body: Body, reach: Reach, length: int, mark: Body) -> bool:
        pairs = [(own, other) for own in self.find(body) for other in self.find(mark)]
        match reach:
            case Reach.CHARGE:
                return self._charge(self._free(body), mark) is not None
            case Reach.TOUCH:
                return any(touching(*pair) for pair in pairs)
            case Reach.SHELTER:
                return self._shelter(self._free(body), length, mark) is not None
        sees = self.setting.ground.cover
        return any(apart(a, b) <= length and sees(a.at, b.at) is not None for a, b in pairs)

    def is_near(self, mark: Mark, length: int) -> bool:
        foes = self.state.enemies(self.side)
        return any(self.to_feature(each.at, mark) - each.radius <= length for each in foes)

    def deploy(self, order: questions.Deploy) -> bool:
        across = self.line(order, lambda body: 3 * INCH // 2 * min(len(self.find(body)), 4))
        zone, state = self.setting.zone(self.side), self.state
        front, back = (zone.top, 1) if self.side else (zone.bottom, -1)
        spots = {key: (x, front + back * INCH) for key, x in across.items()}
        spots |= {each.id: (self.size[0] // 2, front + back * 4 * INCH) for each in order.behind}
        state = state.with_figures(
            replace(f, at=(-INCH, -INCH)) for key in spots for f in state.squad(key)
        )
        for key, at in spots.items():
            state = state.with_figures(
                deployment.arriving(self.setting, state, state.squad(key), at)
            )
        self.state = state
        return True

    def beat(self) -> None:
        state = self.state
        if state.phase is Phase.MOVEMENT and not state.tasks and state.movers[0] == self.side:
            self.opponent.choose(MoveByHand(self.blind.setting, self.side, self.wiped(state)))
        super().beat()
        if state.phase is Phase.MOVEMENT and self.state.phase is not Phase.MOVEMENT:
            now = self.state
            self.engaged = frozenset(
                f.id for f in now.exposed if targets.engaged(self.setting, now, f)
            )
            self._ask_about_those_with_no_shot()

    def _ask_about_those_with_no_shot(self) -> None:
        """The map passes them over, but at a real table the opponent has to ask."""
        shooting = self.state.but(phase=Phase.SHOOTING)
        own = (
            f
            for f in shooting.standing(self.side)
            if not targets.hindrance(self.setting, shooting, f)
        )
        for squad in by_squad(own).values():
            if not any(targets.can_act(self.setting, shooting, each) for each in squad):
                wiped = self.wiped(shooting).but(queue=tuple(each.id for each in squad))
                self.opponent.see(wiped)
                self.opponent.questions_left = 3
                self.opponent.choose(ChooseAction(self.blind.setting, self.side, wiped))
                self.count["activations"] += 1
        self.opponent.see(self.wiped(self.state.but(phase=Phase.MOVEMENT)))

    def choose(self, choice: Choice[Any]) -> Any:
        if choice.side != self.side:
            return super().choose(choice)
        if isinstance(choice, Advantage):
            return self.opponent.choose(Advantage(self.blind.setting, self.side))
        if not isinstance(choice, ChooseAction):
            return READY
        while True:
            self.opponent.questions_left = 3
            action = self.opponent.choose(
                ChooseAction(self.blind.setting, self.side, self.wiped(choice.known))
            )
            self.story(f"Turn {choice.known.turn}: {action}")
            self.count["activations"] += 1
            if action.kind is ActionKind.HOLD:
                return action
            try:
                action = choice.narrowed(action)
            except Illegal:
                self.ordered(False, self.state.phase)
            else:
                self.ordered(True, self.state.phase)
                return action

    def tell(self, event: Any) -> None:
        """The opponent hears each shot's cover and its band, but not the exact distance."""
        if (
            isinstance(event, facts.Attacked)
            and event.weapon.range
            and isinstance(event.target, Figure)
        ):
            band = next(each for each in event.weapon.bands if round(event.seen.distance) <= each)
            asked = observations.Range(None, None, None, event.figure, event.weapon, event.target)
            self.opponent.overhear(asked, Sighting(band, event.seen.cover))

    def _free(self, body: Body) -> list[Figure]:
        able = (f for f in self.find(body) if not routes.immobile(self.setting, self.state, f))
        return [each for each in able if each.id not in self.engaged]

    def _charge(self, own: Sequence[Figure], mark: Body) -> Order | None:
        if not own:
            return None
        target = nearest(self.find(mark), centre([each.at for each in own]))
        own = sorted(own, key=lambda each: dist(each.at, target.at))
        order = Order(Verb.CHARGE, tuple(each.id for each in own), target=target.id)
        end = routes.plan(self.setting, self.state, order)[0].path[-1]
        return order if touching(replace(own[0], at=end), target) else None

    def _covered(self, figure: Figure, spots: Iterator[Point], foe: Figure) -> Point | None:
        ground = self.setting.ground
        stands = ground.pathfinder(figure.radius).can_stand
        good = (at for at in spots if ground.cover(foe.at, at) in (Cover.LIGHT, Cover.HEAVY))
        return next(filter(stands, good), None)

    def _shelter(self, own: Sequence[Figure], length: int, mark: Body) -> Point | None:
        if not own:
            return None
        start, steps = centre([each.at for each in own]), range(0, length, INCH)
        spots = (ahead(start, way, far) for far in steps for way in range(0, 360, 30))
        return self._covered(own[0], spots, nearest(self.find(mark), start))

    def carry_out(self, order: Instruction) -> Reply:
        self.count["activations"] += 1
        if not (own := self._free(order.bodies[0])):
            return Reply.CANNOT
        move, reply = self._move(own, order)
        if move is None:
            return Reply.CANNOT
        steps = routes.plan(self.setting, self.state, move)
        wanted = dist(own[0].at, move.to) if move.to else 0
        if wanted > 3 * INCH and all(dist(s.path[0], s.path[-1]) < INCH for s in steps):
            return Reply.CANNOT
        self.state = moves.carry_out(self.setting, self.state, move, self.state, self)
        while self.state.tasks:
            self.state = turn.beat(self.setting, self.state, self)
        if isinstance(order.goal, Feature):
            there = self.gap(order.bodies[0], order.goal) <= (
                2 * INCH if order.goal.objective else INCH
            )
            return Reply.ARRIVED if there else reply
        return reply

    def _move(self, own: list[Figure], order: Instruction) -> tuple[Order | None, Reply]:
        start, goal = centre([each.at for each in own]), order.goal
        if order.go is Go.CHARGE:
            return self._charge(own, goal), Reply.DONE
        if goal is None:
            aim = self.heading(order, start)
        else:
            aim = (
                self.spot(goal) if isinstance(goal, Feature) else nearest(self.find(goal), start).at
            )
        own.sort(key=lambda each: dist(each.at, start))
        units, lead = tuple(each.id for each in own), own[0]
        on_table = self.setting.ground.pathfinder(lead.radius).nearest_on_table
        foe = nearest(self.state.enemies(self.side), start)
        if order.go is Go.TAKE_COVER:
            spot = self._shelter(own, order.length, goal)
            return spot and Order(Verb.COVER, units, spot), Reply.DONE
        if order.go is Go.FOLLOW:
            friends = centre([each.at for each in self.find(goal)])
            spot = on_table(ahead(friends, bearing(foe.at, friends), order.short + INCH))
            return Order(Verb.COVER if order.covered else Verb.ADVANCE, units, spot), Reply.DONE
        if isinstance(goal, Body) and goal.side == self.side and order.go is Go.ADVANCE:
            patient = max(self.find(goal), key=lambda each: each.injuries)
            return Order(Verb.JOIN, units, target=patient.id), Reply.DONE
        way = bearing(start, aim)
        if order.go is Go.FALL_BACK:
            return Order(
                Verb.ADVANCE, units, on_table(ahead(lead.at, way, -order.length))
            ), Reply.DONE
        if not self.keeps_landmark(order, start, aim):
            return None, Reply.CANNOT
        room = (
            self.gap(order.bodies[0], goal) - order.short
            if isinstance(goal, Body)
            else dist(start, aim)
        )
        stride = round(min(max(room, 0), order.length))
        spots = (ahead(lead.at, way, far) for far in range(stride, stride // 2, -INCH // 2))
        if order.covered and (spot := self._covered(lead, spots, foe)):
            return Order(Verb.COVER, units, spot), Reply.COVERED
        halts = isinstance(goal, Body) and room <= order.length
        to = ahead(lead.at, way, stride) if halts or goal is None else aim
        return Order(
            Verb.ADVANCE, units, on_table(to)
        ), Reply.ARRIVED if halts and order.short else Reply.DONE
