import pytest
from playwright.sync_api import expect

from tests.web.board.fields import IN_LISTED_ORDER, SQUARES, UNDEPLOYED
from warroom.app.seating import PLAYING, Control
from warroom.bots.opponents import BASELINE
from warroom.engine.board import Layout
from warroom.engine.seats import Seat


def test_a_move_a_shot_and_a_charge_are_clicked_and_the_battle_is_finished(game, sit):
    battle = game(SQUARES, throws=IN_LISTED_ORDER)
    table = sit(battle)
    expect(table.selected).to_have_attribute("data-id", battle.counter("Pikes").id)
    expect(table.page.locator(".marks .reach")).to_be_visible()
    table.click("F7")
    expect(table.proposal("Move to F7")).to_be_visible()
    expect(table.page.locator(".ghosts .counter")).to_have_count(1)
    assert battle.spot("Pikes") == "F10"
    table.click("F7")
    table.shows("Pikes", "F7")

    table.awaits("Bows")
    table.click("C2")
    expect(table.popup.locator(".refusal")).to_contain_text("woods at C4")
    table.click("I2")
    expect(table.proposal("Shoot Mob")).to_contain_text("rout")
    table.proposal("Shoot Mob").click()

    table.awaits("Lancers")
    expect(table.page.locator("#log")).to_contain_text("Bows shot at Mob")
    table.click("K2")
    expect(table.proposal("Charge Rabble")).to_contain_text("lose")
    table.click("K2")
    table.shows("Lancers", "K3")

    table.page.get_by_role("button", name="Finish it").click()
    expect(table.page.locator(".verdict")).to_be_visible()
    with battle.live.reading() as played:
        verdict = played.outcome.text
        standing = [each for each in played.view().picture.counters if each.at]
    expect(table.page.locator(".counters .counter")).to_have_count(len(standing))
    expect(table.page.locator("#asked")).to_have_text(verdict)


def test_a_double_click_does_not_turn_a_refused_shot_into_a_charge(game, sit):
    # The woods hide the Lurkers from the Bows, who could charge them instead.
    near = SQUARES.replace("at: C9", "at: C5").replace("at: C2", "at: C3")
    battle = game(near, throws=IN_LISTED_ORDER)
    table = sit(battle)
    table.proposal("Brace").click()

    table.awaits("Bows")
    expect(table.page.locator(".map-frame")).to_be_focused()
    table.page.mouse.dblclick(*table.pixel("C3"))
    expect(table.popup.locator(".refusal")).to_contain_text("woods")
    expect(table.proposal("Charge Lurkers")).to_be_visible()
    table.proposal("Brace").click()
    table.awaits("Lancers")
    assert battle.spot("Bows") == "C5"


@pytest.mark.parametrize("layout", [each for each in Layout if "hexes" in each][::3])
def test_units_are_deployed_from_the_tray_and_turned(game, sit, layout):
    battle = game(UNDEPLOYED.format(layout=layout))
    table = sit(battle, "side1")
    table.pane.get_by_role("button", name="Bows").click()
    table.click("C2")
    expect(table.popup).to_contain_text("outside the deployment zone")
    table.click("B8")
    expect(table.proposal("Deploy Bows at B8")).to_be_visible()
    before = battle.counter("Bows").facing
    table.popup.get_by_role("button", name="Turn right").click()
    table.page.keyboard.press("Enter")
    table.shows("Bows", "B8")
    assert battle.counter("Bows").facing == (before + 60) % 360
    table.awaits("1 unit")
    table.click("E7")
    table.click("E7")
    table.shows("Pikes", "E7")


def test_a_box_of_units_is_given_one_standing_order(game, sit):
    battle = game(SQUARES, throws=IN_LISTED_ORDER)
    table = sit(battle, "side1")
    table.click("K8")
    table.proposal("Keep fighting").click()
    expect(table.pane.get_by_role("heading", level=3)).to_have_text("Pikes")

    table.page.keyboard.down("Shift")
    table.drag("A6", "H10")
    table.page.keyboard.up("Shift")
    expect(table.selected).to_have_count(2)
    table.proposal("Hold and shoot").click()
    expect(table.page.locator("#log")).to_contain_text("Standing order for 2 units: hold and shoot")
    table.awaits("Lancers")


def test_the_gm_drags_edits_and_adds_units(game, sit):
    battle = game(SQUARES, throws=IN_LISTED_ORDER)
    table = sit(battle)
    table.drag("I2", "M5")
    table.proposal("GM: put Mob at M5").click()
    table.shows("Mob", "M5")

    hand = table.page.locator("#acts")
    hand.get_by_role("button", name="Edit…").click()
    expect(hand.get_by_label("What to do")).to_contain_text("Move Mob")
    hand.locator("[name=strength]").fill("37")
    hand.get_by_role("button", name="Apply").click()
    expect(hand.locator("#tool")).to_be_hidden()
    expect(table.counter("Mob").locator(".strength")).to_have_text("37")

    hand.get_by_role("button", name="Bring reinforcements").click()
    hand.locator("[name=name]").fill("<b>Late</b>")
    hand.get_by_text("Red", exact=True).click()
    table.click("A9")
    expect(hand.locator("[name=at]")).to_have_value("A9")
    hand.get_by_role("button", name="Apply").click()
    expect(hand.locator("#tool")).to_be_hidden()
    expect(table.page.locator(".counters .counter")).to_have_count(7)
    table.click("A9")
    expect(table.pane.get_by_role("heading", level=3)).to_have_text("<b>Late</b>")


def test_the_enemys_moves_play_out_one_by_one_and_leave_trails_until_the_next_order(game, sit):
    bot = Control(bots={Seat.SIDE2: "drill"}, dice=PLAYING)
    battle = game(SQUARES, throws=IN_LISTED_ORDER, control=bot)
    battle.answer("hold")
    battle.answer("hold")
    table = sit(battle, "side1", reduced_motion="no-preference")
    table.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.glides = [];
      Element.prototype.animate = function (frames, timing) {
        const under = document.querySelector(".counters").getAnimations({ subtree: true });
        if (frames.transform && timing.duration > 300) glides.push([this.dataset.id, under.length]);
        return animate.call(this, frames, timing);
      };
    }""")
    with battle.live.step() as played:
        played.answer("side1", played.questions()[0].id, "hold")
        played.play_on({Seat.SIDE2: BASELINE}, dice=PLAYING)
    table.awaits("Pikes")
    enemies = [battle.counter(name).id for name in ("Lurkers", "Mob", "Rabble")]
    assert table.page.evaluate("glides") == [[each, 0] for each in enemies]
    expect(table.page.locator(".trails .went")).to_have_count(3)
    table.proposal("Brace").click()
    table.awaits("Bows")
    expect(table.page.locator(".trails .went")).to_have_count(0)


@pytest.mark.slow
def test_fleeing_is_a_small_button_that_asks_twice(game, sit):
    battle = game(SQUARES, throws=IN_LISTED_ORDER)
    table, asked = sit(battle, "side1"), []
    flee, hold = (table.proposal(label).bounding_box() for label in ("Flee", "Hold"))
    assert flee["width"] * flee["height"] <= hold["width"] * hold["height"]
    table.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    table.proposal("Flee").click()
    assert asked[0].startswith("Flee? It may be pursued")
    assert not battle.counter("Pikes").fleeing
    table.page.once("dialog", lambda dialog: dialog.accept())
    table.proposal("Flee").click()
    expect(table.page.locator("#log")).to_contain_text("Pikes turned and fled")


@pytest.mark.slow
def test_an_order_ends_selecting_several_and_moves_the_turn_order_on(game, sit):
    table = sit(game(SQUARES, throws=IN_LISTED_ORDER), "side1")
    order = table.page.get_by_role("list", name="The turn order").get_by_role("listitem")
    expect(order).to_have_text(["Pikes", "Bows", "Lancers", "Lurkers", "Mob", "Rabble"])
    several = table.page.get_by_role("button", name="Select several")
    several.click()
    expect(several).to_have_attribute("aria-pressed", "true")
    table.proposal("Hold").click()
    expect(several).to_have_attribute("aria-pressed", "false")
    expect(order).to_have_text(["Bows", "Lancers", "Lurkers", "Mob", "Rabble", "Pikes"])
