import json

import pytest
from playwright.sync_api import expect


@pytest.mark.usefixtures("at_home")
def test_the_gm_reads_an_altered_saves_warning_before_opening_it(start, gm, page):
    game = start()
    game.post("finish")
    game.state()
    entries = [*map(json.loads, gm.get(f"{game.api}/save").text.splitlines())]
    roll = next(each for each in entries if each.get("kind") == "dice")
    roll["value"] = 4 if roll["value"] < 0 else -4
    altered = "\n".join(json.dumps(each, separators=(",", ":")) for each in entries).encode()

    page.set_input_files("#upload input", {"name": "a.jsonl", "mimeType": "", "buffer": altered})
    expect(page.get_by_role("dialog")).to_contain_text("may have been altered")
    page.get_by_role("link", name="Open the battle").click()
    expect(page.locator("#prompt .verdict")).to_be_visible()
