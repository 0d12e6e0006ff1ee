"""A battle of counters has thousands of rolls. This adds them up to clashes, and tells those."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import cycle

from warroom.files.reports.blocks import Passage
from warroom.files.reports.formations import Formation, formations
from warroom.files.reports.happenings import Happening
from warroom.files.reports.places import place
from warroom.files.reports.seat_history import SeatHistory
from warroom.text.wording import capitalised, listed

LEADER_WEIGHT = 2
"""How much more it counts when a leader or a player character is in it."""
LOPSIDED = 1.5

_ONE_SIDED = (
    "{first} took a toll of {dealt} from {second}",
    "{second} lost {dealt} to {first}",
    "{first} inflicted a loss of {dealt} on {second}",
)
_WON = (
    "{first} got the better of {second}, felling {dealt} for the loss of {taken}",
    "{second} came off worse against {first}, losing {dealt} to fell {taken}",
    "{first} wore down {second}, by {dealt} to {taken}",
)
_EVEN = (
    "{first} and {second} traded blows, at a cost of {total} between them",
    "neither {first} nor {second} could gain the upper hand, though {total} fell",
)
_DESTROYED = ("{second} fell to {first}", "{first} made an end of {second}")
_FATES = {
    "destroyed": "fell",
    "captured": "was captured",
    "fled": "fled the field",
    "fleeing": "broke and ran",
}

Sentence = tuple[int, Passage]
"""With the moment that gives it its place in the story."""


@dataclass
class _Clash:
    dealt: dict[Formation, float]
    blows: list[tuple[float, int, str]] = field(default_factory=list)
    """Each one's harm, moment and target."""

    @property
    def has_losses(self) -> bool:
        """Whether either side lost at least one whole loss. Some rules count fractions of one."""
        return round(max(self.dealt.values()), 2) >= 1

    @property
    def weight(self) -> float:
        return sum(self.dealt.values()) * (
            LEADER_WEIGHT if any(each.notable for each in self.dealt) else 1
        )


class Narrator:
    """Words clashes in varied phrases. A formation's side is named when it first comes up, or
    always if the enemy has a formation of the same name."""

    def __init__(self, history: SeatHistory) -> None:
        self._history, self._formations = history, formations(history)
        self._of = {key: each for each in self._formations for key in each.ids}
        self._met: set[Formation] = set()
        self._namesakes = Counter(each.name for each in self._formations)
        self._phrases = {each: cycle(each) for each in (_ONE_SIDED, _WON, _EVEN, _DESTROYED)}

    def tell(self, found: Sequence[Happening], since: int, until: int, most: int) -> list[Sentence]:
        """What happened between two moments: at most so many clashes, and as many downfalls."""
        clashes = self._clashes(found)
        chief = nlargest(most, clashes, lambda each: each.weight)
        # By moment; within one, clashes come first, then what is quoted, and downfalls last.
        plan: dict[tuple[int, int], _Clash | Formation | Passage] = {}
        for number, clash in enumerate(each for each in chief if each.has_losses):
            plan[clash.blows[len(clash.blows) // 2][1], number - most] = clash
        last_seen = {key: each.moment for each in found for key in each.event.units}
        fates = {each: each.fate(self._history, until) for each in self._formations}
        fallen = [f for f, fate in fates.items() if fate not in ("", f.fate(self._history, since))]
        for number, each in enumerate(nlargest(most + 1, fallen, lambda each: each.notable)):
            plan[max(last_seen.get(key, since) for key in each.ids), len(found) + number] = each
        for number, happening in _quoted_events(found, most):
            plan[happening.moment, number] = happening.passage
        sentences, places = [], [""]
        for (moment, _), what in sorted(plan.items(), key=lambda step: step[0]):
            if isinstance(what, _Clash):
                what = Passage(self._clash(what, places))
            elif isinstance(what, Formation):
                what = Passage(self._downfall(what, fates[what], clashes))
            sentences.append((moment, what))
        return sentences

    def _clashes(self, found: Sequence[Happening]) -> list[_Clash]:
        clashes: dict[frozenset[Formation], _Clash] = {}
        for each in found:
            for striker, struck, harm in each.blows():
                first, second = self._of.get(striker), self._of.get(struck)
                if first and second and first is not second:
                    pair = frozenset((first, second))
                    clash = clashes.setdefault(pair, _Clash({first: 0, second: 0}))
                    clash.dealt[first] += harm
                    clash.blows.append((harm, each.moment, struck))
        return [*clashes.values()]

    def _name(self, formation: Formation) -> str:
        known = formation in self._met and self._namesakes[formation.name] == 1
        if known or formation.side is None:
            return formation.name
        self._met.add(formation)
        return self._history.with_side(formation.name, formation.side)

    def _clash(self, clash: _Clash, places: list[str]) -> str:
        (first, dealt), (second, taken) = sorted(clash.dealt.items(), key=lambda each: -each[1])
        dealt, taken = int(round(dealt, 2)), int(round(taken, 2))
        phrases = _ONE_SIDED if not taken else _WON if dealt >= LOPSIDED * taken else _EVEN
        told = next(self._phrases[phrases]).format(
            first=self._name(first),
            second=self._name(second),
            dealt=self._history.amount(dealt),
            taken=f"{taken:,}",
            total=self._history.amount(dealt + taken),
        )
        places.append(where := self._where(clash))
        told = f"{where}, {told}." if where not in ("", places[-2]) else f"{told}."
        return capitalised(told)

    def _where(self, clash: _Clash) -> str:
        _, moment, struck = max(clash.blows)
        picture, board = self._history.picture(max(0, moment - 1)), self._history.battle.board
        at = next((each.at for each in picture.counters if each.id == struck), None)
        return place(board, picture, at) if board and at else ""

    def _downfall(self, fallen: Formation, fate: str, clashes: Sequence[_Clash]) -> str:
        last_blows = Counter[Formation]()
        for clash in (each for each in clashes if fallen in each.dealt):
            (enemy,) = (each for each in clash.dealt if each is not fallen)
            last_blows[enemy] = max(
                (m for _, m, hit in clash.blows if hit in fallen.ids), default=0
            )
        victors, name = (+last_blows).most_common(1), self._name(fallen)
        if fate == "destroyed" and victors:
            phrase = next(self._phrases[_DESTROYED])
            told = phrase.format(first=self._name(victors[0][0]), second=name)
        else:
            told = f"{name} {_FATES.get(fate, fate)}"
        if fallen.characters:
            told += f", with {listed(fallen.characters)} in the ranks"
        return f"{told}."


def _quoted_events(found: Sequence[Happening], most: int) -> Iterator[tuple[int, Happening]]:
    """Deeds and the GM's acts, and the latest surprises, objectives and counts of points."""
    news = {
        each.event.text: (number, each)
        for number, each in enumerate(found)
        if each.event.reveals or each.event.kind in ("objective", "reckoning")
    }
    yield from sorted(news.values(), key=lambda each: each[0])[-most:]
    yield from ((n, each) for n, each in enumerate(found) if each.deed or each.by_the_gm)
