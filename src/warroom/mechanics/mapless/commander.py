"""What a game's opponent builds on: asking within a limit, giving orders, and its plan."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import dist
from typing import TypeVar

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.events import Event
from warroom.engine.mapless import (
    INSTRUCTION,
    BeatContext,
    Feature,
    Opponent,
    Recalled,
    Secrets,
    Sight,
)
from warroom.engine.plans import portfolio
from warroom.engine.plans.model import Plan, Posture
from warroom.engine.plans.stated import CommandedSide
from warroom.engine.seats import Seen
from warroom.mechanics.mapless import questions, setup
from warroom.mechanics.mapless.instructions import Go, Instruction, Voice
from warroom.mechanics.mapless.picture import Body, Mark, RoughPicture
from warroom.mechanics.mapless.questions import Asked, Reach, Reply
from warroom.text.wording import sentence

S = TypeVar("S")
T = TypeVar("T")

MOST_QUESTIONS = 3
"""Before one activation. Past that, it goes by its picture."""
MOST_OFFERED = 6
_AT_ITS_GROUND = 10 * INCH


def _with_plainer(orders: Iterable[Instruction]) -> Iterator[Instruction]:
    """An order that cannot be carried out may only have had its landmark wrong."""
    for order in orders:
        yield order
        if order.passing:
            yield replace(order, passing=None, hand="")


class Commander(Opponent[S]):
    picture: RoughPicture
    state: S

    def __init__(self, context: BeatContext, field: setup.Field, stated: CommandedSide) -> None:
        self.kept, self.side, self.rng = context.impression, context.side, context.rng
        self.table, self.field, self._stated = context.table, field, stated
        self.voice = Voice(1 - self.kept.side, field.layout.measure)
        self.questions_left = MOST_QUESTIONS
        self._topics: Counter[str] = Counter()

    @abstractmethod
    def bodies(self, known: S) -> Sequence[Body]:
        """Those of both sides that stand on the table for all to see."""

    @abstractmethod
    def time(self, known: S) -> tuple[int, bool]:
        """The turn, and whether the battle has yet to begin."""

    @abstractmethod
    def cues(self) -> tuple[bool, bool]:
        """Whether its side is fighting hand to hand, and whether it has had losses."""

    def followers(self) -> Sequence[Body]:
        """Those of its side who deploy behind the line, such as its commander."""
        return ()

    def to_hide(self) -> Sequence[str]:
        """The ids of its ambushes and buried mines."""
        return ()

    def see(self, known: S) -> None:
        self.state, self.picture = (
            known,
            RoughPicture(self.kept, self.field.size, self.bodies(known)),
        )
        self.by_id: Mapping[str, Body] = {each.id: each for each in self.picture.bodies}

    def own(self) -> list[Body]:
        return [each for each in self.picture.bodies if each.side == self.side]

    def begin(self, known: S) -> None:
        self.see(known)
        turn, fresh = self.time(known)
        if turn != self.kept.turn:
            self.kept.turn, self.kept.noted = turn, []
        if self.kept.secrets:
            return
        if self.table:
            self._set_up(fresh)
        else:
            seen = setup.survey(self.picture, self.field, self.side, turn)
            self.kept.secrets = Secrets(portfolio.sensible(seen), {})

    def recall(self, known: S) -> Recalled:
        kept, voice = self.kept, self.voice

        def where(at: Point) -> str:
            return setup.ninth(self.field, at, voice.player)

        placed = (b for b in self.bodies(known) if b.side == self.side and b.id in kept.places)
        return Recalled(
            tuple((voice.label(each), where(each.at)) for each in kept.features),
            tuple(
                (
                    f"{each.name} ({each.id})",
                    where(kept.places[each.id]) + ", in cover" * (each.id in kept.in_cover),
                )
                for each in placed
            ),
        )

    def _set_up(self, fresh: bool) -> None:
        picture, field, behind = self.picture, self.field, [*self.followers()]
        self.kept.features = [*setup.features(field, self.voice, self.put)]
        ours = self.own()
        theirs = [each for each in picture.bodies if each.side != self.side]
        line = setup.line_up([each for each in ours if each not in behind], self.rng)
        for each in (line, behind):
            setup.stand(picture, field, each)
        setup.face(picture, field, theirs, self.voice, self.put)
        seen = setup.survey(picture, field, self.side, self.kept.turn)
        in_line = [each for each in seen.ours if self.by_id[each.id] in line]
        plan = setup.plan(replace(seen, ours=(*in_line,)), self._stated, self.rng)
        self.kept.secrets = Secrets(plan, {})
        self.tell("plan", f"The enemy's plan: “{plan.reason}”", Seen.own(self.side))
        self._hide()
        if not (fresh and line):
            return
        for body in ours:
            for foe in theirs:
                picture.set_gap(body, foe, field.apart, field.apart + field.size[0] // 6)
        where = field.where.format(apart=self.voice.length(field.apart))
        parts = setup.parts(line, plan, field)
        if not self.put(
            order := questions.Deploy(self.voice, parts, behind, where, setup.INTERVAL)
        ):
            self.put(order := questions.Deploy(self.voice, [[b] for b in line], behind, where, 0))
        self.kept.brigades = [[each.id for each in part] for part in order.line if len(part) > 1]
        self.tell("deployment", order.words())

    def _hide(self) -> None:
        """Anywhere but in the player's own third of the table, and more often well forward."""
        assert self.kept.secrets
        edge = self.field.size[1] * (1 - self.side)
        places = [
            each
            for each in self.kept.features
            if each.cover and abs(each.at[1] - edge) < self.field.size[1] * 2 / 3
        ]
        for each in self.to_hide() if places else ():
            (place,) = self.rng.choices(places, [abs(p.at[1] - edge) for p in places])
            self.kept.secrets.hiding[each] = place.name
            self.tell("plan", f"The enemy hides {each} at {place.name}.", Seen.own(self.side))

    @property
    def plan(self) -> Plan:
        assert self.kept.secrets
        return self.kept.secrets.plan

    def posture(self, body: Body) -> Posture:
        return self.plan.group_of(body.id).posture_in(self.kept.turn, *self.cues())

    def ground(self, body: Body) -> Feature | None:
        """The objective that its group is to take, or the feature that it is to hold."""
        group, posture = self.plan.group_of(body.id), self.posture(body)
        at = {Posture.TAKE: group.objective, Posture.HOLD: group.at}.get(posture)
        if at is None:
            return None
        near = [each for each in self.kept.features if dist(each.at, at) < _AT_ITS_GROUND]
        wanted = [each for each in near if each.objective or each.cover]
        return min(wanted, key=lambda each: (dist(each.at, at), not each.objective), default=None)

    def has(self, *note: object) -> bool:
        return "/".join(map(str, note)) in self.kept.noted

    def first_time(self, *note: object) -> bool:
        """Whether this has not come up yet in this turn. It is noted that it now has."""
        if self.has(*note):
            return False
        self.kept.noted.append("/".join(map(str, note)))
        return True

    def tell(self, kind: str, text: str, seen_by: Seen = Seen.ALL) -> None:
        if self.table:
            self.table.tell(lambda: Event(kind, text, seen_by, self.side))

    def put(self, question: Asked[T]) -> T:
        """To the player, whatever the limit."""
        if self.table is None:
            return question.candidates()[0]
        self._topics[topic := question.topic()] += 1
        question.subject = f"{topic}/{self._topics[topic]}"
        return self.table.observe(question, None)

    def ask(self, question: Asked[T], guess: T) -> T:
        if not (self.table and self.questions_left):
            return guess
        self.questions_left -= 1
        return self.put(question)

    def sight(
        self, body: Body, about: str, question: Asked[Body | None], guess: Body | None
    ) -> Body | None:
        """Which of some enemies a body sees. An answer `about` the same is used while it holds."""
        offered = {each.id: each for each in question.candidates() if each}
        for told in self.kept.sights:
            same = (told.body, told.question) == (body.id, about) and {*offered} <= {*told.among}
            if same and told.seen in (None, *offered):
                return offered[told.seen] if told.seen else None
        if not (self.table and self.questions_left):
            return guess
        seen = self.ask(question, guess)
        self.kept.sights.append(Sight(body.id, about, (*offered,), seen.id if seen else None))
        return seen

    def forget_sights(self, body: Body) -> None:
        self.kept.sights = [each for each in self.kept.sights if each.body != body.id]

    def player_has_moved(self) -> None:
        """It asks whether anybody did, only if that could spare the player other questions."""
        if self.kept.sights and not self.put(questions.AnyMoved(self.voice)):
            return
        self.kept.sights = []
        for body in (each for each in self.picture.bodies if each.side != self.side):
            self.picture.may_have_moved(body, body.move)

    def look(self, body: Body, limits: Iterable[int], doubt: int) -> Body | None:
        """Its nearest enemy. It asks which and how far only if its picture has more `doubt`."""
        picture = self.picture
        foes = sorted(picture.foes(body), key=lambda foe: picture.gap(body, foe).likely)
        if not foes:
            return None
        foe, gap = foes[0], picture.gap(body, foes[0])
        least = min(picture.gap(body, each).least for each in foes)
        if gap.most - least <= doubt or not self.table or self.questions_left < 2:
            return foe
        if len(foes) > 1:
            foe = self.ask(questions.Nearest(self.voice, body, foes), foe) or foe
        picture.beyond(
            body, (each for each in foes if each != foe), self.measure(body, foe, limits)
        )
        for other in foes:
            if (
                other != foe
                and (old := picture.gap(body, other)).most <= picture.gap(body, foe).most
            ):
                picture.set_gap(body, other, old.least, picture.gap(body, foe).most + INCH)
        return foe

    def measure(self, body: Body, mark: Mark, limits: Iterable[int]) -> int:
        """Asks how far off something is, and gives the least that it can be."""
        unit, gap = self.voice.unit, self.picture.gap(body, mark)
        bands = sorted({round(each / unit) * unit for each in limits} - {0}) or [6 * INCH]
        gap = self.ask(questions.HowFar(self.voice, body, mark, bands, gap.likely), gap)
        self.picture.measured(body, mark, *gap)
        return gap.least

    def first_in_reach(
        self, body: Body, reach: Reach, length: int, marks: Sequence[Body]
    ) -> Body | None:
        """Of enemies, best first. Those before the one that is named are out of reach."""
        if not (marks := marks[:MOST_OFFERED]):
            return None
        picture = self.picture
        if not (self.table and self.questions_left):
            return next((each for each in marks if picture.gap(body, each).likely <= length), None)
        found = self.ask(questions.FirstInReach(self.voice, body, reach, length, marks), None)
        if found:
            picture.within(body, found, length)
        if reach is Reach.CHARGE:
            picture.beyond(body, marks[: marks.index(found)] if found else marks, length)
        return found

    def advance(
        self, bodies: Sequence[Body], goal: Mark | None, short: float = 0, covered: bool = False
    ) -> Instruction:
        """A full move, with a landmark if one is by the way, and a halt if it might be needed."""
        length, unit = min(each.move for each in bodies), self.voice.unit
        short = int(short / unit) * unit
        if goal and min(self.picture.gap(each, goal).least for each in bodies) - length > short:
            short = 0
        passing, hand = (goal and self.picture.passed(bodies[0], goal)) or (None, "")
        return Instruction(Go.ADVANCE, (*bodies,), length, goal, short, passing, hand, covered)

    def edge_forward(self, body: Body) -> Instruction:
        """The order that is likeliest to be possible when another was not."""
        return Instruction(Go.ADVANCE, (body,), body.move // 2)

    def swing(self, body: Body) -> Instruction:
        return Instruction(Go.SWING, (body,), body.move, hand=setup.hand(self.plan, body))

    def order(
        self, choices: Iterable[Instruction], obstacles: bool = False
    ) -> tuple[Instruction, Reply] | None:
        """Gives the first that the player can carry out, and brings the picture up to date."""
        for order in _with_plainer(choices):
            self.advice = f"{self.advice} {self.voice.words(order)}".strip()
            reply = self.put(questions.CarryOut(self.voice, order, obstacles))
            if reply is not Reply.CANNOT:
                if order.length:
                    self.tell("march", self.voice.words(order))
                    for body in order.bodies:
                        self._carried_out(body, order, reply)
                return order, reply
        return None

    def stands(self, bodies: Sequence[Body]) -> None:
        """Says so, where the player would otherwise expect an order."""
        verb = "stay" if len(bodies) > 1 or bodies[0].plural else "stays"
        self.tell(INSTRUCTION, sentence(f"{self.voice.names(bodies)} {verb} put"))

    def _carried_out(self, body: Body, order: Instruction, reply: Reply) -> None:
        picture, goal = self.picture, order.goal
        self.forget_sights(body)
        if order.go is Go.FOLLOW and isinstance(goal, Body):
            picture.put(body.id, picture.place(goal))
            for foe in picture.foes(body):
                gap = picture.gap(goal, foe)
                picture.set_gap(body, foe, gap.least, gap.most + 2 * order.short)
        elif order.go is Go.FALL_BACK:
            picture.moved(body, order.length, goal, -1)
        elif order.go is Go.CHARGE and goal:
            picture.moved(body, picture.gap(body, goal).likely, goal)
            picture.measured(body, goal, 0, 0)
        elif order.go is not Go.TAKE_COVER:
            whole = reply is Reply.DONE and order.go is Go.ADVANCE
            picture.moved(body, order.length * (1 if whole else 0.7), goal)
            if goal and reply is Reply.ARRIVED:
                picture.measured(body, goal, order.short * 0.8, order.short)
            elif goal and reply is Reply.DONE:
                picture.beyond(body, [goal], order.short or INCH)
        picture.cover(body.id, reply is Reply.COVERED)

    def is_at(self, body: Body, feature: Feature) -> bool:
        return self.picture.gap(body, feature).most <= INCH
