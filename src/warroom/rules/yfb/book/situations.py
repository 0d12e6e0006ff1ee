"""When each situation of a house rule holds."""

from msgspec import Struct

from warroom.engine.seats import Side
from warroom.mechanics.house_rules import Test
from warroom.rules.yfb.book.siege.food import hunger
from warroom.rules.yfb.book.state import ADDED_DAMAGE, DAWN, FIGHT, HEALING, Army, Fight, State

SECRET = frozenset({"below half strength", "hungry"})
"""Those that the enemy cannot see under hidden intelligence."""


class Standing(Struct, frozen=True, gc=False):
    tags: tuple[str, ...]
    below_half: bool
    bloodied: bool
    general_fallen: bool
    retreating: bool
    hungry: bool


class Moment(Struct, frozen=True, gc=False):
    """All that a situation can ask of a state."""

    armies: tuple[Standing, Standing]
    larger: Side | None
    winner: Side | None
    turn: int
    garrison: Side | None
    fight: Fight | None
    volley: bool


def _standing(army: Army, might: int) -> Standing:
    hungry = army.camp is not None and hunger(army) > 0
    retreating = army.stance is not FIGHT
    return Standing(
        army.tags, army.lost > might, army.bloodied, army.general_out, retreating, hungry
    )


def moment(state: State, band: int, last_turn: int, volley: bool) -> Moment:
    """Might is compared in bands of so many half points, which is all that a side may know.

    No rule tells the turns after `last_turn` apart.
    """
    first, second = state.armies
    ours, theirs = first.total, second.total
    lead = theirs // band - ours // band
    if siege := state.siege:
        turn, garrison, fight = siege.day + (state.phase is DAWN), siege.garrison, siege.fight
        fought = state.fighting and state.rounds_of_this_fight > 0
    else:
        turn = state.rounds + (state.phase is not ADDED_DAMAGE and state.phase is not HEALING)
        garrison, fight, fought = None, None, state.rounds > 0
    return Moment(
        (_standing(first, ours), _standing(second, theirs)),
        (1 if lead > 0 else 0) if lead else None,
        state.winner if fought else None,
        turn if turn < last_turn else last_turn,
        garrison,
        fight,
        volley,
    )


TESTS: dict[str, Test] = {
    "outnumbering": lambda now, side: now.larger == side,
    "outnumbered": lambda now, side: now.larger == 1 - side,
    "below half strength": lambda now, side: now.armies[side].below_half,
    "bloodied": lambda now, side: now.armies[side].bloodied,
    "general fallen": lambda now, side: now.armies[side].general_fallen,
    "winning": lambda now, side: now.winner == side,
    "losing": lambda now, side: now.winner == 1 - side,
    "retreating": lambda now, side: now.armies[side].retreating,
    "pursuing": lambda now, side: now.armies[1 - side].retreating,
    "against <unit>": lambda word, now, side: word in now.armies[1 - side].tags,
    "from turn <number>": lambda number, now, side: now.turn >= number,
    "besieging": lambda now, side: now.garrison == 1 - side,
    "besieged": lambda now, side: now.garrison == side,
    "in an assault": lambda now, side: now.fight in (Fight.ESCALADE, Fight.BREACH),
    "in a sortie": lambda now, side: now.fight is Fight.SORTIE,
    "shooting": lambda now, side: now.volley,
    "hungry": lambda now, side: now.armies[side].hungry,
}
