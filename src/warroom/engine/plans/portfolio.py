"""The whole plans that a commander chooses among, and the sensible one for a position."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from math import dist, fsum
from typing import Self

from warroom.engine.board import Point
from warroom.engine.models import Word
from warroom.engine.plans import groups
from warroom.engine.plans.groups import CENTRE, LEFT, RESERVE, RIGHT, SHOOTERS
from warroom.engine.plans.model import Cue, Group, Plan, Posture, Temper
from warroom.engine.plans.survey import Arm, Objective, Piece, Survey, middle, turns_to, worth


class Scheme(Word):
    """A whole plan, by name."""

    ATTACK = "attack"
    SEIZE = "seize"
    HOLD = "hold"
    COUNTER = "counter"
    SKIRMISH = "skirmish"
    LEFT_HOOK = "left hook"
    RIGHT_HOOK = "right hook"
    PINCER = "pincer"
    WITHDRAW = "withdraw"

    @classmethod
    def synonyms(cls) -> Mapping[str, Self]:
        words = {"defend": "hold", "take": "seize", "screen": "skirmish", "flank": "pincer"}
        words |= {"counterattack": "counter", "reserve": "counter", "retreat": "withdraw"}
        return {word: cls(value) for word, value in words.items()}


FAVOURITES: Mapping[Temper, tuple[Scheme, ...]] = {
    Temper.CAUTIOUS: (Scheme.HOLD, Scheme.COUNTER, Scheme.SKIRMISH),
    Temper.BOLD: (Scheme.ATTACK, Scheme.SEIZE),
    Temper.CUNNING: (Scheme.PINCER, Scheme.LEFT_HOOK, Scheme.RIGHT_HOOK),
}

_TURNS_TO_FIGHT = 3
"""What an attacker allows, beyond the march, to win its objective; less in a short battle."""
_LONGEST_WAIT = 3
"""For a side that cannot win by standing."""
_OUTSHOOTS = 1.5


def drawn_up(
    survey: Survey, scheme: Scheme, temper: Temper | None = None, *, ordered: bool = False
) -> Plan:
    """The plan of that name for this position. A side that is `ordered` to wait sets no limit."""
    return _Planning(survey, temper, ordered).plan(scheme)


def sensible(survey: Survey, temper: Temper | None = None) -> Plan:
    """The plan that `drill` follows unless it is given one."""
    planning = _Planning(survey, temper)
    return planning.plan(planning.sensible())


def portfolio(survey: Survey, temper: Temper | None = None) -> list[Plan]:
    """Every plan that is worth a trial, with the sensible one first and no two alike."""
    planning = _Planning(survey, temper)
    plans: dict[tuple[Group, ...], Plan] = {}
    for scheme in (planning.sensible(), *filter(planning.possible, Scheme)):
        plan = planning.plan(scheme)
        plans.setdefault(plan.groups, plan)
    return [*plans.values()]


def wins_by_standing(survey: Survey) -> bool:
    """It leads, and still would if the enemy took every objective that nobody holds."""
    held = sum(each.points for each in survey.objectives if each.holder == survey.side)
    others = sum(each.points for each in survey.objectives) - held
    return survey.leader == survey.side and (held > others or not survey.objectives)


def _in_a_sentence(objective: Objective) -> str:
    return re.sub(r"^The ", "the ", objective.name)


def _firepower(pieces: tuple[Piece, ...]) -> float:
    return fsum(each.worth * each.range for each in pieces if each.arm is Arm.SHOOTERS)


class _Planning:
    def __init__(self, survey: Survey, temper: Temper | None, ordered: bool = False) -> None:
        self.survey, self.temper, self._ordered = survey, temper, ordered
        self.groups = groups.divide(survey) if survey.ours else {}
        self._wins_by_standing = wins_by_standing(survey)

    def plan(self, scheme: Scheme) -> Plan:
        if not self.groups:
            return Plan(scheme.value, (Group(CENTRE, (), Posture.ATTACK),), temper=self.temper)
        schemes: Mapping[Scheme, Callable[[], tuple[list[Group], str]]] = {
            Scheme.ATTACK: self._attack,
            Scheme.SEIZE: self._seize,
            Scheme.HOLD: self._hold,
            Scheme.COUNTER: self._counter,
            Scheme.SKIRMISH: self._skirmish,
            Scheme.LEFT_HOOK: lambda: self._hook(LEFT),
            Scheme.RIGHT_HOOK: lambda: self._hook(RIGHT),
            Scheme.PINCER: lambda: self._hook(LEFT, RIGHT),
            Scheme.WITHDRAW: self._withdraw,
        }
        made, reason = schemes[scheme]()
        return Plan(scheme.value, tuple(made), reason, self.temper)

    def possible(self, scheme: Scheme) -> bool:
        wings = [name in self.groups for name in (LEFT, RIGHT)]
        return {
            Scheme.SEIZE: bool(self.groups and self._wanted),
            Scheme.COUNTER: any(wings),
            Scheme.SKIRMISH: SHOOTERS in self.groups,
            Scheme.LEFT_HOOK: wings[0],
            Scheme.RIGHT_HOOK: wings[1],
            Scheme.PINCER: all(wings),
            Scheme.WITHDRAW: False,
        }.get(scheme, True)

    def sensible(self) -> Scheme:
        survey = self.survey
        if not self.groups:
            return Scheme.ATTACK
        forward = Scheme.SEIZE if self._wanted and not self._wins_by_standing else Scheme.ATTACK
        if self.temper is Temper.BOLD:
            return forward
        if self.temper is Temper.CUNNING:
            return next(filter(self.possible, FAVOURITES[self.temper]), forward)
        if self._wins_by_standing or self.temper is Temper.CAUTIOUS:
            return Scheme.HOLD
        outshoots = _firepower(survey.ours) > _OUTSHOOTS * _firepower(survey.theirs)
        shoots_first = forward is Scheme.ATTACK and outshoots and SHOOTERS in self.groups
        return Scheme.SKIRMISH if shoots_first else forward

    @cached_property
    def _main(self) -> list[Piece]:
        return next(iter(self.groups.values()))

    @cached_property
    def _wanted(self) -> Objective | None:
        return groups.next_objective(self.survey, self._main)

    @cached_property
    def _goal(self) -> Point | None:
        """The objective that it has to take sooner or later."""
        return self._wanted.at if self._wanted and not self._wins_by_standing else None

    @cached_property
    def _set_out_by(self) -> int:
        """The last turn in which it can set out and still win; 0 if it need not."""
        survey = self.survey
        if self._wins_by_standing or self._ordered:
            return 0
        march = turns_to(self._main, self._goal or survey.enemy)
        fight = min(_TURNS_TO_FIGHT, survey.last_turn // 3)
        latest = min(survey.last_turn - march - fight + 1, survey.turn + _LONGEST_WAIT)
        return max(survey.turn, latest)

    @cached_property
    def _ground(self) -> tuple[str, Point | None]:
        """What to hold: its chief objective, or good ground that it can reach first."""
        survey, start = self.survey, middle(self._main)
        if held := [each for each in survey.objectives if each.holder == survey.side]:
            chief = max(held, key=lambda each: (each.points, -dist(each.at, survey.enemy)))
            return _in_a_sentence(chief), chief.at
        pace = max(max(each.move for each in self._main), survey.frontage)
        near = [v for v in survey.vantages if dist(start, v.at) + pace < dist(survey.enemy, v.at)]
        if best := max(near, key=lambda v: v.worth / (2 + dist(start, v.at) / pace), default=None):
            return best.name, best.at
        return "this ground", None

    def _standing(self, name: str, posture: Posture, until: Cue | None = None) -> Group:
        """A group in its place on the ground. An army that is there already stays as it is."""
        survey, pieces, ground = self.survey, self.groups[name], self._ground[1]
        at, half = None, groups.width(survey, self._main) / 2
        if ground and not self._covers(ground, pieces):
            wing = half + groups.width(survey, pieces) / 2
            places = {LEFT: (0, -wing), RIGHT: (0, wing), SHOOTERS: (-1, 0), RESERVE: (-2, 0)}
            forward, right = (0, 0) if pieces is self._main else places[name]
            at = survey.moved(ground, forward * survey.frontage, right)
        by_turn, goal = self._set_out_by, self._goal
        return groups.posted(survey, name, pieces, posture, at, until, by_turn, goal)

    def _covers(self, ground: Point, pieces: list[Piece]) -> bool:
        """The army is there, or these pieces man a wall or a height within a move before it."""
        survey = self.survey
        if min(dist(each.at, ground) for each in survey.ours) <= 1.5 * survey.frontage:
            return True
        ahead = survey.depth(middle(pieces)) - survey.depth(ground)
        near = any(dist(each.at, ground) <= each.move for each in pieces)
        return ahead > 0 and near and 2 * sum(each.well_placed for each in pieces) >= len(pieces)

    def _advancing(self, name: str) -> Group:
        """It fights the enemy's army, until it is time to go for the objective."""
        survey, pieces, goal = self.survey, self.groups[name], self._goal
        if goal is None and self._wins_by_standing and pieces is self._main:
            goal = self._ground[1]
        by_turn = max(1, survey.last_turn - turns_to(pieces, goal) - 1) if goal else 0
        return groups.posted(survey, name, pieces, Posture.ATTACK, by_turn=by_turn, goal=goal)

    def _attack(self) -> tuple[list[Group], str]:
        stronger = worth(self.survey.ours) > 1.2 * worth(self.survey.theirs)
        why = "We are the stronger: the" if stronger else "The"
        return [*map(self._advancing, self.groups)], f"{why} whole line goes forward together."

    def _seize(self) -> tuple[list[Group], str]:
        if not (wanted := self._wanted):
            return self._attack()
        if groups.detachment(self._main, wanted.at):
            return self._seize_in_line()
        survey, made = self.survey, []
        for name, pieces in self.groups.items():
            own = groups.next_objective(survey, pieces) if name in (LEFT, RIGHT) else wanted
            if pieces is self._main or (own and own is not wanted):
                made.append(groups.posted(survey, name, pieces, Posture.TAKE, (own or wanted).at))
            else:
                made.append(self._advancing(name))
        enemy_there = any(dist(each.at, wanted.at) <= survey.frontage for each in survey.theirs)
        if wanted.holder is None and not enemy_there:
            return made, f"We take {_in_a_sentence(wanted)} before they can."
        return made, f"We must have {_in_a_sentence(wanted)}, so we go straight for it."

    def _seize_in_line(self) -> tuple[list[Group], str]:
        line, sent = self._main, []
        for each in sorted(self.survey.objectives, key=lambda each: -each.points):
            if few := groups.detachment(line, each.at):
                name = f"detachment for {_in_a_sentence(each)}"
                sent.append(groups.posted(self.survey, name, few, Posture.TAKE, each.at))
                line = [piece for piece in line if piece not in few]
        main, *others = map(self._advancing, self.groups)
        made = [groups.without(main, {unit for each in sent for unit in each.units}), *others]
        return made + sent, "The line goes forward, and those nearest each objective take it."

    def _hold(self) -> tuple[list[Group], str]:
        made = [self._standing(name, Posture.HOLD) for name in self.groups]
        if self._wins_by_standing:
            return made, f"We hold {self._ground[0]}; they must come to us."
        how_long = "" if self._ordered else " while there is time"
        return made, f"We hold {self._ground[0]}{how_long}, and let them come on."

    def _counter(self) -> tuple[list[Group], str]:
        made = [
            self._standing(name, Posture.HOLD)
            if name in (CENTRE, SHOOTERS)
            else self._standing(name, Posture.RESERVE, Cue.CONTACT)
            for name in self.groups
        ]
        return made, f"We hold {self._ground[0]}, and the wings strike when they are committed."

    def _skirmish(self) -> tuple[list[Group], str]:
        made = [
            self._standing(name, Posture.SCREEN if name == SHOOTERS else Posture.HOLD, Cue.CONTACT)
            for name in self.groups
        ]
        return made, "Our shooters wear them down before the lines meet."

    def _hook(self, *wings: str) -> tuple[list[Group], str]:
        survey, made = self.survey, []
        for name, pieces in self.groups.items():
            if name in wings:
                made.append(groups.posted(survey, name, pieces, Posture.FLANK, goal=self._goal))
            elif self._wins_by_standing:
                made.append(self._standing(name, Posture.HOLD))
            else:
                made.append(self._advancing(name))
        if len(wings) == 2:
            return made, "The centre pins them, and both wings go round."
        return made, f"The centre pins them, and our {wings[0]} goes round their flank."

    def _withdraw(self) -> tuple[list[Group], str]:
        made = [
            groups.posted(self.survey, name, pieces, Posture.WITHDRAW)
            for name, pieces in self.groups.items()
        ]
        return made, "We give ground, and keep the army whole."
