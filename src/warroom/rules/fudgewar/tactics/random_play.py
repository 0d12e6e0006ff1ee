"""Random play: any legal answer, found without listing them all."""

from itertools import islice
from random import Random

from warroom.ground.measured.geometry import ahead
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.decisions import ChooseAction, Move
from warroom.rules.fudgewar.book.figures import enemies, foes_of
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.orders import Action, ActionKind, Order, Verb
from warroom.rules.fudgewar.book.state import Phase

CANDIDATES = 6


def order(decision: Move, rng: Random) -> Order:
    """Some of a squad that has not moved goes any way, or at any enemy."""
    setting, known = decision.setting, decision.known
    unmoved = [each for each in decision.own() if not each.moved]
    rng.shuffle(unmoved)
    free = (each for each in unmoved if not routes.immobile(setting, known, each))
    if (first := next((f for f in free if not f.inside or rng.random() < 0.2), None)) is None:
        return decision.done()
    mates = (each for each in free if each.squad == first.squad and not each.inside)
    units = (first.id, *(each.id for each in mates)) if rng.random() < 0.3 else (first.id,)
    if rng.random() < 0.2 and (foes := enemies(known.figures, decision.side)):
        return Order(Verb.CHARGE, units, target=rng.choice(foes).id)
    far = routes.move_left(setting, first) * rng.random()
    to = ahead(known.outside(first).at, rng.randrange(360), far)
    pathfinder = setting.ground.pathfinder(first.radius)
    return Order(Verb.ADVANCE, units, pathfinder.nearest_on_table(to))


def simple_actions(decision: ChooseAction) -> list[Action]:
    """Some things that the first figure can do alone, other than holding its fire."""
    setting, known, figure = decision.setting, decision.known, decision.first
    own = (figure.id,)
    if known.phase is Phase.AID:
        return [
            Action(ActionKind.TEND, own, each.id)
            for each in targets.patients(setting, known, figure)
        ]
    openings = islice(targets.openings(setting, known, figure), CANDIDATES)
    attacks = [Action(ActionKind.ATTACK, own, foe.id, weapon=w.name) for w, foe in openings]
    return attacks + [
        Action(ActionKind.LAY, own, weapon=w.name) for w in decision.usable(figure, ActionKind.LAY)
    ]


def action(decision: ChooseAction, rng: Random) -> Action:
    setting, known, figure = decision.setting, decision.known, decision.first
    own, arms = (figure.id,), targets.arms(setting, figure, known.phase)
    if setting.mapped and arms and not targets.mines(setting, figure) and rng.random() < 0.9:
        foes = [*foes_of(setting, known, figure)]
        rng.shuffle(foes)
        for weapon in rng.sample(arms, len(arms)):
            for foe in foes:
                if not isinstance(targets.sighting(setting, known, figure, weapon, foe), str):
                    return Action(ActionKind.ATTACK, own, foe.id, weapon=weapon.name)
    return rng.choice([*simple_actions(decision), Action(ActionKind.HOLD, own)])
