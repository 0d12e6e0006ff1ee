"""The hidden map of `fudgewar`."""

from collections.abc import Iterator, Sequence
from itertools import chain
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
    side_at_the_top = 0
    engaged: frozenset[str] = frozenset()
    """Those who touched an enemy when movement last ended, which the rules would have asked."""
    rival_moved_in = 0
    """The last turn in which any of the other side's figures moved."""

    def _answer(self, question: Choice[Any]) -> Any:
        if isinstance(question, questions.AnyMoved):
            return self.rival_moved_in == self.state.turn
        return super()._answer(question)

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
        return [self.state[each] for each in body.id.split(",")]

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
        sees = self.setting.ground.cover
        return any(apart(a, b) <= length and sees(a.at, b.at) is not None for a, b in pairs)

    def in_the_open(self, body: Body, foe: Body, length: int) -> bool:
        (other,), cover = self.find(foe), self.setting.ground.cover
        near = (each for each in self.find(body) if apart(each, other) <= length)
        return any(cover(each.at, other.at) is Cover.NONE for each in near)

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
        if any(self.state[each.id].at != each.at for each in state.enemies(self.side)):
            self.rival_moved_in = state.turn
        if state.phase is Phase.MOVEMENT and self.state.phase is not Phase.MOVEMENT:
            now = self.state
            self.engaged = frozenset(
                f.id for f in now.exposed if targets.engaged(self.setting, now, f)
            )
            self._ask_about_those_with_no_shot()

    def ordered(self, done: bool, kind: str) -> None:
        """A squad that is asked about, and then stays or holds its fire, counts for nothing."""
        super().ordered(done, kind)
        self.count["activations"] += done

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

    def _spots(self, figure: Figure, length: int) -> Iterator[Point]:
        """Places where it could stand within a length, the nearest first."""
        finder = self.setting.ground.pathfinder(figure.radius)
        for far in range(0, length + 1, INCH):
            ways = range(0, 360, 20) if far else [0]
            spots = (ahead(figure.at, way, far) for way in ways)
            yield from (at for at in spots if finder.on_table(at) and finder.can_stand(at))

    def _covers(self, at: Point, foe: Figure) -> bool:
        return self.setting.ground.cover(foe.at, at) in (Cover.LIGHT, Cover.HEAVY)

    def _shelter(self, figure: Figure, length: int, mark: Body) -> Point | None:
        """The nearest free place that has cover from a squad, and a view of it."""
        foe = nearest(self.find(mark), figure.at)
        spots = (at for at in self._spots(figure, length) if self._covers(at, foe))
        return next((at for at in spots if self._is_free(figure, at)), None)

    def _is_free(self, figure: Figure, at: Point) -> bool:
        others = (each for each in self.state.exposed if each.id != figure.id)
        return all(dist(each.at, at) >= each.radius + figure.radius for each in others)

    def _go(self, order: Order) -> None:
        self.state = moves.carry_out(self.setting, self.state, order, self.state, self)
        while self.state.tasks:
            self.state = turn.beat(self.setting, self.state, self)

    def _walk(self, figures: Sequence[Figure], to: Point) -> None:
        to = self.setting.ground.pathfinder(figures[0].radius).nearest_on_table(to)
        self._go(Order(Verb.ADVANCE, tuple(each.id for each in figures), to))

    def carry_out(self, order: Instruction) -> Reply:
        body, goal = order.bodies[0], order.goal
        if not (own := self._free(body)):
            return Reply.CANNOT
        start = centre([each.at for each in own])
        own.sort(key=lambda each: dist(each.at, start))
        if order.go is Go.CHARGE:
            if not (charge := self._charge(own, goal)):
                return Reply.CANNOT
            self._go(charge)
        elif order.go is Go.TAKE_COVER:
            return self._take_cover(own, order.length * 2, goal)
        elif order.go is Go.FOLLOW:
            return self._follow(own, order)
        elif isinstance(goal, Body) and goal.side == self.side:
            patient = max(self.find(goal), key=lambda each: each.injuries)
            self._go(Order(Verb.JOIN, tuple(each.id for each in own), target=patient.id))
        else:
            return self._advance(own, start, order)
        return Reply.DONE

    def _take_cover(self, own: Sequence[Figure], within: int, mark: Body) -> Reply:
        if not self._shelter(own[0], within, mark):
            return Reply.CANNOT
        for figure in own:
            if (spot := self._shelter(figure, within, mark)) and spot != figure.at:
                self._walk([figure], spot)
        now = [self.state[each.id] for each in own]
        covered = sum(self._covers(f.at, nearest(self.find(mark), f.at)) for f in now)
        return Reply.COVERED if 2 * covered > len(own) else Reply.DONE

    def _follow(self, own: Sequence[Figure], order: Instruction) -> Reply:
        """Of the places behind its friends, the nearest that is unseen, or else in cover."""
        lead, foes = own[0], self.state.enemies(self.side)
        friends = centre([each.at for each in self.find(order.goal)])
        foe = nearest(foes, friends)
        wanted = ahead(friends, bearing(foe.at, friends), order.short / 2)
        near = [at for at in self._spots(lead, order.length) if dist(at, friends) <= order.short]
        near.sort(key=lambda at: dist(at, wanted))
        sees = self.setting.ground.cover
        unseen = (at for at in near if all(sees(each.at, at) is None for each in foes))
        covered = (at for at in near if self._covers(at, foe))
        self._walk(own, next(chain(unseen, covered), wanted))
        end = self.state[lead.id].at
        safe = self._covers(end, foe) or all(sees(each.at, end) is None for each in foes)
        return Reply.COVERED if safe else Reply.DONE

    def _advance(self, own: Sequence[Figure], start: Point, order: Instruction) -> Reply:
        body, goal, lead = order.bodies[0], order.goal, own[0]
        if isinstance(goal, Body):
            aim, room = nearest(self.find(goal), start).at, self.gap(body, goal) - order.short
        else:
            aim = self.spot(goal) if goal else self.heading(order, start)
            room = dist(start, aim)
        if not self.keeps_landmark(order, start, aim):
            return Reply.CANNOT
        way, stride = bearing(start, aim), min(max(room, 0), order.length)
        if order.go is Go.FALL_BACK:
            stride = -order.length
        if order.covered and isinstance(goal, Body) and stride > 2 * INCH:
            foe, far = nearest(self.find(goal), start), dist(lead.at, aim)
            nearer = (at for at in self._spots(lead, order.length) if dist(at, aim) < far - INCH)
            sheltered = [at for at in nearer if self._covers(at, foe)]
            if sheltered:
                spot = min(sheltered, key=lambda at: abs(dist(at, aim) - far + stride))
                for figure in own:
                    near = self._shelter(replace(figure, at=spot), 3 * INCH, goal)
                    self._walk([figure], near or spot)
                return Reply.COVERED
        halts = isinstance(goal, Body) and room <= order.length
        self._walk(own, aim if goal and not halts and stride > 0 else ahead(lead.at, way, stride))
        if stride > 3 * INCH and all(dist(f.at, self.state[f.id].at) < INCH for f in own):
            return Reply.CANNOT
        if isinstance(goal, Feature):
            halts = self.gap(body, goal) <= (2 * INCH if goal.objective else INCH)
        return Reply.ARRIVED if halts and (order.short or isinstance(goal, Feature)) else Reply.DONE
