"""What a move would come to, as the board shows it before the move is made."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.forms import Values
from warroom.engine.ladder import FOUR_DF
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Proposal
from warroom.engine.seats import Seen
from warroom.ground.measured.geometry import TOUCH
from warroom.mechanics.sums import total
from warroom.rules.fudgewar.book import leadership
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.combat.best_attack import harm
from warroom.rules.fudgewar.book.figures import apart, enemies, nearest
from warroom.rules.fudgewar.book.movement import moves, routes
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Mine, Phase, State
from warroom.rules.fudgewar.book.tasks import Step
from warroom.rules.fudgewar.interface import picture
from warroom.rules.fudgewar.interface.outlook import command_circle, in_brief, prospects
from warroom.text.wording import counted, percent

LABELS = {Verb.MOVE: "Move", Verb.ADVANCE: "Advance", Verb.COVER: "Take cover"}


def within_reach(setting: Setting, state: State, first: Figure) -> tuple[str, ...]:
    """The enemies to charge, the carriers to enter and the patients to tend, by the tape alone."""
    others = enemies(state.figures, first.side)
    if not setting.is_carrier(first):
        own = (each for each in state.standing(first.side) if each.id != first.inside)
        others += [each for each in own if routes.has_room(setting, state, each)]
    if setting.card(first).type in targets.CARERS:
        others += [each for each in targets.wounded(setting, state, first) if each.exposed]
    reach = routes.move_left(setting, first) + TOUCH
    return tuple({each.id: 0 for each in others if apart(state.outside(first), each) <= reach})


def surroundings(setting: Setting, state: State, figure: Figure) -> tuple[Area, ...]:
    """Its reach over open ground, and the radius of each leader of its side."""
    origin, left = state.outside(figure), routes.move_left(setting, figure)
    radius = left + (origin.radius + figure.radius if figure.inside else 0)
    reach = Area(Marking.REACH, "", figure.seen_by, (origin.at,), radius, figure.side)
    leaders = leadership.leaders(setting, state, figure.side)
    return (reach, *(command_circle(setting, state.outside(each), each) for each in leaders))


def proposal(setting: Setting, state: State, order: Order, values: Values) -> Proposal:
    steps, told = routes.plan(setting, state, order), setting.told
    label = f"{LABELS.get(order.verb)} {told(steps[0].cost)}"
    if order.target:
        target = state[order.target]
        arrives = apart(replace(state[steps[0].figure], at=steps[0].path[-1]), target) <= TOUCH
        verb = "Enter" if steps[0].enters else order.verb.title() if arrives else "Make for"
        label = f"{verb} {target}"
    paths = (
        Area(Marking.PATH, "" if index else told(step.cost), Seen.ALL, step.path)
        for index, step in enumerate(steps)
        if len(step.path) > 1
    )
    ghosts = tuple(picture.counter(setting, figure) for figure in _arrived(state, steps))
    return Proposal(label, dict(values), outlook(setting, state, steps), tuple(paths), ghosts)


def _arrived(state: State, steps: Sequence[Step]) -> list[Figure]:
    return [
        replace(state[step.figure], at=step.path[-1], facing=step.facing, inside=None)
        for step in steps
    ]


def outlook(setting: Setting, state: State, steps: Sequence[Step]) -> tuple[Fact, ...]:
    """For the first figure: the cost, the risks on the way, and how it would stand there."""
    step, figure, told = steps[0], state[steps[0].figure], setting.told
    facts = {"Move": f"{told(step.cost)} of {told(routes.move_left(setting, figure))}"}
    met = [hazard for *_, hazard in moves.hazards(setting, state, figure, step.path)]
    if rolls := met.count(None):
        need = setting.options.obstacle - total(moves.agility(setting, state, figure))
        chance = FOUR_DF.chance(FOUR_DF.at_least(need)) ** rolls
        facts[f"Chance to cross {counted(rolls, 'obstacle')}"] = percent(chance)
    if any(isinstance(each, Mine) for each in met):
        facts["Mine"] = "it would set one off"
    if figure.hidden:
        facts["Ambush"] = "moving gives it away"
    after = state.with_figures(arrived := _arrived(state, steps))
    there = arrived[0]
    if not step.enters and (foes := enemies(after.figures, figure.side)):
        threat = nearest(foes, there.at)
        cover = setting.ground.cover(threat.at, there.at)
        facts[f"Cover from {threat.id}"] = cover.value if cover else "out of sight"
        facts |= _best_attack(setting, after, there)
    leaders = leadership.leaders(setting, after, figure.side)
    if leaders and figure.id != leaders[0].id:
        near = (each for each in leaders if leadership.reaches(setting, after, each, there))
        facts["Led by"] = str(next(near, "nobody"))
    return tuple(Fact(label, text, Seen.ALL) for label, text in facts.items())


def _best_attack(setting: Setting, state: State, figure: Figure) -> dict[str, str]:
    close = targets.engaged(setting, state, figure) and not setting.is_carrier(figure)
    state = state.but(phase=Phase.HAND_TO_HAND if close else Phase.SHOOTING)
    attacks = [
        (weapon, foe, seen)
        for weapon, foe in targets.openings(setting, state, figure)
        if not isinstance(seen := targets.sighting(setting, state, figure, weapon, foe), str)
    ]
    if not attacks:
        return {}
    weapon, foe, seen = max(attacks, key=lambda each: harm(setting, state, figure, *each))
    chances = in_brief(prospects(setting, state, figure, weapon, foe, seen))
    return {"Best attack from there": f"{foe.id} with {weapon.name}: {chances}"}
