import re

import pytest

from warroom.library.store import Library

PRIVATE = re.compile(r"\x1b\[\?1049h.*?\x1b\[\?1049l", re.DOTALL)


@pytest.fixture
def hidden(tmp_path):
    """Figures that stand out: Red's Strategy is 47, and Blue's 83."""
    path = tmp_path / "hidden.yaml"
    path.write_text(
        "rules: yfb\noptions: {intelligence: hidden, spells: false}\nsides:\n"
        "  - {name: Red, might: 30, magic: 0, morale: 20, strategy: 47}\n"
        "  - {name: Blue, might: 30, magic: 0, morale: 20, strategy: 83}\n"
    )
    return path


def record():
    with Library() as library:
        return library.open(1)


def bids():
    answers = (each for each in record().record.entries if hasattr(each, "by"))
    return [(each.seat, each.by, each.value) for each in answers if each.key.endswith("bid")]


@pytest.mark.slow
def test_two_people_bid_unseen_and_leave_nothing_on_the_screen(terminal, hidden):
    screen = terminal("play", hidden, NO_COLOR="1")
    for bid in ("19 0 0", "23 0 0"):
        screen.answer("nobody else can see: ", "\n")
        screen.answer("[0]: ", f"{bid}\n")
        screen.answer("Go ahead? [yes]: ", "\n")
    screen.answer("nobody else can see: ", "quit\n")
    screen.expect("To go on")
    red, blue = PRIVATE.findall(screen.seen)
    assert ("47" in red, "83" in red, "83" in blue, "47" in blue) == (True, False, True, False)
    assert not re.search(r"19 0|23 0", screen.seen)
    assert not re.search(r"\b(47|83|19|23)\b", PRIVATE.sub("", screen.seen))
    assert [value["strategy"] for _, _, value in bids()] == [19, 23]


@pytest.mark.slow
def test_ctrl_c_behind_the_cover_takes_the_private_screen_away(terminal, hidden):
    screen = terminal("play", hidden, NO_COLOR="1")
    screen.answer("nobody else can see: ", "mine blue\n")
    screen.answer("only Blue can see: ", "\n")
    screen.interrupt("put it away: ")
    screen.expect("To go on")
    assert "83" in screen.seen
    assert "83" not in PRIVATE.sub("", screen.seen)


def test_piped_bids_are_not_repeated(warroom, hidden):
    played = warroom("play", hidden, typing=["19 0 0", "23 0 0"])
    assert not re.search(r"\b(47|83|19|23)\b", played.out)
    assert len(bids()) == 2


def test_a_dispel_is_asked_unseen_as_its_form_shows_the_pool(warroom, hidden):
    scenario = hidden.read_text().replace("spells: false", "spells: true")
    hidden.write_text(scenario.replace("magic: 0", "magic: 19"))
    played = warroom("play", hidden, typing=["Iron Chant", "No spell", "no"])
    assert "Dispel: (unseen)" in played.out
    assert "have 19" not in played.out


def test_a_bot_commits_first_and_its_figures_stay_hidden(warroom, hidden):
    played = warroom("play", hidden, "--bots", "you,drill", typing=["armies", "why", "odds 5"])
    assert ("47" in played.out, "83" in played.out) == (True, False)
    assert [(seat, by) for seat, by, _ in bids()] == [("side2", "bot")]
    assert "on what Red knows" in warroom("odds", 1, "--trials", 5).out


@pytest.mark.parametrize("look", ["peek", "edit blue", "bots drill,you"])
def test_every_way_to_the_bots_secrets_is_logged(warroom, hidden, look):
    assert "83" in warroom("play", hidden, "--bots", "you,drill", typing=[look]).out
    assert [line.event.kind for line in record().log()].count("remark") == 1


def test_a_bid_past_the_pool_is_refused_with_the_range(warroom, hidden):
    played = warroom("play", hidden, "--gm", typing=["31 0 0", "0 1 0"])
    assert "Strategy must be from 0 to 30, not 31" in played.prose
    assert "Magic must be 0, not 1" in played.prose
    assert bids() == []


def test_every_secret_is_shown_at_the_end(warroom, hidden):
    played = warroom("play", hidden, typing=["19 0 0", "23 0 0", "/call draw"])
    before, after = played.prose.split("What was kept secret")
    secrets = [line.event.text for line in record().log() if line.was_secret]
    assert any("19" in text for text in secrets)
    assert all(text in after and text not in before for text in secrets)


@pytest.mark.slow
def test_two_people_fight_to_the_end_and_confirm_what_they_typed_unseen(terminal, tmp_path):
    path = tmp_path / "short.yaml"
    path.write_text(
        "rules: yfb\nsides:\n  - {name: Red, might: 8, magic: 9, morale: 9}\n"
        "  - {name: Blue, might: 4, magic: 0, morale: 9}\n"
    )
    screen = terminal("play", path, NO_COLOR="1")

    def unseen(prompt, typed, *shown):
        screen.answer("nobody else can see: ", "\n")
        screen.answer(prompt, f"{typed}\n")
        for text in shown:
            screen.expect(text)
        if shown:
            screen.answer("Go ahead? [yes]: ", "\n")

    unseen("[No spell]: ", "ember", "Casting", "Ember Rain")
    unseen("[No spell]: ", "")
    unseen("[0]: ", "0 0 0", "Effective Might")
    unseen("[0]: ", "0 0 0", "Effective Might")
    unseen("[0]: ", "1", "Damage dealt")
    unseen("[0]: ", "0", "Might left")
    screen.answer("Enter leaves: ", "\n")
    shared = PRIVATE.sub("", screen.seen)
    assert "Red dealt 5 damage to Blue" in shared
    assert "Victory for Red" in shared
    assert "under 4." in shared
    assert "under 4. (secret)" not in shared
