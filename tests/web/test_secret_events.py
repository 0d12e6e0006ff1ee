"""What the web table gives each seat of a battle or a war that has a secret event."""

import pytest

from tests.events.scenes import shipped

WORDS = ("Moonrise", "A horn sounds")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "late"), [("millbrook", "Arbalests"), ("wend-valley", "Bridge Riders")]
)
def test_no_page_of_the_enemys_names_the_event_or_its_unit(site, gm, start, example, late):
    event = {"name": WORDS[0], "when": "turn 9", "say": WORDS[1], "arrive": late, "secret": True}
    game = start(shipped(example, event), links=["side2"])
    assert WORDS[0] in gm.get(f"{game.url}/gm", follow_redirects=True).text
    pages = [f"{game.api}/side2", f"{game.api}/side2/log", f"{game.url}/side2"]
    papers = ("rules", "papers", "papers/report.md") if example == "millbrook" else ()
    pages += (f"{game.url}/side2/{each}" for each in papers)
    with site.client(game.invitation("side2")["token"]) as enemy:
        for page in pages:
            reply = enemy.get(page, follow_redirects=True)
            assert (page, reply.status_code) == (page, 200)
            assert [word for word in (*WORDS, late) if word in reply.text] == []
        assert enemy.get(f"{game.api}/save").status_code == 403
