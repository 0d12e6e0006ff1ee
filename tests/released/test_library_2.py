"""A library as version 2 wrote it, with a document of each kind. It is never regenerated."""

import gzip
import json
from pathlib import Path

from tests.released.conftest import client, serving
from warroom.library.database import FILE_NAME
from warroom.library.store import Library

SAMPLE = Path(__file__).parent / "library-2"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))


def test_a_library_of_version_2_opens_with_all_that_it_kept(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((SAMPLE / f"{FILE_NAME}.gz").read_bytes()))
    with Library(tmp_path) as library:
        assert library.open(1).questions()
        assert library.listing(1).sides == library.record(1).header.sides
        kept = {str(it.id): library.scenarios.read(it.id)[1] for it in library.scenarios.listed()}
        assert kept == EXPECTED["scenarios"]
        assert [each.title for each in library.scenarios.listed(deleted=True)] == ["Deleted"]
        assert library.armies("any")[0].side["army"]["regiments"][0]["troops"] == 800
        assert [each.name for each in library.armies("fudge")] == ["Reeves"]
        (army_draft,) = library.army_drafts.listed()

    with serving(tmp_path) as link, client(link) as gm:
        assert "8oo" in gm.get(f"/armies/edit?draft={army_draft.id}").text
        assert gm.get(kept["2"]["backdrop"]["file"]).headers["Content-Type"] == "image/png"
        playtest = f"/api/playtests/{EXPECTED['playtest']}"
        assert [each["wins"] for each in gm.get(playtest).json()["results"]["cells"]] == EXPECTED[
            "wins"
        ]
        assert gm.get(f"/lab/{EXPECTED['playtest']}").status_code == 200
        assert gm.post(f"{playtest}/cells/1/replay").json()["sides"] == ["Ülm", "Bern"]
