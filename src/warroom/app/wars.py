"""A war's battles in the library: opening them, and bringing their results back.

A battle changes its war only when the war's question about it is answered. So a result is applied
whole and once, and deleting a battle, or undoing it or the war, leaves both sound.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2s
from pathlib import Path
from typing import Any

import msgspec

from warroom.app.seating import Control
from warroom.armies.battles import Fielding
from warroom.armies.fields import Ground
from warroom.campaign.book.battles import GiveResult
from warroom.campaign.book.war import War
from warroom.campaign.ruleset import WarRules
from warroom.engine.errors import Illegal, NotOpen, WarroomError
from warroom.engine.forms import Values
from warroom.engine.scenario import Scenario
from warroom.engine.seats import SIDES, Seat
from warroom.library.store import SEATING_NOTE, Library, Listing, Missing
from warroom.play.battle import Battle
from warroom.play.questions import Question
from warroom.play.registry import field_armies, read_as_stated

WAR_NOTE = "war"
"""The key of a battle's note that gives the number of its war."""
FACTIONS_NOTE = "factions"
"""The key of a battle's note that gives the war's seats which play its two sides."""


@dataclass(frozen=True)
class AwaitedBattle:
    question: Question
    choice: GiveResult

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The war's seats that play the battle's first side and its second."""
        return tuple(map(Seat.of, self.choice.encounter.factions))

    @property
    def battle_seats(self) -> dict[Seat, Seat]:
        """For each of `seats`, the seat that it has in the battle."""
        return dict(zip(self.seats, map(Seat.of, SIDES), strict=True))

    @property
    def note(self) -> str:
        """The key under which the war notes its battle's number. It changes with the armies."""
        armies = msgspec.json.encode(self.choice.scenario(), order="deterministic")
        return f"battle {blake2s(armies, digest_size=12).hexdigest()}"

    def scenario(self, rules: str | None = None, ground: Ground | None = None) -> Scenario:
        """Under the war's rules, or others, and on the hex's ground, or other."""
        keys = self.choice.scenario()
        if ground:
            keys["field"]["ground"] = ground.value
        stated: Any = read_as_stated(keys)
        return field_armies(stated, rules or stated.rules)

    def is_fought_in(self, scenario: Scenario) -> bool:
        """Whether it came from `scenario()`, whatever the GM has changed in it since."""
        fielding: Fielding | None = getattr(scenario, "fielding", None)
        return fielding is not None and all(
            {each.id for each in fielding.sides[side].army.regiments}
            == {each.regiment.id for each in self.choice.engaged(side)}
            for side in SIDES
        )

    def listing(self, library: Library, war: int) -> Listing | None:
        """Its battle in the library, if one has been opened and is not deleted."""
        try:
            found = library.listing(library.note(war, self.note) or 0)
        except Missing:
            return None
        return None if found.deleted else found

    def open(self, library: Library, war: int, control: Control, scenario: Scenario) -> int:
        """Adds its battle to the library, seated as the war is, and gives its number."""
        if found := self.listing(library, war):
            raise Illegal(f"It is open already, as battle {found.id}. Delete that to begin again.")
        battle = Battle(scenario)
        notes = {
            SEATING_NOTE: self.seating(control, battle),
            WAR_NOTE: war,
            FACTIONS_NOTE: self.seats,
        }
        number = library.add_record(battle.record, notes=notes)
        library.set_note(war, self.note, number)
        return number

    def seating(self, war: Control, battle: Battle) -> Control:
        """Each side keeps its faction's bot or link, and each character their player."""
        seats = self.battle_seats
        bots = {seats[each]: name for each, name in war.bots.items() if each in seats}
        cards = {each.id: Seat.of(each.side) for each in battle.view().picture.characters}
        players = {
            key: replace(each, seat=cards[ours[0]], characters=ours, units=())
            for key, each in war.players.items()
            if (here := [one for one in each.characters if one in cards])
            for ours in [tuple(one for one in here if cards[one] is cards[here[0]])]
        }
        solo = seats.get(war.solo) if war.solo and bots else None
        return replace(
            Control.noted(None, battle),
            bots=bots,
            links=tuple(seats[each] for each in war.links if each in seats),
            solo=solo if all(each.seat is solo for each in players.values()) else None,
            shared=war.shared,
            players=players,
        )

    def result(self, library: Library, war: int) -> Values:
        """The form's values from its finished battle, for the GM to correct and give."""
        if (found := self.listing(library, war)) is None:
            raise NotOpen("No battle is open for it. Open one, or leave it to the bots.")
        battle = Battle.resume(library.record(found.id).entries)
        if not battle.outcome:
            raise NotOpen(f"Battle {found.id} is not over. Finish it first.")
        return self.choice.write(self.choice.result_of(battle.position(), found.id))


def day_questions(questions: Iterable[Question]) -> list[Question]:
    """Those that ask a faction for the morning's orders."""
    return [each for each in questions if each.key == f"{each.seat.side}/orders"]


def awaited_battles(war: Battle) -> list[AwaitedBattle]:
    """None in a battle, or in a war that waits for none."""
    if not isinstance(war.rules, WarRules):
        return []
    now = war.rules.war(war.position().state)
    choices: Mapping[str, GiveResult] = {
        choice.key: choice for each in now.state.encounters for choice in [GiveResult(now, each)]
    }
    return [
        AwaitedBattle(each, choices[each.key]) for each in war.questions() if each.key in choices
    ]


def played_battle(folder: Path | None, war: int, number: int) -> Battle | None:
    """A copy of a battle that was opened for this war. An imported war has none in the library."""
    with Library(folder) as library, suppress(WarroomError):
        if library.note(number, WAR_NOTE) == war:
            return Battle.resume(library.record(number).entries)
    return None


def known_war(war: Battle, seat: Seat = Seat.GM) -> War:
    assert isinstance(war.rules, WarRules)
    return war.rules.war(war.position(seat).state)
