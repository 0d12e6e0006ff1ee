"""Where drill puts a commander before the battle, so that his first move can hide him."""

from collections.abc import Iterable
from math import dist, fsum

from warroom.engine.board import INCH, Point
from warroom.ground.measured.geometry import centre, toward
from warroom.rules.fudgewar.book.decisions import READY, Deploy
from warroom.rules.fudgewar.book.deployment import redeployed
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.setup import starting_state
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.rules.fudgewar.tactics import marching, postures
from warroom.rules.fudgewar.tactics.stands import Stands

PLACES_WEIGHED = 24
"""So many hides and so many places in cover, the nearest to the middle of his troops."""
WORTH_LEAVING_THE_LINE = 0.3
"""For less, in kills, he stays in the middle of it."""


def order(decision: Deploy) -> Order:
    """A commander with no squad of his own is placed once, and the rest stay in their line."""
    setting, known = decision.setting, decision.known
    start = setting.kept(starting_state)
    for figure in decision.loose:
        if setting.card(figure).type is not UnitType.COMMANDER or known.squad(figure.squad)[1:]:
            continue
        unmoved = figure.id in start and figure.at == start[figure.id].at
        if unmoved and (to := _place(setting, known, figure)):
            move = Order(Verb.MOVE, (figure.id,), to)
            if redeployed(setting, known, move)[0].at != figure.at:  # A full zone gives no room.
                return move
    return READY


def _place(setting: Setting, known: State, figure: Figure) -> Point | None:
    """In his zone, within a move of the place that is safest and has most troops in his radius."""
    assert figure.side is not None
    stands, zone, card = setting.kept(Stands), setting.zone(figure.side), setting.card(figure)
    troops = [each.at for each in known.standing(figure.side) if each.exposed]
    middle, move = centre(troops), setting.full_move(figure)
    caution = postures.own_caution(setting, figure)
    fire = [
        (stands.views[stand], foe.duel.danger[True], figures)
        for foe in marching.foes_in_mind(setting, known, figure)
        for stand, figures in marching.lookouts(setting, known, foe, middle, True)
    ]

    def rating(stand: Point) -> float:
        danger = fsum([figures * dangers[view[stand][1]] for view, dangers, figures in fire])
        led = len([each for each in troops if dist(each, stand) <= card.command]) / len(troops)
        return marching.LEADING * led - caution * danger

    def nearest(places: Iterable[Point]) -> list[Point]:
        return sorted(places, key=lambda each: (dist(each, middle), each))[:PLACES_WEIGHED]

    here = rating(stands.nearest(figure.at))
    rated = [(rating(each), each) for each in nearest(stands.hides) + nearest(stands.shelters)]
    for worth, place in sorted(rated, reverse=True):
        if worth <= here + WORTH_LEAVING_THE_LINE:
            break
        if zone.holds(place):
            return place
        spot = toward(place, zone.nearest(place), zone.to_edge(place) + INCH // 2)
        if (
            zone.holds(spot)
            and setting.ground.pathfinder(figure.radius).straight(spot, place) <= move
        ):
            return spot
    return None
