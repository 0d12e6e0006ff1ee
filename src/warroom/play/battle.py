"""A running battle: what each seat may see of it and do to it."""

import dataclasses
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial

from msgspec.structs import replace

from warroom.armies.characters.acts import exploit_chances
from warroom.armies.characters.chances import RiskChances
from warroom.armies.characters.hooks import HasCharacters
from warroom.armies.characters.model import character_id
from warroom.armies.characters.party import Scene, known_party, members
from warroom.engine import forms
from warroom.engine.board import Board
from warroom.engine.choices import Bot, Choice, Owns
from warroom.engine.display.backdrops import StatedBackdrop
from warroom.engine.errors import Illegal, Malformed, NotOpen, Refused, WarroomError
from warroom.engine.events import Outcome
from warroom.engine.mapless import Recalled
from warroom.engine.picture import Fact, Picture
from warroom.engine.plans.model import Group
from warroom.engine.plans.survey import Survey
from warroom.engine.previews import Gesture, Preview, Profile
from warroom.engine.ruleset import AnyRules, Muster
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.engine.seats import SIDES, Seat, Side
from warroom.play import opposed, replies, retreat, rulings, views
from warroom.play.entries import FORMAT, Answer, Entry, Header, Kind, Postures, Remark
from warroom.play.live import Result
from warroom.play.plans import briefings, commands
from warroom.play.players import Players, awaits_word
from warroom.play.position import Position
from warroom.play.questions import Pending, Question
from warroom.play.record import Record
from warroom.play.registry import checked, read_scenario, rules_for
from warroom.play.runner import BeatRunner, leave_open, stored_scene
from warroom.play.undo import undo_entry
from warroom.play.views import Line, Offer, Verdict, View
from warroom.text.parsing import look_up
from warroom.text.wording import quoted

Keeper = Callable[[int, Sequence[Entry]], None]
"""Makes new entries durable, given the index of the first. If it raises, the step is not taken."""


class Battle:
    """A seat is a side's name, "gm" or "audience". A step is taken whole or not at all."""

    keeper: Keeper | None = None

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        # The board alone holds the backdrop, so the rules can be sent to a worker without it.
        rules = rules_for(checked(scenario).model_copy(update={"backdrop": None}))
        if (board := rules.board()) and scenario.backdrop:
            board = replace(board, backdrop=scenario.backdrop.laid())
        header = Header(
            format=FORMAT,
            rules=scenario.played_under,
            revision=rules.revision,
            name=scenario.name,
            sides=scenario.side_names,
            seed=secrets.randbits(63) if seed is None else seed,
            scenario=scenario.model_dump(mode="json", exclude_none=True),
            board=board,
        )
        self._open(rules, [header])

    @cached_property
    def players(self) -> Players:
        """Those who hold part of a side. There are none until a front end seats them."""
        return Players()

    @classmethod
    def resume(cls, entries: Iterable[Entry], rules: AnyRules | None = None) -> "Battle":
        """Goes on from a record. Under newer rules, that may itself add entries.

        `rules` are those of an earlier opening of the same battle, with all that they have cached.
        """
        entries = list(entries)
        battle = cls.__new__(cls)
        rules = rules or rules_for(read_scenario(Record(entries[:1]).header.scenario))
        battle._open(rules, entries)
        return battle

    def _open(self, rules: AnyRules, entries: Iterable[Entry]) -> None:
        self._play = BeatRunner(rules, Record(entries))
        self._logs = {seat: views.Log(self.record, seat) for seat in (*Seat, *self.sides)}
        self._play.run()

    @property
    def rules(self) -> AnyRules:
        return self._play.rules

    @property
    def record(self) -> Record:
        """Everything, secrets and seed included: for the GM and for storage."""
        return self._play.record

    @property
    def board(self) -> Board | None:
        return self.record.header.board

    @property
    def scenario(self) -> Scenario:
        """What the battle began from, with its backdrop."""
        laid = self.board.backdrop if self.board else None
        stated = self.rules.stated
        return stated.model_copy(update={"backdrop": laid and StatedBackdrop.of(laid)})

    @property
    def outcome(self) -> Verdict | None:
        return views.verdict(self.record)

    @property
    def is_war(self) -> bool:
        return self.record.header.rules == CAMPAIGN

    @property
    def sides(self) -> tuple[Seat, ...]:
        """The seats of a battle's two sides, or of a war's factions."""
        return tuple(map(Seat.of, range(len(self.record.header.sides))))

    def seat(self, name: str) -> Seat:
        if isinstance(name, Seat) and name in self._logs:
            return name
        sides = dict(zip(self.record.header.sides, self.sides, strict=True))
        # A side that is called "GM" gets its own seat, and not the GM's sight.
        others = {seat.value: seat for seat in self._logs if seat.value not in sides}
        try:
            return look_up(name, sides | others, "a seat")
        except ValueError as error:
            raise WarroomError(str(error)) from None

    def questions(self, seat: str = Seat.GM) -> list[Question]:
        """The seat's open questions. The GM may answer anyone's."""
        return [pending.question() for pending in self._pending(self.seat(seat))]

    def sealed_by(self, seat: str) -> list[tuple[str, str]]:
        """The label and value of each field that the seat has sealed, until it is revealed."""
        return [
            (field.label, forms.shown(field, answer.value[field.name]))
            for pending, answer in self._play.table.under_seal
            if pending.seat == self.seat(seat) and isinstance(answer.value, dict)
            for field in pending.about.form()
            if field.name in answer.value
        ]

    def view(self, seat: str = Seat.GM) -> View:
        seat, header, checkpoint = self.seat(seat), self.record.header, self.record.checkpoint()[1]
        return View(
            name=header.name,
            rules=header.rules,
            sides=header.sides,
            seat=seat,
            clock=checkpoint.clock.label,
            rounds=checkpoint.rounds,
            picture=self._picture(views.viewing_seat(self.record, seat)),
            questions=tuple(self.questions(seat)),
            awaited=self._awaited(seat),
            can_undo=self.can_undo(seat),
            outcome=self.outcome,
        )

    def log(self, seat: str = Seat.GM) -> list[Line]:
        return self._logs[views.viewing_seat(self.record, self.seat(seat))].lines()

    def muster(self) -> tuple[Muster, Muster]:
        """Both sides' figures as they stand, secrets included."""
        return self.rules.muster(self._play.state)

    def position(self, seat: str = Seat.GM, moment: int | None = None) -> Position:
        """What a seat knows now, or knew at a moment of the replay: the start for its odds."""
        play, sight = self._play, views.viewing_seat(self.record, self.seat(seat))
        if moment is None:
            answers = [entry for entry in play.so_far() if isinstance(entry, Answer)]
            return self._seen(play.scene, answers, play.outcome, sight, None)
        if not 0 <= moment <= self.record.moment():
            raise NotOpen(f"The battle has no moment {moment}.")
        index, checkpoint, snapshot = next(self.record.snapshots(moment))
        scene = stored_scene(self.rules, index, checkpoint, snapshot)
        return self._seen(scene, (), checkpoint.outcome, sight, index)

    def profile(self, seat: str, unit: str) -> Profile:
        """A counter that the seat can see, in detail."""
        sight = views.viewing_seat(self.record, self.seat(seat))
        if all(counter.id != unit for counter in self._picture(sight).counters):
            raise NotOpen("There is no such unit to be seen.")
        return views.profile_for(self.rules.profile(self.known(seat), unit), sight)

    def known(self, seat: str) -> object:
        """The rule set's state behind the seat's picture, without what the seat may not know."""
        sight, play = views.viewing_seat(self.record, self.seat(seat)), self._play
        state = play.state if play.table.shown is None else play.table.shown
        return state if sight is Seat.GM else self.rules.known(state, sight.side)

    def preview(self, seat: str, question: str, gesture: Gesture | None = None) -> Preview:
        """The answers to an open question that a gesture on the board could mean."""
        about = self._find(self.seat(seat), question).about
        return about.preview(gesture or Gesture()) if isinstance(about, Choice) else Preview()

    def outlook(self, seat: str, question: str, value: object) -> list[Fact]:
        """What an answer is likely to bring, without giving it. It is refused as `answer` would."""
        about = self._find(self.seat(seat), question).about
        return [*about.outlook(about.accept(value))] if isinstance(about, Choice) else []

    def answer(self, seat: str, question: str, value: object = None) -> None:
        """Answers the question of that id, or raises `Refused` with the reason."""
        pending = self._find(self.seat(seat), question)
        self._give(pending, replies.typed(pending, value, self.record.header.seed))

    def pending(self, question: str) -> Pending:
        """The open question of that id, whoever's it is, with the chance or choice behind it."""
        return self._find(Seat.GM, question)

    def answer_onward(self, pending: Pending, answer: Answer, onward: replies.Replier) -> None:
        """Gives an answer and, in the same step, those of `onward` to the questions that follow."""
        self._give(pending, answer, onward)

    def play_on(
        self,
        bots: Mapping[Seat, Bot] | None = None,
        *,
        dice: Collection[str] = (),
        routine: Collection[str] = (),
        totals: Iterable[object] = (),
        beats: int | None = None,
        asked: bool = False,
        for_players: bool = False,
    ) -> None:
        """Answers for some seats until a question is left for a person, or the battle ends.

        `bots` decide and roll for their seats; `dice` have their dice rolled, taking `totals`
        first while they last; `routine` keep their standing answers. `beats` stops it sooner.
        `asked` makes this a step of its own for undo, rather than part of the one before.
        `for_players` answers for the `players` too, as if their sides were whole.
        """
        if bots and self.rules.needs_people:
            raise NotOpen(self.rules.needs_people)
        seed = self.record.header.seed
        play, bots = self._play, bots or {}

        def ask(pending: Pending, bot: Bot) -> Answer:
            return replies.by_bot(pending, bot, seed, play.rules, play.state, self._commands())

        players = Players() if for_players and self.players.by_id else self.players
        pilot = replies.Autopilot(
            seed, ask, bots, dice, routine, iter(totals), not asked, players, self.record
        )
        with self._step():
            if any(side.value_of_survivors for side in self.rules.scenario.sides):
                play.run_or_retreat(pilot, bots, beats)
            else:
                play.run(pilot, beats)

    @property
    def opposed(self) -> Seat | None:
        """The side that the opponent plays beside real miniatures, if it plays one."""
        return Seat.of(self._play.impression.side) if self._play.impression else None

    def recalled(self) -> Recalled | None:
        """What that opponent remembers of the table, without its secrets."""
        play = self._play
        if not play.impression:
            return None
        live = play.table.impression if isinstance(play.table, opposed.OpposedTable) else None
        return opposed.recall(self.rules, self.known(Seat.AUDIENCE), live or play.impression)

    def oppose(self, side: str | None) -> None:
        """Has the opponent play a side of a battle that has no map; or, with None, neither.

        It then makes that side's decisions, and puts its questions to the other side.
        """
        if side and not self.rules.has_opponent:
            raise NotOpen(self.rules.needs_people or "This battle has a map or needs none.")
        with self._step():
            self._play.oppose(self._side(side) if side else None)

    @property
    def gives_hints(self) -> bool:
        """Without a map, a hint needs the opponent's picture of the table."""
        return bool(self.opposed or not self.rules.needs_people)

    def retell(self, steps: Sequence[Entry]) -> None:
        """Takes answers and acts from a game that was played elsewhere, such as in a playtest."""
        with self._step():
            self._play.give_again(steps, replies.characters_dice(self.record.header.seed))

    def ponder(self, question: str, bot: Bot) -> Callable[[], Answer]:
        """A bot's thinking about a question, to be called at leisure: it touches no battle.

        The answer's `value` and `reason` also serve as a hint to whoever holds that seat.
        """
        if not self.gives_hints:
            raise NotOpen(self.rules.needs_people)
        pending, seed = self._find(Seat.GM, question), self.record.header.seed
        if impression := self._play.impression:
            if pending.kind is not Kind.CHOICE or pending.seat.side is None:
                raise NotOpen("Only the players can say that. Look at the table.")
            return partial(opposed.hint, self.rules, self._play.state, impression, pending)
        return partial(
            replies.by_bot, pending, bot, seed, self.rules, self._play.state, self._commands()
        )

    def take(self, question: str, answer: Answer) -> None:
        """Gives what `ponder` came to. If an edit has made it illegal, the question stays open."""
        pending = self._find(Seat.GM, question)
        with suppress(Illegal, Malformed):
            self._give(pending, replace(answer, follows=True))

    def may_retreat(self, bots: Mapping[Seat, Bot]) -> bool:
        """Whether `weigh_retreat` has any bot to ask."""
        return any(retreat.able(self._play, bots))

    def weigh_retreat(self, bots: Mapping[Seat, Bot]) -> None:
        """Lets bots leave the field before this beat, as `play_on` does before each."""
        with self._step():
            retreat.weigh(self._play, bots)

    def acts(self, seat: str = Seat.GM, unit: str | None = None) -> list[Offer]:
        """What the seat may do unasked: to the battle as a whole, or to the unit of that id."""
        acts = self._play.acts(self.seat(seat), unit)
        return [
            Offer(
                act.key,
                act.kind,
                act.title,
                act.form,
                act.side,
                act.seen_by,
                act.gesture,
                act.character,
            )
            for act in acts
        ]

    def act(
        self, seat: str, key: str, value: object = None, unit: str | None = None, player: str = ""
    ) -> None:
        with self._step():
            self._play.act(self.seat(seat), key, value, unit, follows=False, player=player)

    def chances(self, seat: str, character: str) -> list[RiskChances]:
        """For each risk, those of an exploit that the seat is offered. It takes a name or an id."""
        key, scene = character_id(character), self._play.scene
        if all(each.key != f"exploit-{key}" for each in self.acts(seat)):
            raise NotOpen(f"This seat is offered no exploit for {quoted(character)} now.")
        (member,) = (each for each in members(self.rules, scene) if each.id == key)
        return exploit_chances(self.rules, scene, member)

    @property
    def has_plans(self) -> bool:
        return self.rules.survey(self.rules.known(self._play.state, 0), 0) is not None

    def command(self, seat: str, side: str) -> commands.Command:
        """A side's plan, temper and postures. To its enemy it seems to have none, until the end."""
        sight = views.viewing_seat(self.record, self.seat(seat))
        return commands.known(self._commands(), sight)[self._side(side)]

    def give_plan(self, side: str, plan: object = None, temper: object = None) -> None:
        """The GM's word to a side's bot, as a scenario would state it. It replaces the last."""
        entry = briefings.briefing(self._survey(side), plan, temper)
        with self._step():
            self.record.append(entry)

    def groups(self, side: str, player: str | None = None) -> dict[str, tuple[str, ...]]:
        """The ids in each usual group: of a side, or of what a player or its commander holds."""
        return briefings.usual_groups(self._survey(side), self._owns(side, player))

    def give_postures(
        self,
        side: str,
        postures: object = None,
        player: str | None = None,
        *,
        as_gm: bool = False,
        instead_of: Collection[str] | None = None,
    ) -> None:
        """Has groups played by `play_on`, in place of all the postures that the giver's units had.

        `postures` are stated as a scenario's plan is. Units that they leave out are asked about.
        With `instead_of`, only those units lose their postures, and a side that waits still waits.
        """
        survey, old = self._survey(side), self.record.postures(self._side(side))
        groups = briefings.regrouped(survey, postures, old, self._owns(side, player), instead_of)
        since = old.last_turn if old and instead_of is not None and self.awaits_word(side) else None
        self._post(survey, groups, player, as_gm, since)

    def awaits_word(self, side: str) -> bool:
        """Whether all of somebody's units have postures, and wait for this turn's `carry_on`."""
        return not self.outcome and awaits_word(self.seat(side), self.record)

    def carry_on(self, side: str, player: str | None = None, *, as_gm: bool = False) -> None:
        if not (self.awaits_word(side) and (old := self.record.postures(self._side(side)))):
            raise NotOpen("No groups of that side are waiting to carry on.")
        self._post(self._survey(side), old.groups, player, as_gm, None)

    def _post(
        self,
        survey: Survey,
        groups: tuple[Group, ...],
        player: str | None,
        as_gm: bool,
        waiting_since: int | None,
    ) -> None:
        """Somebody with no unit left to be asked about would lose their say, so the side waits."""
        seat = Seat.of(survey.side)
        holder = partial(self.players.of_unit, seat)
        idle, pieces = briefings.wholly_posted(survey, groups, holder), {p.id for p in survey.ours}
        own = (each.id for each in self._picture(seat).counters if each.side == survey.side)
        leaders = tuple(each for each in own if each not in pieces and holder(each) in idle)
        last, by = (waiting_since or survey.turn) if idle else 0, Seat.GM if as_gm else seat
        with self._step():
            self.record.append(
                Postures(survey.side, groups, by, last, player=player or "", leaders=leaders)
            )

    def undo(self, seat: str = Seat.GM, player: str = "") -> None:
        with self._step():
            opposed = self.opposed
            self.record.append(undo_entry(self.record, self.seat(seat), player))
            self._play.reload()
            self._play.oppose(opposed.side if opposed else None)
            self._play.run()

    def can_undo(self, seat: Seat, player: str = "") -> bool:
        with suppress(Refused):
            return bool(undo_entry(self.record, seat, player))
        return False

    def exploit_round(self) -> int | None:
        """A number that changes when characters may attempt exploits afresh, if there are any."""
        rules = self.rules
        return rules.exploit_round(self._play.state) if isinstance(rules, HasCharacters) else None

    def results(self) -> list[Result]:
        """The latest values that the GM may overrule."""
        return rulings.results(self._play)[1]

    def overrule(self, key: str, value: object) -> None:
        with self._step():
            rulings.overrule(self._play, key, value)

    def rolls(self) -> list[Question]:
        """The latest dice, which the GM may have rerolled."""
        return [pending.question() for pending in rulings.rolls(self._play)[1]]

    def reroll(self, key: str | None = None) -> None:
        """Throws one of `rolls` again; by default the last."""
        with self._step():
            rulings.reroll(self._play, key)

    def remark(self, text: str) -> None:
        """Puts a line in everyone's log for good, such as that a solo player peeked."""
        with self._step():
            self.record.append(Remark(text))

    def _commands(self, upto: int | None = None) -> commands.Commands:
        return commands.recorded(self.record, self.rules, upto)

    def _side(self, name: str) -> Side:
        if (side := self.seat(name).side) not in SIDES:
            raise NotOpen(f"{quoted(name)} is not a side of a battle.")
        assert side is not None
        return side

    def _survey(self, side: str) -> Survey:
        if self.outcome:
            raise NotOpen("The battle is over.")
        return briefings.surveyed(self.rules, self._play.state, self._side(side))

    def _owns(self, side: str, player: str | None) -> Owns:
        seat = self.seat(side)
        return lambda unit: player in (None, self.players.of_unit(seat, unit))

    def _seen(
        self,
        scene: Scene,
        answers: Sequence[Answer],
        outcome: Outcome | None,
        sight: Seat,
        upto: int | None,
    ) -> Position:
        position = Position.seen(
            self.rules, scene.state, answers, outcome, sight, self._commands(upto)
        )
        party = known_party(self.rules, scene, sight)
        return dataclasses.replace(position, party=party)

    def _picture(self, sight: Seat) -> Picture:
        play, shown = self._play, self._play.table.shown
        picture = play.picture if shown is None else play.picture_of(Scene(shown, play.party))
        return views.picture_for(picture, sight)

    def _awaited(self, seat: Seat) -> tuple[Seat, ...]:
        awaited = tuple(pending.seat for pending in self._play.table.open)
        if seat is Seat.GM or not self.rules.hides_who_is_asked:
            return awaited
        return (seat if seat in awaited else Seat.GM,) * bool(awaited)

    def _pending(self, seat: Seat) -> list[Pending]:
        asked = (each for each in self._play.table.open if seat in (each.seat, Seat.GM))
        return [self.players.put(each, self.record) for each in asked]

    def _find(self, seat: Seat, question: str) -> Pending:
        for pending in self._pending(seat):
            if pending.id == question:
                return pending
        raise NotOpen("That question is not open to this seat any more. Look at the table again.")

    def _give(self, pending: Pending, answer: Answer, onward: replies.Replier = leave_open) -> None:
        whole = self._play.table.asked[pending.key]
        if not (taken := self.players.take(whole, pending, answer, self.record)):
            return
        answers = {whole.id: taken}
        with self._step():
            self._play.run(lambda asked: answers.pop(asked.id, None) or onward(asked))

    @contextmanager
    def _step(self) -> Iterator[None]:
        entries, table = self.record.entries, self._play.table
        before = len(entries)
        try:
            yield
            if self.keeper and len(entries) > before:
                self.keeper(before, entries[before:])
        except BaseException as error:
            untouched = len(entries) == before and self._play.table is table
            if not (untouched and isinstance(error, Refused)):
                self._open(self.rules, entries[:before])
            raise
