"""Any army is fought under any rule set that fields armies, and everybody in it is counted."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

import warroom
from tests.armies.generated import FIELDING, armies, battle_of, fought, words
from warroom.armies.fields import Ground
from warroom.armies.survivors import regiments, survivors
from warroom.bots import opponents
from warroom.engine.seats import SIDES
from warroom.files import scenarios
from warroom.play.registry import rules_for

pytestmark = pytest.mark.parametrize("rules", FIELDING)

HOST = {
    "general": {"name": "Oswin", "skill": "Good"},
    "stores": 12,
    "regiments": [
        {"name": "Shire Levy", "troops": 1200, "quality": "Poor"},
        {"name": "Longbows", "troops": 400, "kind": "archers", "quality": "Good"},
        {"name": "Lancers", "troops": 200, "kind": "horse", "characters": ["Brannoc"]},
    ],
}
FIELDS = st.fixed_dictionaries({"ground": words(Ground)}, optional={"held_by": st.just("Sarn")})


def counted(rules, state, outcome, side):
    accounts = {each.regiment.name: each.account for each in regiments(rules, state, outcome, side)}
    for account in accounts.values():
        began, joined, *ends = figures = astuple(account)
        assert began + joined == sum(ends)
        assert all(isinstance(each, int) and each >= 0 for each in figures)
    return accounts


def accounts_of(battle):
    position = battle.position()
    return [counted(battle.rules, position.state, position.outcome, side) for side in SIDES]


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 3)
@given(armies(), armies(), FIELDS)
def test_any_two_armies_are_fought_and_everybody_is_counted(rules, first, second, field):
    played, state, outcome = fought(battle_of(rules, first, second, field=field))
    for side, army in enumerate((first, second)):
        accounts = counted(played, state, outcome, side)
        began = {name: each.began for name, each in accounts.items()}
        assert began == {each["name"]: each["troops"] for each in army}
        left = survivors(played, state, outcome, side).army
        alive = {name: each.survivors for name, each in accounts.items() if each.survivors}
        assert {each.name: each.troops for each in (left.regiments if left else ())} == alive


@pytest.mark.slow
@pytest.mark.parametrize("ground", Ground)
@pytest.mark.parametrize("held", [{}, {"held_by": "Valmark"}, {"held_by": "Sarn", "walls": 10}])
def test_every_field_is_fought_on_and_somebody_falls(rules, ground, held):
    played, state, outcome = fought(battle_of(rules, HOST, HOST, field={"ground": ground, **held}))
    accounts = [each for side in SIDES for each in counted(played, state, outcome, side).values()]
    assert "walls" in held or sum(each.dead for each in accounts)


@pytest.mark.slow
def test_a_fielded_scenario_is_an_ordinary_one_that_can_be_written_out(rules):
    scenario = battle_of(rules, HOST, HOST)
    again = scenarios.parse(scenarios.to_yaml(scenario), "again")
    assert again.model_dump() == scenario.model_dump()
    played = rules_for(again)
    for army, fielded in zip(played.muster(played.start()), again.fielding.sides, strict=True):
        sizes = {unit.name: unit.account.began for unit in army.units}
        assert all(sizes[piece.name] == piece.size for piece in fielded.pieces)
        assert any("Brannoc" in each.characters for each in (army, *army.units))


@pytest.mark.slow
@pytest.mark.parametrize("later", FIELDING)
def test_survivors_go_on_as_whole_regiments_under_their_own_ids(rules, later):
    # A victor may come through unhurt, and a draw may leave nobody.
    for seed in range(1, 11):
        played, state, outcome = fought(battle_of(rules, HOST, HOST), seed)
        army = survivors(played, state, outcome, outcome.winner or 0).army
        if army and army.troops != 1800:
            break
    assert 0 < army.troops < 1800
    assert {each.id for each in army.regiments} <= {"shire-levy", "longbows", "lancers"}
    accounts = accounts_of(warroom.Battle(battle_of(later, army, HOST), seed=1))[0]
    assert {each.name: each.troops for each in army.regiments} == {
        name: account.began for name, account in accounts.items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("how", ["leaves", "changes-sides"])
def test_a_regiment_that_leaves_or_changes_sides_is_not_dead(rules, how):
    guard = [{"name": "Guard", "troops": 1500}]
    battle = warroom.Battle(battle_of(rules, HOST, guard), seed=1)
    while accounts_of(battle)[0]["Longbows"].standing:
        units = [None, *(each.id for each in battle.view().picture.counters)]
        offers = ((unit, each) for unit in units for each in battle.acts(unit=unit))
        unit, offer = next(
            (unit, each)
            for unit, each in offers
            if each.key.startswith("leave") and "Longbows" in each.title and each.side == 0
        )
        battle.act("gm", offer.key, how, unit)
    ours, theirs = accounts_of(battle)
    assert (ours["Longbows"].left, ours["Longbows"].dead) == (400, 0)
    assert ours["Shire Levy"].standing == 1200
    joined = {name: each.joined for name, each in theirs.items() if each.joined}
    assert joined == ({"Longbows": 400} if how == "changes-sides" else {})
    battle.play_on(opponents.every_seat())
    assert accounts_of(battle)[0]["Longbows"].left == 400
