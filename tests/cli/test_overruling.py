import pytest


@pytest.mark.parametrize("typed", ["4", "3+"])
def test_damage_is_overruled_in_the_points_that_the_log_shows(warroom, tmp_path, typed):
    (tmp_path / "clash.yaml").write_text(
        "rules: yfb\noptions: {spells: false, intelligence: open}\n"
        "sides: [{name: Red, might: 7, morale: 9}, {name: Blue, might: 9}]\n"
    )
    bids = ["0 0 0 fight"] * 2
    played = warroom("play", "clash.yaml", "--gm", typing=[*bids, f"overrule 1 {typed}"])
    assert f"Red dealt {typed} damage to Blue." in played.prose
