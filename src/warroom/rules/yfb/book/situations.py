"""When each situation of a house rule holds."""

from collections.abc import Callable

from warroom.mechanics.house_rules import Test
from warroom.rules.yfb.book.siege.food import hunger
from warroom.rules.yfb.book.state import Army, Fight, Phase, Stance, State

SECRET = frozenset({"below half strength", "hungry"})
"""Those that the enemy cannot see under hidden intelligence."""


def _won(state: State, army: Army) -> bool:
    return state.winner == army.side and state.fighting and state.rounds_of_this_fight > 0


def _turn(state: State) -> int:
    if state.siege:
        return state.siege.day + (state.phase is Phase.DAWN)
    return state.rounds + (state.phase not in (Phase.ADDED_DAMAGE, Phase.HEALING))


def _fought(*fights: Fight) -> Callable[..., bool]:
    return lambda state, *_: state.siege is not None and state.siege.fight in fights


def tests(band: int) -> dict[str, Test]:
    """Might is compared in bands of so many half points, which is all that a side may know."""
    return {
        "outnumbering": lambda state, army, enemy, _: army.total // band > enemy.total // band,
        "outnumbered": lambda state, army, enemy, _: army.total // band < enemy.total // band,
        "below half strength": lambda state, army, enemy, _: army.lost > army.total,
        "bloodied": lambda state, army, enemy, _: army.bloodied,
        "general fallen": lambda state, army, enemy, _: army.general_out,
        "winning": lambda state, army, enemy, _: _won(state, army),
        "losing": lambda state, army, enemy, _: _won(state, enemy),
        "retreating": lambda state, army, enemy, _: army.stance is not Stance.FIGHT,
        "pursuing": lambda state, army, enemy, _: enemy.stance is not Stance.FIGHT,
        "against <unit>": lambda word, state, army, enemy, _: word in enemy.tags,
        "from turn <number>": lambda number, state, *_: _turn(state) >= number,
        "besieging": lambda state, army, *_: (
            bool(state.siege) and army.side != state.siege.garrison
        ),
        "besieged": lambda state, army, *_: bool(state.siege) and army.side == state.siege.garrison,
        "in an assault": _fought(Fight.ESCALADE, Fight.BREACH),
        "in a sortie": _fought(Fight.SORTIE),
        "shooting": lambda state, army, enemy, volley: volley,
        "hungry": lambda state, army, enemy, _: hunger(army) > 0,
    }
