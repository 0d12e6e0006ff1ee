"""What the opponent asks. Each question takes one tap, but for those that list several things."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from random import Random
from typing import TypeVar

from warroom.engine.choices import Choice, Listed
from warroom.engine.forms import Filled, Form, Option, Several, Values, options
from warroom.engine.mapless import Feature
from warroom.engine.seats import Side
from warroom.mechanics.mapless.instructions import Go, Instruction, Voice
from warroom.mechanics.mapless.picture import Body, Gap, Mark, key_of
from warroom.text.wording import sentence

T = TypeVar("T")
M = TypeVar("M", Body, Feature)

SCENERY = {
    "wood": True,
    "hill": False,
    "building": True,
    "ruin": True,
    "wall": True,
    "hedge": True,
    "marsh": False,
    "pond": False,
}
"""Each kind, and whether troops can shelter there."""
ROWS, COLUMNS = ("far", "middle", "near"), ("left", "centre", "right")
NINTHS = {(x, y): f"{ROWS[y]} {COLUMNS[x]}" for y in range(3) for x in range(3)}
NINTHS[1, 1] = "centre"


@dataclass
class Asked(Choice[T]):
    """Its first candidate is what the opponent would guess."""

    voice: Voice
    subject: str = field(default="", kw_only=True)
    """It tells the question from the others of its beat."""

    def __post_init__(self) -> None:
        self.side: Side | None = self.voice.player

    @property
    def key(self) -> str:
        return f"opponent/{self.subject}"

    @abstractmethod
    def topic(self) -> str:
        """What it is about, so that an answer is never given again to another question."""

    def drill(self, rng: Random) -> T:
        return self.candidates()[0]


class OneTap(Asked[T], Listed[T]):
    field = "answer"


@dataclass
class Scenery(OneTap[str]):
    """The kind of one more piece; nothing when there are no more."""

    so_far: int

    def topic(self) -> str:
        return "scenery"

    def prompt(self) -> str:
        if self.so_far:
            return "Is there another large piece of scenery?"
        return "What scenery is on the table?\nName the largest pieces. Then set up your army."

    def answers(self) -> Mapping[str, Option]:
        done = Option("none", "That is all" if self.so_far else "None")
        return {"": done, **{each.value: each for each in options(SCENERY)}}


@dataclass
class WhereIs(OneTap[tuple[int, int]]):
    """A column and a row, counted from the player's far left."""

    name: str

    def topic(self) -> str:
        return "where"

    def prompt(self) -> str:
        return f"Where is {self.name}, seen from your edge of the table?"

    def answers(self) -> Mapping[tuple[int, int], Option]:
        return dict(zip(NINTHS, options(NINTHS.values()), strict=True))

    def candidates(self) -> Sequence[tuple[int, int]]:
        return sorted(self.answers(), key=lambda each: each != (1, 1))


@dataclass
class Nearest(OneTap[Body | None]):
    body: Body
    foes: Sequence[Body]
    """The likeliest first."""
    sight: int = 0
    """If it is set, only those count that can be seen within this range."""
    in_the_open: bool = False

    def topic(self) -> str:
        return f"nearest/{self.body.id}"

    def prompt(self) -> str:
        name = self.voice.name(self.body)
        if self.sight:
            far, where = self.voice.length(self.sight), " in the open" * self.in_the_open
            return f"Of these, which is the nearest that {name} can see{where}, within {far}?"
        return f"Which of yours is nearest to {name}?"

    def answers(self) -> Mapping[Body | None, Option]:
        none = {None: Option("none", "None")} if self.sight else {}
        return {each: Option(each.id, self.voice.label(each)) for each in self.foes} | none


@dataclass
class HowFar(OneTap[Gap]):
    body: Body
    mark: Mark
    limits: Sequence[int]
    """The lengths on which the opponent's choice turns, shortest first."""
    guess: int

    def topic(self) -> str:
        return f"far/{self.body.id}/{key_of(self.mark)}"

    def prompt(self) -> str:
        return f"How far is it from {self.voice.name(self.body)} to {self.voice.name(self.mark)}?"

    def answers(self) -> Mapping[Gap, Option]:
        told, last = self.voice.length, self.limits[-1]
        bands = {
            Gap(low + bool(low), high): Option(
                f"{high / self.voice.unit:.0f}", f"Up to {told(high)}"
            )
            for low, high in pairwise((0, *self.limits))
        }
        return bands | {Gap(last + 1, last * 3 // 2): Option("more", f"More than {told(last)}")}

    def candidates(self) -> Sequence[Gap]:
        return sorted(self.answers(), key=lambda band: abs(band.likely - self.guess))


class Reach(StrEnum):
    CHARGE = "reach {them} with a charge of {far}"
    SHOOT = "shoot at {them}, within {far}"
    SEE = "see {them}, within {far}"
    TOUCH = "touch {them} without moving"
    COMMAND = "reach {them} with an order, within {far}"
    ESCAPE = "escape the charge of {them}, by falling back {far}"
    FACE = "see {them} in their front quarter"
    WARD = "cast a ward on {them}, within {far}"


@dataclass
class FirstInReach(OneTap[Body | None]):
    """The first of some bodies, in the order of the opponent's liking, that can be reached."""

    body: Body
    reach: Reach
    length: int
    marks: Sequence[Body]

    def topic(self) -> str:
        return f"{self.reach.name.lower()}/{self.body.id}/{self.marks[0].id}"

    def prompt(self) -> str:
        several = len(self.marks) > 1
        them = "any of these" if several else self.voice.name(self.marks[0])
        what = self.reach.format(them=them, far=self.voice.length(self.length))
        return f"Can {self.voice.name(self.body)} {what}?" + "\nIf several, the first." * several

    def answers(self) -> Mapping[Body | None, Option]:
        """A blow, aid or a ward follows at once, so this is the player's chance to refuse it."""
        refusal = CANNOT.label if self.reach in (Reach.TOUCH, Reach.WARD) else ""
        if len(self.marks) == 1:
            return {self.marks[0]: Option("yes", "Yes"), None: Option("no", refusal or "No")}
        named = [Option(each.id, self.voice.label(each)) for each in self.marks]
        named.append(Option("none", refusal or "None"))
        return dict(zip((*self.marks, None), named, strict=True))


@dataclass
class AnyMoved(OneTap[bool]):
    def topic(self) -> str:
        return "moved"

    def prompt(self) -> str:
        return "Did any of your troops move this turn?"

    def answers(self) -> Mapping[bool, Option]:
        return {True: Option("yes", "Yes"), False: Option("no", "No")}


@dataclass
class WhichOf(Asked[tuple[M, ...]]):
    marks: Sequence[M]
    likely: tuple[M, ...]

    def form(self) -> Form:
        offered = tuple(Option(key_of(each), self.voice.label(each)) for each in self.marks)
        likely, hint = tuple(map(key_of, self.likely)), "Leave it empty for none."
        return (Several("which", "Which", offered, likely, help=hint),)

    def read(self, filled: Filled) -> tuple[M, ...]:
        return tuple(each for each in self.marks if key_of(each) in filled.words("which"))

    def write(self, answer: tuple[M, ...]) -> Values:
        return {"which": tuple(map(key_of, answer))}

    def candidates(self) -> Sequence[tuple[M, ...]]:
        return [self.likely, (), tuple(self.marks[:1]), tuple(self.marks)]


@dataclass
class WhichAreNear(WhichOf[M]):
    """Those of the opponent's bodies, or of the features, that the player's troops are near."""

    length: int

    def topic(self) -> str:
        return "near"

    def prompt(self) -> str:
        return f"Which of these have any of your troops within {self.voice.length(self.length)}?"


@dataclass
class OnTheWing(WhichOf[Body]):
    hand: str

    def topic(self) -> str:
        return f"wing/{self.hand}"

    def prompt(self) -> str:
        return f"Which of your troops stand in the {self.hand} third of your line?"


class Reply(StrEnum):
    DONE = "done"
    ARRIVED = "there"
    COVERED = "cover"
    OBSTACLE = "obstacle"
    CANNOT = "cannot"


CANNOT = Option(Reply.CANNOT.value, "It cannot")


@dataclass
class CarryOut(OneTap[Reply]):
    order: Instruction
    obstacles: bool = False
    """The game has a roll for crossing one."""

    def topic(self) -> str:
        goal = key_of(self.order.goal) if self.order.goal else ""
        return f"order/{self.order.go}/{self.order.bodies[0].id}/{goal}"

    def prompt(self) -> str:
        return f"{self.voice.words(self.order)}\n{self.order.note}".strip()

    def answers(self) -> Mapping[Reply, Option]:
        order = self.order
        labels = {Reply.DONE: "Done" if order.length else "Go on"}
        if order.go is Go.ADVANCE and isinstance(order.goal, Feature):
            labels[Reply.ARRIVED] = f"Done: now at {order.goal.name}"
        elif order.go is Go.ADVANCE and order.short:
            labels[Reply.ARRIVED] = f"Done: halted {self.voice.length(order.short)} short"
        if order.covered:
            labels[Reply.COVERED] = "Done: in cover"
        if self.obstacles and order.length:
            labels[Reply.OBSTACLE] = "An obstacle is in the way"
        return {each: Option(each.value, text) for each, text in labels.items()} | {
            Reply.CANNOT: CANNOT
        }


@dataclass
class Deploy(OneTap[bool]):
    """Bodies that are listed together stand in base contact."""

    line: Sequence[Sequence[Body]]
    behind: Sequence[Body]
    where: str
    apart: int
    """Between one part of the line and the next; 0 for wherever they fit."""

    def topic(self) -> str:
        return "deploy"

    def words(self) -> str:
        voice = self.voice
        parts = (voice.names(part) + " in base contact" * (len(part) > 1) for part in self.line)
        spaced = f"{voice.length(self.apart)} apart" if self.apart else "wherever they fit"
        text = f"The enemy deploys {self.where}, {spaced}. From its own left: {'; '.join(parts)}."
        if self.behind:
            text += " " + sentence(f"behind the middle of the line: {voice.names(self.behind)}")
        return text

    def prompt(self) -> str:
        return f"Set up the enemy's army.\n{self.words()}"

    def answers(self) -> Mapping[bool, Option]:
        return {True: Option("done", "Done"), False: CANNOT}
