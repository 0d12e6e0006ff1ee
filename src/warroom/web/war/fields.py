"""The field of a battle that a war awaits, for the GM to see and change before it is fought."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from warroom.armies.accounts import fielding_of
from warroom.armies.fields import Ground
from warroom.engine.scenario import Scenario
from warroom.files.drawing import Theme
from warroom.play.registry import rules_for
from warroom.web.access import GM
from warroom.web.armies.pictures import map_address
from warroom.web.editor.backdrops import draft_for_page
from warroom.web.editor.scenario_pages import editor_page
from warroom.web.templating import page
from warroom.web.war.api import AsGm, find_battle

router = APIRouter(prefix="/battles/{battle}/{seat}/war/field")

_NOTE = "This is a battle of a war. A unit that you add or rename brings no losses back to it."


def _fielded(
    at: AsGm, question: str, rules: str | None = None, ground: Ground | None = None
) -> Scenario:
    with at.reading() as war:
        return find_battle(at, war, question).scenario(rules, ground)


Fielded = Annotated[Scenario, Depends(_fielded)]


@router.get("")
def preview(scenario: Fielded, theme: Literal["light", "dark"] = "light") -> Response:
    rules = rules_for(scenario)
    board, picture = rules.board(), rules.picture(rules.start())
    drawn = board and map_address(board, picture, Theme(theme), scenario.liveries)
    return page("war/field.html", rules=rules, fielding=fielding_of(rules), map=drawn)


@router.get("/editor")
def adjust(services: GM, at: AsGm, scenario: Fielded) -> Response:
    return editor_page(draft_for_page(services, scenario), at.live.number, [_NOTE])
