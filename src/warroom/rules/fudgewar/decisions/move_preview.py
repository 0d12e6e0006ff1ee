"""What a move would come to, as the board shows it before the move is made."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.forms import Values
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Proposal
from warroom.engine.seats import Seen
from warroom.ground.measured.geometry import TOUCH
from warroom.rules.fudgewar import leadership, movement, routes, targets, view
from warroom.rules.fudgewar.actions import Order, Verb
from warroom.rules.fudgewar.figures import apart, enemies, nearest
from warroom.rules.fudgewar.outlook import command_circle, in_brief, prospects
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Figure, Mine, Phase, Step
from warroom.rules.fudgewar.tactics.marksmanship import harm
from warroom.rules.fudgewar.traits import total
from warroom.rules.ladder import FOUR_DF
from warroom.text.wording import counted, percent

LABELS = {Verb.MOVE: "Move", Verb.ADVANCE: "Advance", Verb.COVER: "Take cover"}


def within_reach(setting: Setting, battle: Battle, movers: Sequence[Figure]) -> tuple[str, ...]:
    """The enemies to charge, the carriers to enter and the patients to tend, by the tape alone."""
    first = movers[0]
    others = enemies(battle.figures, first.side)
    if not setting.is_carrier(first):
        own = (each for each in battle.standing(first.side) if each.id != first.inside)
        others += [each for each in own if routes.has_room(setting, battle, each)]
    if setting.card(first).type in targets.CARERS:
        others += [each for each in targets.wounded(setting, battle, first) if each.exposed]
    reach = routes.move_left(setting, first) + TOUCH
    return tuple({each.id: 0 for each in others if apart(battle.outside(first), each) <= reach})


def surroundings(setting: Setting, battle: Battle, figure: Figure) -> tuple[Area, ...]:
    """Its reach over open ground, and the radius of each leader of its side."""
    origin, left = battle.outside(figure), routes.move_left(setting, figure)
    radius = left + (origin.radius + figure.radius if figure.inside else 0)
    reach = Area(Marking.REACH, "", figure.seen_by, (origin.at,), radius, figure.side)
    leaders = leadership.leaders(setting, battle, figure.side)
    return (reach, *(command_circle(setting, battle.outside(each), each) for each in leaders))


def proposal(setting: Setting, battle: Battle, order: Order, values: Values) -> Proposal:
    steps, told = routes.plan(setting, battle, order), setting.told
    label = f"{LABELS.get(order.verb)} {told(steps[0].cost)}"
    if order.target:
        target = battle[order.target]
        arrives = apart(replace(battle[steps[0].figure], at=steps[0].path[-1]), target) <= TOUCH
        verb = "Enter" if steps[0].enters else order.verb.title() if arrives else "Make for"
        label = f"{verb} {target}"
    paths = (
        Area(Marking.PATH, "" if index else told(step.cost), Seen.ALL, step.path)
        for index, step in enumerate(steps)
        if len(step.path) > 1
    )
    ghosts = tuple(view.counter(setting, figure) for figure in _arrived(battle, steps))
    return Proposal(label, dict(values), outlook(setting, battle, steps), tuple(paths), ghosts)


def _arrived(battle: Battle, steps: Sequence[Step]) -> list[Figure]:
    return [
        replace(battle[step.figure], at=step.path[-1], facing=step.facing, inside=None)
        for step in steps
    ]


def outlook(setting: Setting, battle: Battle, steps: Sequence[Step]) -> tuple[Fact, ...]:
    """For the first figure: the cost, the risks on the way, and how it would stand there."""
    step, figure, told = steps[0], battle[steps[0].figure], setting.told
    facts = {"Move": f"{told(step.cost)} of {told(routes.move_left(setting, figure))}"}
    met = [hazard for *_, hazard in movement.hazards(setting, battle, figure, step.path)]
    if rolls := met.count(None):
        need = setting.options.obstacle - total(movement.agility(setting, battle, figure))
        chance = FOUR_DF.chance(FOUR_DF.at_least(need)) ** rolls
        facts[f"Chance to cross {counted(rolls, 'obstacle')}"] = percent(chance)
    if any(isinstance(each, Mine) for each in met):
        facts["Mine"] = "it would set one off"
    if figure.hidden:
        facts["Ambush"] = "moving gives it away"
    after = battle.having(arrived := _arrived(battle, steps))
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


def _best_attack(setting: Setting, battle: Battle, figure: Figure) -> dict[str, str]:
    close = targets.engaged(setting, battle, figure) and not setting.is_carrier(figure)
    battle = battle.but(phase=Phase.HAND_TO_HAND if close else Phase.SHOOTING)
    attacks = [
        (weapon, foe, seen)
        for weapon, foe in targets.openings(setting, battle, figure)
        if not isinstance(seen := targets.sighting(setting, battle, figure, weapon, foe), str)
    ]
    if not attacks:
        return {}
    weapon, foe, seen = max(attacks, key=lambda each: harm(setting, battle, figure, *each))
    chances = in_brief(prospects(setting, battle, figure, weapon, foe, seen))
    return {"Best attack from there": f"{foe.id} with {weapon.name}: {chances}"}
