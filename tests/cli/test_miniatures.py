"""The terminal beside real miniatures."""

import pytest

TO_THE_RIFLEMEN = ("4", "-4", "first", ".", ".", ".", ".", "hold .")


def test_a_volley_is_one_line_and_its_real_dice_another(warroom):
    typing = (*TO_THE_RIFLEMEN, "quick B O rifle 9 light", "4, -4, ++++, -4, -4, -4, -4")
    ran = warroom("play", "toy-box", "--gm", typing=typing)
    assert "On the table: Remove one of Tin Soldier squad (O): O1, leaving five." in ran.prose
    assert ran.prose.count('(rifle, 9", light cover)') == 5


def test_a_throw_that_cannot_be_is_asked_again_and_enter_rolls_the_rest(warroom):
    typing = (*TO_THE_RIFLEMEN, "quick B O rifle 9 light", "-4", "9", "")
    ran = warroom("play", "toy-box", "--gm", typing=typing)
    assert ran.prose.count("Rifleman (B2) attacks Tin Soldier (O1) (4dF) [roll all]:") == 2
    assert "On the table: 5 attacks" in ran.prose


@pytest.mark.slow
def test_a_bots_moves_are_told_in_tape_terms_until_that_is_turned_off(warroom):
    def played(*first):
        typing = (*first, *["done"] * 4)
        return warroom("play", "even-field", "--bots", "you,drill", "--seed", 1, typing=typing)

    assert " inches south, ending " in played().prose.partition("On the table: Move ")[2]
    assert "On the table" not in played("tape off").prose.partition("no longer told")[2]


def test_the_sheet_shows_a_secret_only_when_it_is_asked_to(warroom, tmp_path):
    assert "Rifleman (B1)" in (public := warroom("setup", "toy-box").out)
    assert "Bazooka" not in public
    assert "Bazooka" not in warroom("setup", "toy-box", "--side", "Tin Legion").out
    assert "Bazooka" in warroom("setup", "toy-box", "--side", "Army Men").out
    assert warroom("setup", "orchard", "sheet.html", "--gm").status == 0
    assert "<svg" in (tmp_path / "sheet.html").read_text(encoding="utf-8")


def test_the_sheet_at_a_shared_terminal_keeps_the_ambush(warroom):
    ran = warroom("play", "toy-box", typing=["setup"])
    assert "set-up sheet" in ran.out
    assert "Bazooka" not in ran.out


@pytest.mark.slow
def test_a_move_with_nothing_to_hide_needs_no_cover(terminal):
    screen = terminal("play", "toy-box", NO_COLOR="1")
    screen.answer("[roll]: ", "4\n")
    screen.answer("[roll]: ", "-4\n")
    screen.answer("[Move second]: ", "first\n")
    screen.answer("nobody else can see: ", "quick .\n")
    screen.answer("nobody else can see: ", "quick .\n")
    screen.expect("which figures touch an enemy")
    assert "Bazooka" not in screen.seen
