"""Who plays each seat of a battle, and what is played without asking. Both fronts share it."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import msgspec

from warroom.bots import opponents
from warroom.engine.acts import ActKind, StandingOrders
from warroom.engine.choices import Bot
from warroom.engine.errors import Illegal
from warroom.engine.forms import Text, read_field
from warroom.engine.picture import Picture
from warroom.engine.seats import MOST_SIDES, Seat
from warroom.play.battle import Battle
from warroom.play.entries import Kind
from warroom.play.planning import Planner
from warroom.play.players import POSTED, Player
from warroom.play.questions import Question
from warroom.play.views import Offer
from warroom.text.parsing import look_up, suggest
from warroom.text.wording import listed, quoted

ANY_SIDE = tuple(map(Seat.of, range(MOST_SIDES)))
PLAYING = (*ANY_SIDE, Seat.GM)
"""The seats that can be asked a question in some battle or war."""
MOST_PLAYERS = 100
PLAYER_ID = "player[1-9][0-9]{0,3}"
"""A pattern. A player's id stands where a seat's name does in links and routes."""


def playing(battle: Battle) -> tuple[Seat, ...]:
    """The seats that can be asked a question in this one."""
    return (*battle.sides, Seat.GM)


@dataclass(frozen=True)
class Control:
    """A side that has neither a bot nor a link is played by the GM."""

    bots: dict[Seat, str] = field(default_factory=dict)
    links: tuple[Seat, ...] = ()
    dice: tuple[Seat, ...] = ()
    """The seats whose dice are rolled for them."""
    routine: tuple[Seat, ...] = ()
    """The seats whose standing answers are given for them."""
    solo: Seat | None = None
    """The side of a lone player, who has the GM's powers and only that side's view."""
    shared: bool = False
    """One device is passed between the sides."""
    players: dict[str, Player] = field(default_factory=dict)
    """By their ids. Each has a link, and acts for some of a side's characters and units."""

    @classmethod
    def noted(cls, note: object, battle: Battle) -> Self:
        """Until the GM says otherwise, a map's many dice are rolled, and a war's quiet days pass.

        Raises `ValueError` for a note that is damaged, or names a bot that is not installed.
        """
        if note is None:
            routine = battle.sides if battle.is_war else ()
            return cls(dice=playing(battle) if battle.board else (), routine=routine)
        control = msgspec.convert(note, cls)
        for name in control.bots.values():
            look_up(name, opponents.BOTS, "a bot")
        return control

    def check(self, battle: Battle) -> None:
        """Raises `WarroomError` if the battle cannot be played so."""
        for name in self.bots.values():
            if isinstance(opponents.bot(name), Planner) and battle.is_war:
                raise Illegal(f"The {name} plays only battles. Give a faction to drill or random.")
        taken = [*self.bots, *self.links, *([self.solo] if self.solo else [])]
        if any(seat not in battle.sides for seat in taken) or len(set(taken)) < len(taken):
            raise Illegal(
                f"Give {listed(battle.sides)} at most one each of a bot, a link or solo play."
            )
        if self.solo and not self.bots:
            raise Illegal("A solo player needs a bot on the other side. Choose one.")
        elsewhere = self.links or self.solo or self.players
        if self.shared and (elsewhere or len(self.people(battle.sides)) < 2):
            raise Illegal("A device is shared by two people. Take away the bots and links.")
        if self.solo and any(each.seat is not self.solo for each in self.players.values()):
            raise Illegal("In solo play nobody can join the bot's side. Turn solo play off.")
        if self.bots and battle.rules.needs_people and not battle.rules.has_opponent:
            raise Illegal(battle.rules.needs_people)
        if len(self.bots) > 1 and battle.rules.has_opponent:
            raise Illegal("Without a map, a bot needs a person to measure for it. Play one side.")

    def check_players(self, battle: Battle, before: "Control") -> None:
        """Raises `WarroomError` for what is given twice, or newly given and not the side's."""
        if len(self.players) > MOST_PLAYERS:
            raise Illegal(f"The limit is {MOST_PLAYERS} players. Give one several characters.")
        held: dict[str, str] = {}
        for key, player in self.players.items():
            if not re.fullmatch(PLAYER_ID, key):
                raise Illegal(
                    f"{quoted(key)} is not a player's id. Use player1, player2 and so on."
                )
            read_field(Text("name", "A player's name"), player.name)
            _check_holdings(battle, player, before.players.get(key))
            characters = (f"The character {quoted(each)}" for each in player.characters)
            for what in (*characters, *(f"Unit {quoted(each)}" for each in player.units)):
                if held.setdefault(what, key) != key:
                    other = self.players[held[what]].name
                    raise Illegal(f"{what} is given to both {other} and {player.name}. Choose one.")

    def seat(self, battle: Battle) -> None:
        """From now on the battle puts each player's questions to that player.

        Without a map, any bot is the one opponent, which the battle itself then runs.
        """
        battle.players.by_id = self.players
        if battle.rules.has_opponent:
            battle.oppose(next(iter(self.bots), None))

    def players_of(self, seat: Seat) -> dict[str, Player]:
        return {key: each for key, each in self.players.items() if each.seat is seat}

    def known_to(self, seat: Seat) -> Self:
        """Without the enemy's players, whose characters and units may be hidden."""
        return self if seat is Seat.GM else replace(self, players=self.players_of(seat))

    @property
    def linked(self) -> tuple[str, ...]:
        """The seats and players that have a link."""
        return (*self.links, Seat.AUDIENCE, *self.players)

    @contextmanager
    def logging_reopening(self, battle: Battle) -> Iterator[None]:
        """Logs an undo or a ruling that reopens a battle whose end showed players its secrets."""
        was_over = battle.outcome
        yield
        players = self.solo or self.shared or self.links or self.players
        if was_over and not battle.outcome and players and battle.rules.keeps_secrets:
            battle.remark("The end of the battle was taken back, after it had shown every secret.")

    def log_change(self, battle: Battle, new: "Control") -> None:
        """Logs a change of seats that shows a player the secrets that were kept from them."""
        left_solo = self.solo not in (None, new.solo)
        uncovered = self.shared and new.viewer is Seat.GM
        if (left_solo or uncovered) and not battle.outcome:
            battle.remark("A player changed seats, and may have seen any secret.")

    def people(self, sides: Collection[Seat]) -> tuple[Seat, ...]:
        """Those of the sides that no bot plays."""
        return tuple(seat for seat in sides if seat not in self.bots)

    @property
    def viewer(self) -> Seat:
        """Whose view the host's screen shows. Two who share it see only what both may know."""
        return self.solo or (Seat.AUDIENCE if self.shared else Seat.GM)

    @property
    def rolled(self) -> set[Seat]:
        """All whose dice are rolled unasked. In a solo game the GM's may tell the bot's secrets."""
        return {*self.dice, *self.bots, *([Seat.GM] if self.solo else [])}

    def playing_bots(self) -> dict[Seat, Bot]:
        return {seat: opponents.bot(name) for seat, name in self.bots.items()}

    def after_act(self, act: Offer, player: str = "") -> Self:
        """A side that gives its units standing orders means them to be carried out unasked."""
        seat = Seat.of(act.side)
        if not isinstance(act.gesture, StandingOrders):
            return self
        if player:
            return self._with_players([player], routine=True)
        return self if seat in self.routine else replace(self, routine=(*self.routine, seat))

    def running_on(self, holders: Collection[str]) -> Self:
        """The same, but these seats and players are asked only real decisions."""
        seats = [each for each in PLAYING if each in holders]
        running = self._with_players(holders, dice=True, routine=True)
        return replace(running, dice=(*self.dice, *seats), routine=(*self.routine, *seats))

    def _with_players(self, ids: Collection[str], **changes: Any) -> Self:
        changed = {
            key: replace(each, **changes) for key, each in self.players.items() if key in ids
        }
        return replace(self, players=self.players | changed)

    def keeping(self, seats: Collection[Seat], players: dict[str, Player]) -> Self:
        """For the next battle, in which only these sides keep their bots and links."""
        bots = {seat: bot for seat, bot in self.bots.items() if seat in seats}
        links = tuple(seat for seat in self.links if seat in seats)
        solo = self.solo if bots and all(p.seat is self.solo for p in players.values()) else None
        return replace(self, bots=bots, links=links, solo=solo, players=players)

    def is_between_bots(self, question: Question) -> bool:
        """Whether it is a war's battle in which no person has a part, which the bots just fight."""
        return bool(question.concerns) and all(each in self.bots for each in question.concerns)

    def answers(self, question: Question) -> bool:
        """Whether the question is answered without waiting for a person."""
        if question.player == POSTED:
            return True
        if player := self.players.get(question.player):
            wanted = player.dice if question.kind is Kind.DICE else player.routine
            return question.routine and wanted
        if question.kind is Kind.DICE:
            return question.seat in self.rolled
        if self.is_between_bots(question):
            return True
        return question.seat in self.bots or (question.routine and question.seat in self.routine)

    def yet_to_decide(self, battle: Battle) -> list[str]:
        """The players who may attempt an exploit now, and have not had that chance in this round.

        Dice and bots wait for them, and for those whose exploit the GM has yet to give an aim.
        """
        if not self.players or (now := battle.exploit_round()) is None:
            return []
        unready = {
            k: each for k, each in self.players.items() if battle.players.ready.get(k) != now
        }
        able = {
            battle.players.of_character(seat, act.character)
            for seat in {each.seat for each in unready.values() if each.characters}
            for act in battle.acts(seat)
            if act.kind is ActKind.EXPLOIT
        }
        unplaced = {key for key, each in battle.position().party.standings.items() if each.unplaced}
        return [
            key for key, each in unready.items() if key in able or unplaced & {*each.characters}
        ]

    def play_on(
        self, battle: Battle, beats: int, *, asked: bool = False, bots_decide: bool = True
    ) -> None:
        """Gives all that it `answers`, for so many beats at most. `asked` is as in `Battle`."""
        bots, players = self.playing_bots() if bots_decide else {}, self.players.items()
        bots = {seat: bot for seat, bot in bots.items() if seat is not battle.opposed}
        dice = [*self.rolled, *(key for key, each in players if each.dice)]
        routine = [key for key, each in players if each.routine]
        routine += [seat for seat in self.routine if seat not in self.bots]
        for question in filter(self.is_between_bots, battle.questions() if bots else ()):
            battle.take(question.id, battle.ponder(question.id, opponents.DRILL)())
        play = partial(battle.play_on, bots, dice=dice, routine=routine)
        if not players:
            play(beats=beats, asked=asked, for_players=True)
            return
        for beat in range(beats):
            before = battle.record.moment()
            if not self.yet_to_decide(battle):
                play(beats=1, asked=asked and not beat)
            if battle.record.moment() == before:
                return


def players_carried_over(
    players: Mapping[str, Player], before: Picture, battle: Battle
) -> dict[str, Player]:
    """Those whose characters or units are in the next battle. A unit is known by its name."""
    picture, kept = battle.view().picture, {}
    for key, player in players.items():
        cards = [each for each in picture.characters if each.id in player.characters]
        side = cards[0].side if cards else player.seat.side
        names = {each.name for each in before.counters if each.id in player.units}
        names -= {each.name for each in before.counters if each.id not in player.units}
        counters = picture.counters if battle.board else ()
        units = tuple(each.id for each in counters if each.side == side and each.name in names)
        if cards or units:
            characters = tuple(each.id for each in cards if each.side == side)
            kept[key] = replace(player, seat=Seat.of(side), characters=characters, units=units)
    return kept


def _check_holdings(battle: Battle, player: Player, before: Player | None) -> None:
    """What they held before is not checked again, as it may have left the battle since."""
    if (side := player.seat.side) is None or player.seat not in battle.sides:
        raise Illegal(f"{player.name} needs a side. Give side1 or side2 as the seat.")
    had = before if before and before.seat is player.seat else Player("", player.seat)
    picture, army = battle.view().picture, battle.record.header.sides[side]
    if player.units and not battle.board:
        raise Illegal("Units can be given to a player only on a map. Give a character instead.")
    for what, given, kept, present in (
        ("character", player.characters, had.characters, picture.characters),
        ("unit", player.units, had.units, picture.counters),
    ):
        ids = [each.id for each in present if each.side == side]
        for each in given:
            if each not in kept and each not in ids:
                hint = suggest(each, ids) if ids else "It has none."
                raise Illegal(f"{army} has no {what} {quoted(each)} for {player.name}. {hint}")


FINISHING = Control(bots=dict.fromkeys(PLAYING, opponents.DRILL.name))
"""Plays a battle to its end."""
