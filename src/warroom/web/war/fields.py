"""The field of a battle that a war awaits, for the GM to see and change before it is fought."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from warroom.app.wars import AwaitedBattle
from warroom.armies.accounts import fielding_of
from warroom.armies.fields import Ground
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.files.drawing import Theme
from warroom.play.registry import rules_for
from warroom.play.views import picture_for
from warroom.web.access import GM
from warroom.web.armies.pictures import map_address
from warroom.web.editor.backdrops import draft_for_page
from warroom.web.editor.scenario_pages import editor_page
from warroom.web.templating import page
from warroom.web.war.access import AsGm, find_battle

router = APIRouter(prefix="/battles/{battle}/{seat}/war/field")

_NOTE = "This is a battle of a war. A unit that you add or rename brings no losses back to it."


def _awaited(at: AsGm, question: str) -> AwaitedBattle:
    with at.reading() as war:
        return find_battle(at, war, question)


NamedBattle = Annotated[AwaitedBattle, Depends(_awaited)]


def _fielded(
    awaited: NamedBattle, rules: str | None = None, ground: Ground | None = None
) -> Scenario:
    return awaited.scenario(rules, ground)


NamedScenario = Annotated[Scenario, Depends(_fielded)]


@router.get("")
def preview(
    at: AsGm,
    awaited: NamedBattle,
    scenario: NamedScenario,
    theme: Literal["light", "dark"] = "light",
) -> Response:
    """A solo player sees only what their side would."""
    seats = awaited.battle_seats | {Seat.GM: Seat.GM}
    rules, seat = rules_for(scenario), seats.get(at.seat, Seat.AUDIENCE)
    board, picture = rules.board(), picture_for(rules.picture(rules.start()), seat)
    drawn = board and map_address(board, picture, Theme(theme), scenario.liveries)
    return page("war/field.html", rules=rules, fielding=fielding_of(rules), map=drawn)


@router.get("/editor")
def adjust(services: GM, at: AsGm, scenario: NamedScenario) -> Response:
    return editor_page(draft_for_page(services, scenario), at.live.number, [_NOTE])
