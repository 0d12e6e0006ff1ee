"""A war's page, for any seat, and the parts of it that are fetched later."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from warroom.app.wars import AwaitedBattle, day_questions, known_war
from warroom.armies.fields import Ground
from warroom.campaign.book.war import War
from warroom.campaign.interface.wording import orders
from warroom.engine.errors import NotOpen
from warroom.engine.seats import SIDES, Seat
from warroom.files.drawing import heraldry, key, regions
from warroom.play.battle import Battle
from warroom.play.questions import Question
from warroom.web import seat_state
from warroom.web.access import SeatAccess
from warroom.web.api.catalogue import installed_rules
from warroom.web.images import digest
from warroom.web.pages.absence import bookmark, is_awaited
from warroom.web.templating import page
from warroom.web.war import api, morning
from warroom.web.war.access import AtWar, battle_sites, find_battle, in_fog, known_battles, way_in

router = APIRouter(prefix="/battles/{battle}/{seat}/war")

LOG_TAIL = 80


def table(at: SeatAccess, template: str, unit: str | None = None) -> Response:
    """The whole page, its `parts` that play changes, or the `tools` that a selection changes."""
    with at.reading() as battle:
        state, war = seat_state.state(at, battle), known_war(battle, at.seat)
        chosen = next((each for each in state.view.picture.counters if each.id == unit), None)
        context: dict[str, object] = {
            "at": at,
            "state": state,
            "view": state.view,
            "watching": at.seat is Seat.AUDIENCE,
            "acts": at.role.offers(battle),
            "unit": chosen,
            "unit_acts": at.role.offers(battle, chosen.id) if chosen else [],
            "profile": battle.profile(at.seat, chosen.id).gauges if chosen else (),
        }
        if template != "tools":
            context |= _play(at, battle, war, state)
        if template == "table":
            context |= region(at, battle)
    return page(f"war/{template}.html", 200, **context)


def region(at: SeatAccess, battle: Battle) -> dict[str, object]:
    """For a page with the map, which fetches what stands on it."""
    campaign, board = known_war(battle, at.seat).setting.campaign, battle.board
    assert board
    address = f"{at.api}/board/backdrop?{digest(board.backdrop.image)}" if board.backdrop else None
    drawn = regions.draw_region(campaign, address=address, backdrop=board.backdrop)
    return {"campaign": campaign, "map": Markup(drawn), "key": Markup(key(board))}


def _play(at: SeatAccess, battle: Battle, war: War, state: seat_state.State) -> dict[str, object]:
    log, asked = battle.log(at.seat), state.view.questions
    waiting = [each for each in asked if not (at.live.control.answers(each) or each.concerns)]
    mornings = day_questions(waiting)
    here = {each.seat for each in mornings} - {*at.live.control.links} | {at.seat}
    armies = [each for each in war.armies.values() if at.seat in (Seat.GM, Seat.of(each.faction))]
    return {
        "campaign": war.setting.campaign,
        "day": war.day,
        "log": log[-LOG_TAIL:],
        "bookmark": bookmark(log),
        "awaited": is_awaited(at, state),
        "skipped": max(len(log) - LOG_TAIL, 0),
        "mornings": mornings,
        "questions": [each for each in waiting if each not in mornings],
        "contacts": _contacts(war, waiting),
        "battles": [_battle(at, each) for each in known_battles(at, battle)],
        "news": [] if at.seat.side is None else morning.news(log, war.day),
        "sieges": morning.sieges(war, [side for side in war.sides if Seat.of(side) in here]),
        "armies": [
            (e, war.setting.where(e.at), orders(war.setting, e), morning.provisions(war, e))
            for e in armies
        ],
    }


def _contacts(war: War, questions: list[Question]) -> dict[str, dict[str, str]]:
    """For each question of whether to fight, what to ask the odds of."""
    return {
        question.id: {"army": army.id, "to": where}
        for army in war.armies.values()
        for where in [war.country.region.name(army.at)]
        for question in questions
        if question.key == f"{army.faction}/contact {where}"
    }


def _battle(at: SeatAccess, each: AwaitedBattle) -> dict[str, object]:
    choice, encounter = each.choice, each.choice.encounter
    shown: dict[str, object] = {"battle": api.awaited(at, each), "factions": encounter.factions}
    if not at.gm:
        return shown
    return shown | {
        "fields": {field.name: field for field in each.question.form},
        "engaged": [choice.engaged(side) for side in SIDES],
        "characters": choice.characters(),
        "ground": choice.scenario()["field"]["ground"],
        "grounds": [*Ground],
        "rule_sets": [each for each in installed_rules() if each.fields_armies],
    }


@router.get("/liveries.css")
def liveries(at: AtWar) -> Response:
    with at.reading() as battle:
        worn = known_war(battle, at.seat).setting.campaign.faction_liveries
    return Response(heraldry.faction_styles(worn), media_type="text/css")


@router.get("/forces")
def forces(at: AtWar) -> Response:
    with at.reading() as battle:
        campaign = known_war(battle, at.seat).setting.campaign
        picture = battle.view(at.seat).picture
        fog, sites = in_fog(battle, at.seat), battle_sites(at, battle)
    return HTMLResponse(f"<svg>{regions.draw_forces(campaign, picture, fog, sites)}</svg>")


@router.get("/join")
def join(request: Request, at: AtWar, question: str) -> Response:
    """Leads to the seat's place in a battle of the war."""
    with at.reading() as battle:
        each = find_battle(at, battle, question)
    if (listing := each.listing(at.live.library, at.live.number)) is None:
        raise NotOpen("The GM has not opened that battle yet.")
    return RedirectResponse(way_in(request.app.state.services, at, each, listing.id), 303)
