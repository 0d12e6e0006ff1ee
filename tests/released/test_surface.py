"""What commit 807f061 offered to programs. The files in surface-1 are never regenerated."""

import gzip
import json
import re

import pytest

from tests.released import surface
from tests.released.conftest import client, serving

FROZEN = surface.HERE / "surface-1"
RELEASED = json.loads(gzip.decompress((FROZEN / "surface.json.gz").read_bytes()))


def breaks(released, today):
    """What is no longer offered, and what is newly demanded of something that was released."""
    (offered, demanded), (offers, demands) = surface.split(released), surface.split(today)
    newly = {line for line in demands - demanded if line.partition(" needs ")[0] in offered}
    return sorted((offered - offers) | newly)


def test_a_removal_or_a_new_demand_is_a_break_and_an_addition_is_not():
    released = ["f", "f takes a at 0", "f needs a"]
    assert breaks(released, ["f", "f takes a at 0", "f takes b at 1", "g", "g needs c"]) == []
    assert breaks(released, ["f", "f takes b at 0", "f needs b"]) == ["f needs b", "f takes a at 0"]


def test_every_released_python_name_takes_the_same_arguments():
    assert breaks(RELEASED["python"], surface.python(RELEASED["names"])) == []


def test_every_released_command_takes_the_same_arguments_and_flags():
    assert breaks(RELEASED["commands"], surface.commands()) == []


def test_every_released_json_key_is_still_printed(tmp_path):
    assert breaks(RELEASED["json"], surface.json_keys(tmp_path)) == []


def test_every_released_scenario_key_is_still_read():
    assert breaks(RELEASED["scenarios"], surface.scenario_keys()) == []


def test_every_released_route_takes_and_gives_the_same(gm_link):
    with client(gm_link) as api:
        described = api.get("/api/openapi.json").json()
    assert breaks(RELEASED["routes"], surface.routes(described)) == []


@pytest.mark.parametrize("line", [["check", "no such file.yaml"], ["fight", "ford", "--no-such"]])
def test_bad_input_exits_with_two(line):
    assert surface.run(line) == 2


def test_released_links_open_their_seats_and_no_other(tmp_path):
    stored = gzip.decompress((FROZEN / "library.sqlite.gz").read_bytes())
    (tmp_path / "library.sqlite").write_bytes(stored)
    links = json.loads((FROZEN / "links.json").read_text(encoding="utf-8"))
    with serving(tmp_path) as link, client(link) as api:
        assert link.endswith(links["gm"])
        assert api.get("/api/battles/1/seats").json()["control"]["bots"] == {"side2": "drill"}
        del api.headers["Authorization"]
        for seat in ("side1", "audience"):
            page = api.get(links[seat], follow_redirects=True)
            assert (page.status_code, page.url.path) == (200, f"/battles/1/{seat}")
            assert api.get(f"/api{links[seat]}").json()["view"]["seat"] == seat
            assert api.get(re.sub(f"/{seat}", "/gm", f"/api{links[seat]}")).status_code == 403
