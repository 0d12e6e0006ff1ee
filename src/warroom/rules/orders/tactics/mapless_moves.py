"""The opponent beside real miniatures: how it sees the armies, and where it moves its own."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import dist, fsum, sqrt

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.mapless import BeatContext, Feature
from warroom.engine.plans import reading
from warroom.engine.plans.model import Posture
from warroom.engine.plans.survey import Arm
from warroom.ground.measured.blocks import Block
from warroom.mechanics.mapless.commander import Commander
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body
from warroom.mechanics.mapless.setup import INTERVAL, Field
from warroom.rules.orders.book.house import casualties
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, State, Status, Unit
from warroom.rules.orders.tactics import attacks
from warroom.rules.orders.tactics.situation import is_shooter
from warroom.rules.orders.tactics.survey import HORSE_MOVE

WIDTH, ZONE, FRONTAGE = 72 * INCH, 9 * INCH, 5 * INCH
FAIR, GUARDED, TEMPTING = 1.1, 1.3, 1.8
"""The odds at which it charges: with most units, the general's, and shooters or guards."""
IN_COVER = 0.7
"""What is left of the odds against a unit that was last heard of in cover."""
SPARE_TOKENS = 4
"""With more than these, it lets the enemy spend theirs before it moves into their reach."""
LAST_TURNS = 3
BEHIND = 3 * INCH
_FACE_TO_FACE = Block(0, 0, 0, INCH, INCH), Block(0, -2 * INCH, 180, INCH, INCH)


def _field(setting: Setting) -> Field:
    widest = max(len(army.units) for army in setting.armies) * FRONTAGE
    return Field(
        setting.measure.layout,
        (max(WIDTH, widest), setting.armies_apart + 2 * ZONE),
        setting.armies_apart,
        frontage=FRONTAGE + INTERVAL,
        where="{apart} from your line",
        turns=setting.options.turns,
        objectives=tuple(each.name for each in setting.objectives),
        brigades=True,
    )


def _body(known: State, unit: Unit) -> Body:
    stats = unit.stats
    arm = Arm.SHOOTERS if is_shooter(unit) else Arm.HORSE if stats.move >= HORSE_MOVE else Arm.FOOT
    general = any(each.general for each in known.escort(unit))
    return Body(
        unit.id, unit.name, unit.side, arm, unit.worth, stats.move, stats.range, general=general
    )


class Marching(Commander[State]):
    def __init__(self, context: BeatContext, setting: Setting) -> None:
        super().__init__(context, _field(setting), setting.armies[context.side])
        self.setting = setting
        self._prey: dict[str, dict[Body, float]] = {}

    def bodies(self, known: State) -> Sequence[Body]:
        return [_body(known, unit) for unit in known.units if unit.stands]

    def figure(self, who: Character) -> Body:
        move = self.setting.character_move
        return Body(who.id, who.name, who.side, move=move, plural=False, proper=True)

    def distance(self, character: Character, body: Body) -> float:
        """By the picture."""
        unit = None if character.joined is None else self.state.units[character.joined]
        where = self.by_id.get(unit.id if unit else "") or self.figure(character)
        return dist(self.picture.place(where), self.picture.place(body))

    def followers(self) -> Sequence[Body]:
        return [self.figure(each) for each in self.state.leaders(self.side) if each.joined is None]

    def time(self, known: State) -> tuple[int, bool]:
        return known.turn, not known.beats

    def cues(self) -> tuple[bool, bool]:
        own = [unit for unit in self.state.units if unit.side == self.side]
        fighting = any(unit.contacts or unit.status is Status.CHARGED for unit in own)
        return fighting, any(unit.stands < unit.full for unit in own)

    @cached_property
    def _index(self) -> dict[str, int]:
        return {unit.id: unit.index for unit in self.state.units}

    def unit(self, body: Body) -> Unit:
        return self.state.units[self._index[body.id]]

    def odds(self, charger: Unit, target: Unit) -> float:
        """Front to front, since it does not know how they stand."""
        first, second = _FACE_TO_FACE
        pair = replace(charger, block=first), replace(target, block=second)
        odds = attacks.odds(self.state, *pair, self.setting)
        return odds * (IN_COVER if target.id in self.kept.in_cover else 1)

    def worth_charging(self, body: Body) -> dict[Body, float]:
        """With the odds, best first."""
        if body.id not in self._prey:
            stays = body.arm is Arm.SHOOTERS or self.guards(body)
            least = TEMPTING if stays else GUARDED if body.general else FAIR
            least *= attacks.BY_TEMPER.get(self.plan.temper, 1)
            foes = [] if self.posture(body) is Posture.WITHDRAW else self.picture.foes(body)
            odds = {foe: self.odds(self.unit(body), self.unit(foe)) for foe in foes}
            best = sorted(odds, key=lambda foe: -odds[foe])
            self._prey[body.id] = {foe: odds[foe] for foe in best if odds[foe] > least}
        return self._prey[body.id]

    def worth_shooting(self, body: Body) -> list[Body]:
        def harm(foe: Body) -> float:
            unit = self.unit(foe)
            hit = casualties.against(unit, 1, foe.id in self.kept.in_cover, self.setting).expected
            return hit * sqrt(unit.cost) / unit.hits_left

        free = (foe for foe in self.picture.foes(body) if self.unit(foe).free)
        return sorted(free, key=harm, reverse=True)

    def guards(self, body: Body) -> bool:
        """It stands at an objective in the last turn."""
        objectives = (each for each in self.kept.features if each.objective)
        return self.state.turn == self.field.turns and any(self.is_at(body, o) for o in objectives)

    def marches_with(self, body: Body, ready: Sequence[Body]) -> list[Body]:
        """A brigade keeps together until the enemy may be within its charge."""
        mates = next((each for each in self.kept.brigades if body.id in each), [])
        together, picture = [each for each in ready if each.id in mates], self.picture
        far_off = all(
            picture.gap(b, foe).least > b.move for b in together for foe in picture.foes(b)
        )
        return together if mates and len(together) == len(mates) and far_off else [body]

    def leave_brigade(self, unit: str) -> None:
        self.kept.brigades = [each for each in self.kept.brigades if unit not in each]

    def ways(self, bodies: Sequence[Body]) -> Iterator[Instruction]:
        """To move as its posture says, best first; none if it does better to stay."""
        body = bodies[0]
        posture, fresh = self.posture(body), not self.unit(body).orders
        if not (foe := self.picture.nearest(body)):
            return
        # An objective counts only at the end, so it first fights those who would contest it.
        early_goal = (
            posture is Posture.HOLD or self.state.turn == 1 or self.plan.name == reading.OWN
        )
        if posture is Posture.WITHDRAW:
            yield from [Instruction(Go.FALL_BACK, (*bodies,), body.move, foe)] * fresh
        elif goal := self._objective(body) or (self.ground(body) if early_goal else None):
            if not self.is_at(body, goal):
                yield self.advance(bodies, goal)
                yield self.edge_forward(body)
        elif posture is Posture.FLANK and self.state.turn == 1 and fresh:
            yield replace(self.swing(body), bodies=(*bodies,))
            yield self.advance(bodies, None)
        elif posture not in (Posture.HOLD, Posture.RESERVE):
            yield from self._closing(bodies, foe)

    def _closing(self, bodies: Sequence[Body], foe: Body) -> Iterator[Instruction]:
        """To within its range or its charge; but with its last order, to just outside theirs."""
        body, picture, bag = bodies[0], self.picture, self.state.bag
        move, shoots = body.move, body.arm is Arm.SHOOTERS
        least = min(picture.gap(body, each).least for each in picture.foes(body))
        if least < max(2 * move, body.range) and self.first_time("looked", body.id):
            limits = move // 2, move, move * 3 // 2, 2 * move, 3 * move
            foe = self.look(body, limits, 2 * move) or foe
        if not (prey := self.worth_shooting(body) if shoots else [*self.worth_charging(body)]):
            if picture.gap(body, foe).likely > 3 * move:
                yield self.advance(bodies, foe, 2 * move)
            return
        target = min(prey, key=lambda f: picture.gap(body, f).likely + prey.index(f) * INCH)
        gap, short = picture.gap(body, target), body.range * 3 / 4 if shoots else move * 2 / 3
        if not shoots and self.unit(body).orders + 1 >= self.setting.options.orders_per_unit:
            short = target.move + 4 * INCH
        patient = self.table and bag[1 - self.side] and bag[self.side] > SPARE_TOKENS
        if gap.likely > short and not (patient and gap.least < 2.5 * move):
            yield self.advance(bodies, target, short)
            yield self.edge_forward(body)

    def _objective(self, body: Body) -> Feature | None:
        """In the last turns, each objective draws the two free units that are nearest to it."""
        if self.state.turn + min(LAST_TURNS, self.field.turns // 2) <= self.field.turns:
            return None
        free = [each for each in self.own() if self.unit(each).free]
        for objective in (each for each in self.kept.features if each.objective):
            away = {each: self.picture.gap(each, objective).likely for each in free}
            free.sort(key=away.__getitem__)
            if body in free[:2]:
                return objective
            del free[:2]
        return None

    def keep_up(self, characters: Sequence[Character]) -> None:
        """Those who stand alone follow the line, each behind another unit near its middle."""
        place, line = self.picture.place, self.own()
        line.sort(key=lambda one: fsum(dist(place(one), place(other)) for other in self.own()))
        alone = sorted((c for c in characters if c.joined is None), key=lambda c: not c.general)
        for number, character in enumerate(alone if line else ()):
            figure, unit = self.figure(character), line[number % len(line)]
            if self.distance(character, unit) > BEHIND:
                self.order([Instruction(Go.FOLLOW, (figure,), figure.move, unit, BEHIND)])
