from itertools import product

import pytest

from tests.rules.fudgewar.skirmish import Skirmish, attack, facts, order, soldier, strip
from warroom.engine.board import INCH
from warroom.engine.errors import Illegal
from warroom.engine.events import Outcome, Reason
from warroom.engine.previews import Gesture
from warroom.rules.fudgewar.book.combat.hits import Wound, damage_chart
from warroom.rules.fudgewar.book.combat.targets import under_blast
from warroom.rules.fudgewar.book.state import Fate, Phase

# Damage from -4 to +4 down, and Defense from -4 to +4 across.
CHART = """
    S........
    SS.......
    ISS......
    IISS.....
    KIISS....
    KKIISS...
    KKKIISS..
    KKKKIISS.
    KKKKKIISS
"""
MARKS = {".": Wound.NONE, "S": Wound.SCRATCH, "I": Wound.INJURY, "K": Wound.KILL}
BLASTS = {
    "small": ["0"],
    "medium": ["111", "101", "111"],
    "large": ["22222", "21112", "21012", "21112", "22222"],
}
SPARE = soldier("40,47", equipment=[])


def duel(red=(), blue=(), *terrain, inches=6, **keys):
    """A faces M, so many inches from base to base, and is about to shoot."""
    target = soldier(f"10,{11 + inches}", **dict(blue))
    return Skirmish([soldier("10,10", **dict(red))], [target, SPARE], *terrain, **keys).shooting()


@pytest.mark.slow
@pytest.mark.parametrize(("damage", "defense"), [*product(range(-4, 5), repeat=2)])
def test_every_cell_of_the_damage_chart(damage, defense):
    assert damage_chart(damage, defense) is MARKS[CHART.split()[damage + 4][defense + 4]]


@pytest.mark.parametrize("size", BLASTS)
def test_each_blast_has_its_pattern(size):
    squares = [*product(range(-3, 4), repeat=2)]
    bases_index = [soldier(f"{20 + x},{20 + y}") for x, y in squares]
    bomb = {"name": "bomb", "kind": "thrown", "range": 6, "blast": size, "cost": 9}
    fight = Skirmish([soldier("1,1", equipment="bomb")], bases_index, equipment=[bomb])
    rings = fight.setting.card(fight["A"]).weapons[0].rings
    caught = under_blast(fight.state, (20 * INCH, 20 * INCH), rings)
    half = len(BLASTS[size]) // 2
    assert {fight.at(each): less for each, less in caught.items()} == {
        (20 + x - half, 20 + y - half): int(mark)
        for y, row in enumerate(BLASTS[size])
        for x, mark in enumerate(row)
    }


@pytest.mark.parametrize(("inches", "least"), [(9, -2), (9.1, 0), (18, 0), (18.1, 2), (36, 2)])
def test_range_sets_the_least_result_that_hits(inches, least):
    assert duel(inches=inches).play(attack("A", "M"), least - 1).table.story.endswith("a miss.")
    assert duel(inches=inches).play(attack("A", "M"), least, -4, 1)["M"].fate


def test_a_tie_is_a_miss():
    assert "Good against Good, a miss" in duel().play(attack("A", "M"), 1, 1).table.story


@pytest.mark.parametrize(
    ("terrain", "guard"),
    [
        (strip("hedge", 15.8, 16.2), 1),
        (strip("wall", 15.8, 16.2), 2),
        (strip("ruins", 15, 20), 2),
        (strip("wall", 10.8, 11.2), 0),
    ],
)
def test_cover_counts_for_whoever_stands_in_or_behind_it(terrain, guard):
    assert "a miss" in duel((), (), terrain).play(attack("A", "M"), guard, 0).table.story
    assert "a hit" in duel((), (), terrain).play(attack("A", "M"), guard + 1, 0, -4).table.story


@pytest.mark.parametrize(("scale", "guard"), [(1, -1), (5, -2), (-1, 1), (-4, 2)])
def test_a_larger_target_is_easier_to_hit_by_at_most_two(scale, guard):
    assert "a miss" in duel((), {"scale": scale}).play(attack("A", "M"), guard, 0).table.story
    assert (
        "a hit" in duel((), {"scale": scale}).play(attack("A", "M"), guard + 1, 0, -4).table.story
    )


def test_the_fourth_scratch_is_an_injury():
    assert duel().set("M", scratches=2).play(attack("A", "M"), 1, 0, -2)["M"].injuries == 0
    hurt = duel().set("M", scratches=3).play(attack("A", "M"), 1, 0, -2)["M"]
    assert (hurt.scratches, hurt.injuries) == (0, 1)


def test_injuries_tell_on_every_roll_and_the_last_hit_kills():
    fight = duel().set("A", injuries=1).set("M", injuries=3).play(attack("A", "M"), 0, 1, 0)
    assert "Mediocre against Poor, a hit" in fight.table.story
    assert "rifle +3, injuries -1, dice 0 = +2" in fight.table.events[1].working[0]
    assert "loses its last hit and is killed" in fight.table.story


def test_the_dead_lie_where_they_fell_until_the_phase_ends_and_do_not_act():
    fight = Skirmish([soldier("10,10")], [soldier("10,17"), soldier("20,17")]).shooting()
    fight.play(attack("A", "M"), 1, 0, 1)
    assert (fight["M"].fate, [each.id for each in fight.choice().ready]) == (Fate.FALLEN, ["N"])
    assert fight.play("hold")["M"].fate is Fate.KILLED


def test_the_chances_shown_are_those_of_every_fall_of_the_dice():
    totals = [sum(faces) for faces in product((-1, 0, 1), repeat=4)]
    hit = sum(ours >= 0 and ours > theirs + 1 for ours in totals for theirs in totals) / 81**2
    bands = {"Scratch": (0, 1), "Injury": (2, 3), "Kill": range(4, 9)}
    shares = {name: sum(3 + roll in band for roll in totals) / 81 for name, band in bands.items()}
    choice = duel((), (), strip("hedge", 21.8, 22.2), inches=12).choice()
    shown = choice.preview(Gesture(("A",), (10 * INCH, 23 * INCH), "M")).proposals[0].outlook
    assert facts(shown) == {"Hit": f"{hit:.0%}"} | {k: f"{hit * v:.0%}" for k, v in shares.items()}


@pytest.mark.parametrize(
    ("at", "why"), [("10,47.4", "out of range: its rifle reaches 36"), ("30,10", "out of sight")]
)
def test_a_shot_that_cannot_be_made_is_refused_with_the_reason(at, why):
    house = {"kind": "building", "rectangle": ["18,5", "22,15"]}
    fight = Skirmish([soldier("10,10")], [soldier(at), soldier("5,20")], house).shooting()
    with pytest.raises(Illegal, match=why):
        fight.play(attack("A", "M"))


def test_a_volley_turns_to_the_rest_of_a_squad_when_its_target_falls():
    fight = Skirmish([soldier("10,10", count=2)], [soldier("10,17", count=2), SPARE]).shooting()
    fight.play(attack("A", "M1"), 1, 0, 1, 1, 0, 1)
    assert fight["M1"].fate and fight["M2"].fate


def test_figures_in_contact_cannot_shoot_and_each_strikes_in_its_turn():
    ogre = soldier("10,10", scale=2, equipment="club")
    fight = Skirmish([ogre], [soldier("10,11.5"), SPARE]).shooting()
    assert fight.state.phase is Phase.HAND_TO_HAND
    # The club's 2 and Scale 2, less 2 on the dice, injure a Fair Defense.
    fight.play(attack("A", "M"), 3, 0, -2, attack("M", "A"), 0)
    assert fight["M"].injuries == 1
    assert "Terrible, needing Poor, a miss" in fight.table.story


def test_a_blast_hurts_friends_and_weakens_by_the_ring():
    red = [soldier("10,10", equipment=["grenade"]), soldier("11,14", equipment=[])]
    fight = Skirmish(red, [soldier("10,13", equipment=[]), SPARE]).shooting()
    fight.play(attack("A", "M"), 0, -1, -1)
    assert (fight["B"].scratches, fight["M"].injuries, fight["A"].used) == (1, 1, ("grenade",))
    assert "The blast catches B (-1), M." in fight.table.story


def test_a_blast_that_misses_strays_an_inch_a_level():
    blue = [soldier("10,14", equipment=[]), soldier("13,14", equipment=[])]
    fight = Skirmish([soldier("10,10", equipment=["grenade"])], blue).shooting()
    fight.play({"action": "bombard", "at": "10,14"}, -3, 3, 1)
    assert 'strays 3" to the east' in fight.table.story
    assert (fight["M"].fate, fight["N"].fate) == (None, Fate.KILLED)


@pytest.mark.parametrize(("roll", "injuries"), [(0, 1), (-1, 2)])
def test_a_medic_in_contact_heals_one_injury_on_a_fair_result(roll, injuries):
    red = [{"type": "medic", "at": "10,10"}, {"at": "11,10"}]
    fight = Skirmish(red, [SPARE]).set("B", injuries=2).shooting()
    assert fight.play(order("tend", "A", "B"), roll)["B"].injuries == injuries


def test_a_mechanic_mends_vehicles_and_a_medic_does_not():
    red = [{"type": kind, "at": at} for kind, at in (("mechanic", "9,10"), ("medic", "11,10"))]
    fight = Skirmish([*red, {"type": "vehicle", "at": "10,10"}], [SPARE]).set("C", injuries=1)
    assert [each.id for each in fight.shooting().choice().ready] == ["A"]
    assert fight.play(order("tend", "A", "C"), 0)["C"].injuries == 0


def test_a_medic_who_has_shot_gives_no_aid():
    red = [soldier("10,10", type="medic"), {"at": "11,10"}]
    fight = Skirmish(red, [soldier("10,20", equipment=[])]).set("B", injuries=1).shooting()
    assert fight.play(attack("A", "M"), -4).wants == "0/initiative"


def test_those_in_a_wreck_take_a_damage_roll_and_go_on_foot():
    blue = [{"type": "vehicle", "at": "10,17"}, {"type": "driver", "defense": "Fair"}]
    fight = Skirmish([soldier("10,10")], blue).shooting()
    assert fight["N"].inside == "M"
    fight.play(attack("A", "M"), 0, 0, 0, 0)
    assert (fight["N"].inside, fight["N"].injuries, fight.at("N")) == (None, 1, (10, 17))


def test_a_base_shelters_its_garrison_which_shoots_from_it():
    blue = [{"name": "Fort", "type": "base", "at": "10,20"}, soldier(inside="Fort")]
    fight = Skirmish([soldier("10,10")], blue).shooting()
    assert fight.choice().preview(Gesture(("A",))).targets == ("M",)
    assert fight.play("hold", attack("N", "A"), 1, 0, 1)["A"].fate


def test_a_fixed_gun_fires_only_into_the_front_quarter():
    tank = {"type": "vehicle", "at": "10,10", "facing": 180, "equipment": "tank gun"}
    fight = Skirmish([tank, {"type": "driver"}], [soldier("19,20"), soldier("21,20")]).shooting()
    assert fight.choice().preview(Gesture(("A",))).targets == ("M",)
    with pytest.raises(Illegal, match="outside the front quarter"):
        fight.play(attack("A", "N"))


def test_an_attack_on_a_squad_is_on_the_nearest_of_it_that_can_be_seen():
    blue = [{"at": "10,16"}, {"at": "20,10", "squad": "Blue 1"}, {"at": "30,10", "squad": "Blue 1"}]
    screen = {"kind": "building", "rectangle": ["8,12", "12,14"]}
    fight = Skirmish([soldier("10,10")], blue, screen).shooting()
    assert "shoots at Blue 2 (M2)" in fight.play(attack("A", "M"), -4).table.story


def test_a_blast_that_kills_a_commander_strikes_everyone_before_anyone_runs():
    blue = [{"type": "commander", "training": "Fair", "at": "10,14"}, {"at": "11,14"}, SPARE]
    fight = Skirmish([soldier("10,10", equipment=["grenade"])], blue).shooting()
    assert fight.play(attack("A", "M"), 0, 4).wants == "N/damage"


def test_one_blast_that_kills_both_commanders_is_a_draw():
    chief = {"type": "commander", "training": "Fair"}
    red = [chief | {"at": "10,13"}, soldier("10,10", equipment=["grenade"])]
    blue = [chief | {"at": "10,14"}, {"at": "40,40"}]
    fight = Skirmish(red, blue, victory="commander").shooting().play(attack("B", "M"), 0, 4, 4)
    assert fight.state.outcome == Outcome(None, Reason.STALEMATE)


def test_the_prompt_names_only_the_targets_that_can_be_reached():
    blue = [soldier("10,20"), soldier("47,47"), soldier("20,10")]
    prompt = Skirmish([soldier("10,10")], blue).shooting().choice().prompt()
    assert prompt == "Red: Red 1 (A) may shoot.\nIn reach: Blue 1 (M) and Blue 3 (O)."


def test_the_chances_of_a_typed_attack_say_who_makes_it_and_with_what():
    red = [soldier("10,10", equipment="pistol"), soldier("47,47", equipment="pistol")]
    choice = Skirmish(red, [soldier("10,15"), soldier("47,42")]).shooting().choice()
    shown = facts(choice.outlook(choice.accept(attack("A,B", "M"))))
    assert shown["Attack"] == "A at Blue 1 (M) with pistol"


def test_pointing_at_a_target_offers_each_different_attack_once():
    red = [soldier("10,10", count=2, equipment="rifle, grenade")]
    fight = Skirmish(red, [soldier("10,25")]).shooting()
    offered = fight.choice().preview(Gesture(("A1", "A2"), fight["M"].at, "M")).proposals
    assert [each.label for each in offered] == ["Attack Blue 1 (M) with rifle (2 figures)"]


def test_along_a_woods_edge_neither_figure_can_shoot_the_other():
    wood = {"kind": "woods", "rectangle": ["20,20", "25,25"]}
    fight = Skirmish([soldier("17,20")], [soldier("28,20")], wood)
    assert fight.shooting().wants == "0/initiative"
