"""The editor of a battle of armies, which shows it under every rule set that can field it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from warroom.app.kept_armies import as_regiments
from warroom.armies.accounts import fielding_of
from warroom.armies.battles import ArmyBattle, FieldedSide
from warroom.armies.fielding import read_battle
from warroom.armies.model import Regiment
from warroom.armies.quick import QuickArmy, quick_sides
from warroom.engine.errors import BadInput, Problem, WarroomError
from warroom.engine.scenario import Scenario
from warroom.engine.seats import SIDES, Seat
from warroom.files import drawing, losses, scenarios, survivors
from warroom.play import registry
from warroom.text.wording import counted
from warroom.web import sequels
from warroom.web.access import GM, BattleId, seated
from warroom.web.api.catalogue import RulesCard, installed_rules
from warroom.web.api.quick import QuickBattle
from warroom.web.api.replies import reply
from warroom.web.armies import pictures
from warroom.web.armies.library import totals
from warroom.web.editor.army_drafts import battle_draft, battle_shape, sound_army
from warroom.web.editor.backdrops import draft_for_page, for_page
from warroom.web.editor.drafts import SIDE_NAMES, USUAL_TROOPS, Draft, value_at
from warroom.web.editor.offers import every_offer
from warroom.web.editor.request_bodies import SameSides, SentDraft
from warroom.web.editor.review import MOST_PROBLEMS
from warroom.web.services import Services
from warroom.web.templating import embedded, page
from warroom.web.waiting import waiting

router = APIRouter(prefix="/editor/armies")

ODDS_SECONDS = 4
"""The longest that one rule set's odds are sampled for."""


def _rule_sets() -> list[RulesCard]:
    if found := [each for each in installed_rules() if each.fields_armies]:
        return found
    raise WarroomError("No installed rule set can field armies. Write a scenario instead.")


def battle_page(
    services: Services,
    draft: Draft,
    after: int | None = None,
    notes: Sequence[str] = (),
    kept: Mapping[str, int] | None = None,
) -> Response:
    """`after` is the battle that this one follows, and `notes` what was guessed or lost.

    `kept` has the draft's id and revision, if it is in the library.
    """
    start = embedded(
        shape=battle_shape(),
        offers=every_offer(),
        draft=for_page(services, draft),
        after=after,
        tokens=[pictures.tokens(side) for side in SIDES],
        **(kept or {}),
    )
    return page("armies/battle.html", rule_sets=_rule_sets(), after=after, notes=notes, start=start)


@router.get("")
def open_editor(
    request: Request,
    services: GM,
    battle: BattleId | None = None,
    army: int | None = None,
    after: BattleId | None = None,
) -> Response:
    if battle:
        with seated(request, battle, Seat.GM).reading() as played:
            stated = survivors.as_armies(played.scenario)
        return battle_page(services, battle_draft(stated.scenario), None, stated.notes)
    sides = quick_sides(*(QuickArmy(each, USUAL_TROOPS, "Fair", 100, 200) for each in SIDE_NAMES))
    notes: list[str] = []
    if army:
        kept = services.library.army(army)
        regiments, notes = as_regiments(kept)
        sides[0] = {
            "name": kept.side.get("name", kept.name),
            "army": scenarios.without_defaults(regiments),
        }
    return battle_page(services, {"rules": _rule_sets()[0].id, "sides": sides}, after, notes)


@router.post("/quick")
def quick_draft(_: GM, quick: QuickBattle) -> Response:
    return reply(battle_draft(_stated(quick.as_armies())))


def _stated(draft: Draft) -> ArmyBattle:
    return read_battle({"rules": _rule_sets()[0].id} | draft, registry.rule_set_ids())


def _fielded(draft: Draft, rules: str) -> Scenario:
    return registry.field_armies(_stated(draft), rules)


def _under_every_rule_set(battle: ArmyBattle) -> list[Problem]:
    """The faults of its house rules and events, if no rule set can play them."""
    found = []
    for rules in _rule_sets() if battle.events or battle.house_rules else ():
        try:
            registry.field_armies(battle, rules.id)
            return []
        except BadInput as error:
            found.append(
                [e for e in error.problems if e.path[:1] in [("events",), ("house_rules",)]]
            )
    return min(filter(None, found), key=len, default=[])


@router.post("/review")
def review(draft: SentDraft) -> Response:
    """The problems that hold under every rule set, each army's totals, and the liveries."""
    problems: Sequence[Problem] = ()
    liveries = ""
    try:
        liveries = drawing.livery_classes((battle := _stated(draft)).liveries)
        problems = _under_every_rule_set(battle)[:MOST_PROBLEMS]
    except BadInput as error:
        problems = error.problems[:MOST_PROBLEMS]
    armies = (sound_army(value_at(draft, ("sides", side, "army"))) for side in SIDES)
    summed = [army and totals(army) for army in armies]
    return reply({"problems": problems, "totals": summed, "liveries": liveries})


class _Row(NamedTuple):
    regiment: Regiment
    fielded_as: str


def _rows(side: FieldedSide, measure: str) -> list[_Row]:
    rows = []
    for regiment in side.army.regiments:
        sizes = [each.size for each in side.pieces if each.regiment == regiment.id]
        units = f" in {counted(len(sizes), 'unit')}" * (len(sizes) > 1)
        rows.append(_Row(regiment, losses.amount(sum(sizes), measure) + units))
    return rows


@router.post("/previews/{name}")
def preview(draft: SentDraft, name: str, theme: Literal["light", "dark"] = "light") -> Response:
    """How one rule set fields the armies. Raises `BadInput` if it cannot."""
    rules = registry.rules_for(_fielded(draft, name))
    state, board, fielding = rules.start(), rules.board(), fielding_of(rules)
    assert fielding
    return page(
        "armies/preview.html",
        name=name,
        rules=rules,
        fielding=fielding,
        map=board
        and pictures.map_address(
            board, rules.picture(state), drawing.Theme(theme), rules.scenario.liveries
        ),
        musters=rules.muster(state),
        tokens=[pictures.tokens(side) for side in SIDES],
        rows=[_rows(side, losses.measure(rules)) for side in fielding.sides],
        notes=[*fielding.notes, *rules.all_warnings()],
    )


@router.post("/odds/{name}")
async def odds(request: Request, services: GM, draft: SentDraft, name: str) -> Response:
    """The page hangs up when the draft changes again, and odds nobody waits for are dropped."""
    scenario = await run_in_threadpool(_fielded, draft, name)
    async with waiting(request):
        found = await services.odds.scenario_odds(scenario, ODDS_SECONDS)
    return page("armies/odds.html", odds=found)


@router.post("/fielded/{name}")
def as_scenario(services: GM, draft: SentDraft, name: str) -> Response:
    """The ordinary scenario that one rule set makes of it, as a draft for the scenario editor."""
    return reply(draft_for_page(services, _fielded(draft, name)))


@router.post("/start/{name}")
def start(
    services: GM, draft: SentDraft, name: str, same: SameSides, after: BattleId | None = None
) -> Response:
    return reply({"url": sequels.start(services, _fielded(draft, name), after, same)})
