"""A hidden map: it answers the opponent's questions by measuring, and carries out its orders."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from math import dist
from random import Random
from typing import Any

from warroom.engine.board import INCH, Look, Point
from warroom.engine.choices import Bot, Choice
from warroom.engine.mapless import BeatContext, Feature, Impression
from warroom.engine.ruleset import AnyRules
from warroom.engine.simulation import QuickTable
from warroom.ground.measured.geometry import Shape, ahead, bearing, centre
from warroom.mechanics.mapless import questions
from warroom.mechanics.mapless.instructions import Go, Instruction
from warroom.mechanics.mapless.picture import Body, Mark
from warroom.mechanics.mapless.questions import Reach, Reply
from warroom.play.registry import read_scenario, rules_for

KINDS = {
    Look.WOODS: "wood",
    Look.HILL: "hill",
    Look.BUILDING: "building",
    Look.ROUGH: "ruin",
    Look.WALL: "wall",
    Look.HEDGE: "hedge",
    Look.MARSH: "marsh",
    Look.WATER: "pond",
}
SETTING_UP = questions.Scenery, questions.WhereIs, questions.OnTheWing, questions.Deploy
NAMED = 6
"""How many pieces of scenery the player names, the largest first."""


def without_its_map(rules: AnyRules) -> AnyRules:
    def stripped(data: Any) -> Any:
        if isinstance(data, dict):
            return {k: stripped(v) for k, v in data.items() if k not in ("table", "at", "zone")}
        return [*map(stripped, data)] if isinstance(data, list) else data

    stated = stripped(rules.scenario.model_dump(mode="json", exclude_none=True))
    stated["options"]["measure"] = rules.scenario.table.measure.value
    return rules_for(read_scenario(stated))


class HiddenMap(QuickTable):
    """The battle is fought on the map. The opponent is built on the same scenario without one,
    and is shown states from which every place has been wiped.
    """

    side_at_the_top: int

    def __init__(self, mapped: AnyRules, blind: AnyRules, side: int, rival: Bot, seed: str) -> None:
        super().__init__(Random(seed), (rival, rival))
        self.rules, self.blind, self.side, self.seed = mapped, blind, side, seed
        self.setting, self.state = mapped.setting, mapped.start()
        self.impression, self.count = Impression(side), Counter[str]()
        self.story: Callable[[str], object] = lambda line: None
        self.at_the_top = side == self.side_at_the_top
        board = mapped.board()
        self.size, looks = board.size, {each.mark: each.look for each in board.terrains}
        patches = [
            (KINDS[looks[each.mark]], Shape(each.outline))
            for each in board.patches
            if looks[each.mark] in KINDS
        ]
        patches.sort(key=lambda each: each[1].left - each[1].right + each[1].top - each[1].bottom)
        self.kinds = [kind for kind, _ in patches[:NAMED]]
        self.shapes = [*self.objectives(), *(shape for _, shape in patches[:NAMED])]
        self.placed = 0

    @abstractmethod
    def objectives(self) -> Sequence[Point]: ...

    @abstractmethod
    def wiped(self, state: Any) -> Any: ...

    @abstractmethod
    def gap(self, body: Body, mark: Mark) -> float: ...

    @abstractmethod
    def across(self, body: Body) -> int: ...

    @abstractmethod
    def reaches(self, body: Body, reach: Reach, length: int, mark: Body) -> bool: ...

    @abstractmethod
    def is_near(self, mark: Mark, length: int) -> bool: ...

    @abstractmethod
    def deploy(self, order: questions.Deploy) -> bool: ...

    @abstractmethod
    def carry_out(self, order: Instruction) -> Reply: ...

    def beat(self) -> None:
        self.state = self.rules.beat(self.state, self)

    def play(self) -> float:
        """The opponent's score: 1 for a win, and a half for a draw."""
        while not (outcome := self.rules.outcome(self.state)):
            rng = Random(f"{self.seed}/{self.state.beats}")
            self.opponent = self.blind.opponent(BeatContext(self.impression, self.side, rng, self))
            self.opponent.begin(self.wiped(self.state))
            self.beat()
            self.opponent.end(self.wiped(self.state))
        return 0.5 if outcome.winner is None else float(outcome.winner == self.side)

    def observe(self, question: Choice[Any], measure: Callable[[], Any] | None) -> Any:
        if measure:
            return measure()
        if isinstance(question, questions.CarryOut) and question.order.go in (Go.STRIKE, Go.TEND):
            return Reply.DONE  # Like a volley, it is tried and counted when it is chosen.
        answer = self._answer(question)
        self.story(f"{question.prompt()} -> {question.write(answer)}")
        if isinstance(question, questions.CarryOut):
            kind = question.order.go + " by a landmark" * bool(question.order.passing)
            self.ordered(answer is not Reply.CANNOT, kind)
        elif isinstance(question, SETTING_UP):
            self.count["setting up"] += 1
        else:
            self.count["questions"] += 1
            self.count[f"asked {question.topic().partition('/')[0]}"] += 1
        return answer

    def ordered(self, done: bool, kind: str) -> None:
        self.count["orders"] += 1
        self.count["carried out"] += done
        self.count[f"{'done' if done else 'cannot'} {kind}"] += 1

    def _answer(self, question: Choice[Any]) -> Any:
        match question:
            case questions.Scenery(so_far=number):
                return self.kinds[number] if number < len(self.kinds) else ""
            case questions.WhereIs():
                at, self.placed = self._middle(self.shapes[self.placed]), self.placed + 1
                cell = (min(3 * part // all_, 2) for part, all_ in zip(at, self.size, strict=True))
                return tuple(each if self.at_the_top else 2 - each for each in cell)
            case questions.OnTheWing(hand=hand):
                own = [each for each in self.opponent.picture.bodies if each.side != self.side]
                own.sort(key=self.across, reverse=(hand == "left") != self.at_the_top)
                return tuple(each for each in own[: round(len(own) / 3)] if each in question.marks)
            case questions.Deploy():
                return self.deploy(question)
            case questions.Nearest(body=body, sight=sight):
                seen = (
                    f for f in question.foes if not sight or self.reaches(body, Reach.SEE, sight, f)
                )
                if question.in_the_open:
                    seen = (foe for foe in seen if self.in_the_open(body, foe, sight))
                return min(seen, key=lambda foe: self.gap(body, foe), default=None)
            case questions.HowFar(body=body, mark=mark):
                bands = [*question.answers()]
                return next((b for b in bands if self.gap(body, mark) <= b.most), bands[-1])
            case questions.FirstInReach(body=body, reach=reach, length=length):
                return next(
                    (m for m in question.marks if self.reaches(body, reach, length, m)), None
                )
            case questions.WhichAreNear():
                return tuple(each for each in question.marks if self.is_near(each, question.length))
            case questions.CarryOut():
                return self.carry_out(question.order)
        raise LookupError(question)

    def shape(self, feature: Feature) -> Shape | Point:
        return self.shapes[self.impression.features.index(feature)]

    def _middle(self, shape: Shape | Point) -> Point:
        return centre(shape.outline) if isinstance(shape, Shape) else shape

    def spot(self, feature: Feature) -> Point:
        return self._middle(self.shape(feature))

    def to_feature(self, at: Point, feature: Feature) -> float:
        if isinstance(shape := self.shape(feature), Shape):
            return 0 if shape.holds(at) else shape.to_edge(at)
        return dist(at, shape)

    def keeps_landmark(self, order: Instruction, start: Point, goal: Point) -> bool:
        """Whether the landmark does lie on the hand that was named, as the body faces its goal."""
        if order.passing is None:
            return True
        off = (bearing(start, self.spot(order.passing)) - bearing(start, goal)) % 360
        return (off < 180) == (order.hand == "right")

    def heading(self, order: Instruction, start: Point) -> Point:
        """The far end of a move that names no goal."""
        turned = {"left": -45, "right": 45}.get(order.hand, 0)
        return ahead(start, 180 * self.at_the_top + turned, order.length)

    def line(self, order: questions.Deploy, widths: Callable[[Body], int]) -> dict[str, int]:
        """How far across the table each body's middle is."""
        across, at = {}, 0
        for part in order.line:
            for body in part:
                across[body.id], at = at + widths(body) // 2, at + widths(body)
            at += order.apart or INCH // 2
        way, whole = -1 if self.at_the_top else 1, at - order.apart
        return {key: self.size[0] // 2 + way * (x - whole // 2) for key, x in across.items()}
