"""The library of battles, for the GM."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from msgspec.structs import asdict
from pydantic import Field
from starlette.background import BackgroundTask

from warroom.app.importing import import_save
from warroom.app.seating import Control
from warroom.campaign.quick import QuickCampaign
from warroom.engine.errors import WarroomError
from warroom.engine.models import Name
from warroom.engine.scenario import Scenario
from warroom.files import saves, scenarios
from warroom.files.examples import example
from warroom.library.backups import back_up
from warroom.library.store import SEATING_NOTE, Listing
from warroom.play.battle import Battle
from warroom.play.registry import read_scenario
from warroom.web.access import GM, BattleId
from warroom.web.api.quick import QuickBattle
from warroom.web.api.replies import Body, FileName, gives, reply
from warroom.web.services import Services

router = APIRouter(prefix="/api", tags=["battles"])

_ANY_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class NewBattle(Body):
    """Give one of `example`, `scenario`, `quick` and `quick_campaign`."""

    example: Name | None = None
    scenario: dict[str, Any] | str | None = None
    """As JSON, or as the text of a YAML file."""
    quick: QuickBattle | None = None
    quick_campaign: QuickCampaign | None = None
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None
    control: Control | None = None
    """On a map, if `dice` names no seat, every seat's are rolled for it."""

    def read(self) -> Scenario:
        match self.example, self.scenario, self.quick, self.quick_campaign:
            case str(name), None, None, None:
                return scenarios.parse(example(name).text, name)
            case None, str(text), None, None:
                return scenarios.parse(text, "scenario")
            case None, dict(stated), None, None:
                return read_scenario(stated)
            case None, None, QuickBattle() as quick, None:
                return quick.scenario()
            case None, None, None, QuickCampaign() as war:
                return read_scenario(war.stated())
        raise WarroomError(
            "Give exactly one of `example`, `scenario`, `quick` and `quick_campaign`."
        )


class Upload(Listing, frozen=True):
    warnings: list[str]
    """Such as that a save's results do not follow from its dice."""


class Change(Body):
    name: Name | None = None
    deleted: bool | None = None
    """False brings a deleted battle back."""


@router.get("/battles", responses=gives(list[Listing]))
def list_battles(services: GM, deleted: bool = False) -> Response:
    return reply(services.library.battles(deleted))


@router.post("/battles", status_code=201, responses=gives(Listing, 201))
def start_battle(services: GM, new: NewBattle) -> Response:
    battle = Battle(new.read(), new.seed)
    if new.control:
        new.control.check(battle)
        new.control.check_players(battle, Control())
    number = services.library.add(battle)
    if new.control:
        dice = new.control.dice or Control.noted(None, battle).dice
        services.library.set_note(number, SEATING_NOTE, replace(new.control, dice=dice))
    return reply(services.library.listing(number), 201)


@router.post(
    "/uploads",
    status_code=201,
    responses=gives(Upload, 201),
    openapi_extra={"requestBody": {"required": True, "content": _ANY_FILE}},
)
async def upload(services: GM, request: Request, name: FileName = "upload") -> Response:
    """Starts a battle from a scenario file, or takes one in from a save. The body is the file."""
    return reply(await run_in_threadpool(_import, services, await request.body(), name), 201)


def _import(services: Services, data: bytes, name: str) -> Upload:
    if saves.is_save(data) or name.casefold().endswith(saves.SUFFIX):
        number, warnings = import_save(
            services.library, saves.Save.parse(data, name), services.pool
        )
    else:
        warnings = []
        number = services.library.add(Battle(scenarios.parse(data, name, warnings.append)))
    return Upload(**asdict(services.library.listing(number)), warnings=warnings)


@router.patch("/battles/{battle}", responses=gives(Listing))
def change_battle(services: GM, battle: BattleId, change: Change) -> Response:
    """Renames, deletes or restores a battle."""
    if change.name:
        services.library.rename(battle, change.name)
    if change.deleted:
        services.delete(battle)
    elif change.deleted is not None:
        services.library.restore(battle)
    return reply(services.library.listing(battle))


@router.post("/battles/{battle}/copy", status_code=201, responses=gives(Listing, 201))
def copy_battle(services: GM, battle: BattleId) -> Response:
    """The copy is played by the same people and bots, but has links of its own."""
    return reply(services.library.listing(services.library.copy(battle)), 201)


@router.get("/battles/{battle}/save", response_class=Response)
def download_save(services: GM, battle: BattleId) -> Response:
    """The whole record as JSON Lines, with the secrets, the seed, the name and the seating."""
    headers = {"Content-Disposition": f'attachment; filename="battle-{battle}{saves.SUFFIX}"'}
    data = services.library.save(battle).dump()
    return Response(data, headers=headers, media_type="application/jsonl")


@router.get("/backup", response_class=FileResponse)
def download_backup(services: GM) -> Response:
    """The whole library as one SQLite file, with every secret and token, for `warroom restore`."""
    folder = TemporaryDirectory()
    back_up(services.library.folder, file := Path(folder.name) / f"warroom-{date.today()}.sqlite")
    return FileResponse(
        file,
        filename=file.name,
        media_type="application/vnd.sqlite3",
        background=BackgroundTask(folder.cleanup),
    )
