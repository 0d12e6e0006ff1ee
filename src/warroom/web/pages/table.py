"""A battle's page, for any seat, and the parts of it that are fetched later."""

import collections

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from warroom.analysis.review import has_quick_odds
from warroom.app.miniatures.attacks import screen_for
from warroom.app.miniatures.table_work import last_step, table_work
from warroom.app.plans import POSTURE_HELP, WITHOUT_A_PLACE, offers_plans
from warroom.armies.hooks import FieldsArmies
from warroom.engine.errors import WarroomError
from warroom.engine.miniatures import Screen
from warroom.engine.picture import Counter, Picture, Symbol
from warroom.engine.plans.model import Temper
from warroom.engine.plans.portfolio import Scheme
from warroom.engine.seats import Seat, Side
from warroom.files import fates
from warroom.files.set_up import has_sheet
from warroom.play.battle import Battle
from warroom.play.views import Offer
from warroom.web import seat_state, sequels
from warroom.web.access import GM, BattleId, SeatAccess, Seated, admit
from warroom.web.api.analysis import OddsJobs, current_worths
from warroom.web.api.catalogue import bots_for
from warroom.web.api.play import WithGmPowers
from warroom.web.api.seats import seating
from warroom.web.pages.absence import bookmark, is_awaited
from warroom.web.pages.characters import shown_characters
from warroom.web.pages.log import STRETCH
from warroom.web.templating import page
from warroom.web.waiting import waiting
from warroom.web.war import pages as wars
from warroom.web.war.access import way_back

router = APIRouter(prefix="/battles/{battle}")

_PAGE = "battle/table.html"
LOG_TAIL = 60
TURNS_SHOWN = 12
_PLAN_WORDS = {
    "postures": [*POSTURE_HELP.items()],
    "placeless": WITHOUT_A_PLACE,
    "schemes": [*Scheme],
    "tempers": [*Temper],
}


@router.get("")
def enter(services: GM, battle: BattleId) -> Response:
    """Leads the GM to the seat that shows no secret too soon."""
    live = services.live_battle(battle)
    with live.reading() as played:
        covered = live.control.shared and not played.outcome
    shared = Seat.AUDIENCE if live.has_common_screen else "audience/cover"
    place = shared if covered else live.control.solo or Seat.GM
    return RedirectResponse(f"/battles/{battle}/{place}", 303)


@router.get("/seats")
def seats(services: GM, battle: BattleId, request: Request) -> Response:
    live = services.live_battle(battle)
    with live.reading() as played:
        bots, control = bots_for(played.rules, live.is_war), live.control
        picture, mapped = played.view(control.viewer).picture, bool(played.board)
    sides = [side for side in range(len(live.sides)) if control.solo in (None, Seat.of(side))]
    players = control.players.items()
    return page(
        "battle/seats.html",
        seating=seating(services, battle, request),
        sides=live.sides,
        bots=bots,
        is_war=live.is_war,
        lan=bool(services.lan_origin),
        characters=[each for each in picture.characters if each.side in sides],
        units={side: _in_groups(picture, side) for side in sides if mapped and not live.is_war},
        character_holders={each: key for key, player in players for each in player.characters},
        unit_holders={each: key for key, player in players for each in player.units},
    )


def _in_groups(picture: Picture, side: Side) -> dict[str, list[Counter]]:
    """A side's units by squad or brigade. Those that stand alone come under no name."""
    own = [
        each for each in picture.counters if each.side == side and each.symbol is not Symbol.MINE
    ]
    sizes = collections.Counter(each.group for each in own)
    groups: dict[str, list[Counter]] = {}
    for each in own:
        groups.setdefault(each.group if sizes[each.group] > 1 else "", []).append(each)
    return groups


@router.get("/{seat}")
def table(request: Request, at: Seated, token: str = "", whole: bool = False) -> Response:
    if token:
        return admit(request, token, at)
    if at.live.is_war:
        return wars.table(at, "table")
    return _table(_PAGE, at, None, whole)


@router.get("/{seat}/parts")
def parts(at: Seated, unit: str | None = None, whole: bool = False) -> Response:
    if at.live.is_war:
        return wars.table(at, "parts", unit)
    return _table("battle/parts.html", at, unit, whole)


@router.get("/{seat}/tools")
def tools(at: Seated, unit: str | None = None) -> Response:
    """The one part that selecting a unit changes."""
    if at.live.is_war:
        return wars.table(at, "tools", unit)
    with at.reading() as battle:
        state = seat_state.state(at, battle)
        context = _tools_context(at, battle, state, at.role.offers(battle), unit)
    return page("battle/tools.html", 200, **context)


def _tools_context(
    at: SeatAccess, battle: Battle, state: seat_state.State, offers: list[Offer], unit: str | None
) -> dict[str, object]:
    chosen = next((each for each in state.view.picture.counters if each.id == unit), None)
    return {
        "at": at,
        "state": state,
        "view": state.view,
        "board": battle.board,
        "acts": _by_kind([each for each in offers if not each.character]),
        "unit": chosen,
        "unit_acts": _by_kind(at.role.offers(battle, chosen.id) if chosen else []),
    }


def _table(template: str, at: SeatAccess, unit: str | None, whole: bool) -> Response:
    with at.reading() as battle:
        state, log = seat_state.state(at, battle), battle.log(at.seat)
        offers = at.role.offers(battle)
        context = _tools_context(at, battle, state, offers, unit)
        on_the_map = _answered_on_the_map(at, battle, state)
        screens = _screens(at, battle, state)
        work = table_work(battle, at.seat, last_step(battle)) if _has_people(state) else []
        sealed = battle.sealed_by(at.seat)
        # Warnings may tell secrets, and are of use only until someone has played.
        opening = template == _PAGE and at.seat is Seat.GM and not state.view.can_undo
        warnings = battle.rules.all_warnings() if opening else ()
        planned = template == _PAGE and offers_plans(battle)
        in_people = fates.in_people(battle.position()) if state.view.outcome else None
    skipped = max(len(log) - (STRETCH if whole else LOG_TAIL), 0)
    return page(
        template,
        200,
        api=at.api,
        rules=battle.rules,
        gives_hints=battle.gives_hints,
        watching=at.seat is Seat.AUDIENCE and not at.gm,
        screens=screens,
        work=work,
        has_set_up=has_sheet(battle),
        quick_odds=has_quick_odds(battle),
        characters=shown_characters(state, offers, log),
        log=log[skipped:],
        skipped=skipped,
        bookmark=bookmark(log),
        awaited=is_awaited(at, state),
        log_fits=len(log) <= STRETCH,
        on_the_map=on_the_map,
        to_act=[] if state.view.outcome else _next_to_act(state.view.picture),
        sealed=sealed,
        plan_words=_PLAN_WORDS if planned else None,
        warnings=warnings,
        in_people=in_people,
        fields_armies=isinstance(battle.rules, FieldsArmies),
        war=way_back(at),
        next_battle_url=sequels.next_battle_url(at) if state.view.outcome else None,
        **context,
    )


def _screens(at: SeatAccess, battle: Battle, state: seat_state.State) -> dict[str, Screen]:
    """A screen leaves out what is secret, so a seat that may give a secret answer gets none."""
    asked = (each for each in state.view.questions if at.role.is_common or not each.secret)
    return {each.id: screen for each in asked if (screen := screen_for(battle, each))}


def _has_people(state: seat_state.State) -> bool:
    return len(state.control.bots) < len(state.view.sides)


def _answered_on_the_map(at: SeatAccess, battle: Battle, state: seat_state.State) -> set[str]:
    if not battle.board:
        return set()
    asked = (each.id for each in state.view.questions if not state.control.answers(each))
    return {each for each in asked if battle.preview(at.role.answering(battle, each), each).actors}


def _next_to_act(picture: Picture) -> list[Counter]:
    """The units on the board in their turn order, from the next to act on into the next turn."""
    placed = {each.id: each for each in picture.counters if each.at}
    in_order = (placed[each] for each in picture.turn_order if each in placed)
    return sorted(in_order, key=lambda each: each.spent)[:TURNS_SHOWN]


def _by_kind(acts: list[Offer]) -> dict[str, list[Offer]]:
    kinds = dict.fromkeys(act.kind for act in acts)
    return {kind: [act for act in acts if act.kind is kind] for kind in kinds}


@router.get("/{seat}/tool")
def tool(at: Seated, kind: str, key: str = "", unit: str | None = None) -> Response:
    """The form of one act, and a way to the others of its kind."""
    with at.reading() as battle:
        acts = _by_kind(at.role.offers(battle, unit)).get(kind)
    if not acts:
        raise WarroomError("That is not on offer any more.")
    act = next((each for each in acts if each.key == key), acts[0])
    return page("battle/tool.html", act=act, acts=acts, unit=unit)


@router.get("/{seat}/rulings")
def rulings(at: WithGmPowers) -> Response:
    with at.reading() as battle:
        results, rolls = battle.results(), battle.rolls()
    return page("battle/rulings.html", results=results, rolls=rolls)


@router.get("/{seat}/cover")
def cover(at: Seated) -> Response:
    """What a shared device shows while it changes hands."""
    with at.reading() as battle:
        return page("battle/cover.html", at=at, view=seat_state.state(at, battle).view)


@router.get("/{seat}/odds")
async def odds(request: Request, at: Seated, service: OddsJobs) -> Response:
    async with waiting(request):
        prospects = await service.prospects(at.live, at.seat)
    return page(
        "battle/odds.html", odds=prospects.odds, history=prospects.course(), at=at, long=False
    )


@router.get("/{seat}/long-odds")
async def long_odds(request: Request, at: Seated, service: OddsJobs) -> Response:
    if at.live.is_war:
        raise WarroomError("A campaign's page gives odds for its battles. Select an army there.")
    async with waiting(request):
        odds = await service.long_odds(at.live, at.seat)
    return page("battle/odds.html", odds=odds, history=[], at=at, long=True)


@router.get("/{seat}/worths")
async def worths(request: Request, at: Seated, service: OddsJobs) -> Response:
    async with waiting(request):
        return page("battle/worths.html", worths=await current_worths(at, service), at=at)
