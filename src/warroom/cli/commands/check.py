"""`warroom check`"""

from warroom.cli.arguments import AsJson, RosterRules, ScenarioName
from warroom.cli.draw import musters, story
from warroom.cli.subjects import load
from warroom.cli.terminal import console, print_json, say, warn
from warroom.engine.ruleset import AnyRules
from warroom.play.registry import rules_for


def command(
    scenario: ScenarioName, roster_rules: RosterRules = None, as_json: AsJson = False
) -> None:
    ignored: list[str] = []
    loaded = load(scenario, roster_rules, ignored.append)
    rules = rules_for(loaded)
    both, warnings = rules.muster(rules.start()), [*ignored, *rules.warnings()]
    if as_json:
        sides = [musters.as_data(each) for each in both]
        print_json(
            {"name": loaded.name, "rules": loaded.rules, "sides": sides, "warnings": warnings}
        )
        return
    say(*story.title(rules), *musters.musters(both), "")
    _show_map(rules)
    for warning in warnings:
        warn(warning)
    say("The scenario can be played." if warnings else "The scenario is sound.")


def _show_map(rules: AnyRules) -> None:
    if board := rules.board():
        from warroom.cli.maps import sheet
        from warroom.cli.maps.canvas import Scene

        picture = rules.picture(rules.start())
        scene = Scene(board, picture.counters, picture.areas, zoom=-1)
        say(*sheet.drawn(scene, console().width, 30), *sheet.markings(scene))
        say(*sheet.key(scene, rules.scenario.side_names), "")
