"""`warroom check`"""

from warroom.armies.accounts import fielding_of
from warroom.cli.arguments import AsJson, Data, HouseRules, Rules, ScenarioName
from warroom.cli.draw import characters, events, gauges, musters, story
from warroom.cli.subjects import load
from warroom.cli.terminal import console, print_json, say, warn
from warroom.engine.house_rules import listing
from warroom.engine.ruleset import AnyRules
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.files.scenarios import without_defaults
from warroom.play.battle import Battle
from warroom.play.position import Position
from warroom.play.registry import rules_for


def command(
    scenario: ScenarioName,
    under: Rules = None,
    sets: HouseRules = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    ignored: list[str] = []
    loaded = load(scenario, under, ignored.append, sets, data)
    rules = rules_for(loaded)
    warnings = [*ignored, *rules.all_warnings()]
    if loaded.played_under == CAMPAIGN:
        _check_campaign(Battle(loaded, seed=0), warnings, as_json)
        return
    fielding, position = fielding_of(rules), Position(rules, rules.start())
    if as_json:
        sides = musters.sides_as_data(position)
        told: dict[str, object] = {
            "name": loaded.name,
            "rules": loaded.rules,
            "sides": sides,
            "warnings": warnings,
        }
        told |= {"house_rules": [without_defaults(each) for each in loaded.house_rules]}
        told |= {"characters": characters.as_data(position)} | events.as_data(rules)
        print_json(told | ({"scale": fielding.scale, "notes": fielding.notes} if fielding else {}))
        return
    say(*story.title(rules), *musters.musters(rules.muster(rules.start())), "")
    say(*characters.sheets(position), *events.listed(rules))
    _show_map(rules)
    _show_house_rules(loaded)
    if fielding:
        say(*musters.fielded(rules, fielding), "")
    for warning in warnings:
        warn(warning)
    say("The scenario can be played." if warnings else "The scenario is sound.")


def _check_campaign(war: Battle, warnings: list[str], as_json: bool) -> None:
    from warroom.cli.draw import wars
    from warroom.cli.maps import regions, sheet

    if as_json:
        print_json(wars.as_data(war) | events.as_data(war.rules) | {"warnings": warnings})
        return
    scene = regions.scene(war, war.view().picture, zoom=-1)
    say(*story.title(war.rules), wars.terms(war), "")
    say(*sheet.drawn(scene, console().width, 30, listing=False), *sheet.markings(scene))
    say(*sheet.key(scene, war.record.header.sides), "")
    say(*wars.factions(war), "", *wars.places(war), *wars.armies(war), "", *wars.characters(war))
    _show_house_rules(war.scenario)
    say(*events.listed(war.rules))
    for warning in warnings:
        warn(warning)
    say("The campaign can be played." if warnings else "The campaign is sound.")


def _show_house_rules(scenario: Scenario) -> None:
    for sheet in listing.sheets(scenario):
        say(gauges.sheet(sheet), "")


def _show_map(rules: AnyRules) -> None:
    if board := rules.board():
        from warroom.cli.maps import sheet
        from warroom.cli.maps.canvas import Scene

        picture = rules.picture(rules.start())
        scene = Scene(board, picture.counters, picture.areas, zoom=-1)
        say(*sheet.drawn(scene, console().width, 30), *sheet.markings(scene))
        say(*sheet.key(scene, rules.scenario.side_names), "")
