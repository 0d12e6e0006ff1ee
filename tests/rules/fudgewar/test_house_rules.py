"""House rules. Every figure is Fair, and a rifle has a range of 18 and damage 3."""

import pickle

import pytest

from tests.rules.fudgewar.skirmish import Skirmish, attack, facts, move, order, soldier, strip
from warroom.engine.board import INCH
from warroom.engine.errors import BadInput, Illegal
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.fudgewar.book.state import Fate, Phase
from warroom.rules.fudgewar.scenario.house_rules import DECLARED

WOODS = {"kind": "woods", "circle": "10,10", "radius": 2}
FAR_WOODS = {"kind": "woods", "circle": "10,20", "radius": 2}
RED, BLUE = soldier("10,10"), soldier("10,20")
SWORDSMAN, BESIDE = soldier("10,10", equipment=["sword"]), soldier("10,11", equipment=["sword"])
SECOND = soldier("11,10", equipment=["sword"])


def rule(when=(), whom=(), **add):
    return {"house_rules": [{"name": "Ours", "for": whom, "when": when, "add": add}]}


def case(red=(RED,), blue=(BLUE,), *terrain, turn=1, leaderless=(False, False), **figures):
    """Who stands where, and what has become of each figure."""
    return [*red], [*blue], terrain, {"turn": turn, "leaderless": leaderless}, figures


def attacking(setup, **keys):
    """A is about to attack M, in hand-to-hand if it has no rifle."""
    red, blue, terrain, changes, figures = setup
    fight = Skirmish(red, blue, *terrain, **keys)
    for figure, values in figures.items():
        fight.set(figure, **values)
    phase = Phase.HAND_TO_HAND if red[0]["equipment"] == ["sword"] else Phase.SHOOTING
    first = fight.state.figures[0].id
    fight.state = fight.state.but(phase=phase, movers=(), queue=(first,), **changes)
    return fight, attack(first, "M")


def counts(situation, value, setup):
    """Level dice miss, so the attack hits only if the rule moves one of the two rolls by 1."""
    fight, aimed = attacking(setup, **rule([situation], **{value: 1 if value == "attack" else -1}))
    surprise = fight.state.figures[0].surprising
    # A shot needs Poor, Fair or Great by its range, and by surprise there is no defence.
    dice = [-1] if surprise else [3, 3]
    try:
        fight.play(aimed, *dice)
    except AssertionError as error:
        assert "nothing left for M/damage" in str(error)
        return True
    assert "a miss" in fight.table.story
    return False


DEAD = {"fate": Fate.KILLED}
MELEE = case([SWORDSMAN], [BESIDE])
SQUAD = [soldier("10,10", count=5)]
BUNKER = [RED, {"type": "base", "at": "14,10", "defense": "Fair"}]
OF_THE_ATTACKER = {
    "from turn <number>": ("from turn 3", case(turn=3), case(turn=2)),
    "attacking": ("attacking", case(), None),
    "in melee": ("in melee", MELEE, case()),
    "shooting": ("shooting", case(), MELEE),
    "with <weapon>": ("with Rifle", case(), case([soldier("10,10", equipment=["bow"])])),
    "against <unit>": ("against commander", case(blue=[BLUE | {"type": "commander"}]), case()),
    "within <number> inches": ("within 9 inches", case(), case(blue=[soldier("10,20.1")])),
    "at long range": (
        "at long range",
        case(blue=[soldier("10,30")]),
        case(blue=[soldier("10,29")]),
    ),
    "surprising": ("surprising", case(blue=[soldier("10,25")], A={"surprising": True}), case()),
    "surprised": ("surprised", case(M={"surprising": True}), case()),
    "larger": ("larger", case([RED | {"scale": 1}], [BLUE | {"defense": "Mediocre"}]), case()),
    "smaller": ("smaller", case(blue=[BLUE | {"scale": 1, "defense": "Good"}]), case()),
    "injured": ("injured", case([RED | {"offense": "Good"}], A={"injuries": 1}), case()),
    "aboard": ("aboard", case(BUNKER, A={"inside": "B"}), case(BUNKER)),
    "led": ("led", case(A={"leader": "A"}), case()),
    "engaged": ("engaged", MELEE, case()),
    "below half strength": (
        "below half strength",
        case(SQUAD, A3=DEAD, A4=DEAD, A5=DEAD),
        case(SQUAD, A4=DEAD, A5=DEAD),
    ),
    "general fallen": (
        "general fallen",
        case(leaderless=(True, False)),
        case(leaderless=(False, True)),
    ),
    "army losses": ("army losses", case(SQUAD, A5=DEAD), case(SQUAD)),
    "army has lost <number>%": (
        "army has lost 40%",
        case(SQUAD, A4=DEAD, A5=DEAD),
        case(SQUAD, A5=DEAD),
    ),
    "enemy in cover": (
        "enemy in cover",
        case([RED], [BLUE | {"defense": "Mediocre"}], FAR_WOODS),
        case(),
    ),
    "in cover": ("in cover", case([RED], [BLUE], WOODS), case()),
    "moved": ("moved", case(A={"moved": INCH}), case(A={"moved": 1})),
    "charging": (
        "charging",
        case([SWORDSMAN], [BESIDE], A={"moved": INCH}),
        case(A={"moved": INCH}),
    ),
    "outnumbered": ("outnumbered", case([SWORDSMAN], [BESIDE, SECOND]), MELEE),
    "outnumbering": ("outnumbering", case([SWORDSMAN, soldier("11,11")], [BESIDE]), MELEE),
    "in <terrain>": ("in woods", case([RED], [BLUE], WOODS), case()),
    "enemy in <terrain>": (
        "enemy in woods",
        case([RED], [BLUE | {"defense": "Mediocre"}], FAR_WOODS),
        case([RED], [BLUE], WOODS),
    ),
}
OF_THE_TARGET = {
    "defending": ("defending", case(), None),
    "shot at": ("shot at", case(), MELEE),
    "hit by <weapon>": ("hit by sword", MELEE, case()),
    "fleeing": ("fleeing", case(M={"fleeing": True}), case()),
    "charged": ("charged", case([SWORDSMAN], [BESIDE], A={"moved": INCH}), MELEE),
}


def test_every_situation_has_a_case():
    assert {*OF_THE_ATTACKER, *OF_THE_TARGET} == {each.name for each in DECLARED.situations}


@pytest.mark.parametrize("name", [*OF_THE_ATTACKER, *OF_THE_TARGET])
def test_a_rule_turns_a_miss_into_a_hit_only_in_its_situation(name):
    value, other = ("attack", "defence") if name in OF_THE_ATTACKER else ("defence", "attack")
    typed, holds, fails = (OF_THE_ATTACKER | OF_THE_TARGET)[name]
    assert counts(typed, value, holds)
    assert not (counts(typed, value, fails) if fails else counts(typed, other, holds))


def working(fight):
    return "\n".join(line for event in fight.table.events for line in event.working)


@pytest.mark.parametrize(
    ("change", "wound", "shown"),
    [
        ({"add": {"damage": 1}}, "killed", "Ours +1"),
        ({"add": {"armour": 2}}, "scratched", "Ours -2"),
        ({"add": {"casualties": -4}}, "no damage", "Ours -4"),
        ({"multiply": {"damage": 2}}, "killed", "Ours +3"),
        ({"multiply": {"casualties": "half"}}, "injured", "Ours -1"),
    ],
)
def test_a_rule_changes_the_damage_under_its_own_name(change, wound, shown):
    fight, aimed = attacking(
        case(blue=[BLUE, soldier("40,40")]), house_rules=[{"name": "Ours"} | change]
    )
    fight.play(aimed, 1, 0, 0)
    assert wound in fight.table.story
    assert shown in working(fight)


def test_a_blast_gives_each_figure_under_it_its_own_rules():
    blue = [soldier("10,14", tags=["dug in"]), soldier("11,14")]
    grenadier = soldier("10,10", equipment=["grenade"])
    fight, aimed = attacking(
        case([grenadier], blue), **rule(["hit by grenade"], "dug in", armour=3)
    )
    fight.play(aimed, 2, 0, 0)
    assert (fight["M"].scratches, fight["M"].injuries, fight["N"].injuries) == (1, 0, 1)


def test_the_chances_before_an_attack_count_the_rule():
    fight, aimed = attacking(case(), **rule(attack=9))
    choice = fight.choice()
    shown = choice.outlook(choice.accept(aimed))
    assert facts(shown)["Hit"] == "100%"
    assert any("Ours +9" in line for fact in shown for line in fact.working)


def test_a_rule_steadies_a_squad():
    fight = Skirmish(SQUAD, [BLUE], **rule(whom="Red", morale=2)).set("A5", **DEAD)
    fight.closing("A").play(-3)  # Four of five need Mediocre.
    assert not fight["A1"].fleeing
    assert "Ours +2" in working(fight)


def test_a_rule_wins_the_initiative():
    fight = Skirmish([RED], [BLUE], **rule(whom="Blue", initiative=2))
    fight.state = fight.state.but(phase=Phase.INITIATIVE, movers=())
    fight.play(1, 0, "first")
    assert (fight.state.initiative, fight.state.movers[0]) == ((1, 2), 1)


def test_a_rule_helps_a_medic_and_a_climber():
    medic = soldier("11,10", type="medic")
    fight = Skirmish([RED, medic], [BLUE], **rule(whom="medic", aid=2)).set("A", injuries=1)
    fight.state = fight.state.but(phase=Phase.AID, movers=(), queue=("B",))
    assert fight.play(order("tend", "B", "A"), -2)["A"].injuries == 0
    fight = Skirmish([RED], [BLUE], strip("wall", 12, 12.5), **rule(climbing=2))
    assert fight.play(move("A", "10,15"), -2).at("A") == (10, 15)


def test_a_move_is_longer_for_a_figure_that_begins_the_turn_in_the_situation():
    road = {"kind": "road", "circle": "10,10", "radius": 2}
    fight = Skirmish([RED, soldier("20,10")], [soldier("40,40")], road, **rule(["in road"], move=3))
    assert fight.play(move("A", "10,19")).at("A") == (10, 19)
    assert facts(fight.rules.profile(fight.state, "A").gauges)["Move this turn"] == '9"'
    with pytest.raises(Illegal):
        fight.play(move("B", "20,19"))


def test_a_longer_range_moves_every_band():
    fight = Skirmish([RED], [soldier("10,31")], **rule(["with rifle"], range=2)).shooting()
    fight.play(attack("A", "M"), 0, 0)  # At 20 inches it would need Great, and not be opposed.
    assert "M/defence" in fight.table.asked


def without_a_map(**keys):
    fight = Skirmish([soldier()], [soldier()], table=False, **keys)
    fight.state = fight.state.but(phase=Phase.SHOOTING, movers=(), queue=("A",))
    return fight


SEEN = {"distance": "9", "cover": "none"}


def test_without_a_map_the_players_are_asked_once_for_what_a_rule_needs():
    fight = without_a_map(**rule(["in woods"], "Red", attack=1, damage=1))
    fight.play(attack("A", "M"), SEEN, "woods", 0, 0, 0)
    assert fight.table.asked[1:4] == ["A/range", "A/terrain", "A/attack"]
    assert fight["M"].dead


def test_without_a_map_nothing_is_asked_for_a_rule_that_cannot_count():
    fight = without_a_map(**rule(["in woods", "in melee"], attack=1))
    fight.play(attack("A", "M"), SEEN, 0, 0)
    assert fight.table.asked[1:] == ["A/range", "A/attack", "M/defence"]


def test_without_a_map_a_range_is_judged_at_the_shot():
    fight = without_a_map(**rule(["not moved"], range=18))
    fight.play(attack("A", "M"), "no", {"distance": "18", "cover": "none"}, -2, -2)
    assert "M/defence" in fight.table.asked
    fight = without_a_map(**rule(["not moved"], range=18))
    fight.play(attack("A", "M"), "yes", {"distance": "18", "cover": "none"}, -2)
    assert "needing Fair" in fight.table.story


def test_an_ambush_does_not_count_among_an_armys_losses_or_survivors():
    hidden = soldier("10,10", hidden=True, count=8)
    red = [soldier("20,10", count=2), hidden]
    fight, aimed = attacking(
        case(red, [soldier("20,20")], WOODS, A2=DEAD), **rule(["army has lost 50%"], attack=1)
    )
    fight.play(aimed, 0, 0, -4)
    assert "a hit" in fight.table.story


def test_an_unknown_weapon_gets_a_suggestion():
    with pytest.raises(BadInput, match='Did you mean "rifle"'):
        Skirmish([RED], [BLUE], **rule(["with rifel"], attack=1))


def test_the_rules_can_be_sent_to_a_worker():
    rules = Skirmish([RED], [BLUE], **rule(["moved"], attack=1)).rules
    assert pickle.loads(pickle.dumps(rules)).setting.house.values == {"attack"}


def test_a_regiment_of_horse_is_cavalry():
    kinds = {"Red": "foot", "Blue": "horse"}
    sides = [{"name": n, "army": [{"name": k, "troops": 50, "kind": k}]} for n, k in kinds.items()]
    stated = {"rules": "fudgewar", "sides": sides} | rule(whom="cavalry", attack=1)
    rules = rules_for(read_scenario(stated))
    setting = rules.setting
    assert {f.side for f in rules.start().figures if setting.house.of(setting.labels(f))} == {1}


@pytest.mark.parametrize(
    ("situation", "why"), [("surprised", "hidden"), ("from turn 21", "turn 20")]
)
def test_a_rule_that_this_battle_leaves_idle_gets_a_warning(situation, why):
    assert why in " ".join(
        Skirmish([RED], [BLUE], **rule([situation], attack=1)).rules.all_warnings()
    )
