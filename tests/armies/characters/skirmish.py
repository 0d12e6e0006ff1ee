"""A rule set that is small enough to show what characters do under any."""

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from warroom.armies.characters.hooks import Aim, HasCharacters, Post
from warroom.armies.characters.model import CharacterOptions, Characters
from warroom.engine.acts import concession
from warroom.engine.dice import dice
from warroom.engine.events import Outcome, Reason
from warroom.engine.picture import Picture
from warroom.engine.ruleset import Clock, Muster, RuleSet
from warroom.engine.scenario import NamedSide, Scenario


class Band(NamedSide):
    characters: Characters = ()


class Meeting(Scenario):
    options: CharacterOptions = Field(default_factory=CharacterOptions)
    sides: tuple[Band, ...]


class State(Struct, frozen=True):
    round: int = 1
    lost: int = 0
    """How many of the first side's two units are gone."""
    losing: bool = False
    steps: tuple[tuple[str, int, int], ...] = ()
    in_reserve: tuple[str, ...] = ()


class Skirmish(HasCharacters[State], RuleSet[Meeting, State]):
    """Each round the first side throws a d6: a 1 destroys a unit, a 2 loses, and a 6 wins."""

    title, credit, scenario_model, state_type = "Skirmish", "", Meeting, State

    def start(self):
        return State()

    def beat(self, state, table):
        thrown = table.roll("0/fight", dice("d6"), 0, "Fight!")
        lost = -1 if thrown == 6 else state.lost + (thrown == 1)
        return replace(state, round=state.round + 1, lost=lost, losing=thrown == 2)

    def outcome(self, state):
        return {-1: Outcome(0, Reason.BROKE), 2: Outcome(1, Reason.DESTROYED)}.get(state.lost)

    def clock(self, state):
        return Clock(str(state.round), f"Round {state.round}", 0)

    def rounds(self, state):
        return state.round - 1

    def losses(self, state):
        return state.lost, 0

    def acts(self, state, unit):
        return [concession(0, "Surrender", surrender=True)]

    def picture(self, state):
        return Picture(())

    def muster(self, state):
        return tuple(Muster(name, {}) for name in self.scenario.side_names)

    @property
    def character_options(self):
        return self.scenario.options

    def character_sheets(self):
        return self.scenario.sides[0].characters

    def posts(self, state):
        def post(name):
            place = int(name in state.in_reserve)
            misfortune = "was destroyed" * (state.lost > place)
            return Post(name, 0, ("The van", "The reserve")[place], (), misfortune, state.losing)

        return [post(each.name) for each in self.character_sheets()]

    def exploit_round(self, state):
        return state.round

    def aims(self, known, post):
        return [*Aim]

    def worth(self, known, post, steps):
        return f"{steps.number:+} to {steps.aim}"

    def take_steps(self, state, post, steps, table):
        return replace(state, steps=(*state.steps, tuple(steps)))

    def join_friends(self, state, post):
        return replace(state, in_reserve=(*state.in_reserve, post.name))
