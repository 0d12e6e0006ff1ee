import mimetypes
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.conftest import running
from warroom import WarroomError
from warroom.web.server import listen, serve


@contextmanager
def serving(data, port, *options, program=("-m", "warroom")):
    """The real command, in a process that is killed without warning. Gives the GM's link."""
    command = [*program, "serve", "--no-browser", "--port", str(port), "--data", str(data)]
    with subprocess.Popen(
        [sys.executable, *command, *options], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def test_a_busy_port_gets_a_clear_message(tmp_path):
    with listen(0, lan=False) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(WarroomError, match=f"Port {port} is in use. Choose another"):
            serve(tmp_path, port, lan=False, open_browser=False)


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with running(tmp_path) as site, site.client() as anyone:
        served = anyone.get("/static/js/table.js")
    assert served.headers["content-type"].startswith("text/javascript")


def test_a_page_goes_on_with_its_half_typed_roll_after_the_server_is_killed(tmp_path, browse):
    with serving(tmp_path, 0) as link:
        page = browse(link, allow="net::ERR_")
        page.click("[data-example=ford] [data-start]")
        page.click("[data-roll]")
        expect(page.locator("#prompt h2")).to_contain_text("River Reeves")
        page.fill("[name=dice]", "+ + +")
    expect(page.locator("#offline")).to_be_visible()

    with serving(tmp_path, link.split(":")[2].split("/")[0]) as again:
        assert again == link
        expect(page.locator("#offline")).to_be_hidden()
        page.locator("[name=dice]").press_sequentially(" 0")
        page.keyboard.press("Enter")
        expect(page.locator("#story")).to_contain_text("River Reeves rolled +3")
        expect(page.locator("#story")).to_contain_text("Margrave's Host rolled")
        page.close()


def test_the_script_in_the_apis_manual_plays_a_whole_battle(site, capsys, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    monkeypatch.setattr(sys, "argv", ["script", site.link])
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    exec(manual.split("```python")[1].split("```")[0], script := {})
    script["api"].close()
    assert capsys.readouterr().out.endswith(script["view"]["outcome"]["text"] + "\n")
