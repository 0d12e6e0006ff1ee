"""A draft's backdrop is stored in the library, and the draft holds only its address, since a
draft is sent at every keystroke and kept by the browser for undo."""

import re
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from warroom.campaign.scenario.model import Campaign
from warroom.engine.board import Board
from warroom.engine.display.backdrops import StatedBackdrop
from warroom.engine.errors import BadInput
from warroom.engine.models import validate
from warroom.engine.scenario import Scenario
from warroom.files.embedded_pictures import backdrop_file, with_backdrop
from warroom.files.scenarios import without_defaults
from warroom.files.text import read_bytes
from warroom.images import IMAGE_LIMIT, URI_START, Image, read_image, read_uri
from warroom.library.store import Library
from warroom.web.editor.campaign_drafts import campaign_draft
from warroom.web.editor.drafts import Draft
from warroom.web.images import digest
from warroom.web.services import Services

ADDRESS = "/editor/backdrops/"

_DIGEST = re.compile(r"[0-9a-f]{32}")


def keep(services: Services, image: Image) -> str:
    """Stores a picture and gives its address."""
    services.library.pictures.add(digest(image), image.data)
    return ADDRESS + digest(image)


def kept(services: Services, name: str) -> Image | None:
    with suppress(BadInput, ValueError):
        return _read(services.library, name) if _DIGEST.fullmatch(name) else None
    return None


@lru_cache(maxsize=2)
def _read(library: Library, name: str) -> Image:
    """A draft that a browser kept may name a picture in the folder that held them then."""
    if (data := library.pictures.read(name)) is None:
        data = read_bytes(library.folder / "backdrops" / name, IMAGE_LIMIT)
        library.pictures.add(name, data)
    return read_image(data)


def draft_for_page(services: Services, scenario: Scenario) -> Draft:
    """The draft of a battle's scenario."""
    if isinstance(scenario, Campaign):
        return for_page(services, campaign_draft(scenario))
    return for_page(services, with_backdrop(without_defaults(scenario), scenario))


def for_page(services: Services, draft: Draft) -> Draft:
    """The draft with an address in place of its picture."""
    backdrop = StatedBackdrop.expand(draft.get("backdrop"))
    if not isinstance(backdrop, dict):
        return draft
    file = backdrop.get("file")
    if isinstance(file, str) and file.startswith(URI_START):
        try:
            file = read_uri(file)
        except ValueError:
            file = URI_START  # It will be called damaged, without being carried about.
    file = keep(services, file) if isinstance(file, Image) else file
    return draft | {"backdrop": backdrop | {"file": file}}


def from_page(services: Services, draft: Draft) -> Draft:
    """The draft with the picture in place of its address."""
    holder, key = backdrop_file(draft) or ({}, "")
    if isinstance(address := holder.get(key), str) and address.startswith(ADDRESS):
        holder[key] = kept(services, address.removeprefix(ADDRESS)) or address
    return draft


def with_draft_backdrop(board: Board, draft: Draft) -> tuple[Board, str | None]:
    """The board with the draft's backdrop, if that is sound, and the picture's address."""
    try:
        backdrop = validate(StatedBackdrop, draft.get("backdrop")).laid()
    except BadInput:
        return board, None
    return replace(board, backdrop=backdrop), ADDRESS + digest(backdrop.image)
