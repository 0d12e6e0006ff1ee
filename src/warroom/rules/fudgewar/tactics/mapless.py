"""The opponent beside real miniatures: whom it attacks, and what it learns from the rules."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.choices import Choice
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body
from warroom.mechanics.mapless.questions import FirstInReach, Nearest, Reach
from warroom.rules.fudgewar.book import observations
from warroom.rules.fudgewar.book.combat import best_attack, targets
from warroom.rules.fudgewar.book.combat.hits import IN_CONTACT, Sighting
from warroom.rules.fudgewar.book.decisions import ChooseAction, MoveByHand
from warroom.rules.fudgewar.book.orders import Action, ActionKind
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.tactics.mapless_moves import Marching

T = TypeVar("T")

BETTER = 1.5
"""It asks about a target other than the nearest only if that is worth so many times as much."""
A_CROWD = 1.8
"""What a blast on a squad is worth, against one on a lone figure."""
MOST_TRIES = 2


class FudgeWarOpponent(Marching):
    def choose(self, choice: Choice[T]) -> T:
        if isinstance(choice, MoveByHand):
            return cast(T, self.move(choice))
        if isinstance(choice, ChooseAction):
            return cast(T, self._act(choice))
        return choice.drill(self.rng)

    def overhear(self, question: Choice[Any], answer: object) -> None:
        """Every shot, by either side, tells how far apart two squads are and who has cover."""
        if not (isinstance(question, observations.Range) and isinstance(answer, Sighting)):
            return
        shooter = self.by_id.get(self.state.outside(question.figure).squad)
        if not (shooter and (target := self.by_id.get(question.target.squad))):
            return
        bands = question.weapon.bands
        if answer.distance in bands:  # The player may have given only the band.
            self.picture.within(shooter, target, answer.distance)
            self.picture.beyond(shooter, [target], (0, *bands)[bands.index(int(answer.distance))])
        else:
            self.picture.measured(shooter, target, answer.distance - INCH, answer.distance + INCH)
        self.picture.cover(target.id, answer.cover is not Cover.NONE)
        if shooter.id not in self.kept.firing:
            self.kept.firing.append(shooter.id)

    def end(self, known: State) -> None:
        before = self.state
        self.see(known)
        if before.phase is Phase.MOVEMENT and known.phase is not Phase.MOVEMENT:
            self.kept.firing = []
        player = 1 - self.side
        if before.movers[:1] == (player,) and player not in known.movers:
            for body in (each for each in self.picture.bodies if each.side == player):
                self.picture.may_have_moved(body, body.move)
        for name in dict.fromkeys(each.squad for each in before.in_hiding() if not each.inside):
            if name in self.by_id:
                self.appear(self.by_id[name])

    def _mark(self, figure: Figure) -> Body:
        """A single figure, as a thing to ask about."""
        side = 1 - self.side if figure.side is None else figure.side
        named = figure.side is None or bool(figure.characters)
        return Body(figure.id, str(figure), side, plural=False, proper=named)

    def _act(self, asked: ChooseAction) -> Action:
        first = asked.first
        shoots = self.state.phase is Phase.SHOOTING
        squad = [each for each in asked.ready if each.squad == first.squad] if shoots else [first]
        squad = [each for each in squad if each.unit == first.unit]
        units = tuple(each.id for each in squad)
        tries = (self.first_time("try", first.id, self.state.phase, n) for n in range(MOST_TRIES))
        action = None
        if not self.table or any(tries):
            action = self._volley(squad, asked.marks) if shoots else self._reach_out(first, asked)
        return action or Action(ActionKind.HOLD, units)

    def _reach_out(self, figure: Figure, asked: ChooseAction) -> Action | None:
        """A blow or an act of aid. The rules have been told who touches an enemy, but not whom."""
        if self.state.phase is Phase.AID:
            kind, marks = ActionKind.TEND, targets.patients(self.setting, self.state, figure)
            sure = bool(figure.inside)
        else:
            engaged = [each for each in asked.marks if each.engaged or each.side is None]
            kind, marks = ActionKind.ATTACK, engaged or [*asked.marks]
            weapon = targets.arms(self.setting, figure, self.state.phase)[0]
            marks.sort(key=lambda foe: -self._gain(figure, weapon, foe, IN_CONTACT))
            sure = len(engaged) == 1
        if not marks:
            return None
        offered = [self._mark(each) for each in marks]
        question = FirstInReach(self.voice, self._mark(figure), Reach.TOUCH, 0, offered)
        found = offered[0] if sure else self.ask(question, offered[0])
        return Action(kind, (figure.id,), found.id) if found else None

    def _gain(self, figure: Figure, weapon: Weapon, foe: Figure, seen: Sighting) -> float:
        if weapon.range and seen.distance > targets.reach_of(weapon):
            return 0
        harm = best_attack.harm(self.setting, self.state, figure, weapon, foe, seen)
        crowd = A_CROWD if weapon.rings and len(self.state.squad(foe.squad)) > 1 else 1
        return harm * crowd * best_attack.worth(self.setting, foe) - best_attack.thrift(weapon)

    def _best(
        self, figure: Figure, body: Body, foe: Figure, far: int | None = None
    ) -> tuple[float, Weapon]:
        """Its best weapon against a figure, at the distance that the picture gives."""
        other = self.by_id.get(foe.squad)
        if far is None:
            far = self.picture.gap(body, other).likely if other else body.range
        seen = Sighting(far, Cover.LIGHT if foe.squad in self.kept.in_cover else Cover.NONE)
        weapons = targets.arms(self.setting, figure, Phase.SHOOTING)
        gains = ((self._gain(figure, each, foe, seen), each) for each in weapons)
        return max(gains, key=lambda each: each[0])

    def _volley(self, squad: Sequence[Figure], marks: Sequence[Figure]) -> Action | None:
        """At the nearest figure in sight, unless a far better one can be seen too."""
        first, picture = squad[0], self.picture
        body = self.by_id.get(self.state.outside(first).squad)
        if not (body and (weapons := targets.arms(self.setting, first, Phase.SHOOTING))):
            return None
        reach = max(map(targets.reach_of, weapons))

        def gap(foe: Figure) -> tuple[int, int]:
            other = self.by_id.get(foe.squad)
            return (
                (picture.gap(body, other).likely, picture.gap(body, other).least)
                if other
                else (reach, 0)
            )

        hopeful = (foe for foe in marks if self._best(first, body, foe, gap(foe)[1])[0] > 0)
        foes = sorted((f for f in hopeful if not self.has("unseen", body.id, f.id)), key=gap)
        if not foes:
            return None
        who = self._mark(first) if len(squad) == 1 and len(self.figures(body)) > 1 else body
        offered = [self._mark(each) for each in foes]
        if not (found := self.ask(Nearest(self.voice, who, offered, reach), offered[0])):
            return None
        target = self._better(first, body, who, self.state[found.id], foes, reach)
        if other := self.by_id.get(target.squad):
            picture.within(body, other, reach)
            least, most = picture.gap(body, other)
            if (
                self._best(first, body, target, least)[1]
                != self._best(first, body, target, most)[1]
            ):
                self.measure(body, other, (n for each in weapons for n in each.bands[1:]))
        gain, weapon = self._best(
            first, body, target, picture.gap(body, other).most if other else None
        )
        if gain <= 0:
            weapon = max(weapons, key=lambda each: (not each.uses, each.range))
        shooters = [
            each for each in squad if weapon in targets.arms(self.setting, each, Phase.SHOOTING)
        ]
        self.first_time("unseen", body.id, target.id)
        words = self.voice.words(
            Instruction(Go.SHOOT, (replace(who, plural=False),), goal=self._mark(target))
        )
        self.advice = words
        return Action(
            ActionKind.ATTACK, tuple(e.id for e in shooters), target.id, weapon=weapon.name
        )

    def _better(
        self, first: Figure, body: Body, who: Body, near: Figure, foes: Sequence[Figure], reach: int
    ) -> Figure:
        """Such as the enemy's commander."""
        other = self.by_id.get(near.squad)
        least = min(self.picture.gap(body, other).likely, reach) if other else 0
        usual = max(self._best(first, body, near, least)[0], 0)
        gains = {}
        for foe in (each for each in foes if each.squad != near.squad):
            squad = self.by_id.get(foe.squad)
            far = max(self.picture.gap(body, squad).likely if squad else 0, least)
            if (gain := self._best(first, body, foe, far)[0]) > BETTER * usual:
                gains[foe.id] = gain
        best = [self._mark(self.state[each]) for each in sorted(gains, key=lambda f: -gains[f])[:3]]
        if not best or not self.first_time("better", body.id):
            return near
        found = self.ask(FirstInReach(self.voice, who, Reach.SEE, reach, best), None)
        return self.state[found.id] if found else near
