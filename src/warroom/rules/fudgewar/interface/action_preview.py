"""What an attack or an act of aid would come to, shown before it is made."""

from collections.abc import Sequence
from math import prod

from warroom.engine.forms import Values
from warroom.engine.ladder import FOUR_DF
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Proposal
from warroom.engine.seats import Seen
from warroom.mechanics.sums import as_list, total
from warroom.rules.fudgewar.book.combat import targets, wounds
from warroom.rules.fudgewar.book.combat.best_attack import weapon_for
from warroom.rules.fudgewar.book.combat.hits import IN_CONTACT, Sighting, Wound, attack_chances
from warroom.rules.fudgewar.book.orders import Action, ActionKind
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.interface import outlook as shown
from warroom.rules.fudgewar.interface.wording import described
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.text.wording import counted, listed, percent

Aim = tuple[Figure, Weapon, Sighting]


def _aims(setting: Setting, state: State, action: Action) -> list[Aim]:
    """On a map, each figure of an attack with its weapon and what it sees."""
    aims, aim = [], state[action.target] if action.target else action.at
    assert aim
    for figure in map(state.__getitem__, action.units):
        if (weapon := weapon_for(setting, state, figure, action)) is None:
            continue
        seen = targets.sighting(setting, state, figure, weapon, aim)
        if not isinstance(seen, str):
            aims.append((figure, weapon, seen))
    return aims


def _arms(aims: Sequence[Aim]) -> str:
    return listed(dict.fromkeys(weapon.name for _, weapon, _ in aims))


def in_full(setting: Setting, state: State, action: Action) -> list[Fact]:
    """A typed attack may leave the figures, the target and the weapon open, so they come first."""
    facts = outlook(setting, state, action)
    if not (setting.mapped and action.kind is ActionKind.ATTACK and action.target):
        return facts
    aims = _aims(setting, state, action)
    who = listed(figure.id for figure, _, _ in aims)
    return [
        Fact("Attack", f"{who} at {state[action.target]} with {_arms(aims)}", Seen.ALL),
        *facts,
    ]


def outlook(setting: Setting, state: State, action: Action) -> list[Fact]:
    first, target = state[action.units[0]], state[action.target] if action.target else None
    if action.kind is ActionKind.TEND:
        skill = wounds.aid_skill(setting, state, first)
        chance = FOUR_DF.chance(FOUR_DF.at_least(setting.options.aid - total(skill)))
        return [Fact("Mends an injury", percent(chance), Seen.ALL, (as_list(skill),))]
    if action.kind in (ActionKind.HOLD, ActionKind.LAY):
        return []
    if not setting.mapped:
        return _by_band(setting, state, first, action, target)
    (figure, weapon, seen), *others = aims = _aims(setting, state, action)
    facts = shown.prospects(setting, state, figure, weapon, target, seen)
    if weapon.rings:
        facts += shown.caught(
            setting, state, figure, weapon, action.at or (target or figure).at, seen
        )
    if others and target:
        chances = (attack_chances(setting, state, f, w, target, sight) for f, w, sight in aims)
        spared = prod(1 - each[Wound.KILL] for each in chances)
        how = (f"From {len(aims)} attacks, each taken alone: injuries would add to it.",)
        facts.append(Fact("At least one kill", percent(1 - spared), Seen.ALL, how))
    return facts


def _by_band(
    setting: Setting, state: State, figure: Figure, action: Action, target: Figure | None
) -> list[Fact]:
    """Before the distance is known, the chances in the open for each band of range."""
    weapon = weapon_for(setting, state, figure, action)
    assert weapon
    if not weapon.range:
        return shown.prospects(setting, state, figure, weapon, target, IN_CONTACT)
    facts = []
    for far in weapon.bands:
        chances = shown.prospects(setting, state, figure, weapon, target, Sighting(far, Cover.NONE))
        facts.append(
            Fact(f"To {setting.told(far)}, in the open", shown.in_brief(chances), Seen.ALL)
        )
    return facts


def proposal(
    setting: Setting, state: State, action: Action, values: Values, ready: int
) -> Proposal:
    areas: list[Area] = []
    if action.kind is ActionKind.HOLD:
        label = "Hold fire" if state.phase is Phase.SHOOTING else "Pass"
        holding = [state[each] for each in action.units]
        if len(holding) == ready > 1:
            label += ": all"
        elif ready > 1:
            whole = holding == state.squad(holding[0].squad)
            label += f": {setting.squad_name(holding) if whole else listed(action.units)}"
    elif action.kind is ActionKind.LAY:
        label = f"Lay {action.weapon}"
    elif action.kind is ActionKind.TEND:
        label = f"Tend {state[str(action.target)]}"
    else:
        aims, at = _aims(setting, state, action), action.at or state[str(action.target)].at
        for index, (figure, _, seen) in enumerate(aims):
            far = described(setting, seen) if seen.distance and not index else ""
            areas.append(Area(Marking.SIGHT, far, Seen.ALL, (state.outside(figure).at, at)))
        areas += shown.blast_squares(at, aims[0][1].rings)
        many = f" ({counted(len(aims), 'figure')})" if len(aims) > 1 else ""
        mark = state[action.target] if action.target else "here"
        label = f"Attack {mark} with {_arms(aims)}{many}"
    return Proposal(label, dict(values), tuple(outlook(setting, state, action)), tuple(areas))


def reach(
    setting: Setting, state: State, acting: Sequence[Figure]
) -> tuple[tuple[str, ...], tuple[Area, ...]]:
    """Whom any of the figures can attack or aid, and the first one's bands of range."""
    marks: dict[str, None] = {}
    for each in acting:
        reached = [foe for _, foe in targets.openings(setting, state, each, besides=marks)]
        reached += targets.patients(setting, state, each) if state.phase is Phase.AID else []
        marks |= dict.fromkeys(other.id for other in reached)
    arms = targets.arms(setting, acting[0], state.phase) if acting and setting.mapped else []
    ranged = arms and arms[0].range
    bands = shown.range_bands(setting, state.outside(acting[0]), arms[0]) if ranged else []
    return tuple(marks), tuple(bands)
