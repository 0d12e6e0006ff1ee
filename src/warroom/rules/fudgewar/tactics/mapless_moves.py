"""The opponent beside real miniatures: how it moves its squads, and springs what it has hidden."""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum
from statistics import median_low

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.mapless import INSTRUCTION, BeatContext, Feature
from warroom.engine.plans import reading
from warroom.engine.plans.model import Posture, Temper
from warroom.engine.plans.survey import Arm
from warroom.ground.measured import tape
from warroom.mechanics.mapless.commander import MOST_QUESTIONS, Commander
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body
from warroom.mechanics.mapless.questions import Reach, Reply, WhichAreNear
from warroom.mechanics.mapless.setup import Field
from warroom.rules.fudgewar.book.combat import best_attack, targets
from warroom.rules.fudgewar.book.combat.hits import IN_CONTACT, Sighting
from warroom.rules.fudgewar.book.decisions import MoveByHand
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State, by_squad
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.rules.fudgewar.tactics.appraisal import strength
from warroom.rules.fudgewar.tactics.survey import STANDS_OUT
from warroom.text.wording import sentence

SIZE = 48 * INCH, 36 * INCH
BEHIND = 10 * INCH
"""How near its commander keeps to the troops: within his radius."""
PATIENCE = 8
"""Until this turn, a squad with guns waits in cover for the enemy to show itself."""
CONTESTED = 12 * INCH
FOLLOWERS = (UnitType.COMMANDER, UnitType.MEDIC, UnitType.MECHANIC)
WORTH_A_CHARGE = 1.5
"""A squad with guns charges only where its blows would do so many times the harm of its shots."""
OUT_OF_PATIENCE = 6
"""The turn in which an ambush that nobody has come near joins the battle."""


def _field(setting: Setting) -> Field:
    zone = setting.measure.length(setting.options.deployment_depth)
    return Field(
        setting.measure.layout,
        SIZE,
        max(SIZE[1] - 2 * zone, INCH),
        frontage=6 * INCH,
        where=f"within {tape.length(zone, setting.measure.unit)} of the far edge",
        turns=setting.options.turns,
        objectives=tuple(each.name for each in setting.scenario.objectives),
    )


class Marching(Commander[State]):
    def __init__(self, context: BeatContext, setting: Setting) -> None:
        super().__init__(context, _field(setting), setting.scenario.sides[context.side])
        self.setting = setting

    def bodies(self, known: State) -> Sequence[Body]:
        squads = by_squad(each for each in known.exposed if each.side is not None)
        found = [self.body_of(known, own) for own in squads.values()]
        if not found:
            return found
        move, far = median_low(b.move for b in found), median_low(b.range for b in found)
        arms = (
            Arm.HORSE
            if each.move > STANDS_OUT * move
            else Arm.SHOOTERS
            if each.range > STANDS_OUT * far
            else Arm.FOOT
            for each in found
        )
        return [replace(each, arm=arm) for each, arm in zip(found, arms, strict=True)]

    def body_of(self, known: State, squad: Sequence[Figure]) -> Body:
        setting, first = self.setting, squad[0]
        assert first.side is not None
        alone = len(known.index.squads[first.squad]) == 1
        name = first.name if alone else setting.squad_title(first).rpartition(" (")[0]
        return Body(
            first.squad,
            name,
            first.side,
            worth=fsum(strength(setting, each) for each in squad),
            move=min(setting.full_move(each) for each in squad),
            range=median_low(self._range(each) for each in squad),
            plural=False,
            proper=alone and bool(first.characters),
        )

    def _range(self, figure: Figure) -> int:
        weapons = targets.arms(self.setting, figure, Phase.SHOOTING)
        lasting = [each for each in weapons if each.uses != 1]
        return max((each.range for each in lasting), default=0)

    def figures(self, body: Body) -> list[Figure]:
        return [each for each in self.state.squad(body.id) if each.exposed]

    def _is(self, body: Body, *types: UnitType) -> bool:
        return all(self.setting.card(each).type in types for each in self.figures(body))

    def followers(self) -> Sequence[Body]:
        """They fight like anyone else once there is nobody left to follow."""
        behind = [each for each in self.own() if self._is(each, *FOLLOWERS)]
        return behind if any(b.move and b not in behind for b in self.own()) else []

    def to_hide(self) -> Sequence[str]:
        squads = by_squad(f for f in self.state.in_hiding() if not f.inside).values()
        mines = (mine for mine in self.state.mines if mine.hidden)
        return [
            *(self.setting.squad_title(own[0]) for own in squads),
            *(f"mine {m.id}" for m in mines),
        ]

    def time(self, known: State) -> tuple[int, bool]:
        return known.turn, not known.beats

    def cues(self) -> tuple[bool, bool]:
        own = [*self.state.army(self.side)]
        losses = any(each.fate for each in own)
        return losses or any(each.engaged or each.injuries for each in own), losses

    def move(self, asked: MoveByHand) -> Order:
        """Every squad in turn. It stops for what the rules must see to, and later goes on."""
        if self.first_time("scenery", self.side):
            self._watch_the_scenery()
        mobile = {each.id for each in asked.mobile}
        if order := self._get_out(mobile):
            return order
        behind = self.followers()
        for body in sorted(self.own(), key=behind.__contains__):
            able = [each for each in self.figures(body) if each.id in mobile]
            fighting = [each for each in able if each.engaged]
            if len(fighting) == len(able) or not self.first_time("moved", body.id):
                continue
            unasked, before = self.questions_left, self.advice
            moves = self._escort(body, behind) if body in behind else self._moves(body)
            if fighting:
                moves = (replace(m, note="Those who touch an enemy stay put.") for m in moves)
            given = self.order(moves, obstacles=True)
            if given:
                self.first_time("marched", body.id)
            if not given and (self.questions_left < unasked or self.advice != before):
                self.stands([body])
            if given or self.questions_left < unasked:
                self.questions_left = MOST_QUESTIONS
            if given and given[1] is Reply.OBSTACLE:
                return Order(Verb.CLIMB, tuple(each.id for each in able if not each.engaged))
        self.advice = self.advice or "Keep your figures where they are."
        return Order(Verb.DONE, (*self._ambushes(asked),))

    def _get_out(self, mobile: set[str]) -> Order | None:
        """Passengers leave a vehicle that has no driver, or once it is within their range."""
        state, setting = self.state, self.setting
        riders = (each for each in state.standing(self.side) if each.inside and each.id in mobile)
        for squad in by_squad(each for each in riders if not each.hidden).values():
            carrier = state.outside(squad[0])
            card, ride = setting.card(carrier), self.by_id.get(carrier.squad)
            if card.is_base or setting.card(squad[0]).type is UnitType.DRIVER or not ride:
                continue
            body, foe = self.body_of(state, squad), self.picture.nearest(ride)
            near = foe and self.picture.gap(ride, foe).likely <= max(body.range, 2 * body.move)
            if (near or setting.driverless(state, carrier)) and self.first_time("out", body.id):
                self.picture.put(body.id, self.picture.place(ride))
                self.advice = sentence(
                    f"{self.voice.name(body)} gets out of {self.voice.name(ride)}"
                )
                return Order(
                    Verb.LEAVE, tuple(each.id for each in squad if each.inside == carrier.id)
                )
        return None

    def _watch_the_scenery(self) -> None:
        """It asks whether or not it has hidden anything, so that the question tells nothing."""
        kept = self.kept
        if not (shelters := [each for each in kept.features if each.cover]) or kept.turn < 2:
            return
        before = tuple(each for each in shelters if each.name in kept.overrun)
        near = self.ask(WhichAreNear(self.voice, shelters, before, self.setting.spotting), before)
        kept.overrun = [each.name for each in near]
        for mine in (each for each in self.state.mines if each.hidden and not each.spent):
            if (place := self._hiding(f"mine {mine.id}")) and place in near and not kept.act:
                self.tell(INSTRUCTION, f"Your figure nearest to {place.name} treads on a mine.")
                kept.act = f"mine-{mine.id}"

    def _hiding(self, key: str) -> Feature | None:
        assert self.kept.secrets
        name = self.kept.secrets.hiding.get(key)
        return next((each for each in self.kept.features if each.name == name), None)

    def _ambushes(self, asked: MoveByHand) -> Iterator[str]:
        """One opens fire when it is found, or when the enemy seems to be well within its range.

        With no scenery to hide in, it comes on from its own edge once the fighting has begun.
        """
        picture, turn = self.picture, self.kept.turn
        for name, squad in asked.ambushes().items() if self.table else ():
            if squad[0].inside:
                continue
            body, place = (
                self.body_of(self.state, squad),
                self._hiding(self.setting.squad_title(squad[0])),
            )
            if place:
                far = min((picture.gap(foe, place).likely for foe in picture.foes(body)), default=0)
                due = place.name in self.kept.overrun or (turn > 1 and far < body.range * 3 // 4)
            else:
                due = any(self.cues())
            if due or turn >= OUT_OF_PATIENCE:
                yield name

    def appear(self, body: Body) -> None:
        """Says where to put a squad that has come out of hiding."""
        place = self._hiding(self.setting.squad_title(self.figures(body)[0]))
        where = "at the middle of the enemy's edge of the table"
        if place:
            where = f"in {place.name}, on the side nearest to your troops"
            self.picture.put(body.id, place.at)
            self.picture.cover(body.id, True)
        self.tell(INSTRUCTION, f"Put {self.voice.name(body)} {where}.")

    def _escort(self, body: Body, behind: Sequence[Body]) -> Iterator[Instruction]:
        """A medic goes to the wounded, and a commander with no gun joins a fight that has begun.

        Otherwise each keeps by the strongest squad.
        """
        if not self._is(body, UnitType.COMMANDER):
            hurt = targets.wounded(self.setting, self.state, self.figures(body)[0])
            if patient := next((each for each in hurt if each.exposed), None):
                goal, note = self.by_id[patient.squad], f"It makes for {patient}, to give aid."
                yield Instruction(Go.ADVANCE, (body,), body.move, goal, note=note)
        elif not body.range:
            busy = (f for f in self._prey(body) if any(each.engaged for each in self.figures(f)))
            yield from self._charge(body, busy)
        troops = [each for each in self.own() if each not in behind]
        steady = [each for each in troops if each.move and not self.figures(each)[0].fleeing]
        main = max(steady or troops, key=lambda each: (each.arm is not Arm.HORSE, each.worth))
        near = BEHIND if self._is(body, UnitType.COMMANDER) else 3 * INCH
        settled = body.id in self.kept.in_cover and not self.has("marched", main.id)
        if not settled:
            yield Instruction(Go.FOLLOW, (body,), body.move, main, near, covered=True)

    def harm(self, body: Body, foe: Body, phase: Phase) -> float:
        """What one of a squad would do to one of another: in contact, or at medium range."""
        own, target = self.figures(body)[0], self.figures(foe)[0]
        return max(
            (
                best_attack.harm(
                    self.setting,
                    self.state,
                    own,
                    weapon,
                    target,
                    Sighting(weapon.range, Cover.NONE) if weapon.range else IN_CONTACT,
                )
                for weapon in targets.arms(self.setting, own, phase)
                if weapon.uses != 1
            ),
            default=0,
        )

    def _prey(self, body: Body) -> list[Body]:
        """Those that it would do better to charge than to shoot at, best first."""
        gains = {
            foe: blows * best_attack.worth(self.setting, self.figures(foe)[0])
            for foe in self.picture.foes(body)
            if (blows := self.harm(body, foe, Phase.HAND_TO_HAND))
            > WORTH_A_CHARGE * self.harm(body, foe, Phase.SHOOTING)
        }
        return sorted(gains, key=lambda foe: -gains[foe])

    def _charge(self, body: Body, prey: Iterable[Body]) -> Iterator[Instruction]:
        near = [each for each in prey if self.picture.gap(body, each).least <= body.move]
        if target := self.first_in_reach(body, Reach.CHARGE, body.move, near):
            yield Instruction(Go.CHARGE, (body,), body.move, target)

    def _goal(self, body: Body) -> Feature | None:
        """Its plan's ground; or, for a squad that is to take objectives, the nearest that needs it.

        Where there are objectives, squads without guns see to them unless they are to wait.
        """
        picture, posture = self.picture, self.posture(body)
        objectives = [each for each in self.kept.features if each.objective]
        seeks = not body.range and posture in (Posture.ATTACK, Posture.FLANK)
        free_hand = self.plan.name != reading.OWN and (seeks or posture is Posture.TAKE)
        if not (objectives and free_hand):
            return self.ground(body)
        held = dict(zip(objectives, self.state.holders, strict=True))
        objectives.sort(key=lambda each: picture.gap(body, each).likely)
        foe = picture.nearest(body)
        guards = (
            self.is_at(body, objectives[0]) and foe and picture.gap(body, foe).likely < CONTESTED
        )
        wanted = (each for each in objectives if guards or held[each] != self.side)
        return next((each for each in wanted if self.first_time("for", each.name)), objectives[0])

    def _moves(self, body: Body) -> Iterator[Instruction]:
        """As its posture says, best first; none if it does better to stay."""
        picture, posture, goal = self.picture, self.posture(body), self._goal(body)
        if not (foe := picture.nearest(body)):
            yield self.advance([body], goal)
            return
        if posture is Posture.WITHDRAW:
            yield Instruction(Go.FALL_BACK, (body,), body.move, foe)
            return
        prey = [] if posture is Posture.SCREEN else self._prey(body)
        yield from self._charge(body, prey)
        if goal and not self.is_at(body, goal):
            yield self.advance([body], goal)
        elif goal or posture in (Posture.HOLD, Posture.RESERVE):
            yield from () if goal and goal.objective else self._shelter(body, foe)
            return
        elif posture is Posture.FLANK and self.kept.turn < 3:
            yield self.swing(body)
        if body.range:
            yield from self._firing_place(body, foe)
            return
        target = min(prey or [foe], key=lambda each: picture.gap(body, each).likely)
        yield self.advance([body], target, INCH)
        yield self.edge_forward(body)

    def _firing_place(self, body: Body, foe: Body) -> Iterator[Instruction]:
        """A squad that has a shot keeps to cover. One that has none goes to look for it."""
        picture, reach = self.picture, body.range
        early = self.kept.turn < min(PATIENCE, self.field.turns // 2)
        patient = early and self.plan.temper is not Temper.BOLD
        if body.id in self.kept.firing:
            yield from self._shelter(body, foe)
            if body.id in self.kept.in_cover or picture.gap(body, foe).likely <= reach:
                return
        elif patient and body.id in self.kept.in_cover:
            return
        foe = self.look(body, (reach // 2, reach, reach * 3 // 2), reach) or foe
        short = reach / 3 if picture.gap(body, foe).likely <= reach else reach * 0.9
        yield self.advance([body], foe, short, covered=not self._is(body, UnitType.VEHICLE))
        yield self.edge_forward(body)

    def _shelter(self, body: Body, foe: Body) -> Iterator[Instruction]:
        """Told that there is none, it tries again only if it moves or is shot at."""
        exposed = body.id not in (*self.kept.in_cover, *self.kept.no_shelter)
        if exposed and not self._is(body, UnitType.VEHICLE):
            yield Instruction(Go.TAKE_COVER, (body,), body.move, foe, covered=True)
            self.kept.no_shelter.append(body.id)
