"""The opponent beside real miniatures: whom it attacks, and what it learns from the rules."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from warroom.engine.board import INCH
from warroom.engine.choices import Choice
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body, Gap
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
from warroom.rules.fudgewar.tactics.targeting import worth_of_a_check
from warroom.text.wording import listed

T = TypeVar("T")

BETTER, BETTER_OFFERED = 1.4, 4
"""It asks about a target other than the nearest only if that is worth so many times as much."""
A_CROWD = 1.8
"""What a blast on a squad is worth, against one on a lone figure."""
MOST_TRIES = 3


class FudgeWarOpponent(Marching):
    def choose(self, choice: Choice[T]) -> T:
        if isinstance(choice, MoveByHand):
            return cast(T, self.move(choice))
        if isinstance(choice, ChooseAction):
            return cast(T, self._act(choice))
        return choice.drill(self.rng)

    def overhear(self, question: Choice[Any], answer: object) -> None:
        """Every shot, by either side, tells how far apart two squads are and who has cover."""
        if not isinstance(question, observations.Range):
            return
        shooter = self.by_id.get(self.state.outside(question.figure).squad)
        target = self.by_id.get(question.target.squad)
        if shooter and answer is None:
            self.forget_sights(shooter)
        if not (shooter and target and isinstance(answer, Sighting)):
            return
        bands = question.weapon.bands
        if answer.distance in bands:  # The player may have given only the band.
            self.picture.within(shooter, target, answer.distance)
            self.picture.beyond(shooter, [target], (0, *bands)[bands.index(int(answer.distance))])
        else:
            self.picture.measured(shooter, target, answer.distance - INCH, answer.distance + INCH)
        self.picture.cover(target.id, answer.cover is not Cover.NONE)
        if target.id in self.kept.no_shelter and any(each.cover for each in self.kept.features):
            self.kept.no_shelter.remove(target.id)
        if shooter.id not in self.kept.firing:
            self.kept.firing.append(shooter.id)

    def end(self, known: State) -> None:
        before = self.state
        self.see(known)
        if before.phase is Phase.MOVEMENT and known.phase is not Phase.MOVEMENT:
            self.kept.firing = []
        if any(each.fleeing for state in (before, known) for each in state.exposed):
            self.kept.sights = []
        player = 1 - self.side
        if before.movers[:1] == (player,) and player not in known.movers:
            self.player_has_moved()
        for name in dict.fromkeys(each.squad for each in before.in_hiding() if not each.inside):
            if name in self.by_id:
                self.appear(self.by_id[name])

    def _mark(self, figure: Figure) -> Body:
        """A single figure, as a thing to ask about."""
        side = 1 - self.side if figure.side is None else figure.side
        named = figure.side is None or bool(figure.characters)
        return Body(figure.id, str(figure), side, plural=False, proper=named)

    def _act(self, asked: ChooseAction) -> Action:
        """Those of a squad who have the same gun shoot together."""
        first, phase = asked.first, self.state.phase
        squad, action = [first], None
        if phase is Phase.SHOOTING:
            mates = (each for each in asked.ready if each.squad == first.squad)
            squad = [each for each in mates if self._guns(each)[:1] == self._guns(first)[:1]]
        if not self.table or any(self.first_time(phase, first.id, n) for n in range(MOST_TRIES)):
            shoots = phase is Phase.SHOOTING
            action = self._volley(squad, asked.marks) if shoots else self._reach_out(first, asked)
        return action or Action(ActionKind.HOLD, tuple(each.id for each in squad))

    def _guns(self, figure: Figure) -> list[Weapon]:
        return [*targets.arms(self.setting, figure, Phase.SHOOTING)]

    def _reach_out(self, figure: Figure, asked: ChooseAction) -> Action | None:
        """A blow or an act of aid. The rules have been told who touches an enemy, but not whom."""
        if self.state.phase is Phase.AID:
            kind, go = ActionKind.TEND, Go.TEND
            marks = likely = targets.patients(self.setting, self.state, figure)
            sure = bool(figure.inside)
        else:
            kind, go = ActionKind.ATTACK, Go.STRIKE
            weapon = targets.arms(self.setting, figure, self.state.phase)[0]
            marks = sorted(asked.marks, key=lambda f: -self._gain(figure, weapon, f, IN_CONTACT))
            engaged = [each for each in marks if each.engaged or each.side is None]
            likely, sure = engaged or marks, len(engaged) == 1
        if likely and (sure or not (self.table and self.questions_left)):
            if self._goes_ahead(go, figure, likely[0], asked):
                return Action(kind, (figure.id,), likely[0].id)
            likely = [each for each in marks if each is not likely[0]]
        offered = [self._mark(each) for each in likely]
        question = FirstInReach(self.voice, self._mark(figure), Reach.TOUCH, 0, offered)
        found = self.ask(question, None) if offered else None
        return Action(kind, (figure.id,), found.id) if found else None

    def _goes_ahead(self, go: Go, figure: Figure, mark: Figure, asked: ChooseAction) -> bool:
        """The player may refuse it. One answer serves all of a squad who do the same."""
        note = go, figure.squad, mark.id
        if self.table and self.has(*note):
            return True
        mates = [each for each in asked.ready if each.squad == figure.squad]
        order = Instruction(go, (self._party(mates),), goal=self._mark(mark))
        if agreed := self.order([order]):
            self.first_time(*note)
        return bool(agreed)

    def _gain(self, figure: Figure, weapon: Weapon, foe: Figure, seen: Sighting) -> float:
        if weapon.range and seen.distance > targets.reach_of(weapon):
            return 0
        harm = best_attack.harm(self.setting, self.state, figure, weapon, foe, seen)
        crowd = A_CROWD if weapon.rings and len(self.state.squad(foe.squad)) > 1 else 1
        return harm * crowd * best_attack.worth(self.setting, foe) - best_attack.thrift(weapon)

    def _best(self, figure: Figure, foe: Figure, far: int) -> tuple[float, Weapon]:
        """Its best weapon against a figure so far off, with what that shot is worth."""
        seen = Sighting(far, Cover.LIGHT if foe.squad in self.kept.in_cover else Cover.NONE)
        gains = ((self._gain(figure, each, foe, seen), each) for each in self._guns(figure))
        gain, weapon = max(gains, key=lambda each: each[0])
        return gain + (gain > 0) * worth_of_a_check(self.setting, self.state, foe), weapon

    def _gap(self, body: Body, foe: Figure) -> Gap:
        """It keeps no track of neutrals."""
        other = self.by_id.get(foe.squad)
        return self.picture.gap(body, other) if other else Gap(0, 2 * body.range)

    def _volley(self, squad: Sequence[Figure], marks: Sequence[Figure]) -> Action | None:
        first = squad[0]
        if not ((body := self.by_id.get(self.state.outside(first).squad)) and self._guns(first)):
            return None
        untried = (foe for foe in marks if not self.has("aimed", first.id, foe.id))
        foes = [f for f in untried if self._best(first, f, self._gap(body, f).least)[0] > 0]
        foes.sort(key=lambda foe: self._gap(body, foe).likely)
        who = body if squad == self.figures(body) else self._party(squad)
        if not (foes and (target := self._target(squad, body, who, foes))):
            return None
        weapon = self._weapon(first, body, target)
        shooters = [each for each in squad if weapon in self._guns(each)]
        shooters = shooters[:1] if weapon.rings else shooters
        for each in shooters:
            self.first_time("aimed", each.id, target.id)
        who = who if shooters == squad else self._party(shooters)
        self.advice = self.voice.words(Instruction(Go.SHOOT, (who,), goal=self._mark(target)))
        self.tell("volley", self.advice)
        units = tuple(each.id for each in shooters)
        return Action(ActionKind.ATTACK, units, target.id, weapon=weapon.name)

    def _party(self, figures: Sequence[Figure]) -> Body:
        """Some of a squad, as a thing to ask about."""
        if len(figures) == 1:
            return self._mark(figures[0])
        ids = [each.id for each in figures]
        return Body(",".join(ids), f"figures {listed(ids)}", self.side)

    def _target(
        self, squad: Sequence[Figure], body: Body, who: Body, foes: Sequence[Figure]
    ) -> Figure | None:
        """The nearest in the open, or else in sight, unless a far better one can be seen."""
        first = squad[0]
        reach = max(map(targets.reach_of, self._guns(first)))
        eyes = f"{','.join(each.id for each in squad)}/{reach}"
        offered, found = [self._mark(each) for each in foes], None
        if not self.has("none in the open", body.id):
            exposed = Nearest(self.voice, who, offered, reach, in_the_open=True)
            found = self.sight(body, f"{eyes}/open", exposed, None)
            if found:
                self.picture.cover(self.state[found.id].squad, False)
            else:
                self.first_time("none in the open", body.id)
        nearest = Nearest(self.voice, who, offered, reach)
        if not (found := found or self.sight(body, f"{eyes}/nearest", nearest, offered[0])):
            return None
        near = self.state[found.id]
        if other := self.by_id.get(near.squad):
            self.picture.within(body, other, reach)
        least = min(self._gap(body, near).likely, reach)
        gains = {f.id: self._best(first, f, max(self._gap(body, f).likely, least))[0] for f in foes}
        better = [each for each in offered if gains[each.id] > BETTER * max(gains[near.id], 0)]
        better = sorted((b for b in better if b != found), key=lambda each: -gains[each.id])
        if not (better and self.first_time("better", body.id)):
            return near
        question = FirstInReach(self.voice, who, Reach.SEE, reach, better[:BETTER_OFFERED])
        return self.state[(self.sight(body, f"{eyes}/better", question, None) or found).id]

    def _weapon(self, figure: Figure, body: Body, target: Figure) -> Weapon:
        """It asks the distance only if that decides between two weapons."""
        guns, (least, most) = self._guns(figure), self._gap(body, target)
        doubtful = self._best(figure, target, least)[1] != self._best(figure, target, most)[1]
        if doubtful and (other := self.by_id.get(target.squad)):
            self.measure(body, other, (end for each in guns for end in each.bands[1:]))
        gain, weapon = self._best(figure, target, self._gap(body, target).most)
        return weapon if gain > 0 else max(guns, key=lambda each: (each.range, not each.uses))
