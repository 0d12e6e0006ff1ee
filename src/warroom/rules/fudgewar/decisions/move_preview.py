"""What a move would come to, as the board shows it before the move is made."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.forms import Values
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Proposal
from warroom.engine.seats import Seen
from warroom.engine.words import counted, percent
from warroom.ground.measured.geometry import TOUCH
from warroom.rules.fudgewar import leadership, movement, routes, targets, view
from warroom.rules.fudgewar.figures import apart, enemies, nearest
from warroom.rules.fudgewar.game import Game
from warroom.rules.fudgewar.outlook import command_circle, in_brief, prospects
from warroom.rules.fudgewar.routes import Order, Verb
from warroom.rules.fudgewar.state import Battle, Figure, Mine, Phase, Step
from warroom.rules.fudgewar.tactics.marksmanship import harm
from warroom.rules.fudgewar.traits import total
from warroom.rules.ladder import FOUR_DF

LABELS = {Verb.MOVE: "Move", Verb.ADVANCE: "Advance", Verb.COVER: "Take cover"}


def within_reach(game: Game, battle: Battle, movers: Sequence[Figure]) -> tuple[str, ...]:
    """The enemies to charge, the carriers to enter and the patients to tend, by the tape alone."""
    first = movers[0]
    others = enemies(battle, first.side)
    if not game.is_carrier(first):
        own = (each for each in battle.standing(first.side) if each.id != first.inside)
        others += [each for each in own if routes.has_room(game, battle, each)]
    if game.card(first).type in targets.CARERS:
        others += [each for each in targets.wounded(game, battle, first) if each.exposed]
    reach = routes.move_left(game, first) + TOUCH
    return tuple({each.id: 0 for each in others if apart(battle.outside(first), each) <= reach})


def surroundings(game: Game, battle: Battle, figure: Figure) -> tuple[Area, ...]:
    """Its reach over open ground, and the radius of each leader of its side."""
    origin, left = battle.outside(figure), routes.move_left(game, figure)
    radius = left + (origin.radius + figure.radius if figure.inside else 0)
    reach = Area(Marking.REACH, "", figure.seen_by, (origin.at,), radius, figure.side)
    leaders = leadership.leaders(game, battle, figure.side)
    return (reach, *(command_circle(game, battle.outside(each), each) for each in leaders))


def proposal(game: Game, battle: Battle, order: Order, values: Values) -> Proposal:
    steps, told = routes.plan(game, battle, order), game.measure.told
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
    ghosts = tuple(view.counter(game, figure) for figure in _arrived(battle, steps))
    return Proposal(label, dict(values), outlook(game, battle, steps), tuple(paths), ghosts)


def _arrived(battle: Battle, steps: Sequence[Step]) -> list[Figure]:
    return [
        replace(battle[step.figure], at=step.path[-1], facing=step.facing, inside=None)
        for step in steps
    ]


def outlook(game: Game, battle: Battle, steps: Sequence[Step]) -> tuple[Fact, ...]:
    """For the first figure: the cost, the risks on the way, and how it would stand there."""
    step, figure, told = steps[0], battle[steps[0].figure], game.measure.told
    facts = {"Move": f"{told(step.cost)} of {told(routes.move_left(game, figure))}"}
    met = [hazard for *_, hazard in movement.hazards(game, battle, figure, step.path)]
    if rolls := met.count(None):
        need = game.options.obstacle - total(movement.agility(game, battle, figure))
        chance = FOUR_DF.chance(FOUR_DF.at_least(need)) ** rolls
        facts[f"Crosses {counted(rolls, 'obstacle')}"] = percent(chance)
    if any(isinstance(each, Mine) for each in met):
        facts["Mine"] = "it would set one off"
    if figure.hidden:
        facts["Ambush"] = "moving gives it away"
    after = battle.having(arrived := _arrived(battle, steps))
    there = arrived[0]
    if not step.enters and (foes := enemies(after, figure.side)):
        threat = nearest(foes, there.at)
        cover = game.ground.cover(threat.at, there.at)
        facts[f"Cover from {threat.id}"] = cover.value if cover else "out of sight"
        facts |= _best_attack(game, after, there)
    leaders = leadership.leaders(game, after, figure.side)
    if leaders and figure.id != leaders[0].id:
        near = (each for each in leaders if leadership.reaches(game, after, each, there))
        facts["Led by"] = str(next(near, "nobody"))
    return tuple(Fact(label, text, Seen.ALL) for label, text in facts.items())


def _best_attack(game: Game, battle: Battle, figure: Figure) -> dict[str, str]:
    close = targets.engaged(game, battle, figure) and not game.is_carrier(figure)
    battle = replace(battle, phase=Phase.HAND_TO_HAND if close else Phase.SHOOTING)
    attacks = [
        (weapon, foe, seen)
        for weapon, foe in targets.openings(game, battle, figure)
        if not isinstance(seen := targets.sighting(game, battle, figure, weapon, foe), str)
    ]
    if not attacks:
        return {}
    weapon, foe, seen = max(attacks, key=lambda each: harm(game, battle, figure, *each))
    chances = in_brief(prospects(game, battle, figure, weapon, foe, seen))
    return {f"Then at {foe.id} ({weapon.name})": chances}
