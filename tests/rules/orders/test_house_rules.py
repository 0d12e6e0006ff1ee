"""A scenario's own house rules. Spearmen have 3 stands of 3 attacks and 3 hits, and save on 6+."""

import pickle
import re

import pytest
from msgspec.structs import replace

from tests.rules.orders.fields import LORD, Field, scenario, unit
from tests.scripted import Scripted
from warroom.engine.errors import BadInput, Illegal
from warroom.rules.orders.book.house.combat import attack_on
from warroom.rules.orders.book.state import Order, Phase, Status, Verb
from warroom.rules.orders.interface import outlook
from warroom.rules.orders.scenario.house_rules import DECLARED
from warroom.rules.orders.tactics import baseline
from warroom.rules.orders.tactics.charge_odds import expected_hits

RED, BLUE = unit("spearmen", 30, 25), unit("spearmen", 30, 24)
SPARE = [unit("levy", 5, 46), unit("levy", 15, 46)]
BLUE_SPARE = [unit("levy", 5, 2), unit("levy", 15, 2)]
ARCHERS, FAR = unit("archers", 30, 34), unit("spearmen", 30, 24)
CHARGED = {"status": Status.CHARGED}


def under(kind, top, bottom, **keys):
    return {"kind": kind, "rectangle": [f"20,{top}", f"40,{bottom}"], **keys}


def ours(when=(), whom=(), **add):
    return [{"name": "Ours", "for": whom, "when": when, "add": add}]


def case(red=(RED,), blue=(BLUE,), *terrain, leaders=(), turn=1, **counters):
    """Who stands where, and what has become of each counter."""
    data = scenario([*red, *SPARE], [*blue, *BLUE_SPARE], leaders, terrain=terrain)
    return data, turn, counters


def field_of(setup, rules, table=True):
    data, turn, counters = setup
    field = Field(data=data | {"house_rules": rules} | ({} if table else {"table": None}))
    field.state = replace(field.state, turn=turn)
    for counter, values in counters.items():
        field.change(counter, **values)
    return field


def working(field):
    return [line for event in field.table.events for line in event.working]


def dice_added(situation, setup):
    """The dice that each stand of A1 gains, when every die misses."""

    def dice(rules):
        field = field_of(setup, rules)
        if field["A1"].contacts:
            field.fight(0, 0)
        else:
            field.order("shoot", "A1", 2, 0, target="B1")
        return int(re.search(r"\(A1\) (struck|shot at) .*: (\d+) di", field.story)[2]), field

    (with_it, field), (without, _) = dice(ours([situation], "Red", attack=1)), dice([])
    added = (with_it - without) // field["A1"].stands
    assert (f"+{added} a stand, Ours" in working(field)) == bool(added)
    return added


SHOT = case([ARCHERS], [FAR])
ON_THE_FLANK = case(blue=[unit("spearmen", 30, 21.5, facing=90)])
FLANKED = case([unit("spearmen", 30, 27.5, facing=90)])
FRIENDS = [RED, unit("levy", 22, 27), unit("levy", 38, 27)]
IN_ATTACKS = {
    "from turn <number>": ("from turn 3", case(turn=3), case(turn=2)),
    "in melee": ("in melee", case(), SHOT),
    "shooting": ("shooting", SHOT, case()),
    "attacking": ("attacking", case(A1=CHARGED), case()),
    "defending": ("defending", case(), SHOT),
    "charging": ("charging", case(A1=CHARGED), case(B1=CHARGED)),
    "charged": ("charged", case(B1=CHARGED), case(A1=CHARGED)),
    "against <unit>": ("against cavalry", case(blue=[unit("knights", 30, 24)]), case()),
    "engaged": ("engaged", case(), SHOT),
    "flanked": ("flanked", FLANKED, ON_THE_FLANK),
    "outnumbering": (
        "outnumbering",
        case(blue=[BLUE | {"stands": 1}]),
        case(blue=[BLUE | {"stands": 2}]),
    ),
    "outnumbered": (
        "outnumbered",
        case(blue=[BLUE | {"stands": 6}]),
        case(blue=[BLUE | {"stands": 5}]),
    ),
    "ordered": ("ordered", case(A1={"orders": 1}), case()),
    "stands lost": ("stands lost", case(A1={"stands": 2}), case()),
    "below half strength": ("below half strength", case(A1={"stands": 1}), case(A1={"stands": 2})),
    "mounted": ("mounted", case([unit("knights", 30, 25)]), case()),
    "led": ("led", case(leaders=[LORD | {"joins": "Spearmen"}]), case()),
    "general fallen": ("general fallen", case(AC1={"alive": False}), case(BC1={"alive": False})),
    "army losses": ("army losses", case(A2={"stands": 2}), case(B2={"stands": 2})),
    "army has lost <number>%": (
        "army has lost 22%",
        case(A2={"stands": 1}),
        case(A2={"stands": 2}),
    ),
    "losing": ("losing", case(A2={"stands": 2}), case(A2={"stands": 2}, B2={"stands": 2})),
    "on the flank": ("on the flank", ON_THE_FLANK, FLANKED),
    "in the rear": ("in the rear", case([ARCHERS], [FAR | {"facing": 0}]), ON_THE_FLANK),
    "general near": ("general near", case(), case(leaders=[LORD | {"at": "70,46"}])),
    "supported": ("supported", case(FRIENDS), case(FRIENDS[:2])),
    "higher": ("higher", case([RED], [BLUE], under("hill", 24.5, 34)), case()),
    "lower": (
        "lower",
        case([RED], [BLUE], under("hill", 16, 27)),
        case([RED], [BLUE], under("hill", 16, 33)),
    ),
    "behind defences": (
        "behind defences",
        case([RED], [BLUE], under("hedges", 23.8, 24.4, defence=1), B1=CHARGED),
        case([RED], [BLUE], under("hedges", 24.5, 27, defence=1), A1=CHARGED),
    ),
    "against defences": (
        "against defences",
        case([ARCHERS], [FAR], under("hedges", 25, 25.5, defence=1)),
        case([ARCHERS], [FAR], under("hedges", 26, 26.5, defence=1)),
    ),
    "in cover": (
        "in cover",
        case([RED], [BLUE], under("hedges", 24.5, 27)),
        case([RED], [BLUE], under("rough", 24.5, 27)),
    ),
    "in <terrain>": (
        "in marsh",
        case([RED], [BLUE], under("marsh", 24.5, 27)),
        case([RED], [BLUE], under("marsh", 20, 24.5)),
    ),
    "enemy in <terrain>": (
        "enemy in marsh",
        case([RED], [BLUE], under("marsh", 20, 24.5)),
        case([RED], [BLUE], under("marsh", 24.5, 27)),
    ),
}
IN_CHECKS = {
    "beaten": ("beaten", (0, 1, 0), (1, 0, 1, 0)),
    "beaten by <number>": ("beaten by 2", (0, 2, 0), (0, 1, 0)),
    "just lost a stand": ("just lost a stand", (3, 0, 3, 0), (0, 2, 0)),
}


def test_every_situation_has_a_case():
    tested_apart = "shot at", "general just fell"
    assert {*IN_ATTACKS, *IN_CHECKS, *tested_apart} == {s.name for s in DECLARED.situations}


@pytest.mark.parametrize("name", IN_ATTACKS)
def test_a_rule_adds_a_die_only_in_its_situation(name):
    typed, holds, fails = IN_ATTACKS[name]
    assert (dice_added(typed, holds), dice_added(typed, fails)) == (1, 0)


@pytest.mark.parametrize("name", IN_CHECKS)
def test_a_rule_calls_for_a_check_only_after_its_kind_of_combat(name):
    typed, holds, fails = IN_CHECKS[name]
    rules = ours([typed], "Red", checks=1)
    assert field_of(case(), rules).fight(*holds).beat(9)["A1"].fled
    assert field_of(case(), rules).fight(*fails).beat()["A1"].stands


def test_a_rule_for_being_shot_at_does_nothing_in_combat():
    rules = ours(["shot at"], "Blue", casualties=-1)
    assert field_of(SHOT, rules).order("shoot", "A1", 2, 2, 0, target="B1")["B1"].hits == 1
    assert field_of(case(), rules).fight(2, 0, 0)["B1"].hits == 2


def test_a_count_adds_so_many_times():
    walled = case([RED], [BLUE], under("wall", 24.5, 27, defence=3))
    assert dice_added("behind defences", walled) == 3


@pytest.mark.parametrize(
    ("change", "lost", "shown"),
    [
        ({"add": {"damage": 2}}, 5, "+2 to the hits, Ours"),
        ({"multiply": {"damage": 2}}, 6, "+3 to the hits, Ours"),
        ({"multiply": {"casualties": 0}}, 0, "-3 to the hits, Ours"),
    ],
)
def test_a_rule_changes_the_hits_that_get_past_the_save(change, lost, shown):
    field = field_of(case(), [{"name": "Ours"} | change]).fight(4, 1, 0)
    assert (field["B1"].hits_left, field["A1"].hits_left) == (9 - lost, 9)
    assert shown in working(field)


def test_a_rule_changes_what_a_die_needs_but_a_six_always_hits():
    field = field_of(case(), ours(**{"to hit": -5})).fight(0, 0)
    assert "9 dice at 6+" in field.story


def test_armour_gives_a_save_to_a_unit_without_one():
    field = field_of(case(blue=[unit("levy", 30, 24)]), ours(whom="levy", armour=1)).fight(2, 1, 0)
    assert field["B1"].hits == 1


def test_a_brigade_tests_on_the_unit_that_the_rules_leave_lowest():
    brigade = case([unit("levy", 24, 34), unit("heavy foot", 30, 34)], [FAR])
    field = field_of(brigade, ours(whom="levy", command=3))
    field.order("move", "A1,A2", 8, to="24,32")
    assert "needing 8 or less, and passed" in field.story
    field = field_of(brigade, ours(whom="levy", command=1)).order("move", "A1,A2", 8, to="24,32")
    assert "needing 7 or less, and failed" in field.story
    assert "+1 Ours" in working(field)


def test_in_a_volley_a_unit_with_a_rule_of_its_own_rolls_apart():
    brigade = [unit("archers", 27, 34), unit("archers", 33, 34, name="Foresters")]
    field = field_of(case(brigade, [FAR]), ours(whom="Foresters", damage=1))
    field.order("shoot", "A1,A2", 2, 1, 0, 1, 0, target="B1")
    assert field["B1"].stands == 2


def test_a_move_is_longer_only_while_the_unit_is_in_the_situation():
    field = field_of(
        case([ARCHERS], [unit("levy", 60, 5)], under("hill", 30, 40)), ours(["in hill"], move=2)
    )
    assert field.order("move", "A1", 2, to="30,24").at("A1") == (30, 24)
    with pytest.raises(Illegal, match='only 8"'):
        field.order("move", "A1", 2, to="30,14")


def test_an_outlook_counts_the_rule_exactly():
    # Three dice each get a hit past the save 5 times in 12, and one such hit now takes a stand.
    field = field_of(SHOT, ours(damage=2))
    shown = outlook.of_order(
        field.state, Order(Verb.SHOOT, (0,), 0, field["B1"].index), field.rules.setting
    )
    facts = {fact.label: fact for fact in shown}
    some = 1 - (7 / 12) ** 3
    assert facts["Removes a stand"].text == f"{some:.0%}"
    assert facts["Hits"].text.startswith(f"{3 * 5 / 12 + 2 * some:.1f} from")
    assert facts["Hits"].working == ("+2 to the hits, Ours",)


def test_a_bot_charges_only_when_a_rule_makes_it_worth_while():
    setup = case([unit("levy", 30, 30)], [unit("heavy foot", 30, 24)])

    def verb(rules):
        field = field_of(setup, rules)
        return baseline.order(field.state, 0, field.rules.setting).verb

    assert verb(ours(["charging"], attack=4)) is Verb.CHARGE
    assert verb(ours(["charged"], attack=4)) is not Verb.CHARGE


def in_combat_without_a_map(rules):
    field = field_of(case(), rules, table=False)
    field.order("charge", "A1", "yes", 2, target="B1").beat("hold", {"edge": "front"})
    return field


def test_without_a_map_the_players_are_asked_once_for_what_the_rules_need():
    field = in_combat_without_a_map(["field rules"])
    field.fight({"units": []}, "2", "B1", 1, 0, 1, 0)
    assert field.table.asked[:3] == ["cover", "B1/A1/defence", "A1/B1/higher"]
    assert "+1 to hit, Height" in working(field)
    assert "+2 to the save, Ramparts" in working(field)


def test_under_field_rules_only_a_charge_uphill_is_harder_to_hit_with():
    def uphill(higher):
        field = in_combat_without_a_map(["field rules"])
        field.fight({"units": []}, "0", higher, 0, 0)
        return [line for line in working(field) if "Uphill charge" in line]

    assert uphill("B1") == ["-1 to hit, Uphill charge"]
    assert uphill("A1") == []


def test_without_a_map_nothing_is_asked_for_a_rule_that_cannot_count():
    field = in_combat_without_a_map(ours(["in woods", "against cavalry"], attack=1))
    assert field.fight({"units": []}, 0, 0).table.asked == ["cover", "A1/fight/hit", "B1/fight/hit"]


def test_without_a_map_an_order_test_asks_where_the_unit_stands():
    field = field_of(SHOT, ours(["in woods", "not engaged"], "archers", command=2), table=False)
    assert "needing 9 or less" in field.order("move", "A1", "yes", "woods", 9).story
    assert "needing 7 or less" in field.order("move", "A1", "yes", "open", 7).story


def test_an_unknown_tag_gets_a_suggestion_and_an_idle_rule_a_warning():
    with pytest.raises(BadInput, match='Did you mean "veterans"'):
        field_of(case([RED | {"tags": ["veterans"]}]), ours(whom="vetrans", attack=1))
    assert any("nobody ever checks" in w for w in field_of(case(), ours(morale=1)).rules.warnings())


def test_the_rules_can_be_sent_to_a_worker():
    rules = field_of(case(), ["field rules"]).rules
    assert pickle.loads(pickle.dumps(rules)).setting.has_morale


def under_field_rules(*arguments, **keys):
    return field_of(case(*arguments, **keys), ["field rules"])


def test_under_field_rules_the_higher_unit_hits_more_easily_and_shoots_further():
    field = under_field_rules([RED], [BLUE], under("hill", 22, 40)).fight(0, 0)
    assert re.findall(r"at (\d)\+", field.story) == ["3", "4"]
    archers, hill = [unit("archers", 30, 44)], under("hill", 40, 48)
    assert (
        "shot at"
        in under_field_rules(archers, [FAR], hill).order("shoot", "A1", 2, 0, target="B1").story
    )
    level = under_field_rules(archers, [FAR], hill, under("hill", 20, 25))
    with pytest.raises(Illegal, match='range is 16"'):
        level.order("shoot", "A1", 2, 0, target="B1")


def test_under_field_rules_a_unit_that_fails_its_check_flees_and_is_not_dead():
    field = under_field_rules(leaders=[LORD | {"joins": "Spearmen"}]).fight(0, 1, 0).beat(9)
    assert "needing 8 or less, and failed" in field.story
    account = field.rules.muster(field.state)[0].account
    assert (account.began, account.standing, account.fled, account.dead) == (9, 6, 3, 0)
    assert field["AC1"].alive
    assert [each["stands"] for each in field.rules.survivors(field.state)[0]] == [3, 3, 3]


def test_under_field_rules_the_generals_fall_makes_every_unit_check_once_and_breaks_nobody():
    field = under_field_rules(
        [ARCHERS], [FAR], leaders=[LORD | {"at": "30,40"}, {"at": "32,40"}], AC1={"alive": False}
    )
    field.state = replace(field.state, phase=Phase.COMBAT)
    field.state = field.rules.settle(field.state, Scripted())
    field.beat(6, 5, 5)
    assert field.story.count("(The general falls)") == 3
    assert "-2 Without a general" in working(field)
    assert field.state.outcome is None
    field.state = replace(field.state, phase=Phase.MORALE, unchecked=(0, 1, 2))
    assert not field.beat().story


@pytest.mark.parametrize(
    "typed", [typed for typed, *_ in IN_ATTACKS.values() if typed != "ordered"]
)
def test_a_bot_expects_of_a_charge_what_the_combat_then_has(typed):
    friends = [unit("spearmen", 30, 30), unit("levy", 22, 27), unit("levy", 38, 27)]
    leaders = [LORD | {"joins": "Spearmen"}]
    setup = case(
        friends, [BLUE], under("hill", 24.5, 40), leaders=leaders, turn=3, A4={"stands": 1}
    )
    field = field_of(setup, ours([typed], attack=1))
    setting = field.rules.setting
    expected = expected_hits(field.state, field["A1"], field["B1"], setting)
    field.order("charge", "A1", 2, target="B1").beat("hold")
    pairs = (field["A1"], field["B1"]), (field["B1"], field["A1"])
    assert expected == tuple(
        attack_on(field.state, *pair, False, setting).expected for pair in pairs
    )


@pytest.mark.parametrize(
    ("situation", "why"),
    [
        ("higher", "no high ground"),
        ("against defences", "has a `defence`"),
        ("shooting", "no unit can shoot"),
        ("from turn 7", "ends with turn 6"),
    ],
)
def test_a_rule_that_this_battle_leaves_idle_gets_a_warning(situation, why):
    assert why in " ".join(field_of(case(), ours([situation], attack=1)).rules.all_warnings())


def test_field_rules_on_open_ground_get_no_warning():
    assert not [each for each in under_field_rules().rules.all_warnings() if "never" in each]
